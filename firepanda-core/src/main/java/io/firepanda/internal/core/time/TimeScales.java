package io.firepanda.internal.core.time;

import java.util.concurrent.TimeUnit;

/** Converts timestamps between units. Infinite ones stay infinite. */
public final class TimeScales {
    private TimeScales() {}

    /** A coarser unit rounds a half away from zero. What does not fit a finer one gives {@link Timestamps#INVALID}. */
    public static long convert(long count, TimeUnit from, TimeUnit to) {
        if (from == to || count == Timestamps.INVALID || !Timestamps.isFinite(count)) {
            return count;
        }
        if (from.compareTo(to) > 0) {
            long factor = to.convert(1, from);
            return Math.abs(count) <= (Long.MAX_VALUE - 1) / factor ? count * factor : Timestamps.INVALID;
        }
        long divisor = from.convert(1, to);
        return count / divisor + (2 * Math.abs(count % divisor) >= divisor ? Long.signum(count) : 0);
    }
}
