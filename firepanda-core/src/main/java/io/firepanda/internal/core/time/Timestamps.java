package io.firepanda.internal.core.time;

import io.firepanda.errors.DataException;
import java.time.Instant;

/** Timestamps, as microseconds since 1970-01-01 00:00, and times of day. */
public final class Timestamps {
    public static final long INFINITY = Long.MAX_VALUE;
    public static final long NEGATIVE_INFINITY = -INFINITY;

    /** No timestamp has this value, so the conversions that do not throw give it for a failure. */
    public static final long INVALID = Long.MIN_VALUE;

    /** Some 73,000 years. A sum of three such lengths is still a finite timestamp. */
    public static final long MODERATE = 1L << 61;

    public static final long MICROS_PER_MILLI = 1000;
    public static final long MICROS_PER_SECOND = 1_000_000;
    public static final long MICROS_PER_MINUTE = 60 * MICROS_PER_SECOND;
    public static final long MICROS_PER_HOUR = 60 * MICROS_PER_MINUTE;
    public static final long MICROS_PER_DAY = 24 * MICROS_PER_HOUR;

    /** What a month counts for where an interval must have one length. */
    public static final int DAYS_PER_MONTH = 30;

    private static final long MAX_DAYS = Long.MAX_VALUE / MICROS_PER_DAY;

    private Timestamps() {}

    public static boolean isFinite(long micros) {
        return micros > NEGATIVE_INFINITY && micros < INFINITY;
    }

    /** The day of a timestamp; an infinite one keeps its sign. */
    public static long date(long micros) {
        return isFinite(micros) ? Math.floorDiv(micros, MICROS_PER_DAY) : Long.signum(micros) * Dates.INFINITY;
    }

    public static long time(long micros) {
        return Math.floorMod(micros, MICROS_PER_DAY);
    }

    /** Some microseconds after the start of a day, or {@link #INVALID}. An infinite date gives an infinite timestamp. */
    public static long of(long days, long time) {
        if (Math.abs(days) == Dates.INFINITY) {
            return Long.signum(days) * INFINITY;
        }
        return Math.abs(days) > MAX_DAYS ? INVALID : shift(days * MICROS_PER_DAY, time);
    }

    /** A finite sum, or {@link #INVALID}. */
    public static long shift(long micros, long distance) {
        long sum = micros + distance;
        return ((micros ^ sum) & (distance ^ sum)) < 0 || !isFinite(sum) ? INVALID : sum;
    }

    /** Raises for {@link #INVALID}. */
    public static long checked(long micros) {
        if (micros == INVALID) {
            throw new DataException("The result is outside the range of TIMESTAMP");
        }
        return micros;
    }

    /** Adds an interval, its months first. An infinite timestamp stays as it is. */
    public static long plus(long timestamp, long months, long days, long micros) {
        if (!isFinite(timestamp)) {
            return timestamp;
        }
        long day = (months == 0 ? date(timestamp) : Dates.plusMonths(date(timestamp), months))
                + days
                + micros / MICROS_PER_DAY;
        long time = time(timestamp) + micros % MICROS_PER_DAY;
        day += Math.floorDiv(time, MICROS_PER_DAY);
        return checked(Dates.isFinite(day) ? of(day, time(time)) : INVALID);
    }

    public static long of(Instant instant) {
        return instant.getEpochSecond() * MICROS_PER_SECOND + instant.getNano() / 1000;
    }
}
