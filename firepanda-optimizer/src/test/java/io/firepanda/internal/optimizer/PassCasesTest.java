package io.firepanda.internal.optimizer;

import static org.assertj.core.api.Assertions.assertThat;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.plan.CanonicalForm;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.explain.Explain;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/**
 * Runs each pass alone on the cases in its file. To add one, append a {@code fires:} or {@code stays:} line and a line
 * of SQL, and run with {@code -Dupdate}, which fills in missing inputs and rewrites the expected plans.
 */
class PassCasesTest {
    private static final Path CASES = Path.of("src", "test", "cases");
    private static CaseTables tables;

    @BeforeAll
    static void createTables() {
        tables = new CaseTables();
    }

    @AfterAll
    static void releaseTables() {
        tables.close();
    }

    @TestFactory
    List<DynamicTest> eachPassGivesTheExpectedPlans() throws IOException {
        List<DynamicTest> tests = new ArrayList<>();
        for (String pass : Optimizer.passNames()) {
            Path file = CASES.resolve(pass + ".cases");
            List<PassCase> cases = PassCase.parseAll(Files.readString(file));
            if (Boolean.getBoolean("update")) {
                cases = Lists.map(cases, each -> updated(pass, each));
                Files.writeString(file, String.join("\n", Lists.map(cases, PassCase::text)));
            }
            assertThat(cases).as(pass).extracting(PassCase::fires).contains(true, false);
            cases.forEach(
                    each -> tests.add(DynamicTest.dynamicTest(pass + ": " + each.title(), () -> check(pass, each))));
        }
        return tests;
    }

    @Test
    void aChainOfProjectionsThatDoublesAnExpressionIsNotExpanded() {
        String rows = "SELECT f FROM edges LEFT JOIN shops ON big = id";
        for (int depth = 0; depth < 60; depth++) {
            rows = "SELECT f + f AS f FROM (" + rows + ")";
        }
        LogicalPlan plan = tables.plan("SELECT f FROM (" + rows + ") WHERE f > 1 ORDER BY f LIMIT 1");
        Optimizer.Result result = Optimizer.optimize(plan, Set.of(), tables.evaluator());

        assertThat(Explain.text(result.plan(), node -> "~" + result.estimatedRows(node)))
                .hasSizeLessThan(20_000);
    }

    private static void check(String pass, PassCase test) {
        LogicalPlan input = PassCase.plan(test.input(), tables);
        LogicalPlan expected = test.fires() ? PassCase.plan(test.expected(), tables) : input;
        LogicalPlan actual = run(input, List.of(pass));

        assertThat(CanonicalForm.of(actual))
                .withFailMessage(
                        "Expected:%n%s%nGot:%n%s%nIf that is right, run with -Dupdate and say why in the commit.",
                        Explain.text(expected), Explain.text(actual))
                .isEqualTo(CanonicalForm.of(expected));
        assertThat(CanonicalForm.of(actual).equals(CanonicalForm.of(input)))
                .withFailMessage("The pass did not fire")
                .isEqualTo(!test.fires());
    }

    /** A new case's input is its query's plan as the pipeline hands it to the pass. */
    private static PassCase updated(String pass, PassCase test) {
        List<String> earlier =
                Optimizer.passNames().subList(0, Optimizer.passNames().indexOf(pass));
        String input = test.input().isEmpty() ? PassCase.section(run(tables.plan(test.sql()), earlier)) : test.input();
        String expected = PassCase.section(run(PassCase.plan(input, tables), List.of(pass)));
        return new PassCase(test.fires(), test.title(), test.sql(), input, expected);
    }

    private static LogicalPlan run(LogicalPlan plan, List<String> passes) {
        Set<String> disabled = new HashSet<>(Optimizer.passNames());
        passes.forEach(disabled::remove);
        return Optimizer.optimize(plan, disabled, tables.evaluator()).plan();
    }
}
