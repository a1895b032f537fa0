package io.firepanda.internal.exec.function.string;

import io.firepanda.errors.DataException;
import io.firepanda.errors.LimitExceededException;
import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.number.Decimals;
import io.firepanda.internal.core.text.FloatText;
import io.firepanda.internal.core.text.NumberText;
import io.firepanda.internal.core.text.TextCursor;
import io.firepanda.internal.core.vector.ByteBuilder;
import io.firepanda.internal.core.vector.BytesVector;
import io.firepanda.internal.core.vector.DoubleVector;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Vector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;

/** How one field of a {@link FormatTemplate} is printed. The template's parser fills it in. */
final class FieldFormat {
    static final char NONE = 0;

    private static final int DEFAULT_PRECISION = 6;
    private static final int MIN_PLAIN_EXPONENT = -4;

    /** No double has more digits after its point. */
    private static final int MAX_PRECISION = 1100;

    String fill = " ";

    /** One of {@code < > ^}, or {@code =} to pad between the sign and the digits. */
    char align = NONE;

    /** What stands before a number that is not negative. */
    String sign = "";

    String separator = "";
    boolean isAlternate;
    int width;
    int precision = -1;
    char type = NONE;

    /** Prints a Boolean, BigInteger, Double or String. */
    String apply(Object value) {
        if (value instanceof Boolean truth) {
            return type == NONE || type == 's'
                    ? text(truth.toString())
                    : integer(truth ? BigInteger.ONE : BigInteger.ZERO);
        }
        if (value instanceof BigInteger number) {
            return integer(number);
        }
        return value instanceof Double number ? floating(number) : text((String) value);
    }

    /**
     * Prints the commonest fields as {@link #apply} does, without making an object. False, with nothing printed, for
     * any other.
     */
    boolean tryAppend(Vector values, int row, ByteBuilder out) {
        boolean padsWithZeros = align == '=' && fill.equals("0");
        if (!separator.isEmpty() || !sign.isEmpty() || isAlternate) {
            return false;
        } else if (values instanceof BytesVector text && width == 0 && precision < 0 && (type == NONE || type == 's')) {
            out.append(text.data(), text.start(row), text.length(row));
            return true;
        } else if (values instanceof LongVector longs
                && values.type().isInteger()
                && (width == 0 || padsWithZeros)
                && width <= Decimals.MAX_LONG_DIGITS
                && precision < 0
                && (type == NONE || type == 'd')) {
            long value = longs.values()[row];
            NumberText.integer(value, Math.max(1, value < 0 ? width - 1 : width), out);
            return true;
        }
        return values instanceof DoubleVector doubles
                && type == 'f'
                && width == 0
                && tryAppendFixed(doubles.values()[row], precision < 0 ? DEFAULT_PRECISION : precision, out);
    }

    private static boolean tryAppendFixed(double value, int places, ByteBuilder out) {
        double scaled =
                places > Decimals.MAX_LONG_DIGITS ? Double.NaN : Math.abs(value) * Decimals.powerOfTenAsDouble(places);
        // Exactly a half may be the product's own rounding, and any other fraction is on the same side of it as the
        // exact one.
        if (!(scaled < 0x1p51) || scaled - Math.floor(scaled) == 0.5) {
            return false;
        }
        long digits = (long) Math.rint(scaled);
        if (Double.doubleToRawLongBits(value) < 0) {
            out.append('-');
        }
        NumberText.integer(digits / Decimals.powerOfTen(places), 1, out);
        if (places > 0) {
            NumberText.integer(digits % Decimals.powerOfTen(places), places, out.append('.'));
        }
        return true;
    }

    private String text(String value) {
        if (type != NONE && type != 's') {
            throw wrongType("a string");
        }
        int length = value.codePointCount(0, value.length());
        return pad(
                "",
                value.substring(0, value.offsetByCodePoints(0, precision < 0 ? length : Math.min(precision, length))),
                '<');
    }

