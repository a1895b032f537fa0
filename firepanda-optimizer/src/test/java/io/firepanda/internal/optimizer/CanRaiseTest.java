package io.firepanda.internal.optimizer;

import static org.assertj.core.api.Assertions.assertThat;

import io.firepanda.internal.optimizer.analysis.Lineage;
import io.firepanda.internal.plan.CanonicalForm;
import io.firepanda.internal.plan.ErrorAnalysis;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.LogicalPlan;
import java.util.List;
import org.junit.jupiter.api.Test;

class CanRaiseTest {
    /** Whether an expression can raise by its types alone, and given the bounds of the columns. */
    private static List<Boolean> canRaise(CaseTables tables, String expression) {
        LogicalPlan plan = CanonicalForm.renumber(tables.plan("SELECT " + expression + " FROM shops, edges"));
        ExprId id = plan.arena().expressions(plan.root()).get(0);
        return List.of(
                ErrorAnalysis.canRaise(plan.arena().exprs(), id),
                new Lineage(plan.arena()).errors().canRaise(id));
    }

    @Test
    void typesConstantsAndBoundsProveExpressionsSafe() {
        try (CaseTables tables = new CaseTables()) {
            for (String safe :
                    List.of("big // 2", "f * f", "TRY(big + 1)", "TRY_CAST(text AS INTEGER)", "big::HUGEINT + 1")) {
                assertThat(canRaise(tables, safe)).as(safe).containsExactly(false, false);
            }
            for (String bounded :
                    List.of("id + 1", "(id * region)::TINYINT", "7 // (id + 1)", "day::TIMESTAMP", "big - 1")) {
                assertThat(canRaise(tables, bounded)).as(bounded).containsExactly(true, false);
            }
            for (String unsafe :
                    List.of("big + 1", "7 // id", "(id * 7)::TINYINT", "text::INTEGER", "coalesce(id, big) * 2")) {
                assertThat(canRaise(tables, unsafe)).as(unsafe).containsExactly(true, true);
            }
        }
    }
}
