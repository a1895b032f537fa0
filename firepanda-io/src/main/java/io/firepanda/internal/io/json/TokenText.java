package io.firepanda.internal.io.json;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.firepanda.internal.core.text.TextCursor;
import io.firepanda.internal.core.text.Utf8;
import io.firepanda.internal.core.vector.ByteBuilder;
import io.firepanda.internal.io.text.ExactNumbers;
import io.firepanda.internal.io.text.LenientTemporalParser;
import io.firepanda.types.DataType;
import java.io.IOException;
import java.util.Set;

/** Gives the text of a parser's token as UTF-8, and tells which types hold it. It serves one thread. */
final class TokenText {
    private static final long MAX_SAFE_INTEGER = 1L << 53;
    private static final int HUGEINT_BITS = 127;

    private final ByteBuilder text = new ByteBuilder();
    private final LenientTemporalParser moment = new LenientTemporalParser();

    /** The token's text, which lasts until the next call. */
    ByteBuilder text(JsonParser parser) throws IOException {
        text.clear();
        append(parser, text);
        return text;
    }

    static void append(JsonParser parser, ByteBuilder out) throws IOException {
        char[] letters = parser.getTextCharacters();
        int end = parser.getTextOffset() + parser.getTextLength();
        int at = parser.getTextOffset();
        int to = out.extend(end - at);
        byte[] bytes = out.bytes();
        while (at < end && letters[at] <= Byte.MAX_VALUE) {
            bytes[to++] = (byte) letters[at++];
        }
        out.truncate(to);
        while (at < end) {
            int codePoint = Character.codePointAt(letters, at, end);
            if (codePoint >= Character.MIN_SURROGATE && codePoint <= Character.MAX_SURROGATE) {
                throw new JsonParseException(parser, "a string holds half of a surrogate pair");
            }
            Utf8.append(codePoint, out);
            at += Character.charCount(codePoint);
        }
    }

    /** Removes from {@code fits} the numeric types that would change a number. */
    void narrowByNumber(JsonParser parser, Set<DataType.Kind> fits) throws IOException {
        boolean isWhole = parser.currentToken() == JsonToken.VALUE_NUMBER_INT;
        if (!isWhole || parser.getNumberType() == JsonParser.NumberType.BIG_INTEGER) {
            fits.remove(DataType.Kind.BIGINT);
            if (!isWhole || parser.getBigIntegerValue().bitLength() > HUGEINT_BITS) {
                fits.remove(DataType.Kind.HUGEINT);
            }
        } else if (parser.getLongValue() >= -MAX_SAFE_INTEGER && parser.getLongValue() <= MAX_SAFE_INTEGER) {
            return;
        }
        text(parser);
        if (TextCursor.isDigit(text.bytes()[text.length() - 1])
                && !ExactNumbers.fitsDouble(text.bytes(), 0, text.length())) {
            fits.remove(DataType.Kind.DOUBLE);
        }
    }

    /** Removes from {@code fits} the temporal types that a string is not, in ISO order. Says whether it is a time finer than they hold. */
    boolean narrowByString(JsonParser parser, Set<DataType.Kind> fits) throws IOException {
        if (!fits.contains(DataType.Kind.TIME)
                && !fits.contains(DataType.Kind.TIMESTAMP)
                && !fits.contains(DataType.Kind.TIMESTAMPTZ)) {
            return false;
        }
        LenientTemporalParser.Kind found = moment(parser);
        if (found != LenientTemporalParser.Kind.DATE) {
            fits.remove(DataType.Kind.DATE);
        }
        if (found != LenientTemporalParser.Kind.DATE && found != LenientTemporalParser.Kind.TIMESTAMP) {
            fits.remove(DataType.Kind.TIMESTAMP);
        }
        if (found != LenientTemporalParser.Kind.TIME) {
            fits.remove(DataType.Kind.TIME);
        }
        if (found != LenientTemporalParser.Kind.TIMESTAMPTZ) {
            fits.remove(DataType.Kind.TIMESTAMPTZ);
        }
        return moment.hasLostDigits();
    }

    /** Reads a string as a date or a time, whose value {@link #momentAs} then gives. */
    LenientTemporalParser.Kind moment(JsonParser parser) throws IOException {
        text(parser);
        LenientTemporalParser.Kind found = moment.parse(text.bytes(), 0, text.length(), true);
        return moment.layout() == LenientTemporalParser.Layout.YEAR_FIRST ? found : LenientTemporalParser.Kind.NONE;
    }

    long momentAs(DataType type) {
        return moment.as(type);
    }
}
