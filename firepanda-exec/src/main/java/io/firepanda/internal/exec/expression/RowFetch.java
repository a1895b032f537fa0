package io.firepanda.internal.exec.expression;

import io.firepanda.internal.core.table.ChunkBatch;
import io.firepanda.internal.core.table.Table;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.kernel.ScalarKernel;
import java.util.Arrays;

/** Reads a frame's column at the row ids that a scan of it gave. */
final class RowFetch implements ScalarKernel {
    private final Table table;
    private final int column;
    private final Vector run;
    private final Vector byChunk;
    private final int[] ends;
    private final Scratch sortedRows = new Scratch();
    private final Scratch runRows = new Scratch();
    private final Scratch placeOfRow = new Scratch();

    RowFetch(Table table, int column) {
        this.table = table;
        this.column = column;
        this.run = Vector.of(table.schema().field(column).type());
        this.byChunk = Vector.of(run.type());
        this.ends = new int[table.chunks().size() + 1];
    }

    /** Ids come in any order, so they are counting-sorted by chunk, and each chunk is gathered from once. */
    @Override
    public void apply(Vector[] arguments, Vector out, int count) {
        long[] ids = arguments[0].asLongs().values();
        Arrays.fill(ends, 0);
        for (int index = 0; index < count; index++) {
            ends[ChunkBatch.chunkOf(ids[index]) + 1]++;
        }
        for (int chunk = 1; chunk < ends.length; chunk++) {
            ends[chunk] += ends[chunk - 1];
        }
        int[] sorted = sortedRows.ints(count);
        int[] places = placeOfRow.ints(count);
        for (int index = 0; index < count; index++) {
            places[index] = ends[ChunkBatch.chunkOf(ids[index])]++;
            sorted[places[index]] = ChunkBatch.rowOf(ids[index]);
        }
        int[] rows = runRows.ints(count);
        byChunk.reset(0);
        for (int chunk = 0; byChunk.size() < count; chunk++) {
            int length = ends[chunk] - byChunk.size();
            if (length > 0) {
                System.arraycopy(sorted, byChunk.size(), rows, 0, length);
                table.chunks().get(chunk).columns().get(column).gather(0, rows, length, run);
                byChunk.append(run);
            }
        }
        out.gather(byChunk, places, count);
    }
}
