package io.firepanda.internal.exec.expression;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.ColumnId;
import io.firepanda.types.DataType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Where each plan column is in a batch. */
public final class Layout {
    public static final Layout EMPTY = new Layout(List.of());

    private final List<Column> columns;
    private final List<DataType> types;
    private final Map<ColumnId, Integer> positions = new HashMap<>();

    public Layout(List<Column> columns) {
        this.columns = columns;
        this.types = columns.stream().map(Column::type).toList();
        for (int position = 0; position < columns.size(); position++) {
            positions.put(columns.get(position).id(), position);
        }
    }

    public List<Column> columns() {
        return columns;
    }

    public List<DataType> types() {
        return types;
    }

    public int size() {
        return columns.size();
    }

    public int position(ColumnId column) {
        return requireNonNull(positions.get(column), () -> column + " is not in the input");
    }

    public Layout append(List<Column> more) {
        return new Layout(Lists.concat(columns, more));
    }
}
