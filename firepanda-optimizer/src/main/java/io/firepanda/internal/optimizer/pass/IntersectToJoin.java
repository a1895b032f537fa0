package io.firepanda.internal.optimizer.pass;

import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.JoinKind;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.SetOpKind;
import java.util.List;

/**
 * Turns an INTERSECT into a DISTINCT over a semi join in which NULL matches NULL, and an EXCEPT into one over an anti join, so
 * that only the rows of the result are grouped.
 *
 * <p>Not with ALL, which counts the rows of both. Only where one input has far more distinct rows than the other has rows, or
 * both have many and few repeats: otherwise grouping both costs less than a join table of duplicates.
 */
final class IntersectToJoin extends Pass {
    private static final double MIN_IMBALANCE = 4;
    private static final double MIN_ROWS = 1 << 15;
    private static final double MIN_DISTINCT_SHARE = 0.9;

    IntersectToJoin(PassContext context) {
        super(context);
    }

    @Override
    NodeId rewrite(NodeId tree) {
        return arena.transformUp(
                tree,
                id -> arena.node(id) instanceof PlanNode.SetOp node
                                && node.kind() != SetOpKind.UNION
                                && !node.all()
                                && pays(node)
                        ? join(node)
                        : id);
    }

    private boolean pays(PlanNode.SetOp node) {
        NodeId left = node.inputs().get(0);
        NodeId right = node.inputs().get(1);
        return (node.kind() == SetOpKind.INTERSECT && (dwarfs(left, right) || dwarfs(right, left)))
                || (hardlyRepeats(left) && hardlyRepeats(right));
    }

    private boolean dwarfs(NodeId input, NodeId other) {
        return distinctRows(input) >= MIN_IMBALANCE * context.estimates().rows(other);
    }

    private boolean hardlyRepeats(NodeId input) {
        double rows = context.estimates().rows(input);
        return rows >= MIN_ROWS && distinctRows(input) >= MIN_DISTINCT_SHARE * rows;
    }

    private double distinctRows(NodeId input) {
        return context.estimates().groups(input, exprs.columns(arena.schema(input)));
    }

    private NodeId join(PlanNode.SetOp node) {
        List<ExprId> left = exprs.columns(arena.schema(node.inputs().get(0)));
        List<ExprId> right = exprs.columns(arena.schema(node.inputs().get(1)));
        List<ExprId> conditions = exprs.notDistinct(left, right);
        JoinKind kind = node.kind() == SetOpKind.INTERSECT ? JoinKind.SEMI : JoinKind.ANTI;
        NodeId kept = arena.join(kind, node.inputs().get(0), node.inputs().get(1), conditions);
        return arena.add(new PlanNode.Aggregate(node.schema(), kept, left, List.of(), List.of()));
    }
}
