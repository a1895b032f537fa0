package io.firepanda.internal.exec.join;

import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Selections;
import java.util.Arrays;

/**
 * A build side's rows in the order of their hash keys, and then of something else.
 *
 * @param starts at the first row that has a key, where the rows of that key begin in {@code rows}
 * @param ends and where they end
 */
record SortedBuckets(int[] rows, int[] starts, int[] ends) {
    /**
     * @param firstRows as {@link JoinIndex#firstRows} gives them; rows that are NULL in it are left out
     * @param sorted all rows, in the order of {@code firstRows} first
     */
    static SortedBuckets of(LongVector firstRows, int[] sorted) {
        int[] rows = Arrays.copyOf(sorted, Selections.dropNulls(firstRows, sorted, sorted.length));
        int[] starts = new int[firstRows.size()];
        int[] ends = new int[firstRows.size()];
        for (int place = 0; place < rows.length; place++) {
            int key = (int) firstRows.values()[rows[place]];
            starts[key] = ends[key] == 0 ? place : starts[key];
            ends[key] = place + 1;
        }
        return new SortedBuckets(rows, starts, ends);
    }

    /** A word of each build row, in the order of {@link #rows}. */
    long[] inOrder(long[] words) {
        long[] ordered = new long[rows.length];
        Selections.gather(words, rows, rows.length, ordered);
        return ordered;
    }
}
