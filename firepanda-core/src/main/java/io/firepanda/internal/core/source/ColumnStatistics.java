package io.firepanda.internal.core.source;

import io.firepanda.internal.core.Value;
import org.jspecify.annotations.Nullable;

/**
 * Facts about a column that rewrites may rest on.
 *
 * @param min no non-NULL value is below it; null if unknown
 * @param max no non-NULL value is above it, NaN included; null if unknown
 * @param nullCount exact, or negative if unknown
 */
public record ColumnStatistics(
        @Nullable Value min, @Nullable Value max, long nullCount) {
    public static final ColumnStatistics UNKNOWN = new ColumnStatistics(null, null, -1);

    /** What holds of the rows of both. */
    public ColumnStatistics merge(ColumnStatistics other) {
        return new ColumnStatistics(
                extreme(min, other.min, -1),
                extreme(max, other.max, 1),
                nullCount < 0 || other.nullCount < 0 ? -1 : nullCount + other.nullCount);
    }

    private static @Nullable Value extreme(@Nullable Value left, @Nullable Value right, int direction) {
        if (left == null || right == null) {
            return null;
        }
        return Integer.signum(left.compareWith(right)) == direction ? left : right;
    }
}
