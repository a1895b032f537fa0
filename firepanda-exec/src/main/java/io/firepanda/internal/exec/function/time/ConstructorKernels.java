package io.firepanda.internal.exec.function.time;

import static io.firepanda.internal.core.time.Timestamps.MICROS_PER_DAY;
import static io.firepanda.internal.core.time.Timestamps.MICROS_PER_MILLI;
import static io.firepanda.internal.core.time.Timestamps.MICROS_PER_SECOND;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.number.Decimals;
import io.firepanda.internal.core.time.Dates;
import io.firepanda.internal.core.time.TimeZones;
import io.firepanda.internal.core.time.Timestamps;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.kernel.KernelCall;
import io.firepanda.internal.exec.kernel.KernelCatalog;
import io.firepanda.internal.exec.kernel.NullTolerant;
import io.firepanda.internal.exec.kernel.Row;
import io.firepanda.internal.exec.kernel.ScalarKernel;
import io.firepanda.types.DataType;
import io.firepanda.types.Interval;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.function.LongUnaryOperator;
import java.util.stream.Stream;

/** Makes dates and times from numbers and from the clock, and turns them back into counts since 1970. */
final class ConstructorKernels {
    private static final int PARTS_OF_TIMESTAMP = 6;

    private ConstructorKernels() {}

    static void register(KernelCatalog catalog) {
        catalog.addScalar("make_timestamp_ns", Row.each(row -> {
            if (row.getLong(0) == Timestamps.INVALID || !Timestamps.isFinite(row.getLong(0))) {
                throw new DataException(row.getLong(0) + " nanoseconds are out of range for TIMESTAMP_NS");
            }
            row.setLong(row.getLong(0));
        }));
        catalog.addScalar(
                "make_date",
                call -> call.type(0).isNested()
                        ? dateOfFields()
                        : Row.kernel(
                                row -> row.setLong(row.argumentCount() == 1 ? dayNumber(row.getLong(0)) : date(row))));
        catalog.addScalar("make_time", Row.each(row -> row.setLong(time(row, 0))));
        catalog.addScalar("make_timestamp", Row.each(row -> row.setLong(timestamp(row, ZoneOffset.UTC))));
        catalog.addScalar(
                "make_timestamptz",
                call -> Row.kernel(row -> row.setLong(timestamp(
                        row,
                        row.argumentCount() > PARTS_OF_TIMESTAMP
                                ? TimeZones.require(row.getString(PARTS_OF_TIMESTAMP))
                                : call.context().settings().timeZone()))));
        catalog.addScalar("make_timestamp_ms", Row.each(row -> row.setLong(times(row.getLong(0), MICROS_PER_MILLI))));
        catalog.addScalar("to_timestamp", Row.each(row -> {
            double micros = Math.rint(row.getDouble(0) * MICROS_PER_SECOND);
            row.setLong(Timestamps.checked(Math.abs(micros) < 0x1p63 ? (long) micros : Timestamps.INVALID));
        }));
        catalog.addScalar(
                "epoch_ms",
                call -> call.type(0).isInteger()
                        ? catalog.scalar("make_timestamp_ms", call)
                        : epoch(call, inMillis(call.type(0))));
        catalog.addScalar(
                "epoch_us",
                call -> call.type(0).equals(DataType.DATE) || call.type(0).equals(DataType.INTERVAL)
                        ? epoch(call, micros -> micros)
                        : WallClock.of(call, 0).whereFinite(0, row -> row.setLong(row.getLong(0))));
        catalog.addScalar(
                "epoch_ns",
                call -> call.type(0).equals(DataType.TIMESTAMP_NS)
                        ? Row.kernel(row -> {
                            row.setLong(row.getLong(0));
                            if (!Timestamps.isFinite(row.getLong(0))) {
                                row.setNull();
                            }
                        })
                        : epoch(call, micros -> times(micros, 1000)));
        catalog.addScalar(
                "now",
                call -> Row.kernel(
                        row -> row.setLong(Timestamps.of(call.context().startTime()))));
        catalog.addScalar("today", call -> Row.kernel(row -> row.setLong(today(call.context()))));
        catalog.addScalar("current_localtimestamp", call -> Row.kernel(row -> row.setLong(localNow(call.context()))));
        catalog.addScalar(
                "current_localtime", call -> Row.kernel(row -> row.setLong(Timestamps.time(localNow(call.context())))));
    }

