package io.firepanda.internal.core.source;

import io.firepanda.internal.core.vector.Vector;
import java.util.List;

/** A source that finds a row by a unique key, without a scan. */
public interface KeyedSource extends TableSource {
    /** The columns of each key that has an index. */
    List<List<Integer>> keys();

    /**
     * Some columns of the rows that have one of the given keys, in the source's order. A key with a NULL finds nothing.
     *
     * @param key one of {@link #keys}
     * @param values a vector for each of that key's columns, of at most a batch
     */
    Vector[] lookUp(List<Integer> key, Vector[] values, List<Integer> columns);
}
