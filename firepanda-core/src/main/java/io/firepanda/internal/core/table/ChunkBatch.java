package io.firepanda.internal.core.table;

import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.ModularBitmap;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.types.DataType;
import io.firepanda.types.Schema;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A window that moves over a chunk, and reads from it only the columns and rows that are asked for. */
public final class ChunkBatch implements Batch {
    /** In place of a column's position: each row's id, a BIGINT that says where in the table it is. */
    public static final int ROW_ID = -1;

    private final int[] columns;
    private final Vector[] vectors;
    private final boolean[] loaded;
    private List<ColumnChunk> stored = List.of();
    private int chunkIndex;
    private int batchRows;
    private int end;
    private int offset;
    private int size;

    /** A window on the given columns of chunks with this schema. */
    public ChunkBatch(Schema schema, int[] columns) {
        this.columns = columns;
        this.vectors = new Vector[columns.length];
        this.loaded = new boolean[columns.length];
        Arrays.setAll(
                vectors,
                index -> Vector.of(
                        columns[index] == ROW_ID
                                ? DataType.BIGINT
                                : schema.field(columns[index]).type()));
    }

    public static int chunkOf(long rowId) {
        return (int) (rowId >>> Integer.SIZE);
    }

    public static int rowOf(long rowId) {
        return (int) rowId;
    }

    /** Moves before the first row of a chunk of a table on which the caller holds a reference. */
    public void moveBefore(Table table, int index) {
        Chunk chunk = table.chunks().get(index);
        chunkIndex = index;
        stored = chunk.columns();
        batchRows = chunk.batchRows(columns);
        end = chunk.size();
        offset = 0;
        size = 0;
    }

    /** Narrows the chunk that was just moved to, to the rows from {@code from}, a multiple of a batch, up to {@code to}. */
    void restrict(int from, int to) {
        offset = from;
        end = Math.min(end, to);
    }

    /** Moves to the chunk's next rows; false if there are none. */
    public boolean advance() {
        offset += size;
        size = Math.min(batchRows, end - offset);
        Arrays.fill(loaded, false);
        return size > 0;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public Vector column(int column) {
        if (!loaded[column]) {
            if (columns[column] == ROW_ID) {
                writeRowIds(vectors[column].asLongs());
            } else {
                stored.get(columns[column]).read(offset, size, vectors[column]);
            }
            loaded[column] = true;
        }
        return vectors[column];
    }

    private void writeRowIds(LongVector out) {
        out.reset(size);
        long first = (long) chunkIndex << Integer.SIZE | offset;
        long[] ids = out.values();
        for (int row = 0; row < size; row++) {
            ids[row] = first + row;
        }
    }

    @Override
    public void gather(int column, int[] rows, int count, Vector out) {
        if (loaded[column] || columns[column] == ROW_ID) {
            out.gather(column(column), rows, count);
        } else {
            stored.get(columns[column]).gather(offset, rows, count, out);
        }
    }

    @Override
    public int selectRange(int column, long min, long max, int @Nullable [] rows, int count, int[] out) {
        if (columns[column] == ROW_ID) {
            return Batch.super.selectRange(column, min, max, rows, count, out);
        }
        return ((IntegerChunk) stored.get(columns[column])).selectRange(offset, min, max, rows, count, out);
    }

    @Override
    public int selectMembers(int column, ModularBitmap members, int @Nullable [] rows, int count, int[] out) {
        if (columns[column] == ROW_ID) {
            return Batch.super.selectMembers(column, members, rows, count, out);
        }
        return ((IntegerChunk) stored.get(columns[column])).integers().selectMembers(offset, members, rows, count, out);
    }
}
