package io.firepanda.internal.optimizer.pass;

import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.JoinKind;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.SetOpKind;
import io.firepanda.internal.plan.function.CompareOp;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Turns an INTERSECT into a DISTINCT over a semi join in which NULL matches NULL, so that only the rows which the inputs share are
 * grouped.
 *
 * <p>Not for INTERSECT ALL, which counts the rows of both. Only where one input has far more distinct rows than the other has rows:
 * otherwise grouping both costs less than a join table of duplicates.
 */
final class IntersectToJoin extends Pass {
    private static final double MIN_IMBALANCE = 4;

    IntersectToJoin(PassContext context) {
        super(context);
    }

    @Override
    NodeId rewrite(NodeId tree) {
        return arena.transformUp(
                tree,
                id -> arena.node(id) instanceof PlanNode.SetOp node
                                && node.kind() == SetOpKind.INTERSECT
                                && !node.all()
                                && (dwarfs(node, 0) || dwarfs(node, 1))
                        ? join(node)
                        : id);
    }

    private boolean dwarfs(PlanNode.SetOp node, int side) {
        NodeId input = node.inputs().get(side);
        return context.estimates().groups(input, exprs.columns(arena.schema(input)))
                >= MIN_IMBALANCE * context.estimates().rows(node.inputs().get(1 - side));
    }

    private NodeId join(PlanNode.SetOp node) {
        List<ExprId> left = exprs.columns(arena.schema(node.inputs().get(0)));
        List<ExprId> right = exprs.columns(arena.schema(node.inputs().get(1)));
        List<ExprId> conditions = IntStream.range(0, left.size())
                .mapToObj(column -> exprs.compare(CompareOp.NOT_DISTINCT, left.get(column), right.get(column)))
                .toList();
        NodeId shared =
                arena.join(JoinKind.SEMI, node.inputs().get(0), node.inputs().get(1), conditions);
        return arena.add(new PlanNode.Aggregate(node.schema(), shared, left, List.of(), List.of()));
    }
}
