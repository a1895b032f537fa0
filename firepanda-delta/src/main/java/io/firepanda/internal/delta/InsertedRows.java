package io.firepanda.internal.delta;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.DataException;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.core.source.BatchSink;
import io.firepanda.internal.core.source.DurableTable;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.core.vector.VectorBatch;
import io.firepanda.internal.io.Widening;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import io.firepanda.types.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Gives rows a table's columns and types, and holds them to its NOT NULL constraints. */
final class InsertedRows implements BatchSink {
    private final String table;
    private final DurableTable.Layout layout;
    private final BatchSink next;

    /** For each of the table's columns, how to get it from a batch. */
    private final List<Function<Batch, Vector>> columns = new ArrayList<>();

    /** A column that {@code given} lacks is NULL. The caller closes {@code next}. */
    InsertedRows(
            String table,
            Schema given,
            DurableTable.Layout layout,
            Widening casts,
            BatchSink next,
            QueryContext context) {
        this.table = table;
        this.layout = layout;
        this.next = next;
        for (int position = 0; position < given.size(); position++) {
            String name = given.field(position).name();
            if (layout.schema().indexOf(name) < 0) {
                throw new BindingException("In the table " + table + ": "
                        + Identifiers.noSuchColumn(name, layout.schema().names()));
            } else if (given.indexOf(name) != position) {
                throw new BindingException(
                        "The rows for " + table + " have two columns named " + Identifiers.quote(name));
            }
        }
        for (Field column : layout.schema().fields()) {
            int position = given.indexOf(column.name());
            if (position < 0) {
                Vector nulls = Vector.of(column.type());
                columns.add(batch -> {
                    nulls.resetToNulls(batch.size());
                    return nulls;
                });
            } else {
                DataType type = given.field(position).type();
                UnaryOperator<Vector> cast = type.equals(column.type())
                        ? UnaryOperator.identity()
                        : casts.cast(type, column.type(), context);
                columns.add(batch -> cast.apply(batch.column(position)));
            }
        }
    }

    @Override
    public void write(Batch batch) {
        Vector[] values = columns.stream().map(column -> column.apply(batch)).toArray(Vector[]::new);
        for (int column : layout.notNull()) {
            if (values[column].mayHaveNulls()
                    && IntStream.range(0, batch.size()).anyMatch(values[column]::isNull)) {
                throw new DataException("NOT NULL is violated: " + table + "."
                        + layout.schema().field(column).name() + " cannot be NULL");
            }
        }
        next.write(new VectorBatch(values).withSize(batch.size()));
    }

    @Override
    public void commit() {
        next.commit();
    }

    @Override
    public void close() {}
}
