package io.firepanda.internal.io.parquet.read;

import static java.util.Objects.requireNonNull;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.vector.Scratch;
import io.firepanda.internal.core.vector.Selections;
import io.firepanda.internal.core.vector.StructVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.io.parquet.schema.Column;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Function;
import org.apache.parquet.format.RowGroup;

/** Puts its fields side by side. The levels of the first that is read tell where the struct itself is NULL. */
final class StructReader implements ColumnReader {
    private final Column.Levels levels;

    /** By position, for the fields that are read. */
    private final NavigableMap<Integer, ColumnReader> fields = new TreeMap<>();

    private final StructVector out;
    private final Scratch scratch = new Scratch();

    StructReader(Column.StructOf column, Function<Column, ColumnReader> readers) {
        this.levels = column.levels();
        this.out = new StructVector(column.type());
        for (int field = 0; field < column.fields().size(); field++) {
            if (!(column.fields().get(field) instanceof Column.Unread)) {
                fields.put(field, readers.apply(column.fields().get(field)));
            }
        }
    }

    @Override
    public void start(RowGroup group) {
        fields.values().forEach(field -> field.start(group));
    }

    @Override
    public Vector read(int rows) {
        Map<Integer, Vector> values = new HashMap<>();
        fields.forEach((position, field) -> values.put(position, field.read(rows)));
        int count = requireNonNull(values.get(fields.firstKey())).size();
        int[] all = scratch.ints(count);
        Selections.run(0, count, all);
        out.reset(count);
        for (int field = 0; field < out.fieldCount(); field++) {
            Vector read = values.get(field);
            if (read == null) {
                out.field(field).resetToNulls(count);
            } else if (read.size() == count) {
                out.field(field).gather(read, all, count);
            } else {
                throw new DataException("the fields of a struct differ in length");
            }
        }
        shape().entries().flagNulls(levels, out);
        return out;
    }

    @Override
    public LeafReader shape() {
        return fields.firstEntry().getValue().shape();
    }
}
