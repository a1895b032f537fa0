package io.firepanda.internal.plan;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A plan renumbered from its root in post-order, so that equal plans are equal however they were built.
 *
 * <p>Equality covers the operators, the expressions, the sources' data and the result's names. It ignores labels and the
 * names under which sources were registered.
 */
public final class CanonicalForm {
    private final List<PlanNode> nodes;
    private final List<BoundExpr> expressions;
    private final List<String> names;

    private CanonicalForm(LogicalPlan unlabelled) {
        this.nodes = unlabelled.arena().nodes();
        this.expressions = unlabelled.arena().exprs().all();
        this.names = unlabelled.names();
    }

    public static CanonicalForm of(LogicalPlan plan) {
        return new CanonicalForm(PlanCopy.of(plan, false));
    }

    /** The renumbered plan, with its labels, in an arena that holds nothing else. No id is defined twice in it. */
    public static LogicalPlan renumber(LogicalPlan plan) {
        return PlanCopy.of(plan, true);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof CanonicalForm form
                && names.equals(form.names)
                && nodes.equals(form.nodes)
                && expressions.equals(form.expressions);
    }

    @Override
    public int hashCode() {
        return Objects.hash(nodes, expressions, names);
    }
}
