package io.firepanda.internal.optimizer.pass;

import io.firepanda.internal.core.source.FetchableSource;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.ColumnId;
import io.firepanda.internal.plan.ExprArena;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanArena;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.Source;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Takes columns of frames out of a subtree, which carries row ids in their place. They are fetched above it. */
final class Deferral {
    /** Fewer rows than a batch are as quickly carried as fetched. */
    private static final int MIN_ROWS = Batch.MODEST_ROWS;

    private final PlanArena arena;
    private final ExprArena exprs;

    private final Choice choice;
    private final Map<ColumnId, ExprId> fetches = new HashMap<>();
    private final List<Column> rowIds = new ArrayList<>();

    /** Decides for one Get of a frame. */
    interface Choice {
        /** @param unread those of its columns that may be deferred. The result is those that will be */
        List<Column> of(PlanNode.Get get, FetchableSource frame, List<Column> unread);
    }

    Deferral(PlanArena arena, Choice choice) {
        this.arena = arena;
        this.exprs = arena.exprs();

        this.choice = choice;
    }

    /** For each column that was taken out, the expression that fetches it. */
    Map<ColumnId, ExprId> fetches() {
        return fetches;
    }

    List<Column> rowIds() {
        return rowIds;
    }

    /** @param payload the columns that may be taken out, if nothing in the subtree reads them */
    NodeId narrow(NodeId id, Set<ColumnId> payload) {
        PlanNode node = arena.node(id);
        if (node instanceof PlanNode.Projection projection) {
            return projection(id, projection, payload);
        }
        Set<ColumnId> unread = unreadBy(id, payload);
        if (node instanceof PlanNode.Get get) {
            return scan(id, get, unread);
        }
        boolean passesRows =
                node instanceof PlanNode.Filter || node instanceof PlanNode.Order || node instanceof PlanNode.Join;
        return passesRows ? arena.mapInputs(id, input -> narrow(input, unread)) : id;
    }

    /** Those of some columns that a node's own expressions do not read. */
    Set<ColumnId> unreadBy(NodeId id, Set<ColumnId> columns) {
        Set<ColumnId> unread = new HashSet<>(columns);
        arena.expressions(arena.node(id)).forEach(expression -> unread.removeAll(exprs.columnsUsed(expression)));
        return unread;
    }

    private NodeId projection(NodeId id, PlanNode.Projection node, Set<ColumnId> payload) {
        Set<ColumnId> passed = new HashSet<>();
        Set<ColumnId> read = new HashSet<>();
        for (int index = 0; index < node.schema().size(); index++) {
            ExprId value = node.expressions().get(index);
            boolean onlyPasses = exprs.columnId(value) != null
                    && payload.contains(node.schema().get(index).id());
            exprs.collectColumns(value, onlyPasses ? passed : read);
        }
        passed.removeAll(read);
        int earlierIds = rowIds.size();
        NodeId input = narrow(node.input(), passed);
        List<Column> schema = new ArrayList<>(rowIds.subList(earlierIds, rowIds.size()));
        List<ExprId> values = new ArrayList<>(exprs.columns(schema));
        for (int index = 0; index < node.schema().size(); index++) {
            ExprId fetch = fetches.get(exprs.columnId(node.expressions().get(index)));
            if (fetch == null) {
                schema.add(node.schema().get(index));
                values.add(node.expressions().get(index));
            } else {
                fetches.put(node.schema().get(index).id(), fetch);
            }
        }
        return rowIds.size() == earlierIds ? id : arena.projection(input, schema, values);
    }

    private NodeId scan(NodeId id, PlanNode.Get get, Set<ColumnId> unread) {
        if (!(get.source() instanceof Source.Stored stored)
                || !(stored.data() instanceof FetchableSource frame)
                || frame.rowCount() < MIN_ROWS
                || get.columns().contains(PlanNode.Get.ROW_ID)) {
            return id;
        }
        List<Column> deferred = choice.of(
                get,
                frame,
                get.schema().stream()
                        .filter(column -> unread.contains(column.id()))
                        .toList());
        if (deferred.isEmpty()) {
            return id;
        }
        Column rowId = arena.newColumn("row_id", DataType.BIGINT);
        rowIds.add(rowId);
        List<Column> schema = new ArrayList<>();
        List<Integer> positions = new ArrayList<>();
        for (int index = 0; index < get.schema().size(); index++) {
            Column column = get.schema().get(index);
            int position = get.columns().get(index);
            if (deferred.contains(column)) {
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
