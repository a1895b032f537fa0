package io.firepanda.internal.core.text;

import static io.firepanda.internal.core.time.Timestamps.MICROS_PER_HOUR;
import static io.firepanda.internal.core.time.Timestamps.MICROS_PER_MINUTE;
import static io.firepanda.internal.core.time.Timestamps.MICROS_PER_SECOND;

import io.firepanda.internal.core.time.Dates;
import io.firepanda.internal.core.time.TimeScales;
import io.firepanda.internal.core.time.TimeZones;
import io.firepanda.internal.core.time.Timestamps;
import io.firepanda.internal.core.vector.ByteBuilder;
import io.firepanda.internal.core.vector.Int128Vector;
import java.time.ZoneId;
import java.util.concurrent.TimeUnit;

/** Prints dates, times and intervals. */
public final class TemporalText {
    private TemporalText() {}

    static void date(long days, ByteBuilder out) {
        if (!Dates.isFinite(days)) {
            out.append(days > 0 ? "infinity" : "-infinity");
            return;
        }
        long year = Dates.year(days);
        NumberText.digits(year > 0 ? year : 1 - year, 4, out);
        NumberText.digits(Dates.month(days), 2, out.append('-'));
        NumberText.digits(Dates.day(days), 2, out.append('-'));
        if (year <= 0) {
            out.append(" (BC)");
        }
    }

    /** A time of day, or the length of the time part of an interval. */
    static void time(long micros, ByteBuilder out) {
        NumberText.digits(micros / MICROS_PER_HOUR, 2, out);
        NumberText.digits(micros / MICROS_PER_MINUTE % 60, 2, out.append(':'));
        NumberText.digits(micros / MICROS_PER_SECOND % 60, 2, out.append(':'));
        fraction(micros % MICROS_PER_SECOND, 6, out);
    }

    static void timestamp(long micros, ByteBuilder out) {
        date(Timestamps.date(micros), out);
        if (Timestamps.isFinite(micros)) {
            time(Timestamps.time(micros), out.append(' '));
        }
    }

    static void timestamp(long count, TimeUnit unit, ByteBuilder out) {
        if (unit != TimeUnit.NANOSECONDS || !Timestamps.isFinite(count)) {
            timestamp(TimeScales.convert(count, unit, TimeUnit.MICROSECONDS), out);
            return;
        }
        long perSecond = TimeUnit.SECONDS.toNanos(1);
        timestamp(Math.floorDiv(count, perSecond) * MICROS_PER_SECOND, out);
        fraction(Math.floorMod(count, perSecond), 9, out);
    }

    private static void fraction(long value, int digits, ByteBuilder out) {
        if (value != 0) {
            NumberText.digits(value, digits, out.append('.'));
            while (out.bytes()[out.length() - 1] == '0') {
                out.truncate(out.length() - 1);
            }
        }
    }

    static void instant(long micros, ZoneId zone, ByteBuilder out) {
        if (!Timestamps.isFinite(micros)) {
            timestamp(micros, out);
            return;
        }
        int offset = TimeZones.offsetSeconds(micros, zone);
        long time = Timestamps.time(micros) + offset * MICROS_PER_SECOND;
        date(Timestamps.date(micros) + Timestamps.date(time), out);
        time(Timestamps.time(time), out.append(' '));
        offset(offset, out);
    }

    /** An offset from UTC, such as {@code +02} or {@code -03:30}. */
    public static void offset(int seconds, ByteBuilder out) {
        NumberText.digits(seconds / 3600, 2, out.append(seconds < 0 ? '-' : '+'));
        if (seconds / 60 % 60 != 0) {
            NumberText.digits(seconds / 60 % 60, 2, out.append(':'));
        }
    }

    static void interval(Int128Vector vector, int row, ByteBuilder out) {
        int start = out.length();
        unit(vector.months(row) / Dates.MONTHS_PER_YEAR, " year", start, out);
        unit(vector.months(row) % Dates.MONTHS_PER_YEAR, " month", start, out);
        unit(vector.days(row), " day", start, out);
        long micros = vector.micros(row);
        if (micros != 0 || out.length() == start) {
            time(micros, out.append(out.length() > start ? " " : "").append(micros < 0 ? "-" : ""));
        }
    }

    private static void unit(int count, String name, int start, ByteBuilder out) {
        if (count != 0) {
            NumberText.integer(count, 1, out.append(out.length() > start ? " " : ""));
            out.append(name).append(Math.abs(count) == 1 ? "" : "s");
        }
    }
}
