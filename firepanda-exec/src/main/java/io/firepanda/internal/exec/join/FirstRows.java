package io.firepanda.internal.exec.join;

import io.firepanda.internal.core.vector.Scratch;

/** The part of a {@link JoinIndex} that finds the first build row with a code. A link is a row plus one, so that a new array is empty. */
sealed interface FirstRows permits RankedFirstRows, HashedFirstRows {
    /**
     * Makes each of some rows the first with its code, and writes the link that it displaces to {@code next}. Rows go in backwards, so
     * that a chain lists them in their order. Workers may do this at once.
     *
     * @return whether any row displaced another
     */
    boolean insert(int from, int to, int[] next);

    /** Writes the first build row for each code, or -1. */
    void find(long[] codes, int count, int[] out, Scratch scratch);
}
