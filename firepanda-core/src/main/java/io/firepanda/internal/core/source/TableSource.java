package io.firepanda.internal.core.source;

import io.firepanda.internal.core.QueryContext;
import io.firepanda.types.Schema;
import java.util.List;
import java.util.OptionalLong;

/**
 * Rows that a Get can read: all that the plan, the optimizer and the executor know of a table. Two sources are equal when
 * they read the same frame, or the same files in the same way. Any thread may call any method.
 *
 * <p>To read it, the executor asks for its {@link #splits} and opens a {@link #scan}. Each worker then takes split numbers
 * from a counter, and reads those splits through a {@link SplitReader} of its own.
 */
public interface TableSource {
    Schema schema();

    /** Equal for as long as the rows stay the same. A scan that ends on another version than it began on fails. */
    Object version();

    /** This source, or if its data has been replaced since it was opened, one of the same schema over the new data. */
    default TableSource latest(QueryContext context) {
        return this;
    }

    /** Keeps the rows readable until {@link #release}, or throws if they are gone. */
    default TableSource retain() {
        return this;
    }

    default void release() {}

    /** Exact if {@link #isRowCountExact}, and otherwise a guess. */
    long rowCount();

    boolean isRowCountExact();

    /** What is known for certain of a column's values. */
    default ColumnStatistics statistics(int column) {
        return ColumnStatistics.UNKNOWN;
    }

    /** As {@link #likelyStatistics}, for the rows of one split: what {@link #splits} would leave it out by. */
    default ColumnStatistics statistics(Split split, int column) {
        return ColumnStatistics.UNKNOWN;
    }

    /** Whether the row count is exact, and the bounds of {@link #statistics} are the least and the greatest value themselves. */
    default boolean hasExactStatistics() {
        return false;
    }

    /** As {@link #statistics}, but it may rest on what a file says of itself, so no value of a result may depend on it. */
    default ColumnStatistics likelyStatistics(int column) {
        return statistics(column);
    }

    /** About how many distinct values a column has, if that can be told cheaply. */
    default OptionalLong distinctCount(int column) {
        return OptionalLong.empty();
    }

    /** Whether a column is known to have no NULL and no value twice. */
    default boolean isUnique(int column) {
        return false;
    }

    /**
     * The ranges of rows to read, in the source's order.
     *
     * @param predicates let the source leave out rows that fail them. It need not: the executor filters all the same
     */
    Splits splits(List<ScanPredicate> predicates, QueryContext context);

    /**
     * Starts a pass over some splits. It opens no file: that is for the readers.
     *
     * @param columns the columns of the batches, as positions in the schema; there may be none
     */
    Scan scan(int[] columns, QueryContext context);

    /** As {@link #scan(int[], QueryContext)}, but its readers may leave out what the hints allow. */
    default Scan scan(int[] columns, ScanHints hints, QueryContext context) {
        return scan(columns, context);
    }
}
