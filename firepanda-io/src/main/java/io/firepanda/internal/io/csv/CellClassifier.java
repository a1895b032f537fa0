package io.firepanda.internal.io.csv;

import io.firepanda.internal.core.jit.OutOfLine;
import io.firepanda.internal.core.text.IsoTemporal;
import io.firepanda.internal.core.text.TextCursor;
import io.firepanda.internal.core.text.TextParser;
import io.firepanda.internal.core.text.TimePatternParser;
import io.firepanda.internal.core.time.Timestamps;
import io.firepanda.internal.core.vector.ByteBuilder;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.io.text.ExactNumbers;
import io.firepanda.internal.io.text.LenientTemporalParser;
import io.firepanda.types.DataType;
import java.nio.charset.StandardCharsets;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** Tells the {@link Forms} in which a cell can be read without changing it. It serves one thread. */
final class CellClassifier {
    private static final int FRACTION = Forms.PLAIN | Forms.DECIMAL_POINT | Forms.POINT_DOUBLE | Forms.UNGROUPED;
    private static final int FRACTION_OR_THOUSANDS =
            FRACTION | Forms.DECIMAL_COMMA | Forms.COMMA_BIGINT | Forms.COMMA_DOUBLE;
    private static final int PLAIN_DATE = Forms.DATE | Forms.TIMESTAMP | Forms.ANY_ORDER | Forms.WHOLE_MICROS;
    private static final int PLAIN_TIMESTAMP = PLAIN_DATE & ~Forms.DATE;
    private static final int MAX_WORD_LENGTH = "-infinity".length();
    private static final int MAX_MOMENT_LENGTH = 50;

    private final ShortNumeral shortNumeral = new ShortNumeral();
    private final LocalNumeral localNumeral = new LocalNumeral();
    private final LenientTemporalParser moment = new LenientTemporalParser();
    private final TextCursor text = new TextCursor();
    private final TextParser bigints = TextParser.of(DataType.BIGINT, ZoneOffset.UTC);
    private final Vector scratch = Vector.of(DataType.BIGINT);
    private final @Nullable TimePatternParser dates;
    private final @Nullable TimePatternParser timestamps;
    private final int timestampForms;

    CellClassifier(ReadOptions options) {
        dates = options.datePattern == null ? null : new TimePatternParser(options.datePattern, ZoneOffset.UTC);
        timestamps = options.timestampPattern == null
                ? null
                : new TimePatternParser(options.timestampPattern, ZoneOffset.UTC);
        timestampForms = Forms.ANY_ORDER
                | Forms.WHOLE_MICROS
                | (options.timestampPattern != null && options.timestampPattern.hasZone()
                        ? Forms.TIMESTAMPTZ
                        : Forms.TIMESTAMP);
        scratch.reset(1);
    }

    int forms(@Nullable String cell) {
        byte[] bytes = cell == null ? new byte[0] : cell.getBytes(StandardCharsets.UTF_8);
        return bytes.length == 0 ? Forms.ANY : forms(bytes, 0, bytes.length);
    }

    /** Whether a cell is empty or can be cast to a type. */
    boolean casts(@Nullable String cell, DataType type) {
        byte[] bytes = cell == null ? new byte[0] : cell.getBytes(StandardCharsets.UTF_8);
        Vector out = Vector.of(type);
        out.reset(1);
        return bytes.length == 0 || TextParser.of(type, ZoneOffset.UTC).parse(bytes, 0, bytes.length, out, 0);
    }

    /** The forms of a cell that is not empty. */
    int forms(byte[] data, int start, int length) {
        int given = dates == null && timestamps == null ? 0 : givenForms(data, start, length);
        if (IsoTemporal.date(data, start, length) != Timestamps.INVALID) {
            return given | PLAIN_DATE;
        } else if (shortNumeral.parse(data, start, length)) {
            return given
                    | (shortNumeral.scale == 0
                            ? Forms.SMALL_INTEGER
                            : shortNumeral.couldBeThousands()
                                    ? FRACTION_OR_THOUSANDS
                                    : shortNumeral.couldBeMonth() ? FRACTION | Forms.MONTH_AND_YEAR : FRACTION);
        } else if (IsoTemporal.timestamp(data, start, length) != Timestamps.INVALID) {
            return given | PLAIN_TIMESTAMP;
        }
        return given
                | (ExactNumbers.isLongFraction(text.reset(data, start, length))
                        ? FRACTION
                        : OutOfLine.getAsInt(() -> generalForms(data, start, length)));
    }

    private int givenForms(byte[] data, int start, int length) {
        if (dates != null && dates.parse(data, start, length) != Timestamps.INVALID) {
            return PLAIN_DATE;
        }
        return timestamps != null && timestamps.parse(data, start, length) != Timestamps.INVALID ? timestampForms : 0;
    }

