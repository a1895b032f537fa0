package io.firepanda.internal.storage;

import io.firepanda.internal.core.memory.MemoryPool;
import io.firepanda.internal.core.source.Scan;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.Vector;
import java.util.ArrayList;
import java.util.List;

/** Up to a morsel of a table's rows, with at least one. */
public record Chunk(List<ColumnChunk> columns, int size) {
    public Chunk {
        assert size > 0 && size <= Scan.MORSEL_ROWS : size;
        columns = List.copyOf(columns);
    }

    /** Stores a copy of the vectors. The caller holds one reference on each column. */
    public static Chunk of(Vector[] vectors, int size, MemoryPool memory) {
        List<ColumnChunk> columns = new ArrayList<>(vectors.length);
        try {
            for (Vector vector : vectors) {
                columns.add(ColumnChunk.of(vector, memory));
            }
        } catch (RuntimeException | Error e) {
            columns.forEach(ColumnChunk::release);
            throw e;
        }
        return new Chunk(columns, size);
    }

    public Chunk retain() {
        columns.forEach(ColumnChunk::retain);
        return this;
    }

    public void release() {
        columns.forEach(ColumnChunk::release);
    }

    /**
     * How many rows of some columns to read at a time: a full batch, unless they are very wide. It is a power of two, which
     * keeps the batches aligned for filters that read whole words.
     */
    int batchRows(int[] positions) {
        long bytes = 0;
        for (int position : positions) {
            bytes += Math.max(
                    (long) Long.BYTES * size,
                    position < 0 ? 0 : columns.get(position).expandedBytes());
        }
        return Integer.highestOneBit(Batch.rowsAtATime(size, bytes));
    }
}
