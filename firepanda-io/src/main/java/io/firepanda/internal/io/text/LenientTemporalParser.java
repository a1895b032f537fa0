package io.firepanda.internal.io.text;

import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.core.text.IsoTemporal;
import io.firepanda.internal.core.text.TextCursor;
import io.firepanda.internal.core.time.Timestamps;
import io.firepanda.types.DataType;
import java.time.Month;
import java.util.List;
import java.util.stream.Stream;

/** Reads a date, a time or both as people write them. Unlike a cast, it tells when it has cut digits off. */
public final class LenientTemporalParser {
    /** What {@link #parse} found. */
    public enum Kind {
        NONE,
        DATE,
        TIME,
        TIMESTAMP,
        TIMESTAMPTZ
    }

    /** How the parts of the last date were told apart. */
    public enum Layout {
        YEAR_FIRST,
        NAMED_MONTH,
        /** Only by the order that the caller gave. */
        NUMBERS
    }

    private static final List<String> MONTHS = Stream.of(Month.values())
            .map(month -> Identifiers.fold(month.name()))
            .toList();
    private static final List<String> SHORT_MONTHS =
            MONTHS.stream().map(name -> name.substring(0, 3)).toList();

    private static final int MICRO_DIGITS = 6;

    private final TextCursor text = new TextCursor();
    private Layout layout = Layout.YEAR_FIRST;
    private long day;
    private long time;
    private boolean hasLostDigits;

    /** Reads some text; {@code dayFirst} says what {@code 04/07/2031} is. */
    public Kind parse(byte[] data, int start, int length, boolean dayFirst) {
        long usual = IsoTemporal.timestamp(data, start, length);
        layout = Layout.YEAR_FIRST;
        hasLostDigits = false;
        day = usual == Timestamps.INVALID ? 0 : Timestamps.date(usual);
        time = usual == Timestamps.INVALID ? 0 : Timestamps.time(usual);
        return usual == Timestamps.INVALID ? parseAny(data, start, length, dayFirst) : Kind.TIMESTAMP;
    }

    private Kind parseAny(byte[] data, int start, int length, boolean dayFirst) {
        text.reset(data, start, length).trim();
        int first = text.position();
        if (text.number(2) >= 0 && text.peek() == ':') {
            text.moveTo(first);
            return clock() && text.atEnd() ? Kind.TIME : Kind.NONE;
        }
        text.moveTo(first);
        day = text.atDigit() ? numberFirst(dayFirst) : monthFirst();
        if (day == Timestamps.INVALID || text.atEnd()) {
            return day == Timestamps.INVALID ? Kind.NONE : Kind.DATE;
        }
        text.take(',');
        if (!(text.take('T') || text.take(' ')) || !clock()) {
            return Kind.NONE;
        }
        return text.atEnd() ? Kind.TIMESTAMP : zone() && text.atEnd() ? Kind.TIMESTAMPTZ : Kind.NONE;
    }

    /** Whether the last time was finer than a microsecond. */
    public boolean hasLostDigits() {
        return hasLostDigits;
    }

    public Layout layout() {
        return layout;
    }

    /** What was read last: days for a DATE, and otherwise microseconds. */
    public long as(DataType type) {
        return type.kind() == DataType.Kind.DATE ? day : day * Timestamps.MICROS_PER_DAY + time;
    }

    private long numberFirst(boolean dayFirst) {
        int start = text.position();
        long first = text.number(4);
        int digits = text.position() - start;
        int separator = text.next();
        if (digits <= 2
                && (separator == ' ' || separator == '-' || separator == '/' || separator == '.')
                && !text.atDigit()) {
            text.take(' ');
            long month = monthName();
            return text.take(separator == '.' ? ' ' : separator)
                    ? IsoTemporal.day(year(), month, first)
                    : Timestamps.INVALID;
        } else if (digits == 3 || (separator != '-' && separator != '/' && separator != '.')) {
            return Timestamps.INVALID;
        }
        long second = text.number(2);
        if (!text.take(separator)) {
            return Timestamps.INVALID;
        } else if (digits == 4) {
            return IsoTemporal.day(first, second, text.number(2));
        }
        layout = Layout.NUMBERS;
        return dayFirst ? IsoTemporal.day(year(), second, first) : IsoTemporal.day(year(), first, second);
    }

    private long monthFirst() {
        long month = monthName();
        long dayOfMonth = text.take(' ') ? text.number(2) : -1;
        text.take(',');
        return text.take(' ') ? IsoTemporal.day(year(), month, dayOfMonth) : Timestamps.INVALID;
    }

    private long monthName() {
        layout = Layout.NAMED_MONTH;
        for (int index = 0; index < MONTHS.size(); index++) {
            if (text.take(MONTHS.get(index)) || text.take(SHORT_MONTHS.get(index))) {
                return index + 1L;
            }
        }
        return -1;
    }

    private long year() {
        return exactly(4);
    }

    private long exactly(int digits) {
        int start = text.position();
        long value = text.number(digits);
        return text.position() - start == digits ? value : -1;
    }

    private boolean clock() {
        long hours = text.number(2);
        long minutes = text.take(':') ? exactly(2) : -1;
        boolean hasSeconds = text.take(':');
        long seconds = hasSeconds ? exactly(2) : 0;
        long micros = hasSeconds && text.take('.') ? fraction() : 0;
        boolean isAfternoon = text.take(" pm") || text.take("pm");
        if (isAfternoon || text.take(" am") || text.take("am")) {
            hours = hours < 1 || hours > 12 ? -1 : hours % 12 + (isAfternoon ? 12 : 0);
        }
        time = ((hours * 60 + minutes) * 60 + seconds) * Timestamps.MICROS_PER_SECOND + micros;
        return (hours | minutes | seconds | micros) >= 0 && hours < 24 && minutes < 60 && seconds < 60;
    }

    /** Millionths; -1 if there are no digits. Finer digits are cut off. */
    private long fraction() {
        int start = text.position();
        long micros = text.number(MICRO_DIGITS);
        for (int digits = text.position() - start; digits < MICRO_DIGITS; digits++) {
            micros *= 10;
        }
        while (text.atDigit()) {
            hasLostDigits |= text.next() != '0';
        }
        return micros;
    }

    private boolean zone() {
        if (text.take('Z') || text.take(" utc")) {
            return true;
        }
        text.take(' ');
        int sign = text.take('-') ? -1 : text.take('+') ? 1 : 0;
        long hours = exactly(2);
        long minutes = text.take(':') || text.atDigit() ? exactly(2) : 0;
        long seconds = text.take(':') ? exactly(2) : 0;
        time -= sign * ((hours * 60 + minutes) * 60 + seconds) * Timestamps.MICROS_PER_SECOND;
        return sign != 0 && (hours | minutes | seconds) >= 0 && hours < 24 && minutes < 60 && seconds < 60;
    }
}
