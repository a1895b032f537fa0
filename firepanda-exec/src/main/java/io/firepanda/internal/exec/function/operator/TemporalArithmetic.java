package io.firepanda.internal.exec.function.operator;

import static io.firepanda.internal.core.time.Timestamps.MICROS_PER_DAY;
import static io.firepanda.internal.core.time.Timestamps.MICROS_PER_SECOND;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.number.Int128;
import io.firepanda.internal.core.time.Dates;
import io.firepanda.internal.core.time.TimeZones;
import io.firepanda.internal.core.time.Timestamps;
import io.firepanda.internal.exec.kernel.KernelCall;
import io.firepanda.internal.exec.kernel.NullTolerant;
import io.firepanda.internal.exec.kernel.QuickKernel;
import io.firepanda.internal.exec.kernel.Row;
import io.firepanda.internal.exec.kernel.ScalarKernel;
import io.firepanda.types.DataType.Kind;
import io.firepanda.types.Interval;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.function.DoubleUnaryOperator;

/** Arithmetic on dates, times, timestamps and intervals. */
final class TemporalArithmetic {
    private static final double SECONDS_PER_DAY = 86_400;

    private TemporalArithmetic() {}

    /** Moves a point in time, or an interval, forward or back by an amount, which may be either operand. */
    static ScalarKernel shift(KernelCall call, int sign) {
        Kind first = call.type(0).kind();
        Kind second = call.type(1).kind();
        boolean isSwapped = first != second && (first == Kind.INTERVAL || second == Kind.DATE);
        int base = isSwapped ? 1 : 0;
        int amount = 1 - base;
        Kind kind = call.type(base).kind();
        ZoneId zone = call.context().settings().timeZone();
        return switch (call.type(amount).kind()) {
            case INTEGER -> plusDays(base, sign);
            case TIME ->
                Row.kernel(
                        row -> row.setLong(Timestamps.checked(Timestamps.of(row.getLong(base), row.getLong(amount)))));
            default ->
                switch (kind) {
                    case INTERVAL -> Row.kernel(row -> plusInterval(row, sign));
                    case TIME ->
                        Row.kernel(row -> row.setLong(Timestamps.time(row.getLong(base)
                                + sign * (row.getInterval(amount).micros() % MICROS_PER_DAY))));
                    default -> {
                        ScalarKernel general = plusCalendar(base, kind, sign, zone);
                        yield kind == Kind.TIMESTAMPTZ && !TimeZones.isUtc(zone)
                                ? general
                                : QuickKernel.before(general, PlainTimestamps.shift(base, kind == Kind.DATE, sign));
                    }
                };
        };
    }

    private static ScalarKernel plusCalendar(int base, Kind kind, int sign, ZoneId zone) {
        return Row.kernel(row -> {
            long start =
                    kind == Kind.DATE ? Timestamps.checked(Timestamps.of(row.getLong(base), 0)) : row.getLong(base);
            Interval by = row.getInterval(1 - base);
            long months = (long) sign * by.months();
            long days = (long) sign * by.days();
            long micros = times(by.micros(), sign);
            row.setLong(
                    kind == Kind.TIMESTAMPTZ
                            ? TimeZones.plusReversibly(start, months, days, micros, zone)
                            : Timestamps.plus(start, months, days, micros));
        });
    }

    private static ScalarKernel plusDays(int base, int sign) {
        return NullTolerant.of((arguments, out, count) -> {
            long[] dates = arguments[base].asLongs().values();
            long[] days = arguments[1 - base].asLongs().values();
            long[] results = out.asLongs().values();
            for (int row = 0; row < count; row++) {
                boolean isFinite = Dates.isFinite(dates[row]);
                results[row] = isFinite ? dates[row] + sign * days[row] : dates[row];
                if (isFinite && !Dates.isFinite(results[row]) && !out.isNull(row)) {
                    throw OperatorKernels.overflow(arguments, sign > 0 ? "+" : "-", out, row);
                }
            }
        });
    }

