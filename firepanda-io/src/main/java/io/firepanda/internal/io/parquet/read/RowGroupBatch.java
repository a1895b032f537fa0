package io.firepanda.internal.io.parquet.read;

import static java.util.Objects.requireNonNull;

import io.firepanda.errors.DataException;
import io.firepanda.errors.FirepandaException;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.jit.OutOfLine;
import io.firepanda.internal.core.source.ScanFailure;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.ModularBitmap;
import io.firepanda.internal.core.vector.Selections;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.core.vector.VectorBatch;
import io.firepanda.internal.io.format.DataFile;
import io.firepanda.internal.io.parquet.schema.Column;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/**
 * A window that moves over a row group, and decodes only the columns and rows that are asked for. A column catches up
 * with the window when it is next wanted, so pages that filters have made needless are never decompressed.
 */
final class RowGroupBatch implements Batch {
    /** Picking a row out of a page costs about as much as decoding this many in a run. */
    private static final int PICK_COST = 3;

    private final DataFile file;
    private final QueryContext context;
    private final List<Cursor> cursors = new ArrayList<>();
    private final int[] hits = new int[CAPACITY];
    private RowGroup group = new RowGroup();
    private int batchRows;
    private long offset;
    private int size;

    /** The state of one column. */
    private final class Cursor {
        final Column column;
        final SliceReader reader;
        final Vector picked;
        final VectorBatch pickedBatch;

        /** The rows of the group that the reader has passed. */
        long position;

        @Nullable
        Slice slice;

        @Nullable
        Vector values;

        Cursor(Column column, SliceReader reader) {
            this.column = column;
            this.reader = reader;
            picked = Vector.of(column.type());
            pickedBatch = new VectorBatch(picked);
        }

        Slice slice() {
            if (slice == null) {
                if (position == 0) {
                    reader.start(group);
                }
                position += reader.skipPages(offset - position);
                while (position < offset) {
                    context.checkCancelled();
                    take((int) Math.min(offset - position, batchRows));
                }
                slice = take(size);
            }
            return slice;
        }

        private Slice take(int rows) {
            Slice taken = OutOfLine.get(() -> reader.next(rows));
            position += rows;
            if (position == group.getNum_rows() && !reader.shape().isAtEnd()) {
                throw wrongRowCount();
            }
            return taken;
        }
    }

    RowGroupBatch(DataFile file, List<Column> columns, Function<Column, SliceReader> readers, QueryContext context) {
        this.file = file;
        this.context = context;
        columns.forEach(column -> cursors.add(new Cursor(column, readers.apply(column))));
    }

    static DataException wrongRowCount() {
        return new DataException("the number of rows is not that of the row group");
    }

    void moveBefore(RowGroup next) {
        group = next;
        batchRows = Math.max(MODEST_ROWS, Batch.rowsAtATime(1, (long) bytesPerRow()));
        offset = 0;
        size = 0;
        cursors.forEach(cursor -> cursor.position = 0);
    }

    /** What the columns take in vectors, by what the file says of them. */
    private double bytesPerRow() {
        double bytes = 0;
        for (Cursor cursor : cursors) {
            for (Column.Leaf leaf : cursor.column.leaves()) {
                ColumnMetaData chunk = group.getColumns().get(leaf.index()).getMeta_data();
                bytes += Math.max(chunk.getTotal_uncompressed_size(), (double) Long.BYTES * chunk.getNum_values());
            }
        }
        return Math.max(0, Math.min(JOINED_BYTES, bytes / Math.max(1, group.getNum_rows())));
    }

    /** Moves to the group's next rows; false if there are none. */
    boolean advance() {
        offset += size;
        size = (int) Math.min(batchRows, group.getNum_rows() - offset);
        for (Cursor cursor : cursors) {
            cursor.slice = null;
            cursor.values = null;
        }
        return size > 0;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public Vector column(int column) {
        Cursor cursor = cursors.get(column);
        if (cursor.values == null) {
            try {
                cursor.values = OutOfLine.get(cursor.slice()::all);
            } catch (DataException | UncheckedIOException e) {
                throw new ScanFailure(failure(cursor, e));
            } catch (FirepandaException e) {
                throw new ScanFailure(e);
            }
        }
        return cursor.values;
    }

    @Override
    public void gather(int column, int[] rows, int count, Vector out) {
        Cursor cursor = cursors.get(column);
        if (!isWorthPicking(cursor, count) || !OutOfLine.get(() -> ascends(rows, count))) {
            out.gather(column(column), rows, count);
            return;
        }
        try {
            Slice slice = cursor.slice();
            OutOfLine.run(() -> slice.gather(rows, count, out));
        } catch (DataException | UncheckedIOException e) {
            throw new ScanFailure(failure(cursor, e));
        } catch (FirepandaException e) {
            throw new ScanFailure(e);
        }
    }

    @Override
    public int selectRange(int column, long min, long max, int @Nullable [] rows, int count, int[] out) {
        if (rows == null || !isWorthPicking(cursors.get(column), count)) {
            return Batch.super.selectRange(column, min, max, rows, count, out);
        }
        return keepHits(pick(column, rows, count).selectRange(0, min, max, null, count, hits), rows, out);
    }

    @Override
    public int selectMembers(int column, ModularBitmap members, int @Nullable [] rows, int count, int[] out) {
        if (rows == null || !isWorthPicking(cursors.get(column), count)) {
            return Batch.super.selectMembers(column, members, rows, count, out);
        }
        return keepHits(pick(column, rows, count).selectMembers(0, members, null, count, hits), rows, out);
    }

    private boolean isWorthPicking(Cursor cursor, int count) {
        return cursor.values == null && count < size / PICK_COST;
    }

    private Batch pick(int column, int[] rows, int count) {
        Cursor cursor = cursors.get(column);
        gather(column, rows, count, cursor.picked);
        return cursor.pickedBatch.withSize(count);
    }

    private int keepHits(int count, int[] rows, int[] out) {
        Selections.gather(rows, hits, count, out);
        return count;
    }

    private static boolean ascends(int[] rows, int count) {
        int signs = 0;
        for (int index = 1; index < count; index++) {
            signs |= rows[index] - rows[index - 1];
        }
        return signs >= 0;
    }

    private FirepandaException failure(Cursor cursor, RuntimeException cause) {
        if (cause instanceof UncheckedIOException unreadable) {
            // An interrupt closes the channel that it meets.
            context.checkCancelled();
            return DataFile.failure("read", file.name(), requireNonNull(unreadable.getCause()));
        }
        return file.corrupt(
                "in its column " + cursor.column.leaves().get(0).path().get(0) + ", " + cause.getMessage());
    }
}
