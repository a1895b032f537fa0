package io.firepanda.internal.exec.rows;

import io.firepanda.internal.core.vector.Batch;

/** Rows that any number of workers read by position, wherever they are kept. */
public interface RowSequence {
    long size();

    /** About how much memory all rows would take. */
    long bytes();

    /** A new batch, of any size above zero, with the rows from {@code from} up to {@code to}. */
    Batch read(long from, long to);
}
