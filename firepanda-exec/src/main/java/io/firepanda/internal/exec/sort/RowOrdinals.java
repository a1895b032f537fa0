package io.firepanda.internal.exec.sort;

import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.SideBySide;
import io.firepanda.internal.core.vector.VectorBatch;
import io.firepanda.types.DataType;

/** Adds a column that rises with each row's place in its flow, whichever worker has the row. */
public final class RowOrdinals {
    /** A morsel may grow this many bits' worth of rows through joins, and there is room for 2^27 morsels. */
    private static final int ROW_BITS = 36;

    private final LongVector places = new LongVector(DataType.BIGINT);
    private final SideBySide numbered;
    private long next;

    /** The column comes after the first {@code width}. */
    public RowOrdinals(int width) {
        numbered = new SideBySide(width);
    }

    public void beginMorsel(int number) {
        next = (long) number << ROW_BITS;
    }

    /** The place that the next row will get. */
    long next() {
        return next;
    }

    public Batch add(Batch batch) {
        places.resetToSeries(next, 1, batch.size());
        next += batch.size();
        return numbered.of(batch, new VectorBatch(places).withSize(batch.size()));
    }
}
