package io.firepanda;

import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.pattern.DateTimePattern;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.types.DataType;
import java.time.Duration;
import java.time.Period;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAmount;
import java.util.List;

/**
 * The functions of a date or time expression, from {@link Expr#dt}. A TIMESTAMPTZ is read in the instance's time zone. To
 * move a time, give {@link Expr#plus} a {@link Duration} or a {@link Period}.
 */
public final class DateTimeOps {
    private final Expr time;

    DateTimeOps(Expr time) {
        this.time = time;
    }

    /** The year. */
    public Expr year() {
        return time.call("year");
    }

    /** The quarter, from 1 to 4. */
    public Expr quarter() {
        return time.call("quarter");
    }

    /** The month, from 1 to 12. */
    public Expr month() {
        return time.call("month");
    }

    /** The ISO week, from 1 to 53. */
    public Expr week() {
        return time.call("week");
    }

    /** The day of the month. */
    public Expr day() {
        return time.call("day");
    }

    /** The ISO day of the week, from 1 for Monday to 7. */
    public Expr dayOfWeek() {
        return time.call("isodow");
    }

    /** The day of the year, from 1. */
    public Expr dayOfYear() {
        return time.call("dayofyear");
    }

    /** The hour, from 0 to 23. */
    public Expr hour() {
        return time.call("hour");
    }

    /** The minute of the hour. */
    public Expr minute() {
        return time.call("minute");
    }

    /** The whole second of the minute. */
    public Expr second() {
        return time.call("second");
    }

    /** The DATE. */
    public Expr date() {
        return time.cast(DataType.DATE);
    }

    /** The TIME of day. */
    public Expr time() {
        return time.cast(DataType.TIMESTAMP).cast(DataType.TIME);
    }

    /** The year that the ISO {@link #week} belongs to. */
    public Expr isoYear() {
        return time.call("isoyear");
    }

    /** The DATE on which its month starts. */
    public Expr monthStart() {
        return truncate(ChronoUnit.MONTHS).cast(DataType.DATE);
    }

    /** The DATE on which its month ends. */
    public Expr monthEnd() {
        return time.call("last_day");
    }

    /** The length of an INTERVAL in seconds, or the seconds since 1970, as a DOUBLE. */
    public Expr totalSeconds() {
        return time.call("epoch");
    }

    /** The milliseconds since 1970. */
    public Expr epochMillis() {
        return time.call("epoch_ms");
    }

    /** The timestamp at which its unit starts. A week starts on Monday. */
    public Expr truncate(ChronoUnit unit) {
        return Exprs.call("date_trunc", name(unit), time);
    }

    /**
     * The start of its bucket, a key to group by. Buckets are aligned to Monday, 3 January 2000, and those of months to that
     * month's first day. For a TIMESTAMPTZ that is midnight in the instance's zone: buckets of whole days or months follow its
     * calendar, and any others are equally long across a change of its clocks.
     *
     * @param width a {@link Duration} or a {@link Period}
     */
    public Expr bucket(TemporalAmount width) {
        return Expr.combine(Expr.all(width, time), parts -> new Unbound.LocalBucket(parts.get(0), parts.get(1)));
    }

    /** The whole units from this time to another, which is an {@link Expr} or a Java value. */
    public Expr until(Object end, ChronoUnit unit) {
        return Exprs.call("date_sub", name(unit), time, end);
    }

    /**
     * For a TIMESTAMPTZ, the TIMESTAMP that a zone's clocks show then; for a TIMESTAMP, the instant at which they show it.
     *
     * @param zone a region, such as {@code Europe/Oslo}, or a {@link ZoneOffset} of whole minutes and less than 18 hours
     */
    public Expr atZone(ZoneId zone) {
        return Exprs.call(
                "timezone", (zone instanceof ZoneOffset offset ? ZoneId.ofOffset("UTC", offset) : zone).getId(), time);
    }

    /** As text, in a {@code strftime} format such as {@code %d/%m/%Y}. For {@code dd/MM/yyyy}, see {@link #formatPattern}. */
    public Expr format(String format) {
        return time.call("strftime", format).warning(DateTimePattern.warningsForFormat(format));
    }

    /**
     * As text, in a {@link java.time.format.DateTimeFormatter} pattern such as {@code dd/MM/yyyy HH:mm}, with English names. These
     * fields are supported, and any other is refused by name: {@code yyyy uuuu yy uu M MM MMM MMMM d dd D DDD E EEEE H HH h hh a m mm
     * s ss SSS SSSSSS SSSSSSSSS X XX XXX x xx xxx Z VV}. A year is printed as its number, without an era or a plus sign. A DATE is
     * at midnight, and the offset of a value without a zone is zero.
     */
    public Expr formatPattern(String pattern) {
        return Expr.combine(List.of(time), parts -> DateTimePattern.of(pattern).format(parts.get(0)));
    }

    private static String name(ChronoUnit unit) {
        return switch (unit) {
            case MICROS -> "microseconds";
            case MILLIS -> "milliseconds";
            case NANOS, HALF_DAYS, ERAS, FOREVER ->
                throw new UnsupportedFeatureException("The unit " + unit.name() + " is not supported");
            default -> Identifiers.fold(unit.name());
        };
    }
}
