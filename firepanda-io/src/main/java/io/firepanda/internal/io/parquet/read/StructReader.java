package io.firepanda.internal.io.parquet.read;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.vector.StructVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.io.parquet.schema.Column;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.parquet.format.RowGroup;

/** Puts its fields side by side. The first one's levels tell where the struct itself is NULL. */
final class StructReader implements ColumnReader {
    private final Column.Levels levels;
    private final List<ColumnReader> fields;
    private final StructVector out;

    StructReader(Column.StructOf column, List<ColumnReader> fields) {
        this.levels = column.levels();
        this.fields = fields;
        this.out = new StructVector(column.type());
    }

    @Override
    public void start(RowGroup group) {
        fields.forEach(field -> field.start(group));
    }

    @Override
    public Vector read(int rows) {
        List<Vector> values = fields.stream().map(field -> field.read(rows)).toList();
        LeafReader shape = shape();
        int[] entries = IntStream.range(0, shape.entries())
                .filter(entry -> shape.startsRow(entry, levels))
                .toArray();
        int[] all = IntStream.range(0, entries.length).toArray();
        out.reset(entries.length);
        for (int field = 0; field < values.size(); field++) {
            if (values.get(field).size() != entries.length) {
                throw new DataException("the fields of a struct differ in length");
            }
            out.field(field).gather(values.get(field), all, all.length);
        }
        for (int row = 0; row < entries.length; row++) {
            if (shape.definition(entries[row]) < levels.defined()) {
                out.setNull(row);
            }
        }
        return out;
    }

    @Override
    public LeafReader shape() {
        return fields.get(0).shape();
    }
}
