package io.firepanda.internal.storage;

import io.firepanda.internal.core.jit.OutOfLine;
import io.firepanda.internal.core.source.FetchableSource;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Scratch;
import io.firepanda.internal.core.vector.Selections;
import org.jspecify.annotations.Nullable;

/** Numbers the distinct values of one column of a whole table, in the order in which they first come. It copies no value: an entry is the id of the first row that has it.
 *
 * @param codes for each chunk, the code of each row, or -1 for NULL
 * @param firstRows for each code, a row id
 */
record ColumnDictionary(int[][] codes, long[] firstRows, boolean hasNulls) {
    static long bytes(long rows, long entries) {
        return Integer.BYTES * rows + Long.BYTES * entries;
    }

    /**
     * Fills {@code out} with the codes of {@code count} rows of a chunk: those of a selection, or with null all from
     * {@code offset} on.
     */
    void read(int chunk, int offset, int @Nullable [] rows, int count, LongVector out) {
        out.reset(count);
        OutOfLine.run(
                rows == null
                        ? () -> copy(codes[chunk], offset, count, out.values())
                        : () -> gather(codes[chunk], offset, rows, count, out.values()));
        out.setBounds(0, firstRows.length - 1);
        if (hasNulls) {
            OutOfLine.run(() -> Selections.flagEqual(out.values(), -1, count, out.nulls()));
        }
    }

    private static void copy(int[] codes, int offset, int count, long[] out) {
        for (int index = 0; index < count; index++) {
            out[index] = codes[offset + index];
        }
    }

    private static void gather(int[] codes, int offset, int[] rows, int count, long[] out) {
        for (int index = 0; index < count; index++) {
            out[index] = codes[offset + rows[index]];
        }
    }

    /** Fetches by code what another fetcher does by row id. */
    FetchableSource.Fetcher decoding(FetchableSource.Fetcher byRowId) {
        Scratch scratch = new Scratch();
        return (wanted, count, out) -> {
            long[] ids = scratch.longs(count);
            for (int index = 0; index < count; index++) {
                ids[index] = firstRows[(int) wanted[index]];
            }
            byRowId.fetch(ids, count, out);
        };
    }
}
