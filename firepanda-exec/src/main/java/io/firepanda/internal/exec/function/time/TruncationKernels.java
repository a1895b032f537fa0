package io.firepanda.internal.exec.function.time;

import static io.firepanda.internal.core.time.Timestamps.MICROS_PER_DAY;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.time.DatePart;
import io.firepanda.internal.core.time.Dates;
import io.firepanda.internal.core.time.TimeZones;
import io.firepanda.internal.core.time.Timestamps;
import io.firepanda.internal.core.vector.Int128Vector;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.kernel.Compiled;
import io.firepanda.internal.exec.kernel.KernelCall;
import io.firepanda.internal.exec.kernel.KernelCatalog;
import io.firepanda.internal.exec.kernel.Row;
import io.firepanda.internal.exec.kernel.ScalarKernel;
import io.firepanda.types.DataType;
import io.firepanda.types.DataType.Kind;
import io.firepanda.types.Interval;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** Rounds points in time down to a unit or a bucket. Infinities stay as they are. */
final class TruncationKernels {
    /** Buckets of days or less count from a Monday, so that weeks line up; buckets of months from the start of that year. */
    private static final long MONDAY_ORIGIN = Dates.of(2000, 1, 3);

    /** A few of these can be added without overflow. */
    private static final long MAX_PLAIN_MICROS = 1L << 60;

    private TruncationKernels() {}

    static void register(KernelCatalog catalog) {
        catalog.addScalar("date_trunc", call -> {
            Compiled<DatePart> unit = DatePartKernels.unitInFirstArgument(call);
            WallClock clock = WallClock.of(call, 1);
            if (clock.kind() == Kind.INTERVAL) {
                return Row.kernel(row -> truncateInterval(row, unit.get(row)));
            }
            Value name = call.constant(0);
            DatePart constant = name == null || name.isNull() ? null : DatePart.find(name.asString());
            return flooring(
                    constant == null ? 0 : constant.micros(),
                    call,
                    Row.kernel(row -> row.setLong(truncate(unit.get(row), clock, row.getLong(1)))));
        });
        catalog.addScalar("last_day", call -> {
            WallClock clock = WallClock.of(call, 0);
            return clock.whereFinite(
                    0,
                    row -> row.setLong(
                            ConstructorKernels.checkedDate(Dates.lastDayOfMonth(clock.day(row.getLong(0))))));
        });
        catalog.addScalar("time_bucket", call -> {
            WallClock utc = new WallClock(call.type(1).kind(), ZoneOffset.UTC);
            if (call.types().size() < 3 || !call.type(2).equals(DataType.VARCHAR)) {
                ScalarKernel general = Row.kernel(row -> bucket(row, utc));
                return call.types().size() == 2 ? flooring(fixedWidth(call.constant(0)), call, general) : general;
            }
            Compiled<WallClock> zoned =
                    new Compiled<>(call, row -> new WallClock(utc.kind(), TimeZones.require(row.getString(2))), 2);
            return Row.kernel(row -> bucket(row, zoned.get(row)));
        });
    }

    /** The microseconds of a constant interval of no months, or else 0. */
    private static long fixedWidth(@Nullable Value width) {
        return width != null
                        && width.payload() instanceof Interval interval
                        && interval.months() == 0
                        && Math.abs((long) interval.days()) < MAX_PLAIN_MICROS / MICROS_PER_DAY
                        && Math.abs((double) interval.micros()) < MAX_PLAIN_MICROS
                ? interval.days() * MICROS_PER_DAY + interval.micros()
                : 0;
    }

    /** Rounds the TIMESTAMPs of the second argument down to a positive width, with no check, wherever their bounds allow. */
    private static ScalarKernel flooring(long width, KernelCall call, ScalarKernel general) {
        if (width <= 0 || !WallClock.of(call, 1).isPlainTimestamp()) {
            return general;
        }
        return (arguments, out, count) -> {
            LongVector input = arguments[1].asLongs();
            if (input.min() < -MAX_PLAIN_MICROS || input.max() > MAX_PLAIN_MICROS) {
                general.apply(arguments, out, count);
                return;
            }
            long origin = MONDAY_ORIGIN * MICROS_PER_DAY;
            long first = origin + floor(input.min() - origin, width);
            long[] values = input.values();
            long[] results = out.asLongs().values();
            for (int row = 0; row < count; row++) {
                results[row] = values[row] - (values[row] - first) % width;
            }
            out.asLongs().setBounds(first, input.max());
        };
    }

