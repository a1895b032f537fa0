package io.firepanda.internal.exec;

import io.firepanda.internal.core.vector.Lane;
import io.firepanda.internal.exec.join.KeyFilter;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.ColumnId;
import io.firepanda.internal.plan.ExprArena;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.PlanArena;
import io.firepanda.types.DataType;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the consumer of a node asks of it.
 *
 * @param columns the columns that will be read; others need not be computed or kept
 * @param filters by column, filters that joins above have built. Rows that fail one may be dropped
 */
record Demand(Set<ColumnId> columns, Map<ColumnId, List<KeyFilter>> filters) {
    static Demand of(Set<ColumnId> columns) {
        return new Demand(columns, Map.of());
    }

    /** Also the columns that some expressions read. */
    Demand plus(List<ExprId> expressions, ExprArena exprs) {
        Set<ColumnId> more = new HashSet<>(columns);
        expressions.forEach(expression -> more.addAll(exprs.columnsUsed(expression)));
        return new Demand(more, filters);
    }

    /** Only what concerns the columns of one input. */
    Demand within(Set<ColumnId> available) {
        Set<ColumnId> kept = new HashSet<>(columns);
        kept.retainAll(available);
        Map<ColumnId, List<KeyFilter>> keptFilters = new HashMap<>(filters);
        keptFilters.keySet().retainAll(available);
        return new Demand(kept, keptFilters);
    }

    Demand withoutFilters() {
        return of(columns);
    }

    List<KeyFilter> filtersOf(ColumnId column) {
        return filters.getOrDefault(column, List.of());
    }

    /** With more filters on the column that an expression is, if it is a column or an integer cast of one. */
    Demand filtering(ExprId expression, List<KeyFilter> more, ExprArena exprs) {
        ColumnId column = columnOf(expression, exprs);
        if (column == null || more.isEmpty()) {
            return this;
        }
        Map<ColumnId, List<KeyFilter>> all = new HashMap<>(filters);
        all.put(column, PlanArena.concat(filtersOf(column), more));
        return new Demand(columns, all);
    }

    /** The column whose stored numbers are the expression's, if there is one. */
    static @Nullable ColumnId columnOf(ExprId expression, ExprArena exprs) {
        BoundExpr expr = exprs.get(expression);
        if (expr instanceof BoundExpr.Cast cast
                && isNarrowInteger(cast.type())
                && isNarrowInteger(exprs.type(cast.input()))) {
            expr = exprs.get(cast.input());
        }
        return expr instanceof BoundExpr.ColumnRef ref ? ref.column() : null;
    }

    private static boolean isNarrowInteger(DataType type) {
        return type.isInteger() && Lane.of(type) == Lane.LONG;
    }
}
