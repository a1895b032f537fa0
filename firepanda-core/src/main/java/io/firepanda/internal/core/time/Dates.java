package io.firepanda.internal.core.time;

/**
 * Dates, as days since 1970-01-01. Years are astronomical: year 0 is 1 BC.
 *
 * <p>The conversions count in 400-year eras of years that begin on 1 March, which puts the leap day last.
 */
public final class Dates {
    public static final long INFINITY = Integer.MAX_VALUE;
    public static final long NEGATIVE_INFINITY = -INFINITY;
    public static final int MONTHS_PER_YEAR = 12;
    public static final int DAYS_PER_WEEK = 7;

    private static final int SHORTEST_MONTH = 28;
    private static final int DAYS_PER_ERA = 146_097;
    private static final int YEARS_PER_ERA = 400;
    private static final int DAYS_FROM_MARCH_OF_YEAR_0 = 719_468;
    private static final int MAX_YEAR = 5_881_580;

    /** Counting from this far back keeps every dividend positive. */
    private static final long ERAS_BEFORE_ANY_DATE = 1 << 16;

    private static final int QUARTER_DAYS_PER_YEAR = 1461;
    private static final int DAYS_FROM_MARCH_TO_NEW_YEAR = 306;

    /** In fixed point, with 32 bits of fraction. */
    private static final long YEARS_PER_QUARTER_DAY = (1L << Integer.SIZE) / QUARTER_DAYS_PER_YEAR + 1;

    /** The slope and the intercept of the line of months, with 16 bits of fraction. */
    private static final int MONTHS_PER_DAY = 2141;

    private static final int START_OF_MARCH = 197_913;

    private Dates() {}

    public static boolean isFinite(long days) {
        return days > NEGATIVE_INFINITY && days < INFINITY;
    }

    /** Whether these parts name a day that a DATE holds. */
    public static boolean isValid(long year, long month, long day) {
        return year >= -MAX_YEAR
                && year <= MAX_YEAR
                && month >= 1
                && month <= MONTHS_PER_YEAR
                && day >= 1
                && day <= lengthOfMonth(year, (int) month)
                && isFinite(of(year, (int) month, (int) day));
    }

    public static int lengthOfMonth(long year, int month) {
        if (month == 2) {
            return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0) ? 29 : 28;
        }
        return 30 + ((month + month / 8) & 1);
    }

    public static long of(long year, int month, int day) {
        long marchYear = month <= 2 ? year - 1 : year;
        long era = Math.floorDiv(marchYear, YEARS_PER_ERA);
        long yearOfEra = marchYear - era * YEARS_PER_ERA;
        int dayOfYear = (153 * (month <= 2 ? month + 9 : month - 3) + 2) / 5 + day - 1;
        return era * DAYS_PER_ERA
                + yearOfEra * 365
                + yearOfEra / 4
                - yearOfEra / 100
                + dayOfYear
                - DAYS_FROM_MARCH_OF_YEAR_0;
    }

    /**
     * The year, month and day in one word: the year above four bits of month above five of day. It counts quarters of
     * days, of which a century and a year each have a whole number, and finds the month on a line through their starts.
     */
    public static long civil(long days) {
        long quarters = 4 * (days + DAYS_FROM_MARCH_OF_YEAR_0 + ERAS_BEFORE_ANY_DATE * DAYS_PER_ERA) + 3;
        long century = quarters / DAYS_PER_ERA;
        long ofCentury = (quarters - century * DAYS_PER_ERA) | 3;
        long yearOfCentury = ofCentury * YEARS_PER_QUARTER_DAY >>> Integer.SIZE;
        long dayOfYear = (ofCentury - yearOfCentury * QUARTER_DAYS_PER_YEAR) >> 2;
        long monthAndDay = dayOfYear * MONTHS_PER_DAY + START_OF_MARCH;
        long inNextYear = (DAYS_FROM_MARCH_TO_NEW_YEAR - 1 - dayOfYear) >>> 63;
        long year = 100 * century + yearOfCentury + inNextYear - ERAS_BEFORE_ANY_DATE * YEARS_PER_ERA;
        return year << 9
                | ((monthAndDay >> 16) - MONTHS_PER_YEAR * inNextYear) << 5
                | ((int) monthAndDay & 0xFFFF) / MONTHS_PER_DAY + 1;
    }

    public static long yearOfCivil(long civil) {
        return civil >> 9;
    }

    public static int monthOfCivil(long civil) {
        return (int) civil >> 5 & 15;
    }

    public static int dayOfCivil(long civil) {
        return (int) civil & 31;
    }

    public static long year(long days) {
        return yearOfCivil(civil(days));
    }

    public static int month(long days) {
        return monthOfCivil(civil(days));
    }

    public static int day(long days) {
        return dayOfCivil(civil(days));
    }

    /** Months since January of year 0. */
    public static long monthNumber(long days) {
        long civil = civil(days);
        return yearOfCivil(civil) * MONTHS_PER_YEAR + monthOfCivil(civil) - 1;
    }

    /** The first day of a {@link #monthNumber}. */
    public static long ofMonthNumber(long months) {
        return of(Math.floorDiv(months, MONTHS_PER_YEAR), Math.floorMod(months, MONTHS_PER_YEAR) + 1, 1);
    }

    public static long lastDayOfMonth(long days) {
        return ofMonthNumber(monthNumber(days) + 1) - 1;
    }

    /** The same day of another month, or its last day if it is shorter. The result may be out of range. */
    public static long plusMonths(long days, long months) {
        long first = ofMonthNumber(monthNumber(days) + months);
        int day = day(days);
        return day <= SHORTEST_MONTH ? first + day - 1 : Math.min(first + day - 1, lastDayOfMonth(first));
    }

    /** From 1 for Monday to 7 for Sunday. */
    public static int isoDayOfWeek(long days) {
        return Math.floorMod(days + 3, DAYS_PER_WEEK) + 1;
    }

    public static long dayOfYear(long days) {
        return days - of(year(days), 1, 1) + 1;
    }

    public static long monday(long days) {
        return days - isoDayOfWeek(days) + 1;
    }

    /** A week belongs to the year of its Thursday. */
    public static long isoYear(long days) {
        return year(monday(days) + 3);
    }

    public static long isoWeek(long days) {
        return (dayOfYear(monday(days) + 3) - 1) / DAYS_PER_WEEK + 1;
    }
}
