package io.firepanda.internal.plan.build;

import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.ColumnId;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.types.DataType;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The subqueries of a block that are bound, and not yet joined to its rows. */
final class Subqueries {
    /** A subquery whose result is a mark, or else its one column. */
    record Pending(
            NodeId plan, @Nullable Column mark, @Nullable ExprId comparison) {}

    private final Context context;
    private final Map<ColumnId, Pending> pending = new HashMap<>();

    Subqueries(Context context) {
        this.context = context;
    }

    ExprId addScalar(NodeId plan) {
        Column result = context.arena.schema(plan).get(0);
        pending.put(result.id(), new Pending(plan, null, null));
        return context.exprs.column(result);
    }

    ExprId addMark(NodeId plan, @Nullable ExprId comparison) {
        Column mark = context.arena.newColumn(comparison == null ? "exists" : "any", DataType.BOOLEAN);
        pending.put(mark.id(), new Pending(plan, mark, comparison));
        return context.exprs.column(mark);
    }

    boolean isEmpty() {
        return pending.isEmpty();
    }

    boolean makesAny(Set<ColumnId> columns) {
        return columns.stream().anyMatch(pending::containsKey);
    }

    boolean isMark(ColumnId column) {
        Pending subquery = pending.get(column);
        return subquery != null && subquery.mark() != null;
    }

    /** Hands over the subquery that makes a column, if one is waiting. */
    @Nullable
    Pending take(ColumnId column) {
        return pending.remove(column);
    }

    /** The columns that an expression reads, with each subquery's result replaced by what the subquery reads. */
    Set<ColumnId> reach(ExprId expression) {
        Set<ColumnId> reached = new LinkedHashSet<>();
        context.exprs.columnsUsed(expression).forEach(column -> reach(column, reached));
        return reached;
    }

    /** The columns outside a subquery that it reads, or else the column itself. */
    void reach(ColumnId column, Set<ColumnId> reached) {
        Pending subquery = pending.get(column);
        if (subquery == null) {
            reached.add(column);
            return;
        }
        Set<ColumnId> read = new LinkedHashSet<>(context.freeColumns(subquery.plan()));
        if (subquery.comparison() != null) {
            read.addAll(context.exprs.columnsUsed(subquery.comparison()));
            read.removeAll(context.arena.columnIds(subquery.plan()));
        }
        read.forEach(each -> reach(each, reached));
    }
}
