package io.firepanda.internal.exec.physical;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.vector.Lane;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.ColumnId;
import io.firepanda.internal.plan.ExprArena;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The join filters on their way down to the scans, by the column that they test.
 *
 * <p>A node that is planned under them may drop any row that fails one, and need not drop all such rows. It must never give
 * a row that it would not have given without them, since an expression above might raise on it. So an operator whose
 * output row depends on several input rows either passes no filter on, or applies it exactly to its input.
 */
record PushedFilters(Map<ColumnId, List<JoinFilter>> byColumn) {
    static final PushedFilters NONE = new PushedFilters(Map.of());

    boolean isEmpty() {
        return byColumn.isEmpty();
    }

    List<JoinFilter> on(ColumnId column) {
        return byColumn.getOrDefault(column, List.of());
    }

    /** Only those on some columns. */
    PushedFilters within(Collection<ColumnId> columns) {
        Map<ColumnId, List<JoinFilter>> kept = new HashMap<>();
        for (ColumnId column : columns) {
            if (byColumn.containsKey(column)) {
                kept.put(column, on(column));
            }
        }
        return new PushedFilters(kept);
    }

    /** With more filters on the column that an expression is, if it is a column or an integer cast of one. */
    PushedFilters plus(ExprId expression, List<JoinFilter> more, ExprArena exprs) {
        ColumnId column = more.isEmpty() ? null : columnOf(expression, exprs);
        if (column == null) {
            return this;
        }
        Map<ColumnId, List<JoinFilter>> all = new HashMap<>(byColumn);
        all.put(column, Lists.concat(on(column), more));
        return new PushedFilters(all);
    }

    /** The same filters below a node that defines the first columns of its schema by these expressions. */
    PushedFilters through(List<Column> schema, List<ExprId> definitions, ExprArena exprs) {
        PushedFilters below = NONE;
        for (int index = 0; !isEmpty() && index < definitions.size(); index++) {
            below = below.plus(definitions.get(index), on(schema.get(index).id()), exprs);
        }
        return below;
    }

    /** The filters on some columns, where {@code position} gives the place of the column with an index. */
    List<JoinFilter.OnColumn> placed(List<Column> columns, IntUnaryOperator position) {
        List<JoinFilter.OnColumn> placed = new ArrayList<>();
        for (int index = 0; !isEmpty() && index < columns.size(); index++) {
            for (JoinFilter filter : on(columns.get(index).id())) {
                placed.add(new JoinFilter.OnColumn(filter, columns.get(index), position.applyAsInt(index)));
            }
        }
        return placed;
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
