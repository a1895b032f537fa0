package io.firepanda.internal.optimizer.pass;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.types.Field;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Computes once, in a projection below, what a projection or an aggregate would compute twice for every row.
 *
 * <p>Uses in a lazy branch do not count: {@code CASE WHEN is_number THEN CAST(text AS INTEGER) END} must not be cast
 * for the other rows.
 */
final class CommonSubexpressions extends Pass {
    CommonSubexpressions(PassContext context) {
        super(context);
    }

    @Override
    NodeId rewrite(NodeId tree) {
        return arena.transformUp(tree, this::extract);
    }

    private NodeId extract(NodeId id) {
        Set<ExprId> seen = new HashSet<>();
        Set<ExprId> repeated = new LinkedHashSet<>();
        eagerExpressions(arena.node(id)).forEach(expression -> count(expression, seen, repeated));
        if (repeated.isEmpty()) {
            return id;
        }
        List<ExprId> values = List.copyOf(repeated);
        List<Column> columns = arena.newColumns(Lists.map(values, value -> new Field("common", exprs.type(value))));
        NodeId below = extract(arena.extend(arena.node(id).inputs().get(0), columns, values));
        NodeId rewritten = arena.mapExpressions(id, expression -> replace(expression, values, columns));
        return arena.replaceInputs(rewritten, List.of(below));
    }

    private static List<ExprId> eagerExpressions(PlanNode node) {
        if (node instanceof PlanNode.Aggregate aggregate) {
            List<ExprId> eager = new ArrayList<>(aggregate.keys());
            aggregate
                    .calls()
                    .forEach(call -> eager.addAll(call.filter() == null ? call.arguments() : List.of(call.filter())));
            return eager;
        }
        return node instanceof PlanNode.Projection projection ? projection.expressions() : List.of();
    }

    private void count(ExprId id, Set<ExprId> seen, Set<ExprId> repeated) {
        BoundExpr expr = exprs.get(id);
        List<ExprId> children = expr.children();
        // What reads no column is computed once anyway, and some functions need it to stay a constant.
        if (children.isEmpty()
                || expr instanceof BoundExpr.Lambda
                || exprs.columnsUsed(id).isEmpty()) {
            return;
        }
        if (!seen.add(id) && !exprs.isVolatile(id)) {
            repeated.add(id);
        } else if (isLazy(expr)) {
            count(expr instanceof BoundExpr.Case ? firstTest(children.get(0)) : children.get(0), seen, repeated);
        } else if (!(expr instanceof BoundExpr.Try)) {
            children.forEach(child -> count(child, seen, repeated));
        }
    }

    /** In a condition a NULL settles an AND, and in a column it does not, so only a condition's first test may move. */
    private ExprId firstTest(ExprId condition) {
        BoundExpr expr = exprs.get(condition);
        return expr instanceof BoundExpr.And || expr instanceof BoundExpr.Or
                ? firstTest(expr.children().get(0))
                : condition;
    }

    /** Whether only the first operand is sure to be evaluated. */
    private static boolean isLazy(BoundExpr expr) {
        return expr instanceof BoundExpr.Case
                || expr instanceof BoundExpr.Coalesce
                || expr instanceof BoundExpr.And
                || expr instanceof BoundExpr.Or;
    }

    private ExprId replace(ExprId id, List<ExprId> values, List<Column> columns) {
        int index = values.indexOf(id);
        return index >= 0
                ? exprs.column(columns.get(index))
                : exprs.mapChildren(id, child -> replace(child, values, columns));
    }
}
