package io.firepanda.internal.core.source;

import io.firepanda.internal.core.Value;
import org.jspecify.annotations.Nullable;

/**
 * Says that only non-NULL values of a column from {@code min} to {@code max} are wanted, both included, in the order of
 * {@link Value#compareWith}. A null bound is open.
 *
 * @param column a position in the source's schema
 */
public record ScanPredicate(
        int column, @Nullable Value min, @Nullable Value max) {
    /** Whether rows with these statistics can all be skipped. */
    public boolean excludes(ColumnStatistics statistics) {
        Value least = statistics.min();
        Value greatest = statistics.max();
        return (min != null && greatest != null && greatest.compareWith(min) < 0)
                || (max != null && least != null && least.compareWith(max) > 0);
    }
}
