package io.firepanda.internal.core.text;

import static io.firepanda.internal.core.time.Timestamps.INVALID;

import io.firepanda.internal.core.number.Decimals;
import io.firepanda.internal.core.time.Dates;
import io.firepanda.internal.core.time.TimeZones;
import io.firepanda.internal.core.time.Timestamps;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;

/** Reads text in a {@link TimePattern}. What the pattern leaves out is as in 1900-01-01 00:00. It serves one thread. */
public final class TimePatternParser {
    static final int DEFAULT_YEAR = 1900;

    private static final int ABSENT = -1;

    /** A year of two digits is from 1969 to 2068. */
    private static final int FIRST_SHORT_YEAR = 69;

    private final TimePattern pattern;
    private final byte[][] literals;
    private final DateNotation notation;
    private final ZoneId defaultZone;
    private final TextCursor text = new TextCursor();

    /** What has been read, by the letter of its field. */
    private final long[] fields = new long['z' + 1];

    private ZoneId zone;

    public TimePatternParser(TimePattern pattern, ZoneId defaultZone) {
        this.pattern = pattern;
        literals = pattern.pieces().stream()
                .map(piece -> piece.text().getBytes(StandardCharsets.UTF_8))
                .toArray(byte[][]::new);
        notation = DateNotation.of(pattern);
        this.defaultZone = defaultZone;
        zone = defaultZone;
    }

    /** The timestamp, or {@link Timestamps#INVALID}. */
    public long parse(byte[] data, int start, int length) {
        text.reset(data, start, length).trim();
        int sign = text.restIs("infinity") ? 1 : text.restIs("-infinity") ? -1 : 0;
        if (sign != 0 || text.restIs("epoch")) {
            return sign * Timestamps.INFINITY;
        }
        if (text.atEnd()) {
            return INVALID;
        }
        FixedTimePattern fixed = pattern.fixed();
        long usual = fixed == null ? INVALID : fixed.parse(data, start, length);
        return usual == INVALID ? parsePieces() : TimeZones.toInstant(usual, defaultZone);
    }

    private long parsePieces() {
        Arrays.fill(fields, ABSENT);
        zone = defaultZone;
        for (int piece = 0; piece < literals.length; piece++) {
            if (!literal(piece) || !field(pattern.pieces().get(piece).field())) {
                return INVALID;
            }
        }
        long day = text.atEnd() ? day() : INVALID;
        long time = time();
        return day == INVALID || time == INVALID ? INVALID : TimeZones.toInstant(Timestamps.of(day, time), zone);
    }

    /** A run of spaces matches any other, and at the ends of the pattern also none. */
    private boolean literal(int piece) {
        boolean afterSpace = piece == 0;
        for (byte letter : literals[piece]) {
            boolean isSpace = TextCursor.isSpace(letter);
            if (isSpace
                    ? !afterSpace && !text.atEnd() && !TextCursor.isSpace(text.peek())
                    : !text.take(letter & 0xFF)) {
                return false;
            }
            afterSpace = isSpace;
            if (isSpace) {
                text.skipSpaces();
            }
        }
        return true;
    }

    private boolean field(char field) {
        return switch (field) {
            case TimePattern.Piece.END -> true;
            case 'a', 'A' -> name(TimePattern.WEEKDAYS, field == 'a', 'w', 0);
            case 'b', 'h', 'B' -> name(TimePattern.MONTHS, field != 'B', 'm', 1);
            case 'p' -> name(List.of("AM", "PM"), false, 'p', 0);
            case 'z' -> offset();
            case 'Z' -> {
                ZoneId named = TimeZones.find(text.skipSpaces()
                        .takeWhile(letter -> Character.isLetterOrDigit(letter) || "_/+-".indexOf(letter) >= 0));
                zone = named == null ? zone : named;
                yield named != null;
            }
            default -> number(field);
        };
    }

    private boolean name(List<String> names, boolean isShort, char target, int firstValue) {
        for (int index = 0; index < names.size(); index++) {
            if (text.take(isShort ? names.get(index).substring(0, TimePattern.ABBREVIATION) : names.get(index))) {
                fields[target] = firstValue + index;
                return true;
            }
        }
        return false;
    }

    private boolean offset() {
        long micros = text.take('Z') ? 0 : TemporalParser.offset(text);
        boolean isValid = micros != INVALID
                && Math.abs(micros) / Timestamps.MICROS_PER_SECOND <= ZoneOffset.MAX.getTotalSeconds();
        zone = isValid ? ZoneOffset.ofTotalSeconds((int) (micros / Timestamps.MICROS_PER_SECOND)) : zone;
        return isValid;
    }

    private boolean number(char field) {
        int start = text.position();
        long value = text.number(TimePattern.width(field));
        switch (field) {
            case 'f', 'g', 'n' ->
                fields['f'] = Decimals.divideRounding(value * Decimals.powerOfTen(9 - (text.position() - start)), 1000);
            case 'y' -> fields['Y'] = value + (value >= FIRST_SHORT_YEAR ? 1900 : 2000);
            case 'u' -> fields['w'] = value % Dates.DAYS_PER_WEEK;
            case 'I' -> fields['H'] = value;
            default -> fields[field] = value;
        }
        return switch (field) {
            case 'm', 'I' -> value >= 1 && value <= 12;
            case 'd' -> value >= 1 && value <= 31;
            case 'j' -> value >= 1 && value <= 366;
            case 'u' -> value >= 1 && value <= 7;
            case 'V' -> value >= 1 && value <= 53;
            case 'w' -> value >= 0 && value <= 6;
            case 'U', 'W' -> value >= 0 && value <= 53;
            case 'H' -> value >= 0 && value <= 23;
            case 'M', 'S' -> value >= 0 && value <= 59;
            default -> value >= 0;
        };
    }

    private long get(char field, long ifAbsent) {
        return fields[field] == ABSENT ? ifAbsent : fields[field];
    }

    private boolean has(char field) {
        return fields[field] != ABSENT;
    }

    private long day() {
        long year = get('Y', DEFAULT_YEAR);
        long newYear = Dates.of(year, 1, 1);
        long afterMonday = (get('w', 1) + 6) % Dates.DAYS_PER_WEEK;
        return switch (notation) {
            case NONE, YEAR, MONTH_AND_DAY ->
                Dates.isValid(year, get('m', 1), get('d', 1))
                        ? Dates.of(year, (int) get('m', 1), (int) get('d', 1))
                        : INVALID;
            case DAY_OF_YEAR -> newYear + fields['j'] - 1;
            case WEEK_FROM_SUNDAY -> Dates.monday(newYear) + 6 + (fields['U'] - 1) * Dates.DAYS_PER_WEEK + get('w', 0);
            case WEEK_FROM_MONDAY -> Dates.monday(newYear + 6) + (fields['W'] - 1) * Dates.DAYS_PER_WEEK + afterMonday;
            case ISO_WEEK ->
                Dates.monday(Dates.of(get('G', DEFAULT_YEAR), 1, 4))
                        + (get('V', 1) - 1) * Dates.DAYS_PER_WEEK
                        + afterMonday;
            case CONFLICT -> INVALID;
        };
    }

    private long time() {
        if (has('p') && get('H', 0) > 12) {
            return INVALID;
        }
        long hour = has('p') ? get('H', 0) % 12 + 12 * fields['p'] : get('H', 0);
        return ((hour * 60 + get('M', 0)) * 60 + get('S', 0)) * Timestamps.MICROS_PER_SECOND + get('f', 0);
    }
}
