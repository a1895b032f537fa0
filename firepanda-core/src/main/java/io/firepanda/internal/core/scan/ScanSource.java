package io.firepanda.internal.core.scan;

import io.firepanda.internal.core.QueryContext;
import io.firepanda.types.Schema;
import java.util.List;
import java.util.OptionalLong;

/** Rows that a Get can read. Two sources are equal when they read the same frame, or the same files in the same way. */
public interface ScanSource {
    Schema schema();

    /** Exact if {@link #isRowCountExact}, and otherwise a guess. */
    long rowCount();

    boolean isRowCountExact();

    /** What is known for certain of a column's values. */
    ColumnStatistics statistics(int column);

    /** As {@link #statistics}, but it may rest on what a file says of itself, so no value of a result may depend on it. */
    default ColumnStatistics likelyStatistics(int column) {
        return statistics(column);
    }

    /** About how many distinct values a column has, if that can be told cheaply. */
    OptionalLong distinctCount(int column);

    /**
     * Starts a scan, which holds a reference on what it reads until it is closed.
     *
     * @param columns the columns of the scan's batches, as positions in the schema; there may be none
     * @param predicates let the source skip rows that fail them. It need not: the executor filters all the same
     */
    Scan open(int[] columns, List<ScanPredicate> predicates, QueryContext context);
}
