package io.firepanda.internal.core.source;

import io.firepanda.internal.core.TaskScheduler;

/** One pass over a source. It holds what its readers share, such as an open file. */
@FunctionalInterface
public interface Scan extends AutoCloseable {
    /** The rows of a full morsel: enough to make claiming it free, and few enough to balance the workers. */
    int MORSEL_ROWS = TaskScheduler.ROWS_PER_WORKER;

    /** A reader for the calling worker, which closes it. Readers of one scan run at the same time. */
    SplitReader newReader();

    /** Called once all its readers are closed. */
    @Override
    default void close() {}
}
