package io.firepanda.internal.hosted;

import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.source.Split;
import io.firepanda.internal.core.source.SplitReader;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.BytesVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.core.vector.VectorBatch;
import io.firepanda.internal.values.Columns;
import io.firepanda.source.RowCursor;
import io.firepanda.source.RowWriter;
import io.firepanda.types.DataType;
import io.firepanda.types.Schema;
import org.jspecify.annotations.Nullable;

/** Gathers the rows that a program's cursors write into batches. */
final class HostedReader implements SplitReader, RowWriter {
    /** A program's cursor may be slow, and its rows wide, so both are looked at more often than once a batch. */
    private static final int ROWS_PER_CHECK = 16;

    private final HostedSource<?> source;
    private final Schema schema;
    private final QueryContext context;
    private final Vector[] vectors;
    private final VectorBatch batch;
    private @Nullable RowCursor cursor;
    private int row;

    HostedReader(HostedSource<?> source, Schema schema, QueryContext context) {
        this.source = source;
        this.schema = schema;
        this.context = context;
        this.vectors = Vector.of(schema.types());
        this.batch = new VectorBatch(vectors);
    }

    @Override
    public void open(Split split) {
        context.account().forbidRestart();
        close();
        cursor = source.open((HostedSource.HostedSplit) split, schema.names());
    }

    @Override
    public @Nullable Batch next() {
        RowCursor rows = cursor;
        if (rows == null) {
            return null;
        }
        for (Vector vector : vectors) {
            vector.resetToNulls(Batch.MODEST_ROWS);
        }
        if (!HostCode.call(source.name(), () -> fill(rows))) {
            close();
        }
        for (Vector vector : vectors) {
            vector.resize(row);
            vector.tightenNulls();
        }
        return row == 0 ? null : batch.withSize(row);
    }

    /** False if the cursor has ended. */
    private boolean fill(RowCursor rows) throws Exception {
        for (row = 0; row < Batch.MODEST_ROWS; row++) {
            if (row > 0 && row % ROWS_PER_CHECK == 0) {
                context.checkCancelled();
                if (isLarge()) {
                    return true;
                }
            }
            if (!rows.next(this)) {
                return false;
            }
        }
        return true;
    }

    private boolean isLarge() {
        for (Vector vector : vectors) {
            if (vector instanceof BytesVector strings && strings.beginValue().length() > Batch.JOINED_BYTES) {
                return true;
            }
        }
        return false;
    }

    @Override
    public void set(int column, @Nullable Object value) {
        Columns.set(schema.field(column).name(), vectors[column], row, value);
    }

    @Override
    public void setLong(int column, long value) {
        Vector vector = vectors[column];
        if (vector.type().equals(DataType.BIGINT) || (vector.type().equals(DataType.INTEGER) && value == (int) value)) {
            vector.clearNull(row);
            vector.asLongs().values()[row] = value;
        } else {
            set(column, value);
        }
    }

    @Override
    public void setDouble(int column, double value) {
        Vector vector = vectors[column];
        if (vector.type().equals(DataType.DOUBLE)) {
            vector.clearNull(row);
            vector.asDoubles().values()[row] = value;
        } else {
            set(column, value);
        }
    }

    @Override
    public void close() {
        RowCursor last = cursor;
        cursor = null;
        if (last != null) {
            HostCode.call(source.name(), () -> {
                last.close();
                return true;
            });
        }
    }
}
