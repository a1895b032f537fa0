package io.firepanda.internal.plan;

import java.util.List;

/** A set for the columns of a whole plan, as compact as a {@link ColumnMap}. */
public final class ColumnSet {
    private final ColumnMap<Boolean> members = new ColumnMap<>();

    /** Adds a column, and tells whether it is new. */
    public boolean add(ColumnId column) {
        boolean isNew = !contains(column);
        if (isNew) {
            members.put(column, true);
        }
        return isNew;
    }

    public void addAll(List<Column> columns) {
        columns.forEach(column -> add(column.id()));
    }

    /** Adds the columns that an expression reads. */
    public void addRead(ExprArena exprs, ExprId expression) {
        ColumnId column = exprs.columnId(expression);
        if (column != null) {
            add(column);
        } else {
            exprs.columnsUsed(expression).forEach(this::add);
        }
    }

    public boolean contains(ColumnId column) {
        return members.get(column) != null;
    }
}
