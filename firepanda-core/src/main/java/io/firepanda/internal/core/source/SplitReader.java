package io.firepanda.internal.core.source;

import io.firepanda.internal.core.vector.Batch;
import org.jspecify.annotations.Nullable;

/** One worker's cursor over splits. It keeps its buffers from one split to the next. */
public interface SplitReader extends AutoCloseable {
    /** Moves before the first row of one of its source's splits. The last split need not have been read to its end. */
    void open(Split split);

    /** The split's next 1 to {@link Batch#CAPACITY} rows, or null at its end. Their columns may throw a {@link ScanFailure}. */
    @Nullable
    Batch next();

    @Override
    default void close() {}
}
