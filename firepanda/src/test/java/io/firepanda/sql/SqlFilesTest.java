package io.firepanda.sql;

import static org.assertj.core.api.Assertions.assertThat;

import io.firepanda.Firepanda;
import io.firepanda.internal.optimizer.Optimizer;
import io.firepanda.internal.plan.PlanArena;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Runs the files under {@code src/test/resources/sql} with the optimizer on, off, and without each pass. With {@code
 * -Dupdate} it first records DuckDB's answers in them. CONTRIBUTING.md has the format.
 */
class SqlFilesTest {
    private static final Path FOLDER = Path.of("src/test/resources/sql");
    private static final String RULE = "----";

    private record Case(String sql, Reply expected) {
        @Override
        public String toString() {
            return expected.lines().isEmpty() ? sql : sql + "\n" + RULE + "\n" + String.join("\n", expected.lines());
        }
    }

    @TestFactory
    Stream<DynamicTest> files() throws IOException {
        try (Stream<Path> files = Files.list(FOLDER)) {
            return files.sorted().toList().stream()
                    .map(file -> DynamicTest.dynamicTest(file.getFileName().toString(), () -> check(file)));
        }
    }

    private static void check(Path file) throws IOException, SQLException {
        String update = System.getProperty("update");
        if (update != null
                && (update.isEmpty()
                        || update.equals("true")
                        || file.getFileName().toString().contains(update))) {
            record(file);
        }
        List<Case> cases = read(file);
        assertThat(cases)
                .as("cases with an answer in %s", file)
                .anyMatch(each -> !each.expected().lines().isEmpty());
        assertThat(cases.get(0).expected().isError())
                .as("the first statement of %s fails", file)
                .isFalse();
        List<String> singlePasses = file.toString().contains("-large") ? List.of() : Optimizer.passNames();
        for (String disabled : PlanArena.concat(List.of("", "all"), singlePasses)) {
            List<String> failures = new ArrayList<>();
            try (Firepanda instance = Firepanda.builder()
                    .threads(3)
                    .queryTimeout(Duration.ofMinutes(1))
                    .disablePasses(disabled)
                    .open()) {
                for (Case each : cases) {
                    Reply actual = Reply.of(instance, each.sql());
                    if (!actual.equals(each.expected())) {
                        failures.add("\n" + each + "\n---- but was\n" + String.join("\n", actual.lines()) + "\n");
                    }
                }
            }
            assertThat(failures)
                    .withFailMessage("%s, with disabled passes '%s':%s", file, disabled, String.join("", failures))
                    .isEmpty();
        }
    }

    private static List<Case> read(Path file) throws IOException {
        List<Case> cases = new ArrayList<>();
        for (String block : Files.readString(file).split("\n\n+")) {
            List<String> lines = block.lines().toList();
            int rule = lines.contains(RULE) ? lines.indexOf(RULE) : lines.size();
            cases.add(new Case(
                    String.join("\n", lines.subList(0, rule)),
                    new Reply(lines.subList(Math.min(lines.size(), rule + 1), lines.size()))));
        }
        return cases;
    }

    /** Where DuckDB raises, our kind of error is recorded; if we raise none, its message stays and the test fails. */
    private static void record(Path file) throws IOException, SQLException {
        StringJoiner text = new StringJoiner("\n\n", "", "\n");
        try (Oracle oracle = new Oracle();
                Firepanda instance = Firepanda.open()) {
            for (Case each : read(file)) {
                if (each.sql().contains("-- deliberate:")) {
                    text.add(each.toString());
                    continue;
                }
                Reply theirs = oracle.run(each.sql());
                Reply ours = Reply.of(instance, each.sql());
                Reply expected = !theirs.isError()
                        ? theirs
                        : ours.isError()
                                ? ours
                                : new Reply(
                                        theirs.lines().get(0).lines().limit(1).toList());
                text.add(new Case(each.sql(), expected).toString());
            }
        }
        Files.writeString(file, text.toString());
    }
}
