package io.firepanda.internal.optimizer.pass;

import io.firepanda.internal.optimizer.analysis.Estimates;
import io.firepanda.internal.optimizer.analysis.Fingerprints;
import io.firepanda.internal.optimizer.analysis.Lineage;
import io.firepanda.internal.plan.ConstantEvaluator;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.PlanArena;
import java.util.List;

/** What the passes of one run share. The arena is append-only, so whatever is learnt about a node stays true. */
public record PassContext(
        PlanArena arena, ConstantEvaluator evaluator, Lineage lineage, Estimates estimates, Fingerprints fingerprints) {
    /** @param arena of a renumbered plan */
    public static PassContext of(PlanArena arena, ConstantEvaluator evaluator) {
        Lineage lineage = new Lineage(arena);
        return new PassContext(
                arena, evaluator, lineage, new Estimates(arena, lineage, evaluator), new Fingerprints(arena, lineage));
    }

    boolean canRaise(ExprId id) {
        return lineage.errors().canRaise(id);
    }

    /** Whether an expression may be evaluated on other rows, or more or less often, without anyone noticing. */
    boolean isMovable(ExprId id) {
        return !arena.exprs().isVolatile(id) && !canRaise(id);
    }

    boolean areMovable(List<ExprId> ids) {
        for (ExprId id : ids) {
            if (!isMovable(id)) {
                return false;
            }
        }
        return true;
    }
}
