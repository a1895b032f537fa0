package io.firepanda.internal.io.parquet.read;

import io.firepanda.internal.core.vector.ListVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.io.binary.StoredValues;
import io.firepanda.internal.io.parquet.schema.Column;
import org.apache.parquet.format.RowGroup;

/** Cuts its elements into lists, by their levels. */
final class ListReader implements ColumnReader {
    private final Column.Levels levels;
    private final ColumnReader element;
    private final ListVector out;

    ListReader(Column.ListOf column, ColumnReader element) {
        this.levels = column.levels();
        this.element = element;
        this.out = new ListVector(column.type());
    }

    @Override
    public void start(RowGroup group) {
        element.start(group);
    }

    @Override
    public Vector read(int rows) {
        Vector elements = element.read(rows);
        shape().entries().cutLists(levels, elements.size(), out);
        out.borrow(elements);
        StoredValues.check(out);
        return out;
    }

    @Override
    public LeafReader shape() {
        return element.shape();
    }
}
