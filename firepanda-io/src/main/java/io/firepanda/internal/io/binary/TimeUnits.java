package io.firepanda.internal.io.binary;

import io.firepanda.internal.core.number.Decimals;
import io.firepanda.internal.core.time.Dates;
import io.firepanda.internal.core.time.Timestamps;
import io.firepanda.internal.core.vector.ByteWords;
import io.firepanda.internal.core.vector.BytesVector;

/** Brings times and timestamps to microseconds. */
public final class TimeUnits {
    public static final long NANOS_PER_MICRO = 1000;
    private static final long JULIAN_DAY_OF_EPOCH = 2_440_588;

    private final Runnable onLostDigits;
    private boolean hasLostDigits;

    /** The callback runs the first time that nanoseconds are lost. */
    public TimeUnits(Runnable onLostDigits) {
        this.onLostDigits = onLostDigits;
    }

    /** What to tell the user when nanoseconds are lost. */
    public static String warning(String column, String source) {
        return "The nanoseconds of the column " + column + " of " + source + " were reduced to microseconds";
    }

    /** Converts from a larger unit of so many microseconds. What does not fit becomes {@link Timestamps#INVALID}. */
    public static void scaleUp(long[] values, int from, int to, long micros) {
        long limit = Long.MAX_VALUE / micros;
        for (int row = from; row < to; row++) {
            long value = values[row];
            if (value >= -limit && value <= limit) {
                values[row] = value * micros;
            } else if (Math.abs(value) != Timestamps.INFINITY) {
                values[row] = Timestamps.INVALID;
            }
        }
    }

    /**
     * Rounds half away from zero, as DuckDB's cast from TIMESTAMP_NS does.
     *
     * @param hasInfinities whether the two extreme counts stand for infinity. The formats know none: to pandas they are the
     *     first and the last timestamp
     */
    public void fromNanos(long[] values, int from, int to, boolean hasInfinities) {
        for (int row = from; row < to; row++) {
            long nanos = values[row];
            if (!hasInfinities || Math.abs(nanos) != Timestamps.INFINITY) {
                noteLoss(nanos);
                values[row] = Decimals.divideRounding(nanos, NANOS_PER_MICRO);
            }
        }
    }

    /** Nanoseconds of the day, then a Julian day. DuckDB cuts these off and does not round them. */
    public void fromInt96(BytesVector stored, long[] out, int offset) {
        for (int row = 0; row < stored.size(); row++) {
            long nanos = ByteWords.get(stored.data(), stored.start(row));
            long day = ByteWords.get(stored.data(), stored.start(row) + Integer.BYTES) >> Integer.SIZE;
            long days = day - JULIAN_DAY_OF_EPOCH;
            noteLoss(nanos);
            if (day < 0
                    && day >= Long.MIN_VALUE / Timestamps.MICROS_PER_DAY
                    && Math.abs(nanos / NANOS_PER_MICRO) < Timestamps.MICROS_PER_DAY) {
                // Spark counts microseconds from the first Julian day in 64 bits. That overflows after the year 287,000
                // and leaves a negative day, and the same overflow in reverse gives the value back.
                out[offset + row] = days * Timestamps.MICROS_PER_DAY + nanos / NANOS_PER_MICRO;
            } else {
                out[offset + row] =
                        Dates.isFinite(days) ? Timestamps.of(days, nanos / NANOS_PER_MICRO) : Timestamps.INVALID;
            }
        }
    }

    private void noteLoss(long nanos) {
        if (!hasLostDigits && nanos % NANOS_PER_MICRO != 0) {
            hasLostDigits = true;
            onLostDigits.run();
        }
    }
}