    /** The forms of any cell, but for those of the given patterns. The usual spellings have quicker tests. */
    int generalForms(byte[] data, int from, int length) {
        int start = from;
        int end = from + length;
        while (start < end && data[start] == ' ') {
            start++;
        }
        while (start < end && data[end - 1] == ' ') {
            end--;
        }
        if (start == end) {
            return Forms.ANY;
        } else if (!TextCursor.isDigit(data[end - 1])
                && end - start <= MAX_WORD_LENGTH
                && !TextCursor.isDigit(data[start])
                && data[start] != '(') {
            return wordForms(data, start, end - start);
        }
        int forms = data[start] > '9' ? 0 : numberForms(data, start, end, '.') | numberForms(data, start, end, ',');
        return forms != 0 || end - start > MAX_MOMENT_LENGTH ? forms : momentForms(data, start, end - start);
    }

    private int wordForms(byte[] data, int start, int length) {
        text.reset(data, start, length);
        if (text.restIs("true") || text.restIs("false")) {
            return Forms.BOOLEAN;
        } else if (text.restIs("t") || text.restIs("yes")) {
            return Forms.BOOLEAN | Forms.TRUE_LETTER;
        } else if (text.restIs("f") || text.restIs("no")) {
            return Forms.BOOLEAN | Forms.FALSE_LETTER;
        }
        text.take('-');
        return text.restIs("nan") || text.restIs("inf") || text.restIs("infinity")
                ? Forms.SMALL_INTEGER & ~(Forms.POINT_BIGINT | Forms.COMMA_BIGINT | Forms.DIGITS_AND_E)
                : 0;
    }

    private int numberForms(byte[] data, int start, int end, int decimal) {
        if (!localNumeral.rewrite(data, start, end, decimal)) {
            return 0;
        }
        ByteBuilder plain = localNumeral.plain();
        boolean isPoint = decimal == '.';
        int forms = 0;
        if (localNumeral.isWhole() && bigints.parse(plain.bytes(), 0, plain.length(), scratch, 0)) {
            forms |= isPoint ? Forms.POINT_BIGINT : Forms.COMMA_BIGINT;
        }
        // A whole number beyond BIGINT is an identifier, even if a DOUBLE happens to hold it.
        if ((forms != 0 || !localNumeral.isWhole()) && ExactNumbers.fitsDouble(plain.bytes(), 0, plain.length())) {
            forms |= isPoint ? Forms.POINT_DOUBLE : Forms.COMMA_DOUBLE;
        }
        boolean isMarked = false;
        boolean isCode = true;
        for (int at = start; at < end; at++) {
            isCode &= TextCursor.isDigit(data[at]) || data[at] == 'E';
            isMarked |= data[at] == '.' || data[at] == ',';
        }
        return forms
                | (isPoint ? Forms.DECIMAL_POINT : Forms.DECIMAL_COMMA)
                | (isPoint && !localNumeral.isGrouped() && !localNumeral.hasLocalSign() ? Forms.PLAIN : 0)
                | (localNumeral.isGrouped() ? 0 : Forms.UNGROUPED)
                | (localNumeral.hasLocalSign() && !isMarked && data[start] > 0 ? Forms.MARKED_WHOLE : 0)
                | (isCode ? Forms.DIGITS_AND_E : 0)
                | (isMarked ? 0 : Forms.CERTAIN);
    }

    private int momentForms(byte[] data, int start, int length) {
        int dayFirst = kindForms(moment.parse(data, start, length, true));
        if (moment.layout() != LenientTemporalParser.Layout.NUMBERS) {
            return dayFirst == 0 ? 0 : dayFirst | Forms.ANY_ORDER;
        }
        long day = moment.as(DataType.DATE);
        int monthFirst = kindForms(moment.parse(data, start, length, false));
        return (dayFirst == 0 ? 0 : dayFirst | Forms.DAY_FIRST)
                | (monthFirst == 0 ? 0 : monthFirst | Forms.MONTH_FIRST)
                | (dayFirst != 0 && day == moment.as(DataType.DATE) ? Forms.CERTAIN : 0);
    }

    private int kindForms(LenientTemporalParser.Kind kind) {
        return (kind == LenientTemporalParser.Kind.NONE || moment.hasLostDigits() ? 0 : Forms.WHOLE_MICROS)
                | switch (kind) {
                    case NONE -> 0;
                    case DATE -> Forms.DATE | Forms.TIMESTAMP;
                    case TIME -> Forms.TIME;
                    case TIMESTAMP -> Forms.TIMESTAMP;
                    case TIMESTAMPTZ -> Forms.TIMESTAMPTZ;
                };
    }
}
