package io.firepanda.internal.optimizer.pass;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.optimizer.analysis.Selectivity;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Puts first the conjuncts that drop the most rows for the least work. Those that can raise go last, in their written
 * order, so each still has all its guards before it.
 */
final class ConjunctOrder extends Pass {
    /** The work of an operation on text or nested values, in operations on numbers. */
    private static final double VARIABLE_WIDTH_COST = 3;

    private static final double CALL_COST = 3;

    ConjunctOrder(PassContext context) {
        super(context);
    }

    @Override
    NodeId rewrite(NodeId tree) {
        return arena.transformUp(tree, this::reorder);
    }

    private NodeId reorder(NodeId id) {
        PlanNode node = arena.node(id);
        if (node instanceof PlanNode.Get get && get.filters().size() > 1) {
            List<ExprId> filters = sorted(get.filters(), context.estimates().selectivity(get));
            return arena.add(new PlanNode.Get(get.schema(), get.source(), get.columns(), filters));
        } else if (node instanceof PlanNode.Filter filter && filter.conjuncts().size() > 1) {
            return arena.filter(
                    filter.input(),
                    sorted(filter.conjuncts(), context.estimates().selectivity(filter.input())));
        }
        return id;
    }

    private List<ExprId> sorted(List<ExprId> conjuncts, Selectivity selectivity) {
        Map<ExprId, Double> ranks = new HashMap<>();
        for (ExprId conjunct : conjuncts) {
            ranks.put(
                    conjunct,
                    context.isMovable(conjunct)
                            ? (selectivity.among(conjunct, conjuncts) - 1) / Math.max(1, cost(conjunct))
                            : Double.POSITIVE_INFINITY);
        }
        List<ExprId> sorted = new ArrayList<>(conjuncts);
        sorted.sort(Comparator.comparingDouble(conjunct -> requireNonNull(ranks.get(conjunct))));
        return sorted;
    }

    private double cost(ExprId id) {
        BoundExpr expr = exprs.get(id);
        if (expr.children().isEmpty()) {
            return 0;
        }
        DataType operand = exprs.type(expr.children().get(0));
        double cost = (expr instanceof BoundExpr.Call || expr instanceof BoundExpr.InList ? CALL_COST : 1)
                * (operand.equals(DataType.VARCHAR) || operand.isNested() ? VARIABLE_WIDTH_COST : 1);
        for (ExprId child : expr.children()) {
            cost += cost(child);
        }
        return cost;
    }
}
