package io.firepanda.internal.core.scan;

import io.firepanda.internal.core.vector.Batch;
import org.jspecify.annotations.Nullable;

/** One pass over a source, cut into morsels that workers claim one at a time. */
public interface Scan extends AutoCloseable {
    /** The rows of a full morsel: enough to make claiming it free, and few enough to balance the workers. */
    int MORSEL_ROWS = 60 * Batch.CAPACITY;

    /** The most workers that can be kept busy. */
    int maxWorkers();

    /** A cursor for one worker. Readers of one scan run at the same time. */
    Reader newReader();

    /** A remark for EXPLAIN ANALYZE, such as what was skipped; empty if there is none. */
    default String report() {
        return "";
    }

    /** Frees what the scan and its readers hold. No reader is running by then. */
    @Override
    default void close() {}

    /** One worker's cursor. */
    interface Reader {
        /** Claims the next morsel and gives its number, or -1 if none is left. Numbers rise in the source's row order. */
        int nextMorsel();

        /** The claimed morsel's next 1 to {@link Batch#CAPACITY} rows, or null at its end. Its columns may throw a {@link ScanFailure}. */
        @Nullable
        Batch nextBatch();
    }
}
