package io.firepanda.sql;

import static org.assertj.core.api.Assertions.assertThat;

import io.firepanda.Firepanda;
import io.firepanda.internal.access.Internals;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.optimizer.Optimizer;
import io.firepanda.sql.SqlFile.Case;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Runs each {@link SqlFile} with the optimizer on, off, and without each pass, and with every operator spilling. With
 * {@code -Dupdate} it first records DuckDB's answers in them, and with {@code -Donly=join} it runs only the files so named.
 */
class SqlFilesTest {
    @TestFactory
    Stream<DynamicTest> files() throws IOException {
        return SqlFile.all().stream()
                .filter(file -> file.name().contains(System.getProperty("only", "")))
                .map(file -> DynamicTest.dynamicTest(file.name(), () -> check(file)));
    }

    private static void check(SqlFile file) throws IOException, SQLException {
        String update = System.getProperty("update");
        if (update != null
                && (update.isEmpty() || update.equals("true") || file.name().contains(update))) {
            record(file);
        }
        List<Case> cases = file.cases();
        assertThat(cases)
                .as("cases with an answer in %s", file.name())
                .anyMatch(each -> !each.expected().lines().isEmpty());
        assertThat(cases.get(0).expected().isError())
                .as("the first statement of %s fails", file.name())
                .isFalse();
        for (String disabled : Lists.concat(List.of("", "all"), file.isLarge() ? List.of() : Optimizer.switchNames())) {
            run(file, cases, disabled, Long.MAX_VALUE);
        }
        run(file, cases, "", file.isLarge() ? 2_000_000 : 0);
    }

    private static void run(SqlFile file, List<Case> cases, String disabled, long budget) {
        List<String> failures = new ArrayList<>();
        try (Firepanda instance = Firepanda.builder()
                .threads(3)
                .queryTimeout(Duration.ofMinutes(1))
                .disablePasses(disabled)
                .open()) {
            Internals.session(instance).memory().capBudgets(budget);
            for (Case each : cases) {
                Reply actual = Reply.of(instance, each.sql());
                if (!actual.equals(each.expected())) {
                    failures.add("\n" + each + "\n---- but was\n" + String.join("\n", actual.lines()) + "\n");
                }
            }
        }
        assertThat(failures)
                .withFailMessage(
                        "%s, with disabled passes '%s' and a budget of %d:%s",
                        file.name(), disabled, budget, String.join("", failures))
                .isEmpty();
    }

    /** Where DuckDB raises, our kind of error is recorded; if we raise none, its message stays and the test fails. */
    private static void record(SqlFile file) throws IOException, SQLException {
        StringJoiner text = new StringJoiner("\n\n", "", "\n");
        try (Oracle oracle = new Oracle();
                Firepanda instance = Firepanda.open()) {
            for (Case each : file.cases()) {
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
        Files.writeString(file.path(), text.toString());
    }
}
