package io.firepanda.internal.io.parquet.read;

import io.firepanda.errors.DataException;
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
        LeafReader shape = shape();
        out.reset(0);
        int row = -1;
        int taken = 0;
        for (int entry = 0; entry < shape.entries(); entry++) {
            boolean hasElement = shape.definition(entry) > levels.defined();
            if (shape.startsRow(entry, levels)) {
                row = out.addRow();
                out.setView(row, taken, hasElement ? 1 : 0);
                taken += out.length(row);
                if (shape.definition(entry) < levels.defined()) {
                    out.setNull(row);
                }
            } else if (shape.repetition(entry) == levels.depth() + 1 && !repeatsNull(shape, entry)) {
                if (!hasElement || row < 0 || out.length(row) == 0) {
                    throw new DataException("an element belongs to no list");
                }
                out.setView(row, out.start(row), out.length(row) + 1);
                taken++;
            }
        }
        if (taken != elements.size()) {
            throw new DataException("the lists and their elements do not agree");
        }
        out.borrow(elements);
        StoredValues.check(out);
        return out;
    }

    @Override
    public LeafReader shape() {
        return element.shape();
    }

    /** DuckDB writes a NULL array of a fixed size as one entry for each element that it would have. */
    private boolean repeatsNull(LeafReader shape, int entry) {
        return entry > 0
                && shape.definition(entry) < levels.defined()
                && shape.definition(entry) == shape.definition(entry - 1);
    }
}
