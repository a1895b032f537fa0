package io.firepanda.internal.optimizer.pass;

import io.firepanda.internal.core.source.FetchableSource;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.ColumnId;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToIntFunction;

/**
 * Takes out of a GROUP BY the text columns that another key determines, and fetches them once for each group.
 *
 * <p>Valid when a key is a column whose values all differ in its frame: the rows of a group then come from one row of
 * that frame, whose id can stand in for its other columns. The joins below no longer carry them either.
 */
final class DependentKeys extends Pass {
    /** Text with fewer values is mostly stored as dictionary codes, which are as cheap as a row id. */
    private static final int MIN_DISTINCT_VALUES = 1000;

    DependentKeys(PassContext context) {
        super(context);
    }

    @Override
    NodeId rewrite(NodeId tree) {
        return arena.transformUp(
                tree,
                id -> arena.node(id) instanceof PlanNode.Aggregate node
                                && node.keys().size() > 1
                                && node.groupingSets().isEmpty()
                                && arena.node(node.input()) instanceof PlanNode.Join
                        ? reduce(id, node)
                        : id);
    }

    private NodeId reduce(NodeId id, PlanNode.Aggregate node) {
        Set<ColumnId> payload = new HashSet<>();
        Set<ColumnId> read = new HashSet<>();
        node.keys().forEach(key -> exprs.collectColumns(key, exprs.columnId(key) == null ? read : payload));
        List<ExprId> all = arena.expressions(node);
        all.subList(node.keys().size(), all.size()).forEach(expression -> exprs.collectColumns(expression, read));
        payload.removeAll(read);
        Deferral deferral = new Deferral(arena, (get, frame, unread) -> dependent(node, get, frame, unread));
        NodeId input = deferral.narrow(node.input(), payload);
        if (deferral.fetches().isEmpty()) {
            return id;
        }
        List<Column> schema = new ArrayList<>(arena.newColumnsLike(deferral.rowIds()));
        List<ExprId> keys = new ArrayList<>(exprs.columns(deferral.rowIds()));
        Map<ColumnId, ExprId> groupedIds = definitions(deferral.rowIds(), exprs.columns(schema));
        List<ExprId> results = new ArrayList<>();
        for (Column column : node.schema()) {
            ExprId key = results.size() < node.keys().size() ? node.keys().get(results.size()) : null;
            ExprId fetch = key == null ? null : deferral.fetches().get(exprs.columnId(key));
            results.add(fetch == null ? exprs.column(column) : exprs.substitute(fetch, groupedIds));
            if (fetch == null) {
                schema.add(column);
                keys.addAll(key == null ? List.of() : List.of(key));
            }
        }
        return arena.projection(
                arena.add(new PlanNode.Aggregate(schema, input, keys, node.calls(), List.of())),
                node.schema(),
                results);
    }

    private List<Column> dependent(
            PlanNode.Aggregate node, PlanNode.Get get, FetchableSource frame, List<Column> unread) {
        ToIntFunction<Column> position =
                column -> get.columns().get(get.schema().indexOf(column));
        boolean hasText = unread.stream()
                .anyMatch(column -> column.type().equals(DataType.VARCHAR)
                        && frame.distinctCount(position.applyAsInt(column)).orElse(0) >= MIN_DISTINCT_VALUES);
        for (Column column : hasText ? get.schema() : List.<Column>of()) {
            if (node.keys().contains(exprs.column(column)) && frame.isUnique(position.applyAsInt(column))) {
                // An integer key stays, since join filters can pass it.
                return unread.stream()
                        .filter(other -> !other.equals(column) || column.type().equals(DataType.VARCHAR))
                        .toList();
            }
        }
        return List.of();
    }
}
