package io.firepanda.internal.io.parquet.read;

import io.firepanda.internal.core.number.Decimals;
import io.firepanda.internal.core.text.ByteWords;
import io.firepanda.internal.core.time.Dates;
import io.firepanda.internal.core.time.Timestamps;
import io.firepanda.internal.core.vector.BytesVector;

/** Brings times and timestamps to microseconds. Infinite ones stay infinite. */
final class TimeUnits {
    private static final long NANOS_PER_MICRO = 1000;
    private static final long JULIAN_DAY_OF_EPOCH = 2_440_588;

    private final Runnable onLostDigits;
    private boolean hasLostDigits;

    TimeUnits(Runnable onLostDigits) {
        this.onLostDigits = onLostDigits;
    }

    /** What does not fit becomes {@link Timestamps#INVALID}. */
    static void fromMillis(long[] values, int from, int to) {
        long limit = Long.MAX_VALUE / Timestamps.MICROS_PER_MILLI;
        for (int row = from; row < to; row++) {
            long millis = values[row];
            if (millis >= -limit && millis <= limit) {
                values[row] = millis * Timestamps.MICROS_PER_MILLI;
            } else if (Math.abs(millis) != Timestamps.INFINITY) {
                values[row] = Timestamps.INVALID;
            }
        }
    }

    /** Rounds half away from zero, as DuckDB's cast from TIMESTAMP_NS does. */
    void fromNanos(long[] values, int from, int to) {
        for (int row = from; row < to; row++) {
            long nanos = values[row];
            if (Math.abs(nanos) != Timestamps.INFINITY) {
                noteLoss(nanos);
                values[row] = Decimals.divideRounding(nanos, NANOS_PER_MICRO);
            }
        }
    }

    /** Nanoseconds of the day, then a Julian day. DuckDB cuts these off and does not round them. */
    void fromInt96(BytesVector stored, long[] out, int offset) {
        for (int row = 0; row < stored.size(); row++) {
            long nanos = ByteWords.get(stored.data(), stored.start(row));
            long day = ByteWords.get(stored.data(), stored.start(row) + Integer.BYTES) >> Integer.SIZE;
            long days = day - JULIAN_DAY_OF_EPOCH;
            noteLoss(nanos);
            out[offset + row] =
                    Dates.isFinite(days) ? Timestamps.of(days, nanos / NANOS_PER_MICRO) : Timestamps.INVALID;
        }
    }

    private void noteLoss(long nanos) {
        if (!hasLostDigits && nanos % NANOS_PER_MICRO != 0) {
            hasLostDigits = true;
            onLostDigits.run();
        }
    }
}
