package io.firepanda.internal.optimizer;

import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.explain.Explain;
import io.firepanda.internal.plan.json.PlanJson;
import java.util.List;
import java.util.stream.Stream;

/**
 * One case of a file under {@code src/test/cases}.
 *
 * @param fires whether the pass must change the plan, or must leave it alone
 * @param input the JSON of the plan that the pass gets; empty in a new case, until an update makes it from the SQL
 * @param expected the JSON of the plan that it must give, after its EXPLAIN text as comments; empty unless it fires
 */
record PassCase(boolean fires, String title, String sql, String input, String expected) {
    private static final String FIRES = "fires: ";
    private static final String STAYS = "stays: ";
    private static final String INPUT = "input\n";
    private static final String EXPECTED = "expected\n";

    static List<PassCase> parseAll(String file) {
        return Stream.of(file.split("(?m)^(?=" + FIRES + "|" + STAYS + ")"))
                .map(PassCase::parse)
                .toList();
    }

    private static PassCase parse(String text) {
        String[] head = text.split("\n", 3);
        String[] plans = head[2].split("(?m)^(" + INPUT + "|" + EXPECTED + ")", -1);
        return new PassCase(
                head[0].startsWith(FIRES),
                head[0].substring(FIRES.length()),
                head[1],
                plans.length > 1 ? plans[1].strip() + "\n" : "",
                plans.length > 2 ? plans[2].strip() + "\n" : "");
    }

    String text() {
        return (fires ? FIRES : STAYS) + title + "\n" + sql + "\n" + INPUT + input + (fires ? EXPECTED + expected : "");
    }

    /** A plan as a case holds it. */
    static String section(LogicalPlan plan) {
        return Explain.text(plan).replaceAll("(?m)^", "# ") + "\n" + PlanJson.write(plan, true);
    }

    static LogicalPlan plan(String section, PlanJson.Sources sources) {
        return PlanJson.read(section.replaceAll("(?m)^#.*$", ""), sources).plan();
    }
}
