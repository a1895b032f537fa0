package io.firepanda.spark;

import static org.assertj.core.api.Assertions.assertThat;

import io.firepanda.DataFrame;
import io.firepanda.Firepanda;
import io.firepanda.FrameComparison;
import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.sql.SqlStatement;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/**
 * Runs each query of the library's SQL files through the runner, in three partitions, with and without broadcasts. It must give the
 * rows or the error of one JVM, which those files hold to DuckDB's. That takes minutes, so {@code .ci/spark} asks for it.
 */
@EnabledIfSystemProperty(named = "firepanda.spark.slow", matches = "true")
class SqlFilesOnSparkTest {
    private static final Path FOLDER = Path.of("../firepanda/src/test/resources/sql");

    @TestFactory
    Stream<DynamicTest> files() throws IOException {
        try (Stream<Path> files = Files.list(FOLDER)) {
            return files
                    .filter(file -> file.toString().contains(System.getProperty("only", "")))
                    .sorted()
                    .toList()
                    .stream()
                    .map(file -> DynamicTest.dynamicTest(file.getFileName().toString(), () -> check(file)));
        }
    }

    private static void check(Path file) throws IOException {
        List<String> failures = new ArrayList<>();
        try (Firepanda fp =
                Firepanda.builder().queryTimeout(Duration.ofMinutes(2)).open()) {
            for (String block : Files.readString(file).split("\n\n+")) {
                String sql = block.split("\n----\n")[0];
                if (!isQuery(sql)) {
                    outcome(() -> fp.execute(sql));
                    continue;
                }
                Object expected = outcome(() -> fp.query(sql).collect());
                for (SparkRunner runner : List.of(LocalSpark.DIVIDED, LocalSpark.SHUFFLING)) {
                    difference(sql, expected, outcome(() -> runner.collect(fp.query(sql))))
                            .ifPresent(how -> failures.add(
                                    "\n" + sql + (runner == LocalSpark.SHUFFLING ? " -- shuffling" : "") + "\n" + how));
                }
            }
        }
        assertThat(failures).isEmpty();
    }

    private static boolean isQuery(String sql) {
        return Boolean.TRUE.equals(outcome(() -> SqlStatement.parse(sql).get(0).isQuery()));
    }

    private static Object outcome(Supplier<Object> work) {
        try {
            return work.get();
        } catch (RuntimeException e) {
            return e;
        }
    }

    private static Optional<String> difference(String sql, Object expected, Object actual) {
        if (expected instanceof DataFrame rows && actual instanceof DataFrame others) {
            FrameComparison comparison =
                    FrameComparison.exact().withTolerance(1e-11).withAbsoluteTolerance(1e-12);
            return (isOrdered(sql) ? comparison : comparison.ignoringRowOrder()).firstDifference(rows, others);
        }
        boolean isRefused = sql.matches("(?is).*(nextval|currval|setval|setseed)\\(.*")
                && actual instanceof UnsupportedFeatureException;
        return isRefused || expected.getClass() == actual.getClass()
                ? Optional.empty()
                : Optional.of(actual + " in place of " + expected);
    }

    private static boolean isOrdered(String sql) {
        String outermost = sql.replaceAll("'[^']*'", "");
        for (int length = -1; length != outermost.length(); ) {
            length = outermost.length();
            outermost = outermost.replaceAll("\\([^()]*\\)", "");
        }
        return outermost.toUpperCase(Locale.ROOT).contains("ORDER BY");
    }
}
