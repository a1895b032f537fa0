package io.firepanda.internal.core.text;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.number.Decimals;
import io.firepanda.internal.core.time.Dates;
import io.firepanda.internal.core.time.Timestamps;
import io.firepanda.internal.core.vector.ByteBuilder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A {@code strftime} pattern, cut into its fields and the text between them. */
public final class TimePattern {
    static final List<String> MONTHS = List.of(
            "January",
            "February",
            "March",
            "April",
            "May",
            "June",
            "July",
            "August",
            "September",
            "October",
            "November",
            "December");
    static final List<String> WEEKDAYS =
            List.of("Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday");

    /** How many letters the short name of a month or a weekday has. */
    static final int ABBREVIATION = 3;

    private static final String FIELDS = "aAwudbhBmyYGHIpMSfgnzZjUWV";
    private static final String UNPADDED_FIELDS = "dmyHIMSj";

    private final List<Piece> pieces;
    private final @Nullable FixedTimePattern fixed;

    /** Literal text, and then the field with this letter; {@link #END} after the last text. */
    public record Piece(String text, char field, boolean isPadded) {
        static final char END = 0;
    }

    private TimePattern(List<Piece> pieces) {
        this.pieces = pieces;
        fixed = FixedTimePattern.of(pieces);
    }

    public static TimePattern of(String source) {
        if (source.isEmpty()) {
            throw new DataException("A time format cannot be empty");
        }
        List<Piece> pieces = new ArrayList<>();
        StringBuilder text = new StringBuilder();
        split(source, source, text, pieces);
        pieces.add(new Piece(text.toString(), Piece.END, false));
        return new TimePattern(pieces);
    }

    private static void split(String pattern, String source, StringBuilder text, List<Piece> pieces) {
        for (int at = 0; at < pattern.length(); at++) {
            if (pattern.charAt(at) != '%') {
                text.append(pattern.charAt(at));
                continue;
            }
            boolean isPadded = !pattern.startsWith("-", at + 1);
            at += isPadded ? 1 : 2;
            char field = at < pattern.length() ? pattern.charAt(at) : Piece.END;
            if ((isPadded ? FIELDS : UNPADDED_FIELDS).indexOf(field) >= 0) {
                pieces.add(new Piece(text.toString(), field, isPadded));
                text.setLength(0);
                continue;
            }
            switch (isPadded ? field : Piece.END) {
                case '%' -> text.append('%');
                case 'c' -> split("%x %X", source, text, pieces);
                case 'x' -> split("%Y-%m-%d", source, text, pieces);
                case 'X', 'T' -> split("%H:%M:%S", source, text, pieces);
                default ->
                    throw new DataException("The time format '" + source + "' has an unknown field at position " + at);
            }
        }
    }

    public List<Piece> pieces() {
        return pieces;
    }

    @Nullable
    FixedTimePattern fixed() {
        return fixed;
    }

    /** Whether text in this pattern names its own offset or zone. */
    public boolean hasZone() {
        return pieces.stream().anyMatch(piece -> piece.field() == 'z' || piece.field() == 'Z');
    }

    /** Prints a finite day and time of day. */
    public void format(long day, long time, int offsetSeconds, String zoneName, ByteBuilder out) {
        if (fixed == null || !fixed.format(day, time, out)) {
            formatPieces(day, time, offsetSeconds, zoneName, out);
        }
    }

    void formatPieces(long day, long time, int offsetSeconds, String zoneName, ByteBuilder out) {
        for (Piece piece : pieces) {
            out.append(piece.text());
            switch (piece.field()) {
                case Piece.END -> {}
                case 'a', 'A' -> name(WEEKDAYS.get(Dates.isoDayOfWeek(day) % Dates.DAYS_PER_WEEK), piece, out);
                case 'b', 'h', 'B' -> name(MONTHS.get(Dates.month(day) - 1), piece, out);
                case 'p' -> out.append(time < Timestamps.MICROS_PER_DAY / 2 ? "AM" : "PM");
                case 'z' -> TemporalText.offset(offsetSeconds, out);
                case 'Z' -> out.append(zoneName);
                default -> {
                    long number = number(piece.field(), day, time);
                    NumberText.integer(number, piece.isPadded() && number >= 0 ? width(piece.field()) : 1, out);
                }
            }
        }
    }

    private static void name(String name, Piece piece, ByteBuilder out) {
        out.append(Character.isUpperCase(piece.field()) ? name : name.substring(0, ABBREVIATION));
    }

    /** The digits of a numeric field. */
    static int width(char field) {
        return switch (field) {
            case 'w', 'u' -> 1;
            case 'j', 'g' -> 3;
            case 'Y', 'G' -> 4;
            case 'f' -> 6;
            case 'n' -> 9;
            default -> 2;
        };
    }

    private static long number(char field, long day, long time) {
        return switch (field) {
            case 'Y' -> Dates.year(day);
            case 'y' -> Math.abs(Dates.year(day)) % 100;
            case 'G' -> Dates.isoYear(day);
            case 'm' -> Dates.month(day);
            case 'd' -> Dates.day(day);
            case 'j' -> Dates.dayOfYear(day);
            case 'u' -> Dates.isoDayOfWeek(day);
            case 'w' -> Dates.isoDayOfWeek(day) % Dates.DAYS_PER_WEEK;
            case 'U' -> (Dates.dayOfYear(day) + 6 - number('w', day, time)) / Dates.DAYS_PER_WEEK;
            case 'W' -> (Dates.dayOfYear(day) + 7 - Dates.isoDayOfWeek(day)) / Dates.DAYS_PER_WEEK;
            case 'V' -> Dates.isoWeek(day);
            case 'H' -> time / Timestamps.MICROS_PER_HOUR;
            case 'I' -> (time / Timestamps.MICROS_PER_HOUR + 11) % 12 + 1;
            case 'M' -> time / Timestamps.MICROS_PER_MINUTE % 60;
            case 'S' -> time / Timestamps.MICROS_PER_SECOND % 60;
            default -> time % Timestamps.MICROS_PER_SECOND * 1000 / Decimals.powerOfTen(9 - width(field));
        };
    }
}