    private String integer(BigInteger value) {
        if (type == 'c') {
            if (value.signum() < 0 || value.bitLength() >= Byte.SIZE) {
                throw new DataException("Only ASCII codes can be formatted as a character, not " + value);
            }
            return pad("", String.valueOf((char) value.intValue()), '>');
        }
        int radix = switch (type) {
            case NONE, 'd', 'i', 'u', 'n', 'L' -> 10;
            case 'x', 'X' -> 16;
            case 'b', 'B' -> 2;
            case 'o' -> 8;
            default -> throw wrongType("an integer");
        };
        String digits = value.abs().toString(radix);
        digits = "0".repeat(Math.max(0, precision - digits.length()))
                + (type == 'X' ? digits.toUpperCase(Locale.ROOT) : digits);
        String marker = !isAlternate || radix == 10 ? "" : radix != 8 ? "0" + type : digits.startsWith("0") ? "" : "0";
        return pad((value.signum() < 0 ? "-" : sign) + marker, radix == 10 ? grouped(digits) : digits, '>');
    }

    private String floating(double value) {
        if (type == 'a' || type == 'A') {
            throw new UnsupportedFeatureException("Formatting a number as hexadecimal floating point is not supported");
        }
        if (type != NONE && "fFeEgGn".indexOf(type) < 0) {
            throw wrongType("a floating-point number");
        }
        if (precision > MAX_PRECISION) {
            throw new LimitExceededException(
                    "A number cannot be formatted with more than " + MAX_PRECISION + " digits");
        }
        String digits;
        if (!Double.isFinite(value) || (type == NONE && precision < 0)) {
            ByteBuilder shortest = new ByteBuilder();
            FloatText.append(Math.abs(value), false, shortest);
            digits = shortest.toString();
        } else {
            digits = rounded(new BigDecimal(Math.abs(value)), precision < 0 ? DEFAULT_PRECISION : precision);
        }
        if (isAlternate && precision == 0 && Double.isFinite(value) && Character.toLowerCase(type) == 'f') {
            digits += ".";
        }
        // Where points part the thousands, the decimal mark is a comma.
        digits = separator.equals(".") ? digits.replace('.', ',') : digits;
        digits = grouped(Character.isUpperCase(type) ? digits.toUpperCase(Locale.ROOT) : digits);
        return pad(Double.doubleToRawLongBits(value) < 0 ? "-" : sign, digits, '>');
    }

    private String rounded(BigDecimal value, int places) {
        if (type == 'f' || type == 'F') {
            return value.setScale(places, RoundingMode.HALF_EVEN).toPlainString();
        }
        boolean isScientific = type == 'e' || type == 'E';
        int significant = isScientific ? places + 1 : Math.max(places, 1);
        BigDecimal rounded = value.round(new MathContext(significant, RoundingMode.HALF_EVEN));
        int exponent = rounded.precision() - rounded.scale() - 1;
        int shift = isScientific || exponent < MIN_PLAIN_EXPONENT || exponent >= significant ? exponent : 0;
        BigDecimal shown = rounded.scaleByPowerOfTen(-shift).setScale(significant - 1 - exponent + shift);
        boolean keepsZeros = isScientific || isAlternate || (type == NONE && (exponent >= 0 || shift != 0));
        String digits = (keepsZeros ? shown : shown.stripTrailingZeros()).toPlainString();
        return isScientific || shift != 0
                ? digits + String.format(Locale.ROOT, "e%+03d", exponent)
                : type == NONE && places > 0 && shown.scale() == 0 ? digits + ".0" : digits;
    }

    private String grouped(String number) {
        int whole = 0;
        while (whole < number.length() && TextCursor.isDigit(number.charAt(whole))) {
            whole++;
        }
        StringBuilder text = new StringBuilder();
        for (int at = 0; at < number.length(); at++) {
            text.append(at > 0 && at < whole && (whole - at) % 3 == 0 ? separator : "")
                    .append(number.charAt(at));
        }
        return text.toString();
    }

    private String pad(String prefix, String body, char usualAlign) {
        int missing = Math.max(0, width - prefix.length() - body.codePointCount(0, body.length()));
        return switch (align == NONE ? usualAlign : align) {
            case '<' -> prefix + body + fill.repeat(missing);
            case '^' -> fill.repeat(missing / 2) + prefix + body + fill.repeat(missing - missing / 2);
            case '=' -> prefix + fill.repeat(missing) + body;
            default -> fill.repeat(missing) + prefix + body;
        };
    }

    private DataException wrongType(String what) {
        return new DataException("The format letter '" + type + "' does not apply to " + what);
    }
}
