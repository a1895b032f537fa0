package io.firepanda.internal.optimizer.pass;

import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanNode;
import java.util.List;

/** Gives a sort the limit above it, so that it keeps only the best rows. An offset is skipped afterwards. */
final class TopN extends Pass {
    TopN(PassContext context) {
        super(context);
    }

    @Override
    NodeId rewrite(NodeId tree) {
        return arena.transformUp(tree, this::fuse);
    }

    private NodeId fuse(NodeId id) {
        if (!(arena.node(id) instanceof PlanNode.Limit limit)
                || !(arena.node(limit.input()) instanceof PlanNode.Order order)
                || limit.end() == PlanNode.NO_LIMIT) {
            return id;
        }
        long kept = order.limit() == PlanNode.NO_LIMIT ? limit.end() : Math.min(order.limit(), limit.end());
        NodeId best = arena.add(new PlanNode.Order(order.schema(), order.input(), order.keys(), kept));
        return limit.offset() == 0 ? best : arena.replaceInputs(id, List.of(best));
    }
}