    private static long truncate(DatePart unit, WallClock clock, long value) {
        if (!clock.isFinite(value)) {
            return Long.signum(value) * Timestamps.INFINITY;
        }
        if (clock.kind() == Kind.TIMESTAMP && unit.micros() > 0 && unit.micros() < MICROS_PER_DAY) {
            return Timestamps.checked(floor(value, unit.micros()));
        }
        long day = clock.day(value);
        return switch (unit) {
            case MILLENNIUM, CENTURY, DECADE, YEAR -> {
                int years = unit.months() / Dates.MONTHS_PER_YEAR;
                yield clock.at(Dates.of(Dates.year(day) / years * years, 1, 1), 0);
            }
            case MONTH -> clock.at(day - Dates.day(day) + 1, 0);
            case QUARTER -> clock.at(Dates.ofMonthNumber(floor(Dates.monthNumber(day), unit.months())), 0);
            case ISOYEAR -> clock.at(Dates.monday(Dates.of(Dates.isoYear(day), 1, 4)), 0);
            case WEEK -> clock.at(Dates.monday(day), 0);
            case DAY -> clock.at(day, 0);
            default ->
                Timestamps.checked(Timestamps.shift(clock.epochMicros(value), -(clock.time(value) % unit.micros())));
        };
    }

    private static void truncateInterval(Row row, DatePart unit) {
        Interval value = row.getInterval(1);
        if (unit.micros() == 0) {
            row.setInterval(
                    value.months()
                            - value.months() % (unit == DatePart.ISOYEAR ? Dates.MONTHS_PER_YEAR : unit.months()),
                    0,
                    0);
        } else if (unit.micros() >= MICROS_PER_DAY) {
            row.setInterval(value.months(), value.days() - value.days() % (unit.micros() / MICROS_PER_DAY), 0);
        } else {
            row.setInterval(value.months(), value.days(), value.micros() - value.micros() % unit.micros());
        }
    }

    private static long floor(long value, long step) {
        return value - Math.floorMod(value, step);
    }

    /** A third argument is an offset if it is an interval, a zone if it is text, and otherwise the origin. */
    private static void bucket(Row row, WallClock clock) {
        Vector third = row.argument(row.argumentCount() - 1);
        boolean hasOrigin = row.argumentCount() > 2 && third instanceof LongVector;
        if (hasOrigin && !clock.isFinite(row.getLong(2))) {
            row.setNull();
            return;
        }
        Interval width = row.getInterval(0);
        boolean isMonths = width.months() > 0 && width.days() == 0 && width.micros() == 0;
        long micros = width.months() == 0 && Math.abs((long) width.days()) < Long.MAX_VALUE / MICROS_PER_DAY
                ? Timestamps.shift(width.days() * MICROS_PER_DAY, width.micros())
                : 0;
        if (!isMonths && micros <= 0) {
            throw new DataException(
                    "The width of a bucket must be positive, and either whole months or without months");
        }
        if (!clock.isFinite(row.getLong(1))) {
            row.setLong(row.getLong(1));
            return;
        }
        Interval offset = third instanceof Int128Vector ? row.getInterval(2) : new Interval(0, 0, 0);
        // Buckets of less than a day are elapsed time; longer ones follow the zone's calendar.
        ZoneId zone = isMonths || width.micros() == 0 ? clock.zone() : ZoneOffset.UTC;
        long origin =
                TimeZones.toLocal(hasOrigin ? clock.epochMicros(row.getLong(2)) : clock.at(MONDAY_ORIGIN, 0), zone);
        long point = Timestamps.plus(
                TimeZones.toLocal(clock.epochMicros(row.getLong(1)), zone),
                -(long) offset.months(),
                -(long) offset.days(),
                -offset.micros());
        long start = isMonths
                ? monthBucket(point, origin, width.months())
                : Timestamps.shift(
                        point, -Math.floorMod(Math.floorMod(point, micros) - Math.floorMod(origin, micros), micros));
        long result = Timestamps.checked(
                TimeZones.toInstant(Timestamps.plus(start, offset.months(), offset.days(), offset.micros()), zone));
        row.setLong(
                clock.kind() == Kind.DATE
                        ? Timestamps.date(result)
                        : clock.kind() == Kind.TIME ? Timestamps.time(result) : result);
    }

    private static long monthBucket(long point, long origin, int months) {
        long first = Dates.monthNumber(Timestamps.date(origin));
        return Timestamps.of(
                Dates.ofMonthNumber(first + floor(Dates.monthNumber(Timestamps.date(point)) - first, months)), 0);
    }
}
