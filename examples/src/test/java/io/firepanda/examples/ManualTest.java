package io.firepanda.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Compiles and runs the manual's {@code java} blocks, in a JVM of their own and a folder that holds the example data.
 *
 * <p>A block may hold imports, local records and statements. One that opens a {@code Firepanda} stands alone. The others run
 * in order in one scope, where {@code fp} is open. An {@code output} or {@code json} block is text that the page must print.
 */
class ManualTest {
    private static final Path ROOT = Path.of("..");
    private static final Pattern IMPORT = Pattern.compile("(?m)^ *import .*$");
    private static final Pattern OPENS_ITS_OWN = Pattern.compile("Firepanda\\s*\\.(open|builder)\\(");
    private static final String PROGRAM = """
            import static io.firepanda.Exprs.*;
            import io.firepanda.*;
            import io.firepanda.errors.*;
            import io.firepanda.types.*;
            import java.math.*;
            import java.nio.file.*;
            import java.sql.*;
            import java.time.*;
            import java.time.temporal.*;
            import java.util.*;
            import java.util.stream.*;
            %s
            public class Page {
                public static void main(String[] arguments) throws Exception {
                    System.setOut(new java.io.PrintStream(System.out, true, "UTF-8"));
                    %s
                    try (Firepanda fp = Firepanda.open()) {
                        %s
                    }
                }
            }
            """;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "README.md",
                "docs/dataframes.md",
                "docs/time-series.md",
                "docs/datasets.md",
                "docs/delta.md",
                "docs/java-objects.md",
                "docs/charts.md",
                "docs/plans.md",
                "docs/sources.md"
            })
    void theExamplesRun(String page, @TempDir Path folder) throws IOException, InterruptedException {
        String text = Files.readString(ROOT.resolve(page));
        List<String> code = blocks(text, "java");
        assertThat(code).isNotEmpty();
        Files.writeString(folder.resolve("Page.java"), program(code));
        Files.copy(
                Path.of("sales.csv"),
                Files.createDirectory(folder.resolve("examples")).resolve("sales.csv"));
        String printed = run(folder);
        blocks(text, "(?:output|json)").forEach(expected -> assertThat(printed).containsIgnoringNewLines(expected));
    }

    private static List<String> blocks(String page, String language) {
        return Pattern.compile("(?ms)^ *```" + language + "\\R(.*?)^ *```")
                .matcher(page)
                .results()
                .map(block -> block.group(1))
                .toList();
    }

    private static String program(List<String> blocks) {
        StringBuilder imports = new StringBuilder();
        StringBuilder alone = new StringBuilder();
        StringBuilder together = new StringBuilder();
        for (String block : blocks) {
            IMPORT.matcher(block)
                    .results()
                    .map(MatchResult::group)
                    .forEach(line -> imports.append(line).append('\n'));
            String statements = IMPORT.matcher(block).replaceAll("");
            if (OPENS_ITS_OWN.matcher(block).find()) {
                alone.append("{\n").append(statements).append("}\n");
            } else {
                together.append(statements);
            }
        }
        return PROGRAM.formatted(imports, alone, together);
    }

    private static String run(Path folder) throws IOException, InterruptedException {
        Path log = folder.resolve("log.txt");
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process process = new ProcessBuilder(java, "-cp", System.getProperty("java.class.path"), "Page.java")
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            assertThat(process.waitFor(3, TimeUnit.MINUTES))
                    .as("the examples end")
                    .isTrue();
        } finally {
            process.destroyForcibly();
        }
        String printed = Files.readString(log);
        assertThat(process.exitValue()).as("%s", printed).isZero();
        return printed;
    }
}
