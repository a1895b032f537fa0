package io.firepanda.internal.exec.expression;

import io.firepanda.internal.core.table.ChunkBatch;
import io.firepanda.internal.core.table.Table;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.kernel.ScalarKernel;

/** Reads a frame's column at the row ids that a scan of it gave. */
final class RowFetch implements ScalarKernel {
    private final Table table;
    private final int column;
    private final Vector run;
    private final Scratch runRows = new Scratch();

    RowFetch(Table table, int column) {
        this.table = table;
        this.column = column;
        this.run = Vector.of(table.schema().field(column).type());
    }

    @Override
    public void apply(Vector[] arguments, Vector out, int count) {
        long[] ids = arguments[0].asLongs().values();
        int[] rows = runRows.ints(count);
        out.reset(0);
        for (int start = 0; start < count; ) {
            int chunk = ChunkBatch.chunkOf(ids[start]);
            int length = 0;
            while (start + length < count && ChunkBatch.chunkOf(ids[start + length]) == chunk) {
                rows[length] = ChunkBatch.rowOf(ids[start + length]);
                length++;
            }
            table.chunks().get(chunk).columns().get(column).gather(0, rows, length, run);
            out.append(run);
            start += length;
        }
    }
}
