package io.firepanda.internal.optimizer.pass;

import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanNode;
import java.util.List;

/**
 * Lets a top-n or a long OFFSET, and the joins below it, carry a frame's row id in place of the columns that they only pass on. Those are
 * fetched afterwards, for the rows that are left. Only for frames, which can be read at any row.
 *
 * <p>Not for a sort that keeps most of its rows: fetching nine columns for a million sorted rows took 1.7 times as long
 * as carrying them.
 */
final class LateMaterialization extends Pass {
    private static final int MIN_COLUMNS = 2;
    private static final double MAX_KEPT_FRACTION = 0.125;

    LateMaterialization(PassContext context) {
        super(context);
    }

    @Override
    NodeId rewrite(NodeId tree) {
        return arena.transformUp(tree, this::defer);
    }

    private NodeId defer(NodeId id) {
        PlanNode node = arena.node(id);
        if (node instanceof PlanNode.Order order && order.limit() != PlanNode.NO_LIMIT) {
            return defer(
                    id,
                    (get, frame, unread) -> unread.size() >= MIN_COLUMNS
                                    && (double) order.limit() <= MAX_KEPT_FRACTION * (double) frame.rowCount()
                            ? unread
                            : List.of());
        }
        return node instanceof PlanNode.Limit limit && limit.skipsMost()
                ? defer(id, (get, frame, unread) -> unread)
                : id;
    }

    private NodeId defer(NodeId id, Deferral.Choice choice) {
        Deferral deferral = new Deferral(arena, choice);
        NodeId narrow =
                arena.mapInputs(id, input -> deferral.narrow(input, deferral.unreadBy(id, arena.columnIds(id))));
        List<Column> schema = arena.schema(id);
        return deferral.fetches().isEmpty()
                ? id
                : arena.projection(narrow, schema, exprs.substitute(exprs.columns(schema), deferral.fetches()));
    }
}
