package io.firepanda.internal.exec.join;

import io.firepanda.internal.core.RowRanges;
import io.firepanda.internal.core.vector.RunExpansion;
import io.firepanda.internal.core.vector.Selections;

/**
 * The build rows of each code side by side. Following a {@link JoinIndex}'s links waits for a cache miss at each step, and is
 * mispredicted at the end of each chain, which listing runs is not. Nor is the counting sort that lays them out.
 */
final class MatchRuns {
    /** Those that stay, and the first rows while it is made. */
    static final int BYTES_PER_ROW = 4 * Integer.BYTES;

    private final int[] rows;

    /** At twice the first row of a code plus two, where its run starts and then its length. The first pair is for no match. */
    private final int[] extents;

    /** @param firstRows for each build row, the first with its code, or -1 */
    MatchRuns(int[] firstRows, RowRanges ranges) {
        int rowCount = firstRows.length;
        rows = new int[rowCount];
        extents = new int[2 * rowCount + 2];
        ranges.forEach(rowCount, (from, to) -> {
            for (int row = from; row < to; row++) {
                extents[2 * firstRows[row] + 3]++;
            }
        });
        for (int first = 0, start = 0; first < extents.length; first += 2) {
            extents[first] = start;
            start += extents[first + 1];
            extents[first + 1] = 0;
        }
        ranges.forEach(rowCount, (from, to) -> {
            for (int row = from; row < to; row++) {
                int run = 2 * firstRows[row] + 2;
                rows[extents[run] + extents[run + 1]++] = row;
            }
        });
        extents[1] = 0;
    }

    /** Gives {@code runs} the candidates of each probe row, of which {@code first} has the first or -1. */
    void open(int[] first, int count, RunExpansion runs) {
        runs.reset(count);
        int[] starts = runs.starts();
        int[] lengths = runs.lengths();
        for (int row = 0; row < count; row++) {
            starts[row] = extents[2 * first[row] + 2];
            lengths[row] = extents[2 * first[row] + 3];
        }
    }

    /** Replaces places in the runs by the build rows there. */
    void resolve(int[] places, int count) {
        Selections.gather(rows, places, count, places);
    }
}
