package io.firepanda.internal.excel;

import static io.firepanda.internal.core.time.Timestamps.MICROS_PER_DAY;
import static io.firepanda.internal.core.time.Timestamps.MICROS_PER_MILLI;

import io.firepanda.internal.core.time.Dates;
import io.firepanda.internal.core.time.Timestamps;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Converts Excel's serial numbers, which count days, to and from microseconds. */
final class SerialDates {
    private static final long FIRST_DAY = Dates.of(1900, 1, 1);
    private static final long LAST_DAY = Dates.of(9999, 12, 31);
    private static final long DAY_ZERO_1900 = Dates.of(1899, 12, 30);
    private static final long DAY_ZERO_1904 = Dates.of(1904, 1, 1);

    /** Excel takes 1900 for a leap year. This serial is its 29 February, and those before it are one day off. */
    private static final int MISSING_DAY = 60;

    /** Past every date, and far from an overflow in microseconds. */
    private static final double MAX_SERIAL = 1e7;

    /**
     * Excel keeps time to the millisecond, and the digits of a double beyond that are rounding noise. A serial with so
     * many decimals did not come from printing a double, so it is taken to the microsecond.
     */
    private static final int EXACT_SCALE = 24;

    private static final BigDecimal DAY = BigDecimal.valueOf(MICROS_PER_DAY);

    private SerialDates() {}

    /** The length of time that a serial stands for, or {@link Timestamps#INVALID}. */
    static long toDuration(BigDecimal serial) {
        double days = serial.doubleValue();
        if (Math.abs(days) > MAX_SERIAL) {
            return Timestamps.INVALID;
        }
        return serial.scale() >= EXACT_SCALE
                ? serial.multiply(DAY)
                        .add(BigDecimal.valueOf(Math.copySign(0.5, days)), MathContext.DECIMAL128)
                        .longValue()
                : Math.round(days * MICROS_PER_DAY / MICROS_PER_MILLI) * MICROS_PER_MILLI;
    }

    /** The timestamp that lies a {@link #toDuration} after day zero, or {@link Timestamps#INVALID} if there is none. */
    static long toTimestamp(long duration, boolean is1904) {
        long serial = Timestamps.date(duration);
        if (duration < 0 || (!is1904 && (serial == 0 || serial == MISSING_DAY))) {
            return Timestamps.INVALID;
        }
        long day = is1904 ? DAY_ZERO_1904 + serial : DAY_ZERO_1900 + serial + (serial < MISSING_DAY ? 1 : 0);
        return day > LAST_DAY ? Timestamps.INVALID : Timestamps.of(day, Timestamps.time(duration));
    }

    static Number ofDuration(long micros) {
        if (micros % MICROS_PER_MILLI == 0) {
            return (double) micros / MICROS_PER_DAY;
        }
        return BigDecimal.valueOf(micros).divide(DAY, EXACT_SCALE, RoundingMode.HALF_EVEN);
    }

    /** The serial in the 1900 system, or null for a day that Excel does not have. */
    static @Nullable Number of(long day, long time) {
        if (day < FIRST_DAY || day > LAST_DAY) {
            return null;
        }
        long serial = day - DAY_ZERO_1900;
        return ofDuration((serial <= MISSING_DAY ? serial - 1 : serial) * MICROS_PER_DAY + time);
    }
}
