package io.firepanda.internal.core.scan;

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
}
