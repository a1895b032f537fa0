package io.firepanda.internal.exec.physical;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.time.DatePart;
import io.firepanda.internal.core.time.Dates;
import io.firepanda.internal.core.time.Timestamps;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.ColumnId;
import io.firepanda.internal.plan.ExprArena;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.types.DataType;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A range of moments in microseconds, with both bounds included and the infinities for open ones. It takes a test of a
 * truncated time, such as {@code ts::DATE = '2030-05-09'} or {@code year(day) > 2029}, back to the column, so that a scan can skip by it.
 * The range may be wider than the test, which is still applied.
 */
record TimeRange(long min, long max) {
    private static final Set<DataType> TYPES = Set.of(DataType.DATE, DataType.TIMESTAMP, DataType.TIMESTAMPTZ);

    /** More than any time zone's offset, or any change of it. */
    private static final long ZONE_SLACK = 2 * Timestamps.MICROS_PER_DAY;

    /** A bound that is further than this many years from 1970 is left open, so that no arithmetic overflows. */
    private static final int MAX_YEARS = 100_000;

    private static final long MAX_DAYS = 365L * MAX_YEARS;
    private static final long MAX_DAYS_PER_MONTH = 31;

    /** A column, and a range that has all its wanted values. */
    record OnColumn(
            ColumnId column, @Nullable Value min, @Nullable Value max) {}

    /** For an expression that is wanted from {@code min} to {@code max}; null if that says nothing of a column. */
    static @Nullable OnColumn beneath(ExprId id, @Nullable Value min, @Nullable Value max, ExprArena exprs) {
        if (exprs.get(id) instanceof BoundExpr.Call call && call.function().equals("year")) {
            return new TimeRange(newYear(min, 0, Timestamps.NEGATIVE_INFINITY), newYear(max, 1, Timestamps.INFINITY))
                    .zoned(exprs.type(call.arguments().get(0)))
                    .beneath(call.arguments().get(0), exprs);
        }
        return TYPES.contains(exprs.type(id))
                ? new TimeRange(micros(min, Timestamps.NEGATIVE_INFINITY), micros(max, Timestamps.INFINITY))
                        .beneath(id, exprs)
                : null;
    }

    private @Nullable OnColumn beneath(ExprId id, ExprArena exprs) {
        DataType type = exprs.type(id);
        ColumnId column = exprs.columnId(id);
        if (!TYPES.contains(type)) {
            return null;
        } else if (column != null) {
            return new OnColumn(column, value(min, type), value(max, type));
        } else if (exprs.get(id) instanceof BoundExpr.Cast cast) {
            return widened(0, type.equals(DataType.DATE) ? Timestamps.MICROS_PER_DAY - 1 : 0)
                    .zoned(type)
                    .zoned(exprs.type(cast.input()))
                    .beneath(cast.input(), exprs);
        } else if (exprs.get(id) instanceof BoundExpr.Call call
                && call.function().equals("date_trunc")) {
            long length = longestUnit(exprs.constantValue(call.arguments().get(0)));
            return length == 0
                    ? null
                    : widened(0, length).zoned(type).beneath(call.arguments().get(1), exprs);
        }
        return null;
    }

    /** 0 for no unit, and for one above a year: those round toward the year 0, and so not always down. */
    private static long longestUnit(@Nullable Value name) {
        DatePart unit = name != null && name.payload() instanceof String text ? DatePart.find(text) : null;
        return unit == null || unit.months() > Dates.MONTHS_PER_YEAR
                ? 0
                : unit.months() * MAX_DAYS_PER_MONTH * Timestamps.MICROS_PER_DAY + unit.micros();
    }

    private TimeRange zoned(DataType type) {
        return type.equals(DataType.TIMESTAMPTZ) ? widened(ZONE_SLACK, ZONE_SLACK) : this;
    }

    private TimeRange widened(long before, long after) {
        return new TimeRange(
                isNear(min) ? min - before : Timestamps.NEGATIVE_INFINITY,
                isNear(max) ? max + after : Timestamps.INFINITY);
    }

    private static boolean isNear(long micros) {
        return Math.abs(micros / Timestamps.MICROS_PER_DAY) < MAX_DAYS;
    }

    private static long newYear(@Nullable Value year, int later, long open) {
        return year == null || year.asLong() < -MAX_YEARS || year.asLong() > MAX_YEARS
                ? open
                : Dates.of(year.asLong() + later, 1, 1) * Timestamps.MICROS_PER_DAY;
    }

    private static long micros(@Nullable Value moment, long open) {
        if (moment == null) {
            return open;
        } else if (!moment.type().equals(DataType.DATE)) {
            return moment.asLong();
        }
        return Math.abs(moment.asLong()) < MAX_DAYS ? moment.asLong() * Timestamps.MICROS_PER_DAY : open;
    }

    private static @Nullable Value value(long micros, DataType type) {
        return isNear(micros) ? new Value(type, type.equals(DataType.DATE) ? Timestamps.date(micros) : micros) : null;
    }
}
