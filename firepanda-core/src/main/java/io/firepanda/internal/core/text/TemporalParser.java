package io.firepanda.internal.core.text;

import static io.firepanda.internal.core.time.Timestamps.INVALID;
import static io.firepanda.internal.core.time.Timestamps.MICROS_PER_DAY;
import static io.firepanda.internal.core.time.Timestamps.MICROS_PER_HOUR;
import static io.firepanda.internal.core.time.Timestamps.MICROS_PER_MINUTE;
import static io.firepanda.internal.core.time.Timestamps.MICROS_PER_SECOND;

import io.firepanda.internal.core.time.Dates;
import io.firepanda.internal.core.time.TimeScales;
import io.firepanda.internal.core.time.TimeZones;
import io.firepanda.internal.core.time.Timestamps;
import io.firepanda.internal.core.type.TextForm;
import io.firepanda.internal.core.vector.Vector;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.concurrent.TimeUnit;

/**
 * Reads dates, times and timestamps in ISO order. Each type accepts a whole timestamp and keeps its own part of it;
 * only TIMESTAMPTZ heeds an offset or a zone. Every step gives {@link Timestamps#INVALID} for a failure.
 */
final class TemporalParser implements TextParser {
    private static final int MAX_FIELD_DIGITS = 9;
    private static final String ZONE_STARTS = "+-Z ";

    private final TextForm form;
    private final ZoneId zone;
    private final TextCursor text = new TextCursor();

    TemporalParser(TextForm form, ZoneId zone) {
        this.form = form;
        this.zone = zone;
    }

    @Override
    public boolean parse(byte[] data, int start, int length, Vector out, int row) {
        long value = form == TextForm.DATE
                ? IsoTemporal.date(data, start, length)
                : form == TextForm.TIMESTAMP ? IsoTemporal.timestamp(data, start, length) : INVALID;
        out.asLongs().values()[row] = value != INVALID ? value : parseAny(data, start, length);
        return out.asLongs().values()[row] != INVALID;
    }

    private long parseAny(byte[] data, int start, int length) {
        text.reset(data, start, length).trim();
        return switch (form) {
            case DATE -> date();
            case TIME -> time();
            default -> timestamp(day());
        };
    }

    /** A parser of timestamps in another unit than microseconds. */
    static TextParser inUnits(TimeUnit unit) {
        TemporalParser micros = new TemporalParser(TextForm.TIMESTAMP, ZoneOffset.UTC);
        return (data, start, length, out, row) -> {
            micros.parse(data, start, length, out, row);
            long[] values = out.asLongs().values();
            long count = TimeScales.convert(values[row], TimeUnit.MICROSECONDS, unit);
            long nanos = unit == TimeUnit.NANOSECONDS ? nanosOfMicro(data, start, start + length) : 0;
            values[row] = count + nanos;
            return count != INVALID && (nanos == 0 || count < Timestamps.INFINITY - nanos);
        };
    }

    /** The seventh to ninth digits of a timestamp's fraction. */
    private static long nanosOfMicro(byte[] data, int start, int end) {
        int at = start;
        while (at < end && data[at] != '.') {
            at++;
        }
        long billionths = 0;
        for (int place = 0; place < 9; place++) {
            boolean isDigit = at + 1 < end && Character.isDigit(data[at + 1]);
            billionths = 10 * billionths + (isDigit ? data[++at] - '0' : 0);
        }
        return billionths % 1000;
    }

    private long date() {
        long day = day();
        // Only the form of what follows matters, so a day beyond the range of timestamps is no failure.
        return day == INVALID || text.atEnd() || timestamp(0) != INVALID ? day : INVALID;
    }

    private long time() {
        int start = text.position();
        long time = clock(text, "");
        if (time != INVALID) {
            return time <= MICROS_PER_DAY ? time : INVALID;
        }
        text.moveTo(start);
        long timestamp = timestamp(day());
        return Timestamps.isFinite(timestamp) ? Timestamps.time(timestamp) : INVALID;
    }

