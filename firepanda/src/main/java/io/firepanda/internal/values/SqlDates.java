package io.firepanda.internal.values;

import io.firepanda.errors.DataException;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Calendar;
import java.util.Date;
import java.util.GregorianCalendar;
import org.jspecify.annotations.Nullable;

/**
 * Converts between {@code java.sql}'s dates and times, which are instants, and the fields that they stand for. JDBC defines those
 * by a calendar's zone, or without one by the JVM's. A {@link GregorianCalendar} does the work, since {@code java.time} disagrees
 * with these classes on days before 1582 and on offsets before 1900.
 */
public final class SqlDates {
    private SqlDates() {}

    /** The {@code LocalDate} of a date, the {@code LocalTime} of a time, and the {@code LocalDateTime} of any other. */
    public static Object local(Date value, @Nullable Calendar calendar) {
        LocalDateTime fields = fields(instant(value), calendar);
        return value instanceof java.sql.Date
                ? fields.toLocalDate()
                : value instanceof Time ? fields.toLocalTime() : fields;
    }

    /** The instant, cut to microseconds. */
    public static Instant instant(Date value) {
        return value instanceof Timestamp timestamp
                ? timestamp.toInstant().truncatedTo(ChronoUnit.MICROS)
                : Instant.ofEpochMilli(value.getTime());
    }

    /** The instant of what JDBC gives for a TIMESTAMPTZ. Infinity is the MIN or MAX of either class. */
    public static Instant instant(OffsetDateTime value) {
        return value.equals(OffsetDateTime.MAX)
                ? Instant.MAX
                : value.equals(OffsetDateTime.MIN)
                        ? Instant.MIN
                        : value.toInstant().truncatedTo(ChronoUnit.MICROS);
    }

    /** What a clock in the calendar's zone shows at an instant. */
    public static LocalDateTime fields(Instant instant, @Nullable Calendar calendar) {
        GregorianCalendar clock = gregorian(calendar);
        clock.setTimeInMillis(instant.toEpochMilli());
        int yearOfEra = clock.get(Calendar.YEAR);
        try {
            return LocalDateTime.of(
                    clock.get(Calendar.ERA) == GregorianCalendar.BC ? 1 - yearOfEra : yearOfEra,
                    clock.get(Calendar.MONTH) + 1,
                    clock.get(Calendar.DAY_OF_MONTH),
                    clock.get(Calendar.HOUR_OF_DAY),
                    clock.get(Calendar.MINUTE),
                    clock.get(Calendar.SECOND),
                    instant.getNano());
        } catch (DateTimeException e) {
            throw new DataException("SQL's calendar lacks this Julian leap day: " + e.getMessage(), e);
        }
    }

    /** When a clock in the calendar's zone shows these fields. A time that the clock skips moves forward. */
    public static Instant instant(LocalDateTime fields, @Nullable Calendar calendar) {
        if (fields.toLocalDate().equals(LocalDate.MAX) || fields.toLocalDate().equals(LocalDate.MIN)) {
            throw new DataException("An infinite date has no instant");
        }
        GregorianCalendar clock = gregorian(calendar);
        int year = fields.getYear();
        clock.clear();
        clock.set(Calendar.ERA, year > 0 ? GregorianCalendar.AD : GregorianCalendar.BC);
        clock.set(
                year > 0 ? year : 1 - year,
                fields.getMonthValue() - 1,
                fields.getDayOfMonth(),
                fields.getHour(),
                fields.getMinute(),
                fields.getSecond());
        return Instant.ofEpochMilli(clock.getTimeInMillis()).plusNanos(fields.getNano());
    }

    /** Only the zone and the start of the Gregorian rules are taken from the caller's calendar, which may count other years. */
    private static GregorianCalendar gregorian(@Nullable Calendar calendar) {
        GregorianCalendar clock =
                calendar == null ? new GregorianCalendar() : new GregorianCalendar(calendar.getTimeZone());
        if (calendar instanceof GregorianCalendar given) {
            clock.setGregorianChange(given.getGregorianChange());
        }
        return clock;
    }
}
