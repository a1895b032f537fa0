package io.firepanda.internal.core.table;

import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.types.Schema;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A window that moves over a chunk, and reads from it only the columns and rows that are asked for. */
public final class ChunkBatch implements Batch {
    private final int[] columns;
    private final Vector[] vectors;
    private final boolean[] loaded;
    private List<ColumnChunk> stored = List.of();
    private int chunkSize;
    private int offset;
    private int size;

    /** A window on the given columns of chunks with this schema. */
    public ChunkBatch(Schema schema, int[] columns) {
        this.columns = columns;
        this.vectors = new Vector[columns.length];
        this.loaded = new boolean[columns.length];
        Arrays.setAll(vectors, index -> Vector.of(schema.field(columns[index]).type()));
    }

    /** Moves before the first row of a chunk, on which the caller holds a reference. */
    public void moveBefore(Chunk chunk) {
        stored = chunk.columns();
        chunkSize = chunk.size();
        offset = 0;
        size = 0;
    }

    /** Moves to the chunk's next rows; false if there are none. */
    public boolean advance() {
        offset += size;
        size = Math.min(CAPACITY, chunkSize - offset);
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
            stored.get(columns[column]).read(offset, size, vectors[column]);
            loaded[column] = true;
        }
        return vectors[column];
    }

    @Override
    public void gather(int column, int[] rows, int count, Vector out) {
        if (loaded[column]) {
            out.gather(vectors[column], rows, count);
        } else {
            stored.get(columns[column]).gather(offset, rows, count, out);
        }
    }

    @Override
    public int selectRange(int column, long min, long max, int @Nullable [] rows, int count, int[] out) {
        return ((IntegerChunk) stored.get(columns[column])).selectRange(offset, min, max, rows, count, out);
    }
}
