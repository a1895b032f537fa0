package io.firepanda.internal.exec.function.time;

import static io.firepanda.internal.core.time.Timestamps.MICROS_PER_DAY;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.time.DatePart;
import io.firepanda.internal.core.time.Dates;
import io.firepanda.internal.core.time.Timestamps;
import io.firepanda.internal.exec.kernel.Compiled;
import io.firepanda.internal.exec.kernel.Elementwise;
import io.firepanda.internal.exec.kernel.KernelCall;
import io.firepanda.internal.exec.kernel.KernelCatalog;
import io.firepanda.internal.exec.kernel.QuickKernel;
import io.firepanda.internal.exec.kernel.Row;
import io.firepanda.internal.exec.kernel.ScalarKernel;
import io.firepanda.types.DataType.Kind;
import java.util.function.LongBinaryOperator;
import org.jspecify.annotations.Nullable;

/** Distances between points in time. There is none to an infinity, so that gives NULL. */
final class DifferenceKernels {
    @FunctionalInterface
    private interface Distance {
        long between(DatePart unit, WallClock clock, long start, long end);
    }

    private DifferenceKernels() {}

    static void register(KernelCatalog catalog) {
        catalog.addScalar("date_diff", DifferenceKernels::dateDiff);
        catalog.addScalar("date_sub", call -> kernel(call, DifferenceKernels::wholeUnits));
        catalog.addScalar("age", call -> {
            WallClock clock = WallClock.of(call, 0);
            long today = clock.at(ConstructorKernels.today(call.context()), 0);
            return clock.whereFinite(
                    0,
                    row -> age(
                            row,
                            clock,
                            row.getLong(1, row.getLong(0)),
                            row.argumentCount() == 1 ? today : row.getLong(0)));
        });
    }

    private static ScalarKernel dateDiff(KernelCall call) {
        ScalarKernel general = kernel(call, DifferenceKernels::boundariesCrossed);
        Value name = call.constant(0);
        DatePart unit = name == null || name.isNull() ? null : DatePart.find(name.asString());
        WallClock clock = WallClock.of(call, 1);
        boolean areDays = clock.kind() == Kind.DATE && unit == DatePart.DAY;
        LongBinaryOperator crossed = areDays
                ? (start, end) -> end - start
                : unit != null && clock.isPlainTimestamp() ? ofFixedLength(unit) : null;
        if (crossed == null) {
            return general;
        }
        long magnitude = areDays ? Dates.INFINITY - 1 : Timestamps.MODERATE;
        return QuickKernel.before(general, (arguments, out, count) -> {
            if (!QuickKernel.isWithin(arguments[1], magnitude) || !QuickKernel.isWithin(arguments[2], magnitude)) {
                return false;
            }
            Elementwise.loopsOf(crossed)
                    .combine(
                            arguments[1].asLongs().values(),
                            arguments[2].asLongs().values(),
                            crossed,
                            out.asLongs().values(),
                            count);
            return true;
        });
    }

    /** A function for each unit, since the JIT makes a multiplication of a division by a constant. */
    private static @Nullable LongBinaryOperator ofFixedLength(DatePart unit) {
        return switch (unit) {
            case DAY -> (start, end) -> crossed(start, end, MICROS_PER_DAY);
            case HOUR -> (start, end) -> crossed(start, end, Timestamps.MICROS_PER_HOUR);
            case MINUTE -> (start, end) -> crossed(start, end, Timestamps.MICROS_PER_MINUTE);
            case SECOND -> (start, end) -> crossed(start, end, Timestamps.MICROS_PER_SECOND);
            case MILLISECOND -> (start, end) -> crossed(start, end, Timestamps.MICROS_PER_MILLI);
            default -> null;
        };
    }

    private static long crossed(long start, long end, long unit) {
        return Math.floorDiv(end, unit) - Math.floorDiv(start, unit);
    }

    private static ScalarKernel kernel(KernelCall call, Distance distance) {
        WallClock clock = WallClock.of(call, 1);
        Compiled<DatePart> units = DatePartKernels.unitInFirstArgument(call);
        boolean isConstant = call.constant(0) != null;
        return Row.kernel(row -> {
            boolean isFinite = clock.isFinite(row.getLong(1)) && clock.isFinite(row.getLong(2));
            DatePart unit = isFinite || isConstant ? units.get(row) : DatePart.DAY;
            if (!isFinite) {
                row.setNull();
                return;
            }
            if (clock.kind() == Kind.TIME && (unit.micros() == 0 || unit.micros() >= MICROS_PER_DAY)) {
                throw DatePartKernels.noSuchPart(unit, Kind.TIME);
            }
            try {
                row.setLong(distance.between(unit, clock, row.getLong(1), row.getLong(2)));
            } catch (ArithmeticException overflow) {
                throw new DataException("The distance between these dates is out of range for BIGINT", overflow);
            }
        });
    }

    private static long boundariesCrossed(DatePart unit, WallClock clock, long start, long end) {
        return unit == DatePart.WEEK
                ? (clock.day(end) - clock.day(start)) / Dates.DAYS_PER_WEEK
                : Math.subtractExact(ordinal(unit, clock, end), ordinal(unit, clock, start));
    }

    /** The number of the unit in which a value lies. */
    private static long ordinal(DatePart unit, WallClock clock, long value) {
        return switch (unit) {
            case MILLENNIUM, CENTURY, DECADE, YEAR ->
                Dates.year(clock.day(value)) / (unit.months() / Dates.MONTHS_PER_YEAR);
            case QUARTER, MONTH -> Dates.monthNumber(clock.day(value)) / unit.months();
            case ISOYEAR -> Dates.isoYear(clock.day(value));
            case DAY -> clock.day(value);
            default ->
                clock.kind() == Kind.DATE
                        ? Math.multiplyExact(value, MICROS_PER_DAY / unit.micros())
                        : Math.floorDiv(value, unit.micros());
        };
    }

    private static long wholeUnits(DatePart unit, WallClock clock, long start, long end) {
        if (unit.micros() > 0) {
            return (unit.micros() >= MICROS_PER_DAY
                            ? Math.subtractExact(clock.local(end), clock.local(start))
                            : Math.subtractExact(clock.epochMicros(end), clock.epochMicros(start)))
                    / unit.micros();
        }
        if (start > end) {
            return -wholeUnits(unit, clock, end, start);
        }
        long months = Dates.monthNumber(clock.day(end)) - Dates.monthNumber(clock.day(start));
        boolean isLastWhole = Timestamps.plus(clock.local(start), months, 0, 0) <= clock.local(end);
        return (isLastWhole ? months : months - 1) / (unit == DatePart.ISOYEAR ? Dates.MONTHS_PER_YEAR : unit.months());
    }

    /** Subtracts field by field. Days are borrowed from the month of the earlier date. */
    private static void age(Row row, WallClock clock, long start, long end) {
        long early = Math.min(start, end);
        long late = Math.max(start, end);
        long micros = clock.time(late) - clock.time(early);
        long days = Dates.day(clock.day(late)) - Dates.day(clock.day(early)) - (micros < 0 ? 1 : 0);
        long months = Dates.monthNumber(clock.day(late)) - Dates.monthNumber(clock.day(early)) - (days < 0 ? 1 : 0);
        days += days < 0 ? Dates.day(Dates.lastDayOfMonth(clock.day(early))) : 0;
        long sign = end < start ? -1 : 1;
        row.setInterval(sign * months, sign * days, sign * Timestamps.time(micros));
    }
}
