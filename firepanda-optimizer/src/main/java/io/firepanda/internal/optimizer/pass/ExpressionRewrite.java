package io.firepanda.internal.optimizer.pass;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanNode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * Simplifies every expression, splits conjunctions, and derives from an OR over several tables a filter for each.
 *
 * <p>{@code (a.x = 1 AND b.y = 2) OR (a.x = 3 AND b.y = 4)} implies {@code a.x IN (1, 3)}, which a scan can test.
 */
final class ExpressionRewrite extends Pass {
    private final Simplifier simplifier;

    ExpressionRewrite(PassContext context) {
        super(context);
        this.simplifier = new Simplifier(context);
    }

    @Override
    NodeId rewrite(NodeId tree) {
        return arena.transformUp(tree, this::simplify);
    }

    private NodeId simplify(NodeId id) {
        PlanNode node = arena.node(id);
        if (node instanceof PlanNode.Filter filter) {
            List<ExprId> conjuncts = conjuncts(filter.conjuncts(), simplifier::simplify, filter.input());
            return conjuncts.equals(filter.conjuncts()) ? id : arena.filter(filter.input(), conjuncts);
        }
        if (node instanceof PlanNode.Join join) {
            // The comparison keeps its shape: the executor takes it apart.
            ExprId comparison =
                    join.comparison() == null ? null : exprs.mapChildren(join.comparison(), simplifier::simplify);
            return arena.add(new PlanNode.Join(
                    join.schema(),
                    join.kind(),
                    join.left(),
                    join.right(),
                    conjuncts(join.conditions(), this::condition, id),
                    comparison,
                    List.of()));
        }
        return arena.mapExpressions(id, simplifier::simplify);
    }

    private List<ExprId> conjuncts(List<ExprId> originals, UnaryOperator<ExprId> simplify, NodeId input) {
        List<ExprId> conjuncts = new ArrayList<>();
        for (ExprId original : originals) {
            for (ExprId conjunct : exprs.conjuncts(simplify.apply(original))) {
                conjuncts.addAll(implied(conjunct, input));
                conjuncts.add(conjunct);
            }
        }
        Set<ExprId> seen = new HashSet<>();
        conjuncts.removeIf(conjunct -> Value.TRUE.equals(exprs.constantValue(conjunct))
                || (!seen.add(conjunct) && !exprs.isVolatile(conjunct)));
        return conjuncts;
    }

    /** A condition that can raise keeps its shape: turned into an equality it would be a key, and lose its guards. */
    private ExprId condition(ExprId id) {
        ExprId simplified = simplifier.simplify(id);
        return context.isMovable(simplified) ? simplified : exprs.mapChildren(id, simplifier::simplify);
    }

    /** For each table that every branch of an OR restricts, the OR of those restrictions. */
    private List<ExprId> implied(ExprId conjunct, NodeId input) {
        if (!(exprs.get(conjunct) instanceof BoundExpr.Or or)
                || bindings(conjunct).size() < 2
                || !arena.anyNode(input, PlanNode.Join.class::isInstance)) {
            return List.of();
        }
        List<ExprId> implied = new ArrayList<>();
        for (int binding : bindings(conjunct)) {
            List<ExprId> branches = Lists.map(
                    or.terms(),
                    branch -> exprs.and(exprs.conjuncts(branch).stream()
                            .filter(term -> bindings(term).equals(Set.of(binding)) && context.isMovable(term))
                            .toList()));
            implied.addAll(exprs.conjuncts(simplifier.simplify(exprs.or(branches))));
        }
        return implied;
    }

    private Set<Integer> bindings(ExprId id) {
        Set<Integer> bindings = new LinkedHashSet<>();
        exprs.columnsUsed(id).forEach(column -> bindings.add(column.binding()));
        return bindings;
    }
}
