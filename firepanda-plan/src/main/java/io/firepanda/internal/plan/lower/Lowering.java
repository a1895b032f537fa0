package io.firepanda.internal.plan.lower;

import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.check.PlanValidator;
import io.firepanda.internal.plan.explain.Explain;
import java.util.function.Predicate;

/** Turns a plan as the builder makes it into one that the executor can run. */
public final class Lowering {
    private Lowering() {}

    /** An equivalent plan without dependent joins, whose comma joins have their keys. */
    public static LogicalPlan apply(LogicalPlan plan) {
        return plan.arena().walk(() -> lower(plan));
    }

    private static LogicalPlan lower(LogicalPlan plan) {
        assert PlanValidator.check(plan);
        if (!hasJoin(plan, join -> true)) {
            return plan;
        }
        // Keys come first, or a domain would be drawn from a cross product; and again, for the joins with the domains.
        LogicalPlan lowered = CommaJoins.apply(plan);
        if (hasJoin(lowered, Lowering::isDependent)) {
            lowered = lowered.withRoot(new Decorrelation(lowered.arena()).rewrite(lowered.root()));
            lowered = CommaJoins.apply(lowered);
            requireIndependent(lowered);
        }
        assert PlanValidator.check(lowered);
        return lowered;
    }

    private static void requireIndependent(LogicalPlan plan) {
        boolean survived = hasJoin(plan, Lowering::isDependent);
        assert !survived : "A dependent join survived:\n" + Explain.text(plan);
        if (survived) {
            System.getLogger(Lowering.class.getName())
                    .log(System.Logger.Level.WARNING, "A dependent join survived:\n" + Explain.text(plan));
            throw new UnsupportedFeatureException("This correlated subquery could not be turned into a join");
        }
    }

    private static boolean isDependent(PlanNode.Join join) {
        return !join.outerColumns().isEmpty();
    }

    private static boolean hasJoin(LogicalPlan plan, Predicate<PlanNode.Join> test) {
        return plan.trees().stream()
                .anyMatch(tree ->
                        plan.arena().anyNode(tree, node -> node instanceof PlanNode.Join join && test.test(join)));
    }
}
