package io.firepanda.internal.core.text;

import static io.firepanda.internal.core.time.Timestamps.INVALID;

import io.firepanda.internal.core.time.Dates;
import io.firepanda.internal.core.time.Timestamps;
import io.firepanda.internal.core.vector.ByteBuilder;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A pattern such as {@code %d/%m/%Y %H:%M}, whose fields are padded numbers and so stand at fixed places. It prints and reads the
 * usual values without going from piece to piece, and leaves the others to the general code.
 */
final class FixedTimePattern {
    /** The letters of the fields, in the order of their numbers below. */
    private static final String FIELDS = "YmdHMS";

    private static final String FRACTIONS = "gf";
    private static final int YEAR = 0;
    private static final int MONTH = 1;
    private static final int DAY = 2;
    private static final int HOUR = 3;
    private static final int MINUTE = 4;
    private static final int SECOND = 5;
    private static final int FRACTION = 6;
    private static final int ABSENT = -1;
    private static final int MAX_YEAR = 9999;
    private static final int MICRO_DIGITS = 6;

    /** The text, with a zero for each digit. */
    private final byte[] template;

    private final int[] literalPlaces;

    /** Where each field starts, by its number. */
    private final int[] places;

    private final int fractionDigits;

    private FixedTimePattern(byte[] template, int[] literalPlaces, int[] places, int fractionDigits) {
        this.template = template;
        this.literalPlaces = literalPlaces;
        this.places = places;
        this.fractionDigits = fractionDigits;
    }

    /** Null if the pattern has any other field, or one twice. */
    static @Nullable FixedTimePattern of(List<TimePattern.Piece> pieces) {
        ByteBuilder text = new ByteBuilder();
        IntStream.Builder literalPlaces = IntStream.builder();
        int[] places = new int[FRACTION + 1];
        Arrays.fill(places, ABSENT);
        int fractionDigits = 0;
        for (TimePattern.Piece piece : pieces) {
            int start = text.length();
            IntStream.range(start, text.append(piece.text()).length()).forEach(literalPlaces);
            if (piece.field() == TimePattern.Piece.END) {
                break;
            }
            boolean isFraction = FRACTIONS.indexOf(piece.field()) >= 0;
            int field = isFraction ? FRACTION : FIELDS.indexOf(piece.field());
            if (field < 0 || !piece.isPadded() || places[field] != ABSENT) {
                return null;
            }
            places[field] = text.length();
            text.append("0".repeat(TimePattern.width(piece.field())));
            fractionDigits = isFraction ? TimePattern.width(piece.field()) : fractionDigits;
        }
        return new FixedTimePattern(
                Arrays.copyOf(text.bytes(), text.length()),
                literalPlaces.build().toArray(),
                places,
                fractionDigits);
    }

    /** False, with nothing printed, if the year does not have four digits. */
    boolean format(long day, long time, ByteBuilder out) {
        long civil = Dates.civil(day);
        int year = (int) Dates.yearOfCivil(civil);
        if (year < 0 || year > MAX_YEAR) {
            return false;
        }
        int start = out.length();
        byte[] text = out.append(template, 0, template.length).bytes();
        int seconds = (int) (time / Timestamps.MICROS_PER_SECOND);
        print(year, text, start, places[YEAR], 4);
        print(Dates.monthOfCivil(civil), text, start, places[MONTH], 2);
        print(Dates.dayOfCivil(civil), text, start, places[DAY], 2);
        print(seconds / 3600, text, start, places[HOUR], 2);
        print(seconds / 60 % 60, text, start, places[MINUTE], 2);
        print(seconds % 60, text, start, places[SECOND], 2);
        int micros = (int) (time - seconds * Timestamps.MICROS_PER_SECOND);
        print(fractionDigits == MICRO_DIGITS ? micros : micros / 1000, text, start, places[FRACTION], fractionDigits);
        return true;
    }

    private static void print(int number, byte[] text, int start, int place, int digits) {
        if (place != ABSENT) {
            for (int digit = digits - 1, rest = number; digit >= 0; digit--, rest /= 10) {
                text[start + place + digit] = (byte) ('0' + rest % 10);
            }
        }
    }

    /** The timestamp, or {@link Timestamps#INVALID} if the text is anything but what {@link #format} prints. */
    long parse(byte[] text, int start, int length) {
        if (length != template.length) {
            return INVALID;
        }
        int differences = 0;
        for (int place : literalPlaces) {
            differences |= text[start + place] ^ template[place];
        }
        int year = read(text, start, places[YEAR], 4, TimePatternParser.DEFAULT_YEAR);
        int month = read(text, start, places[MONTH], 2, 1);
        int day = read(text, start, places[DAY], 2, 1);
        long time = IsoTemporal.time(
                read(text, start, places[HOUR], 2, 0),
                read(text, start, places[MINUTE], 2, 0),
                read(text, start, places[SECOND], 2, 0),
                places[FRACTION] == ABSENT
                        ? 0
                        : IsoTemporal.millionths(text, start + places[FRACTION], fractionDigits));
        return differences != 0 || (year | time) < 0 || !Dates.isValid(year, month, day)
                ? INVALID
                : Timestamps.of(Dates.of(year, month, day), time);
    }

    /** Negative if there is a byte that is no digit. */
    private static int read(byte[] text, int start, int place, int digits, int ifAbsent) {
        return place == ABSENT ? ifAbsent : IsoTemporal.number(text, start + place, digits);
    }
}
