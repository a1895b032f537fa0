package io.firepanda.internal.core.source;

import io.firepanda.internal.core.vector.Vector;

/** A source that can also read a column at given rows, so that a plan may carry row ids in place of wide columns. */
public interface FetchableSource extends TableSource {
    /** In place of a column's position in {@link #scan}: each row's id, a BIGINT. */
    int ROW_ID = -1;

    /** A fetcher of one column, for one thread. */
    Fetcher newFetcher(int column);

    /** The ids of {@code count} rows that are spread over all of them. They are the same each time. */
    long[] sampleRowIds(int count);

    /** Reads a column by row id. */
    @FunctionalInterface
    interface Fetcher {
        /** Fills {@code out} with the values at the first {@code count} ids, which may come in any order and repeat. */
        void fetch(long[] ids, int count, Vector out);
    }
}
