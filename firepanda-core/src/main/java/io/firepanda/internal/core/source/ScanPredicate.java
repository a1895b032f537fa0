package io.firepanda.internal.core.source;

import io.firepanda.internal.core.Value;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Says that only non-NULL values of a column from {@code min} to {@code max} are wanted, both included, in the order of
 * {@link Value#compareWith}. A null bound is open.
 *
 * @param column a position in the source's schema
 * @param points if not empty, the only values in that range that are wanted, in ascending order
 * @param keys the same as {@code points}, for many integers
 */
public record ScanPredicate(
        int column,
        @Nullable Value min,
        @Nullable Value max,
        List<Value> points,
        @Nullable KeyList keys) {
    public ScanPredicate(int column, @Nullable Value min, @Nullable Value max) {
        this(column, min, max, List.of(), null);
    }

    /** The same test of another column. */
    public ScanPredicate on(int other) {
        return new ScanPredicate(other, min, max, points, keys);
    }

    /** Wants only some values, of which there is at least one. */
    public static ScanPredicate among(int column, List<Value> values) {
        List<Value> sorted = values.stream().sorted(Value::compareWith).toList();
        return new ScanPredicate(column, sorted.get(0), sorted.get(sorted.size() - 1), sorted, null);
    }

    /** Whether rows with these statistics can all be skipped. */
    public boolean excludes(ColumnStatistics statistics) {
        Value least = statistics.min();
        Value greatest = statistics.max();
        if ((min != null && greatest != null && greatest.compareWith(min) < 0)
                || (max != null && least != null && least.compareWith(max) > 0)) {
            return true;
        } else if (points.isEmpty() || least == null || greatest == null) {
            return false;
        }
        int found = Collections.binarySearch(points, least, Value::compareWith);
        return found < 0 && points.get(-found - 1).compareWith(greatest) > 0;
    }
}
