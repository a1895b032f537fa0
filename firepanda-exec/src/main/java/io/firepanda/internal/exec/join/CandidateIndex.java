package io.firepanda.internal.exec.join;

import io.firepanda.internal.core.vector.Batch;

/**
 * Narrows the build rows that share a probe row's hash keys to those that may pass the rest of the condition. It gives each
 * row that passes once, and may give others too, since the condition is still tested.
 */
interface CandidateIndex {
    /** State for the calling worker. */
    Cursor newCursor();

    /** Lists the candidates of one probe row after another. */
    interface Cursor {
        /** Moves to a batch. False if the index cannot serve it, since an operand raises for one of its rows. */
        boolean open(Batch probe);

        /** Moves to a row of the batch, of which {@code first} is the first build row with the same hash keys. */
        void seek(int row, int first);

        /** Writes the next candidates to a range of {@code buildRows}, and gives their end: less than {@code to} if none is left. */
        int fill(int[] buildRows, int from, int to);
    }
}
