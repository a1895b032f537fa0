package io.firepanda.internal.excel;

import io.firepanda.types.DataType;
import java.util.Locale;
import java.util.regex.Pattern;

/** What a cell holds. A workbook stores every date and time as a number, which only its format tells from others. */
enum CellKind {
    NUMBER(DataType.DOUBLE),
    BOOLEAN(DataType.BOOLEAN),
    DATE(DataType.DATE),
    TIME(DataType.TIME),
    TIMESTAMP(DataType.TIMESTAMP),
    DURATION(DataType.INTERVAL),
    TEXT(DataType.VARCHAR),
    /** Such as {@code #DIV/0!}. */
    ERROR(DataType.VARCHAR);

    /** Quoted and escaped text, padding, and brackets with a colour, a locale or a condition. */
    private static final Pattern LITERALS = Pattern.compile("\"[^\"]*\"|[\\\\_*].|\\[(?![hms]+])[^]]*]");

    private static final Pattern FRACTION_OF_SECOND = Pattern.compile("(?<=[s\\]])[.,]0+");

    private final DataType type;

    CellKind(DataType type) {
        this.type = type;
    }

    DataType type() {
        return type;
    }

    /** What a format such as {@code d-mmm-yy} shows a number as. */
    static CellKind ofFormat(String code) {
        String bare = LITERALS.matcher(code.toLowerCase(Locale.ROOT)).replaceAll("");
        String fields = FRACTION_OF_SECOND.matcher(bare).replaceAll("");
        if (hasAny(fields, "0#?")) {
            return NUMBER;
        } else if (hasAny(fields, "[")) {
            return DURATION;
        } else if (hasAny(fields, "hs")) {
            return hasAny(fields, "yd") ? TIMESTAMP : TIME;
        }
        return hasAny(fields, "ymd") ? DATE : NUMBER;
    }

    /** As {@link #ofFormat}, for those that a workbook names by number. From 27 on, most are East Asian or Thai. */
    static CellKind ofBuiltInFormat(int id) {
        return switch (id) {
            case 14,
                    15,
                    16,
                    17,
                    27,
                    28,
                    29,
                    30,
                    31,
                    34,
                    35,
                    36,
                    50,
                    51,
                    52,
                    53,
                    54,
                    55,
                    56,
                    57,
                    58,
                    71,
                    72,
                    73,
                    74,
                    81 -> DATE;
            case 18, 19, 20, 21, 32, 33, 45, 47, 75, 76, 78, 80 -> TIME;
            case 22, 77 -> TIMESTAMP;
            case 46, 79 -> DURATION;
            default -> NUMBER;
        };
    }

    private static boolean hasAny(String text, String characters) {
        return characters.chars().anyMatch(character -> text.indexOf(character) >= 0);
    }
}
