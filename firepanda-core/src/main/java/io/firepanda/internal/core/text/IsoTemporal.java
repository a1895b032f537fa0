package io.firepanda.internal.core.text;

import io.firepanda.internal.core.number.Decimals;
import io.firepanda.internal.core.time.Dates;
import io.firepanda.internal.core.time.Timestamps;

/**
 * Reads dates and timestamps of the one spelling that nearly all files have, by fixed positions. Any other text, valid or not,
 * gives {@link Timestamps#INVALID}, and is for a general parser.
 */
public final class IsoTemporal {
    public static final int DATE_LENGTH = "yyyy-mm-dd".length();

    private static final int SECONDS_LENGTH = "yyyy-mm-dd hh:mm:ss".length();
    private static final int MICRO_DIGITS = 6;

    private IsoTemporal() {}

    /** The day of exactly {@code yyyy-mm-dd}. */
    public static long date(byte[] data, int start, int length) {
        if (length != DATE_LENGTH || data[start + 4] != '-' || data[start + 7] != '-') {
            return Timestamps.INVALID;
        }
        int century = twoDigits(data, start);
        int year = twoDigits(data, start + 2);
        return (century | year) < 0
                ? Timestamps.INVALID
                : day(century * 100 + year, twoDigits(data, start + 5), twoDigits(data, start + 8));
    }

    /** The microseconds of such a date, a space or a T, {@code hh:mm:ss}, and perhaps a point and one to six digits. */
    public static long timestamp(byte[] data, int start, int length) {
        if (length < SECONDS_LENGTH
                || (data[start + 10] != ' ' && data[start + 10] != 'T')
                || data[start + 13] != ':'
                || data[start + 16] != ':') {
            return Timestamps.INVALID;
        }
        long day = date(data, start, DATE_LENGTH);
        int micros = length == SECONDS_LENGTH ? 0 : fraction(data, start + SECONDS_LENGTH, start + length);
        long time = time(twoDigits(data, start + 11), twoDigits(data, start + 14), twoDigits(data, start + 17), micros);
        return day == Timestamps.INVALID || time < 0 ? Timestamps.INVALID : day * Timestamps.MICROS_PER_DAY + time;
    }

    /** The microseconds of a time of day, or -1 if a part is negative or too large. */
    static long time(int hours, int minutes, int seconds, int micros) {
        return (hours | minutes | seconds | micros | 23 - hours | 59 - minutes | 59 - seconds) < 0
                ? -1
                : ((hours * 60L + minutes) * 60 + seconds) * Timestamps.MICROS_PER_SECOND + micros;
    }

    /** The day with these parts, if there is one in the common era. */
    public static long day(long year, long month, long day) {
        boolean isValid = year > 0
                && month >= 1
                && month <= Dates.MONTHS_PER_YEAR
                && day >= 1
                && (day <= 28 || day <= Dates.lengthOfMonth(year, (int) month));
        return isValid ? Dates.of(year, (int) month, (int) day) : Timestamps.INVALID;
    }

    /** Millionths, or a negative number. */
    private static int fraction(byte[] data, int point, int end) {
        int digits = end - point - 1;
        if (data[point] != '.' || digits < 1 || digits > MICRO_DIGITS) {
            return -1;
        }
        return millionths(data, point + 1, digits);
    }

    /** The fraction that up to six digits stand for after a point. Negative if there is a byte that is no digit. */
    static int millionths(byte[] data, int start, int digits) {
        return number(data, start, digits) * (int) Decimals.powerOfTen(MICRO_DIGITS - digits);
    }

    /** The number that has exactly so many digits, or -1. */
    static int number(byte[] data, int start, int digits) {
        int value = 0;
        int signs = 0;
        for (int at = start; at < start + digits; at++) {
            int digit = data[at] - '0';
            signs |= digit | 9 - digit;
            value = 10 * value + digit;
        }
        return signs < 0 ? -1 : value;
    }

    private static int twoDigits(byte[] data, int at) {
        int tens = data[at] - '0';
        int ones = data[at + 1] - '0';
        return (tens | ones | (9 - tens) | (9 - ones)) < 0 ? -1 : tens * 10 + ones;
    }
}
