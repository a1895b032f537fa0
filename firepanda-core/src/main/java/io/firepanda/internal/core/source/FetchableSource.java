package io.firepanda.internal.core.source;

import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.vector.Vector;

/** A source that can also read a column at given rows, so that a plan may carry row ids in place of wide columns. */
public interface FetchableSource extends TableSource {
    /** In place of a column's position in {@link #scan}: each row's id, a BIGINT. */
    int ROW_ID = -1;

    /**
     * In place of a column's position in {@link #scan}: each row's code in that column's dictionary, a BIGINT from 0,
     * or NULL for NULL. Codes are equal where the values are.  This is its own inverse.
     */
    static int codesOf(int column) {
        return -2 - column;
    }

    static boolean isCodes(int position) {
        return position < ROW_ID;
    }

    /** Whether a column of strings or integers has a dictionary of all its values now. */
    boolean hasDictionary(int column);

    /**
     * Builds that dictionary if there is room to keep it, and says whether there is one. It may be dropped at any
     * time, and a scan of the codes then builds it again.
     */
    boolean buildDictionary(int column, QueryContext context);

    /** A fetcher of one column, for one thread. */
    Fetcher newFetcher(int column);

    /** A fetcher of one column by the codes of its dictionary, for one thread. */
    Fetcher newDecoder(int column, QueryContext context);

    /** The ids of {@code count} rows that are spread over all of them. They are the same each time. */
    long[] sampleRowIds(int count);

    /** Reads a column by row id. */
    @FunctionalInterface
    interface Fetcher {
        /** Fills {@code out} with the values at the first {@code count} ids, which may come in any order and repeat. */
        void fetch(long[] ids, int count, Vector out);
    }
}
