package io.firepanda.internal.storage;

import io.firepanda.internal.core.jit.OutOfLine;
import io.firepanda.internal.core.source.FetchableSource;
import io.firepanda.internal.core.vector.Scratch;
import io.firepanda.internal.core.vector.Selections;
import io.firepanda.internal.core.vector.Vector;
import java.util.Arrays;

/** Reads a table's column at the row ids that a scan of it gave. */
final class RowFetcher implements FetchableSource.Fetcher {
    private final Table table;
    private final int column;
    private final Vector run;
    private final Vector byChunk;
    private final int[] ends;
    private final Scratch sortedRows = new Scratch();
    private final Scratch runRows = new Scratch();
    private final Scratch placeOfRow = new Scratch();

    RowFetcher(Table table, int column) {
        this.table = table;
        this.column = column;
        this.run = Vector.of(table.schema().field(column).type());
        this.byChunk = Vector.of(run.type());
        this.ends = new int[table.chunks().size() + 1];
    }

    /** Ids come in any order, so they are counting-sorted by chunk, and each chunk is gathered from once. */
    @Override
    public void fetch(long[] ids, int count, Vector out) {
        int[] sorted = sortedRows.ints(count);
        int[] places = placeOfRow.ints(count);
        OutOfLine.run(() -> sortByChunk(ids, count, sorted, places));
        int[] rows = runRows.ints(count);
        byChunk.reset(0);
        for (int chunk = 0; byChunk.size() < count; chunk++) {
            int length = ends[chunk] - byChunk.size();
            if (length > 0) {
                System.arraycopy(sorted, byChunk.size(), rows, 0, length);
                table.chunks().get(chunk).columns().get(column).gather(0, rows, length, run);
                byChunk.appendSharing(run, 0, length);
            }
        }
        out.gather(byChunk, places, count);
    }

    private void sortByChunk(long[] ids, int count, int[] sorted, int[] places) {
        Arrays.fill(ends, 0);
        for (int index = 0; index < count; index++) {
            ends[ChunkReader.chunkOf(ids[index]) + 1]++;
        }
        Selections.accumulate(ends);
        for (int index = 0; index < count; index++) {
            places[index] = ends[ChunkReader.chunkOf(ids[index])]++;
            sorted[places[index]] = ChunkReader.rowOf(ids[index]);
        }
    }
}