    private long day() {
        boolean negative = text.take('-');
        if (!text.atDigit()) {
            if (text.restIs("infinity") || text.restIs("inf")) {
                return negative ? Dates.NEGATIVE_INFINITY : Dates.INFINITY;
            }
            return text.restIs("epoch") ? 0 : INVALID;
        }
        long year = text.number(MAX_FIELD_DIGITS);
        int separator = text.next();
        long month = text.number(2);
        if ((separator != '-' && separator != '/' && separator != ' ' && separator != '\\') || !text.take(separator)) {
            return INVALID;
        }
        long day = text.number(2);
        if (text.take(" (BC)")) {
            if (negative || year == 0) {
                return INVALID;
            }
            year = 1 - year;
        }
        year = negative ? -year : year;
        return !text.atDigit() && Dates.isValid(year, month, day) ? Dates.of(year, (int) month, (int) day) : INVALID;
    }

    /** Reads what follows a date. */
    private long timestamp(long day) {
        if (day == INVALID) {
            return INVALID;
        }
        long time = 0;
        if (!text.atEnd()) {
            text.take('T');
            time = clock(text.skipSpaces(), ZONE_STARTS);
        }
        long local = time == INVALID || time > MICROS_PER_DAY ? INVALID : Timestamps.of(day, time);
        return local == INVALID ? INVALID : inZone(local);
    }

    private long inZone(long local) {
        boolean heedsZone = form == TextForm.INSTANT;
        if (text.atEnd()) {
            return heedsZone ? TimeZones.toInstant(local, zone) : local;
        }
        if (text.take(' ')) {
            String name = text.takeWhile(letter -> Character.isLetterOrDigit(letter) || "_/+-:".indexOf(letter) >= 0);
            ZoneId named = heedsZone ? TimeZones.find(name) : ZoneOffset.UTC;
            return named == null || !text.atEnd() ? INVALID : TimeZones.toInstant(local, named);
        }
        long offset = text.take('Z') ? 0 : offset(text);
        if (offset == INVALID || !text.atEnd()) {
            return INVALID;
        }
        return heedsZone ? Timestamps.shift(local, -offset) : local;
    }

    /** Reads {@code +HH[[:]MM[:SS]]}. */
    static long offset(TextCursor text) {
        int sign = text.take('-') ? -1 : text.take('+') ? 1 : 0;
        long hours = twoDigits(text);
        long minutes = text.take(':') || text.atDigit() ? twoDigits(text) : 0;
        long seconds = text.take(':') ? twoDigits(text) : 0;
        return sign == 0 || (hours | minutes | seconds) < 0
                ? INVALID
                : sign * (hours * MICROS_PER_HOUR + minutes * MICROS_PER_MINUTE + seconds * MICROS_PER_SECOND);
    }

    private static long twoDigits(TextCursor text) {
        int start = text.position();
        long value = text.number(2);
        return text.position() - start == 2 ? value : -1;
    }

    /** Reads {@code H:MM:SS.ffffff} with any number of hours. The text may end after either colon or the minutes; one of {@code followers} may come after those too. */
    static long clock(TextCursor text, String followers) {
        long hours = text.number(MAX_FIELD_DIGITS);
        if (hours < 0 || !text.take(':')) {
            return INVALID;
        }
        long minutes = text.atEnd() ? 0 : text.number(2);
        boolean hasSeconds = text.take(':');
        if (!hasSeconds && !text.atEnd() && followers.indexOf(text.peek()) < 0) {
            return INVALID;
        }
        long seconds = !hasSeconds || text.atEnd() ? 0 : text.number(2);
        if (minutes < 0 || minutes >= 60 || seconds < 0 || seconds >= 60) {
            return INVALID;
        }
        long fraction = text.take('.') ? text.millionths() : 0;
        return hours * MICROS_PER_HOUR + minutes * MICROS_PER_MINUTE + seconds * MICROS_PER_SECOND + fraction;
    }
}
