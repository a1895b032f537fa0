package io.firepanda.internal.optimizer.pass;

import io.firepanda.internal.plan.ColumnId;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.SortKey;
import java.util.List;
import java.util.Map;

/**
 * Gives a sort the limit above it, so that it keeps only the best rows. An offset is skipped afterwards, and a
 * projection below the sort is computed afterwards too, for those rows alone.
 */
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
        NodeId best = best(order.input(), order.keys(), kept);
        return limit.offset() == 0 ? best : arena.replaceInputs(id, List.of(best));
    }

    private NodeId best(NodeId input, List<SortKey> keys, long limit) {
        if (arena.node(input) instanceof PlanNode.Projection projection
                && projection.expressions().stream().noneMatch(exprs::isVolatile)) {
            Map<ColumnId, ExprId> values = definitions(projection.schema(), projection.expressions());
            if (keys.stream().allMatch(key -> inlined(key.expression(), values) != null)) {
                List<SortKey> below = SortKey.map(keys, key -> exprs.substitute(key, values));
                return arena.mapInputs(input, source -> best(source, below, limit));
            }
        }
        return arena.add(new PlanNode.Order(arena.schema(input), input, keys, limit));
    }
}
