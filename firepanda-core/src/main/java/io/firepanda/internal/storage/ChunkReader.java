package io.firepanda.internal.storage;

import io.firepanda.internal.core.source.FetchableSource;
import io.firepanda.internal.core.source.Split;
import io.firepanda.internal.core.source.SplitReader;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.ModularBitmap;
import io.firepanda.internal.core.vector.OutOfLine;
import io.firepanda.internal.core.vector.Scratch;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.types.DataType;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A window that moves over a chunk, and reads from it only the columns and rows that are asked for. */
final class ChunkReader implements SplitReader, Batch {
    private final Table table;
    private final int[] columns;
    private final Vector[] vectors;
    private final boolean[] loaded;
    private final Scratch scratch = new Scratch();
    private List<ColumnChunk> stored = List.of();
    private int chunkIndex;
    private int batchRows;
    private int end;
    private int offset;
    private int size;

    /** The caller holds a reference on the table. */
    ChunkReader(Table table, int[] columns) {
        this.table = table;
        this.columns = columns;
        this.vectors = new Vector[columns.length];
        this.loaded = new boolean[columns.length];
        Arrays.setAll(
                vectors,
                index -> Vector.of(
                        columns[index] == FetchableSource.ROW_ID
                                ? DataType.BIGINT
                                : table.schema().field(columns[index]).type()));
    }

    static int chunkOf(long rowId) {
        return (int) (rowId >>> Integer.SIZE);
    }

    static long rowId(int chunk, int row) {
        return (long) chunk << Integer.SIZE | row;
    }

    static int rowOf(long rowId) {
        return (int) rowId;
    }

    @Override
    public void open(Split split) {
        ChunkSplit range = (ChunkSplit) split;
        Chunk chunk = table.chunks().get(range.chunk());
        chunkIndex = range.chunk();
        stored = chunk.columns();
        batchRows = chunk.batchRows(columns);
        end = range.to();
        offset = range.from();
        size = 0;
    }

    @Override
    public @Nullable Batch next() {
        offset += size;
        size = Math.min(batchRows, end - offset);
        Arrays.fill(loaded, false);
        return size > 0 ? this : null;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public Vector column(int column) {
        if (!loaded[column]) {
            if (columns[column] == FetchableSource.ROW_ID) {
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
        long first = rowId(chunkIndex, offset);
        long[] ids = out.values();
        for (int row = 0; row < size; row++) {
            ids[row] = first + row;
        }
    }

    @Override
    public void gather(int column, int[] rows, int count, Vector out) {
        if (loaded[column] || columns[column] == FetchableSource.ROW_ID) {
            out.gather(column(column), rows, count);
        } else {
            stored.get(columns[column]).gather(offset, rows, count, out);
        }
    }

    @Override
    public int selectRange(int column, long min, long max, int @Nullable [] rows, int count, int[] out) {
        if (columns[column] == FetchableSource.ROW_ID) {
            return Batch.super.selectRange(column, min, max, rows, count, out);
        }
        IntegerChunk chunk = (IntegerChunk) stored.get(columns[column]);
        return OutOfLine.getAsInt(() -> chunk.selectRange(offset, min, max, rows, count, out, scratch));
    }

    @Override
    public int selectMembers(int column, ModularBitmap members, int @Nullable [] rows, int count, int[] out) {
        if (columns[column] == FetchableSource.ROW_ID) {
            return Batch.super.selectMembers(column, members, rows, count, out);
        }
        PackedIntegers integers = ((IntegerChunk) stored.get(columns[column])).integers();
        return OutOfLine.getAsInt(() -> integers.selectMembers(offset, members, rows, count, out, scratch));
    }
}
