package io.firepanda.internal.optimizer.pass;

import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanNode;
import java.util.List;

/**
 * Lets a sort, and under a top-n also the joins below it, carry a frame's row id in place of the columns that they only
 * pass on. Those are fetched afterwards, for the rows that are left.
 *
 * <p>Only for frames, which can be read at any row, and only where the id replaces enough columns to pay for that.
 */
final class LateMaterialization extends Pass {
    private static final int MIN_COLUMNS_FOR_TOP_N = 2;

    /** A full sort fetches every row, so it gains only by not copying a wide one into its buffers first. */
    private static final int MIN_COLUMNS_FOR_SORT = 8;

    LateMaterialization(PassContext context) {
        super(context);
    }

    @Override
    NodeId rewrite(NodeId tree) {
        return arena.transformUp(tree, this::defer);
    }

    private NodeId defer(NodeId id) {
        PlanNode node = arena.node(id);

        if (!(node instanceof PlanNode.Order order)) {
            return id;
        }
        boolean isTopN = order.limit() != PlanNode.NO_LIMIT;
        int minColumns = isTopN ? MIN_COLUMNS_FOR_TOP_N : MIN_COLUMNS_FOR_SORT;
        if (order.schema().size() < minColumns) {
            return id;
        }
        Deferral deferral =
                new Deferral(arena, isTopN, (get, frame, unread) -> unread.size() < minColumns ? List.of() : unread);
        NodeId narrow = deferral.narrow(id, arena.columnIds(id));
        return deferral.fetches().isEmpty()
                ? id
                : arena.projection(
                        narrow, order.schema(), exprs.substitute(exprs.columns(order.schema()), deferral.fetches()));
    }
}
