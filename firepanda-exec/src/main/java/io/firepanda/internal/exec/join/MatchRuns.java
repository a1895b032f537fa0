package io.firepanda.internal.exec.join;

import io.firepanda.internal.core.Checkpoint;
import io.firepanda.internal.core.vector.RunExpansion;
import io.firepanda.internal.core.vector.Selections;

/**
 * The build rows of each code side by side. Following a {@link JoinIndex}'s links waits for a cache miss at each step, and is
 * mispredicted at the end of each chain, which listing runs is not.
 */
final class MatchRuns {
    static final int BYTES_PER_ROW = 3 * Integer.BYTES;

    private final int[] rows;

    /** At twice the first row of a code plus two, where its run starts and then its length. The first pair is for no match. */
    private final int[] extents;

    MatchRuns(JoinIndex index, int rowCount) {
        rows = new int[rowCount];
        extents = new int[2 * rowCount + 2];
        boolean[] isLater = new boolean[rowCount + 1];
        for (int row = 0; row < rowCount; row++) {
            isLater[index.next(row) + 1] = true;
        }
        Checkpoint checkpoint = new Checkpoint();
        int filled = 0;
        for (int first = 0; first < rowCount; first++) {
            if (!isLater[first + 1]) {
                int start = filled;
                for (int row = first; row >= 0; row = index.next(row)) {
                    rows[filled++] = row;
                }
                extents[2 * first + 2] = start;
                extents[2 * first + 3] = filled - start;
                checkpoint.spend(filled - start);
            }
        }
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
