package io.firepanda.internal.io.parquet.encoding;

import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/**
 * The count of NaNs in a chunk's statistics. The field is found by name, since Spark puts older structures ahead of ours on the class
 * path, which lack it. There a floating-point column only has no maximum to skip by.
 */
public final class NanCounts {
    private static final Statistics.@Nullable _Fields FIELD = Statistics._Fields.findByName("nan_count");

    private NanCounts() {}

    public static void stateNone(Statistics statistics) {
        if (FIELD != null) {
            statistics.setFieldValue(FIELD, 0L);
        }
    }

    public static boolean statesNone(Statistics statistics) {
        return FIELD != null
                && statistics.isSet(FIELD)
                && statistics.getFieldValue(FIELD).equals(0L);
    }
}