    private static void plusInterval(Row row, long sign) {
        Interval left = row.getInterval(0);
        Interval right = row.getInterval(1);
        Int128 micros = new Int128().set(right.micros());
        micros.multiply(sign >> 63, sign);
        micros.add(left.micros() >> 63, left.micros());
        row.setInterval(left.months() + sign * right.months(), left.days() + sign * right.days(), narrow(micros));
    }

    /** Whole days on the zone's calendar, and the time that remains. */
    static ScalarKernel difference(KernelCall call) {
        ZoneId zone = call.type(0).kind() == Kind.TIMESTAMPTZ
                ? call.context().settings().timeZone()
                : ZoneOffset.UTC;
        ScalarKernel general = Row.kernel(row -> {
            long end = Math.max(row.getLong(0), row.getLong(1));
            long start = Math.min(row.getLong(0), row.getLong(1));
            if (!Timestamps.isFinite(start) || !Timestamps.isFinite(end) || end - start < 0) {
                throw new DataException("Cannot subtract timestamps that are infinite or over 292,000 years apart");
            }
            long days = (TimeZones.toLocal(end, zone) - TimeZones.toLocal(start, zone)) / MICROS_PER_DAY;
            long sign = end == row.getLong(0) ? 1 : -1;
            row.setInterval(0, sign * days, sign * (end - TimeZones.plus(start, 0, days, 0, zone)));
        });
        return TimeZones.isUtc(zone) ? QuickKernel.before(general, PlainTimestamps::difference) : general;
    }

    static ScalarKernel multiply(KernelCall call) {
        int interval = call.type(0).kind() == Kind.INTERVAL ? 0 : 1;
        if (call.type(1 - interval).isFloatingPoint()) {
            return Row.kernel(row -> scale(row, row.getInterval(interval), part -> part * row.getDouble(1 - interval)));
        }
        return Row.kernel(row -> {
            Interval value = row.getInterval(interval);
            long factor = row.getLong(1 - interval);
            if (factor != (int) factor) {
                throw new DataException(
                        "An INTERVAL cannot be multiplied by " + factor + ", which is out of range for INTEGER");
            }
            row.setInterval(times(value.months(), factor), times(value.days(), factor), times(value.micros(), factor));
        });
    }

    static ScalarKernel divide() {
        return Row.kernel(row -> {
            if (row.getDouble(1) == 0) {
                throw new DataException("Division of an INTERVAL by zero");
            }
            scale(row, row.getInterval(0), part -> part / row.getDouble(1));
        });
    }

    /** A fraction of a month spills into days, and one of a day into time, each rounded to six places. */
    private static void scale(Row row, Interval value, DoubleUnaryOperator scale) {
        double months = scale.applyAsDouble(value.months());
        double days = scale.applyAsDouble(value.days());
        double spiltDays = sixPlaces(months % 1 * Timestamps.DAYS_PER_MONTH);
        double seconds = sixPlaces((days % 1 + spiltDays - (long) spiltDays) * SECONDS_PER_DAY);
        double micros =
                Math.rint(scale.applyAsDouble((double) value.micros()) + seconds % SECONDS_PER_DAY * MICROS_PER_SECOND);
        if (!(Math.abs(micros) < 0x1p63 && Math.abs(days) <= 0x1p31)) {
            throw outOfRange();
        }
        row.setInterval(
                (long) months, (long) days + (long) spiltDays + (long) (seconds / SECONDS_PER_DAY), (long) micros);
    }

    private static double sixPlaces(double value) {
        return Math.rint(value * 1e6) / 1e6;
    }

    private static long times(long value, long factor) {
        return narrow(new Int128().set(Math.multiplyHigh(value, factor), value * factor));
    }

    private static long narrow(Int128 value) {
        if (!value.fitsLong()) {
            throw outOfRange();
        }
        return value.low();
    }

    private static DataException outOfRange() {
        return new DataException("The result is out of range for INTERVAL");
    }
}
