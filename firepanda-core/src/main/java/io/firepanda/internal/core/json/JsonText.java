package io.firepanda.internal.core.json;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.core.io.NumberOutput;
import io.firepanda.internal.core.vector.ByteBuilder;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;

/**
 * Writes JSON as DuckDB does: without spaces, with the fewest escapes, and with each real number in its shortest
 * form.
 */
public final class JsonText {
    private static final String ESCAPES = "\"\\/bfnrt";
    private static final String ESCAPED = "\"\\/\b\f\n\r\t";
    private static final int UNICODE_ESCAPE_BYTES = 6;
    private static final int INDENT = 4;

    /** A number is written out in full from 1e-6 to just under 1e21. */
    private static final int MIN_PLAIN_EXPONENT = -6;

    private static final int MAX_PLAIN_EXPONENT = 20;

    /** A double holds so many digits, so that they are its shortest form. */
    private static final int SAFE_DIGITS = 15;

    private JsonText() {}

    public static void write(JsonDocument document, int value, ByteBuilder out) {
        write(document, value, -1, out);
    }

    /** As {@link #write}, with each member on a line of its own. */
    public static void writeIndented(JsonDocument document, int value, ByteBuilder out) {
        write(document, value, 0, out);
    }

    private static void write(JsonDocument document, int value, int depth, ByteBuilder out) {
        switch (document.kind(value)) {
            case ARRAY, OBJECT -> container(document, value, depth, out);
            case STRING -> {
                int start = out.append('"').length();
                document.appendText(value, out);
                if (document.isEscaped(value)) {
                    escape(out, start);
                }
                out.append('"');
            }
            default -> scalar(document, value, out);
        }
    }

    private static void container(JsonDocument document, int container, int depth, ByteBuilder out) {
        boolean isObject = document.kind(container) == JsonDocument.Kind.OBJECT;
        int inner = depth < 0 ? depth : depth + 1;
        int first = document.firstMember(container);
        out.append(isObject ? '{' : '[');
        for (int member = first; member < document.next(container); member = document.nextMember(container, member)) {
            newLine(inner, member == first ? out : out.append(','));
            if (isObject) {
                write(document, member - 1, inner, out);
                out.append(depth < 0 ? ":" : ": ");
            }
            write(document, member, inner, out);
        }
        newLine(document.size(container) == 0 ? -1 : depth, out);
        out.append(isObject ? '}' : ']');
    }

    private static void newLine(int depth, ByteBuilder out) {
        if (depth >= 0) {
            out.append('\n').append(" ".repeat(INDENT * depth));
        }
    }

    private static void scalar(JsonDocument document, int value, ByteBuilder out) {
        byte[] data = document.data();
        int start = document.start(value);
        int length = document.length(value);
        double real = document.kind(value) == JsonDocument.Kind.REAL && !isShortest(data, start, length)
                ? toDouble(document, value)
                : Double.NaN;
        if (Double.isFinite(real)) {
            number(real, out);
        } else if (length == 2 && data[start] == '-' && data[start + 1] == '0') {
            out.append('0');
        } else {
            out.append(data, start, length);
        }
    }

    /** Whether a real number is short and plain, with no zero to spare at either end. */
    private static boolean isShortest(byte[] data, int start, int length) {
        int end = start + length;
        for (int at = start; at < end; at++) {
            if (data[at] > '9') {
                return false;
            }
        }
        int first = data[start] == '-' ? start + 1 : start;
        return length <= SAFE_DIGITS
                && (data[end - 1] != '0' || data[end - 2] == '.')
                && (data[first] != '0' || data[first + 2] != '0');
    }

    /** The value of a number. */
    public static double toDouble(JsonDocument document, int number) {
        byte[] data = document.data();
        int start = document.start(number);
        int first = data[data[start] == '-' ? start + 1 : start] | ' ';
        if (first == 'n' || first == 'i') {
            return first == 'n' ? Double.NaN : data[start] == '-' ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
        }
        return JavaDoubleParser.parseDouble(data, start, document.length(number));
    }