    private static ScalarKernel dateOfFields() {
        ScalarKernel date = Row.kernel(row -> row.setLong(date(row)));
        return NullTolerant.of((arguments, out, count) -> {
            Vector[] fields = new Vector[3];
            Arrays.setAll(fields, arguments[0].asStruct()::field);
            Stream.of(fields).forEach(out::addNulls);
            date.apply(fields, out, count);
        });
    }

    private static long localNow(QueryContext context) {
        return TimeZones.toLocal(
                Timestamps.of(context.startTime()), context.settings().timeZone());
    }

    static long today(QueryContext context) {
        return Timestamps.date(localNow(context));
    }

    static long checkedDate(long day) {
        if (!Dates.isFinite(day)) {
            throw new DataException("The result is outside the range of DATE");
        }
        return day;
    }

    private static long dayNumber(long day) {
        return Math.abs(day) == Dates.INFINITY ? day : checkedDate(day);
    }

    private static long date(Row row) {
        if (!Dates.isValid(row.getLong(0), row.getLong(1), row.getLong(2))) {
            throw new DataException("There is no date " + row.getLong(0) + "-" + row.getLong(1) + "-" + row.getLong(2));
        }
        return Dates.of(row.getLong(0), (int) row.getLong(1), (int) row.getLong(2));
    }

    /** A leap second is allowed, and so is 24:00:00. */
    private static long time(Row row, int first) {
        long hour = row.getLong(first);
        long minute = row.getLong(first + 1);
        double second = row.getDouble(first + 2);
        boolean isValid = hour >= 0 && hour < 24 && minute >= 0 && minute < 60 && second >= 0 && second < 61;
        if (!isValid && !(hour == 24 && minute == 0 && second == 0)) {
            throw new DataException("There is no time " + hour + ":" + minute + ":" + second);
        }
        return (hour * 60 + minute) * Timestamps.MICROS_PER_MINUTE + Math.round(second * MICROS_PER_SECOND);
    }

    private static long timestamp(Row row, ZoneId zone) {
        return Timestamps.checked(
                row.argumentCount() == 1
                        ? Timestamps.shift(row.getLong(0), 0)
                        : TimeZones.toInstant(Timestamps.of(date(row), time(row, 3)), zone));
    }

    /** A timestamp is rounded, but a length of time is cut off. */
    private static LongUnaryOperator inMillis(DataType type) {
        return type.equals(DataType.TIME) || type.equals(DataType.INTERVAL)
                ? micros -> micros / MICROS_PER_MILLI
                : micros -> Decimals.divideRounding(micros, MICROS_PER_MILLI);
    }

    private static ScalarKernel epoch(KernelCall call, LongUnaryOperator fromMicros) {
        WallClock clock = WallClock.of(call, 0);
        if (clock.kind() != DataType.Kind.INTERVAL) {
            return clock.whereFinite(0, row -> row.setLong(fromMicros.applyAsLong(clock.epochMicros(row.getLong(0)))));
        }
        return Row.kernel(row -> {
            Interval value = row.getInterval(0);
            long days = (long) value.months() * Timestamps.DAYS_PER_MONTH + value.days();
            row.setLong(fromMicros.applyAsLong(
                    Timestamps.checked(Timestamps.shift(times(days, MICROS_PER_DAY), value.micros()))));
        });
    }

    private static long times(long count, long factor) {
        if (Math.multiplyHigh(count, factor) != (count * factor) >> 63) {
            throw new DataException(count + " times " + factor + " is out of range for a count of time");
        }
        return count * factor;
    }
}
