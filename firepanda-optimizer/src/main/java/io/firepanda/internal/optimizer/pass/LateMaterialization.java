package io.firepanda.internal.optimizer.pass;

import io.firepanda.internal.core.table.Table;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.ColumnId;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.Source;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Lets a sort, and the joins and filters below it, carry a frame's row id in place of the columns that they only pass
 * on. Those are fetched afterwards, for the rows that are left.
 *
 * <p>Only for frames, which can be read at any row, and only where the id replaces enough columns to pay for that.
 */
final class LateMaterialization extends Pass {
    private static final int MIN_COLUMNS_FOR_TOP_N = 2;

    /** A full sort fetches every row, so it gains only by not copying a wide one into its buffers first. */
    private static final int MIN_COLUMNS_FOR_SORT = 8;

    /** Fewer rows than a batch are as quickly carried as fetched. */
    private static final int MIN_ROWS = Batch.CAPACITY;

    LateMaterialization(PassContext context) {
        super(context);
    }

    @Override
    NodeId rewrite(NodeId tree) {
        return arena.transformUp(tree, id -> arena.node(id) instanceof PlanNode.Order order ? defer(id, order) : id);
    }

    private NodeId defer(NodeId id, PlanNode.Order order) {
        Set<ColumnId> payload = arena.columnIds(id);
        dropRead(order, payload);
        boolean isTopN = order.limit() != PlanNode.NO_LIMIT;
        Deferral deferral = new Deferral(isTopN ? MIN_COLUMNS_FOR_TOP_N : MIN_COLUMNS_FOR_SORT, isTopN);
        if (payload.size() < deferral.minColumns) {
            return id;
        }
        NodeId narrow = arena.mapInputs(id, input -> deferral.narrow(input, payload));
        return deferral.fetches.isEmpty()
                ? id
                : arena.projection(
                        narrow, order.schema(), exprs.substitute(exprs.columns(order.schema()), deferral.fetches));
    }

    private void dropRead(PlanNode node, Set<ColumnId> payload) {
        arena.expressions(node).forEach(expression -> payload.removeAll(exprs.columnsUsed(expression)));
    }

    /** The columns that are taken out below one sort. */
    private final class Deferral {
        final int minColumns;
        final boolean entersJoins;
        final Map<ColumnId, ExprId> fetches = new HashMap<>();
        final Set<Column> rowIds = new HashSet<>();

        Deferral(int minColumns, boolean entersJoins) {
            this.minColumns = minColumns;
            this.entersJoins = entersJoins;
        }

        /** @param payload the columns that nothing between here and the top of the sort reads */
        NodeId narrow(NodeId id, Set<ColumnId> payload) {
            PlanNode node = arena.node(id);
            if (node instanceof PlanNode.Get get) {
                return scan(id, get, payload);
            }
            if (node instanceof PlanNode.Projection projection
                    && projection.expressions().equals(exprs.columns(node.schema()))) {
                NodeId input = narrow(projection.input(), payload);
                List<Column> kept = arena.schema(input).stream()
                        .filter(column -> rowIds.contains(column)
                                || (node.schema().contains(column) && !fetches.containsKey(column.id())))
                        .toList();
                return input.equals(projection.input()) ? id : arena.select(input, kept);
            }
            if (!(node instanceof PlanNode.Filter) && !(entersJoins && node instanceof PlanNode.Join)) {
                return id;
            }
            Set<ColumnId> unread = new HashSet<>(payload);
            dropRead(node, unread);
            return arena.mapInputs(id, input -> narrow(input, unread));
        }

        private NodeId scan(NodeId id, PlanNode.Get get, Set<ColumnId> payload) {
            Set<ColumnId> unread = new HashSet<>(payload);
            dropRead(get, unread);
            unread.retainAll(arena.columnIds(id));
            if (!(get.source() instanceof Source.Stored stored)
                    || !(stored.data() instanceof Table table)
                    || table.rowCount() < MIN_ROWS
                    || unread.size() < minColumns
                    || get.columns().contains(PlanNode.Get.ROW_ID)) {
                return id;
            }
            Column rowId = arena.newColumn("row_id", DataType.BIGINT);
            rowIds.add(rowId);
            List<Column> schema = new ArrayList<>();
            List<Integer> positions = new ArrayList<>();
            for (int index = 0; index < get.schema().size(); index++) {
                Column column = get.schema().get(index);
                int position = get.columns().get(index);
                if (unread.contains(column.id())) {
                    fetches.put(
                            column.id(),
                            exprs.add(new BoundExpr.Fetch(stored, position, exprs.column(rowId), column.type())));
                } else {
                    schema.add(column);
                    positions.add(position);
                }
            }
            schema.add(rowId);
            positions.add(PlanNode.Get.ROW_ID);
            return arena.add(new PlanNode.Get(schema, stored, positions, get.filters()));
        }
    }
}