    /** The type that DuckDB would read a value as. */
    public static String typeName(JsonDocument document, int value) {
        return switch (document.kind(value)) {
            case FALSE, TRUE -> "BOOLEAN";
            case INTEGER ->
                integerType(new String(
                        document.data(), document.start(value), document.length(value), StandardCharsets.US_ASCII));
            case REAL -> "DOUBLE";
            case STRING -> "VARCHAR";
            case NULL, ARRAY, OBJECT -> document.kind(value).name();
        };
    }

    private static String integerType(String digits) {
        int bits = digits.length() <= SAFE_DIGITS
                ? 0
                : digits.length() > 2 * SAFE_DIGITS ? Integer.MAX_VALUE : new BigInteger(digits).bitLength();
        return digits.startsWith("-")
                ? bits < Long.SIZE ? "BIGINT" : "DOUBLE"
                : bits <= Long.SIZE ? "UBIGINT" : "DOUBLE";
    }

    public static void number(double value, ByteBuilder out) {
        String shortest = NumberOutput.toString(value, true);
        if (shortest.indexOf('E') < 0) {
            out.append(shortest);
            return;
        }
        BigDecimal digits = new BigDecimal(shortest).stripTrailingZeros();
        int exponent = digits.precision() - digits.scale() - 1;
        if (exponent < MIN_PLAIN_EXPONENT || exponent > MAX_PLAIN_EXPONENT) {
            out.append(digits.scaleByPowerOfTen(-exponent).toPlainString() + "e" + exponent);
        } else {
            out.append(digits.setScale(Math.max(1, digits.scale())).toPlainString());
        }
    }

    /** Appends text as a string. */
    public static void string(byte[] text, int start, int length, ByteBuilder out) {
        int first = out.append('"').length();
        escape(out.append(text, start, length), first);
        out.append('"');
    }

    /** Escapes the text that has been appended from {@code start} on. */
    public static void escape(ByteBuilder out, int start) {
        byte[] data = out.bytes();
        for (int at = start; at < out.length(); at++) {
            if (data[at] == '"' || data[at] == '\\' || (data[at] >= 0 && data[at] < ' ')) {
                byte[] rest = JsonStringEncoder.getInstance()
                        .quoteAsUTF8(new String(data, at, out.length() - at, StandardCharsets.UTF_8));
                out.truncate(at);
                out.append(rest, 0, rest.length);
                return;
            }
        }
    }

    /** The bytes of the escape at a backslash, both halves of a surrogate pair together; or 0 if it is none. */
    static int escapeLength(byte[] data, int at, int end) {
        if (at + 1 < end && ESCAPES.indexOf(data[at + 1]) >= 0) {
            return 2;
        }
        int unit = codeUnit(data, at, end);
        if (unit < 0 || !Character.isSurrogate((char) unit)) {
            return unit < 0 ? 0 : UNICODE_ESCAPE_BYTES;
        }
        return Character.isSurrogatePair((char) unit, (char) codeUnit(data, at + UNICODE_ESCAPE_BYTES, end))
                ? 2 * UNICODE_ESCAPE_BYTES
                : 0;
    }

    private static int codeUnit(byte[] data, int at, int end) {
        int unit = end - at >= UNICODE_ESCAPE_BYTES && data[at] == '\\' && data[at + 1] == 'u' ? 0 : -1;
        for (int digit = at + 2; unit >= 0 && digit < at + UNICODE_ESCAPE_BYTES; digit++) {
            unit = HexFormat.isHexDigit(data[digit]) ? unit << 4 | HexFormat.fromHexDigit(data[digit]) : -1;
        }
        return unit;
    }

    /** Appends the content of a valid string. */
    static void unescape(byte[] data, int start, int end, ByteBuilder out) {
        for (int at = start, length; at < end; at += length) {
            length = data[at] == '\\' ? escapeLength(data, at, end) : 1;
            if (length <= 2) {
                out.append(length == 1 ? data[at] : ESCAPED.charAt(ESCAPES.indexOf(data[at + 1])));
            } else {
                char first = (char) codeUnit(data, at, end);
                out.append(Character.toString(
                        length == UNICODE_ESCAPE_BYTES
                                ? first
                                : Character.toCodePoint(first, (char) codeUnit(data, at + UNICODE_ESCAPE_BYTES, end))));
            }
        }
    }
}
