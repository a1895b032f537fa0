package io.firepanda.internal.io.csv;

/** The ways in which a cell can be read, as bits. What a column can be is what all its cells share. */
final class Forms {
    /** A number as SQL writes it. */
    static final int PLAIN = 1;
    /** A number such as 1,234.5. */
    static final int DECIMAL_POINT = 1 << 1;
    /** A number such as 1.234,5. */
    static final int DECIMAL_COMMA = 1 << 2;

    static final int BOOLEAN = 1 << 3;
    static final int DATE = 1 << 4;
    static final int TIME = 1 << 5;
    static final int TIMESTAMP = 1 << 6;
    static final int TIMESTAMPTZ = 1 << 7;

    static final int NUMBERS = PLAIN | DECIMAL_POINT | DECIMAL_COMMA;
    static final int CALENDAR = DATE | TIMESTAMP | TIMESTAMPTZ;
    static final int TYPES = NUMBERS | BOOLEAN | CALENDAR | TIME;

    // The rest qualify a type.

    /** Read with a decimal point, it is a BIGINT. */
    static final int POINT_BIGINT = 1 << 8;

    static final int COMMA_BIGINT = 1 << 9;
    /** Read with a decimal point, a DOUBLE keeps its digits. */
    static final int POINT_DOUBLE = 1 << 10;

    static final int COMMA_DOUBLE = 1 << 11;
    /** The number has no point or comma, or the date's parts are plain, so every reading gives one value. */
    static final int CERTAIN = 1 << 12;

    static final int DAY_FIRST = 1 << 13;
    static final int MONTH_FIRST = 1 << 14;
    /** A column whose every cell has this says the same, by the letter t or f, or by yes or no: it may as well be text. */
    static final int TRUE_LETTER = 1 << 15;

    static final int FALSE_LETTER = 1 << 16;

    /** A whole number with a plus, in brackets or before a hyphen. A column of only such is codes or references. */
    static final int MARKED_WHOLE = 1 << 17;

    static final int UNGROUPED = 1 << 18;

    /** A whole number, or one such as 12E3, as codes are. */
    static final int DIGITS_AND_E = 1 << 19;

    /** A number such as 10.2030. */
    static final int MONTH_AND_YEAR = 1 << 20;

    /** It has no digits finer than a microsecond. */
    static final int WHOLE_MICROS = 1 << 21;

    /** An empty cell fits anything. */
    static final int ANY = -1;

    static final int SMALL_INTEGER =
            NUMBERS | POINT_BIGINT | COMMA_BIGINT | POINT_DOUBLE | COMMA_DOUBLE | CERTAIN | UNGROUPED | DIGITS_AND_E;
    static final int ANY_ORDER = DAY_FIRST | MONTH_FIRST | CERTAIN;

    private Forms() {}

    static boolean has(int forms, int all) {
        return (forms & all) == all;
    }
}
