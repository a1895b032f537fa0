package io.firepanda.internal.core.source;

import io.firepanda.internal.core.vector.Batch;

/** Takes a query's rows, in order, from one thread at a time. */
public interface BatchSink extends AutoCloseable {
    void write(Batch batch);

    /** Makes what was written visible. */
    void commit();

    /** Without a {@link #commit} before it, discards what was written. */
    @Override
    void close();
}
