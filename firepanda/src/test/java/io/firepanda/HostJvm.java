package io.firepanda;

import static org.assertj.core.api.Assertions.assertThat;

import io.firepanda.errors.FirepandaException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Runs statements in a JVM of its own, which exits at the first OutOfMemoryError as many servers do. */
final class HostJvm {
    private HostJvm() {}

    /** The lines that the main method of a class prints. */
    static List<String> run(Class<?> main, List<String> flags, Collection<String> arguments)
            throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:+UseG1GC",
                "-XX:+ExitOnOutOfMemoryError",
                "-cp",
                System.getProperty("java.class.path")));
        command.addAll(flags);
        command.add(main.getName());
        command.addAll(arguments);
        Process host = new ProcessBuilder(command).redirectErrorStream(true).start();
        List<String> lines = new String(host.getInputStream().readAllBytes(), StandardCharsets.UTF_8)
                .lines()
                .toList();
        assertThat(host.waitFor()).as("the exit code after %s", lines).isZero();
        return lines;
    }

    /** Prints each query's first value, or the class of its error. */
    public static void main(String[] queries) {
        try (Firepanda fp = Firepanda.builder().threads(2).open()) {
            for (String sql : queries) {
                System.out.println(outcome(fp, sql));
            }
        }
    }

    private static Object outcome(Firepanda fp, String sql) {
        try {
            if (sql.startsWith("CREATE")) {
                fp.execute(sql);
                return "done";
            }
            try (DataFrame result = fp.query(sql).collect()) {
                return result.rows().findFirst().orElseThrow().get(0);
            }
        } catch (FirepandaException e) {
            return e.getClass().getSimpleName();
        }
    }
}
