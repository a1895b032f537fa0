package io.firepanda.internal.core.time;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.name.Identifiers;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A field of a date or time, which is also a unit of intervals, with its names: the singular, the plural, and others. */
public enum DatePart {
    MILLENNIUM(12_000, 0, "millennium millennia millenniums millenium milleniums mil mils"),
    CENTURY(1200, 0, "century centuries cent c"),
    DECADE(120, 0, "decade decades dec decs"),
    YEAR(12, 0, "year years yr yrs y"),
    QUARTER(3, 0, "quarter quarters"),
    MONTH(1, 0, "month months mon mons"),
    WEEK(0, 7 * Timestamps.MICROS_PER_DAY, "week weeks w weekofyear"),
    DAY(0, Timestamps.MICROS_PER_DAY, "day days d dayofmonth"),
    HOUR(0, Timestamps.MICROS_PER_HOUR, "hour hours hr hrs h"),
    MINUTE(0, Timestamps.MICROS_PER_MINUTE, "minute minutes min mins m"),
    SECOND(0, Timestamps.MICROS_PER_SECOND, "second seconds sec secs s"),
    MILLISECOND(0, Timestamps.MICROS_PER_MILLI, "millisecond milliseconds ms msec msecs msecond mseconds"),
    MICROSECOND(0, 1, "microsecond microseconds us usec usecs usecond useconds"),
    DAYOFWEEK(0, 0, "dayofweek dow weekday"),
    ISODOW(0, 0, "isodow"),
    DAYOFYEAR(0, 0, "dayofyear doy"),
    ISOYEAR(0, 0, "isoyear"),
    YEARWEEK(0, 0, "yearweek"),
    ERA(0, 0, "era"),
    EPOCH(0, 0, "epoch"),
    JULIAN(0, 0, "julian jd"),
    TIMEZONE(0, 0, "timezone"),
    TIMEZONE_HOUR(0, 0, "timezone_hour"),
    TIMEZONE_MINUTE(0, 0, "timezone_minute");

    private static final Map<String, DatePart> BY_NAME = new HashMap<>();

    static {
        for (DatePart part : values()) {
            for (String name : part.names.split(" ")) {
                BY_NAME.put(name, part);
            }
        }
    }

    private final int months;
    private final long micros;
    private final String names;

    DatePart(int months, long micros, String names) {
        this.months = months;
        this.micros = micros;
        this.names = names;
    }

    public static @Nullable DatePart find(String name) {
        return BY_NAME.get(Identifiers.fold(name));
    }

    public static DatePart require(String name) {
        DatePart part = find(name);
        if (part == null) {
            throw new DataException("'" + name + "' is not a part of a date or time");
        }
        return part;
    }

    /** The length of a unit of a month or more; else 0. */
    public int months() {
        return months;
    }

    /** The length of a unit of a week or less; else 0. */
    public long micros() {
        return micros;
    }

    /** Whether the field has a fraction, and so is a DOUBLE. */
    public boolean isFractional() {
        return this == EPOCH || this == JULIAN;
    }

    /** The name of the function that extracts this field. */
    public String functionName() {
        return Identifiers.fold(name());
    }

    /** The parts that have a length. */
    public static Set<DatePart> units() {
        return EnumSet.range(MILLENNIUM, MICROSECOND);
    }

    /** The name of the function that makes an interval of this unit, such as {@code to_days}. */
    public String constructorName() {
        return "to_" + names.split(" ")[1];
    }

    /** Whether the field of a timestamp, and its truncation to the field, follow from its date alone. */
    public boolean isOfDate() {
        return compareTo(DAY) <= 0 || (compareTo(DAYOFWEEK) >= 0 && compareTo(ERA) <= 0);
    }

    /** Whether this is the offset from UTC, or a part of it. */
    public boolean isZone() {
        return this == TIMEZONE || this == TIMEZONE_HOUR || this == TIMEZONE_MINUTE;
    }
}
