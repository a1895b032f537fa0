package io.firepanda.internal.exec.function.operator;

import io.firepanda.internal.core.time.Timestamps;
import io.firepanda.internal.core.vector.Int128Vector;
import io.firepanda.internal.core.vector.Selections;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.kernel.QuickKernel;

/** Arithmetic on timestamps without a zone, months or extremes: there a day is a fixed length, and nothing can overflow. */
final class PlainTimestamps {
    private static final long MAX_DAYS = Timestamps.MODERATE / Timestamps.MICROS_PER_DAY;

    private PlainTimestamps() {}

    /** Adds the interval that is the other argument to a timestamp or a date, or subtracts it. */
    static QuickKernel shift(int base, boolean isDate, int sign) {
        long unit = isDate ? Timestamps.MICROS_PER_DAY : 1;
        return (arguments, out, count) -> {
            Int128Vector intervals = arguments[1 - base].asInt128();
            if (!QuickKernel.isWithin(arguments[base], Timestamps.MODERATE / unit)
                    || !haveFixedLengths(intervals, count)) {
                return false;
            }
            long[] starts = arguments[base].asLongs().values();
            long[] results = out.asLongs().values();
            for (int row = 0; row < count; row++) {
                results[row] = starts[row] * unit
                        + sign * (intervals.days(row) * Timestamps.MICROS_PER_DAY + intervals.micros(row));
            }
            out.asLongs().setBounds(-3 * Timestamps.MODERATE, 3 * Timestamps.MODERATE);
            return true;
        };
    }

    private static boolean haveFixedLengths(Int128Vector intervals, int count) {
        long signs = 0;
        for (int row = 0; row < count; row++) {
            signs |= -Integer.toUnsignedLong(intervals.months(row))
                    | MAX_DAYS - intervals.days(row)
                    | MAX_DAYS + intervals.days(row);
        }
        return signs >= 0 && Selections.areAllWithin(intervals.low(), count, -Timestamps.MODERATE, Timestamps.MODERATE);
    }

    /** Whole days, and the time that remains. */
    static boolean difference(Vector[] arguments, Vector out, int count) {
        if (!QuickKernel.isWithin(arguments[0], Timestamps.MODERATE)
                || !QuickKernel.isWithin(arguments[1], Timestamps.MODERATE)) {
            return false;
        }
        long[] ends = arguments[0].asLongs().values();
        long[] starts = arguments[1].asLongs().values();
        Int128Vector intervals = out.asInt128();
        for (int row = 0; row < count; row++) {
            long micros = ends[row] - starts[row];
            long days = micros / Timestamps.MICROS_PER_DAY;
            intervals.setInterval(row, 0, (int) days, micros - days * Timestamps.MICROS_PER_DAY);
        }
        return true;
    }
}
