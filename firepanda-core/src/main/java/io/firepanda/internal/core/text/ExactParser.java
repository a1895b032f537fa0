package io.firepanda.internal.core.text;

import io.firepanda.internal.core.number.Decimals;
import io.firepanda.internal.core.number.Int128;
import io.firepanda.internal.core.type.Range;
import io.firepanda.internal.core.type.TypeDescriptor;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.types.DataType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Reads integers and decimals. Digits beyond the scale are rounded, a half away from zero. */
final class ExactParser implements TextParser {
    /** More digits than any type holds, with room for the rounding. */
    private static final int MAX_DIGITS = 40;

    /** Longer text is not a number: the bound keeps the cost of reading linear. */
    private static final int MAX_LENGTH = 4096;

    private final DataType type;
    private final Range range;
    private final TextCursor text = new TextCursor();
    private final Int128 value = new Int128();

    ExactParser(DataType type) {
        this.type = type;
        this.range = TypeDescriptor.of(type).range();
    }

    @Override
    public boolean parse(byte[] data, int start, int length, Vector out, int row) {
        if (!(readPlain(data, start, start + length) || (length <= MAX_LENGTH && readAny(data, start, length)))
                || !value.fits(range)) {
            return false;
        }
        value.store(out, row);
        return true;
    }

    /** The common form: a sign, and up to 18 digits around a point. */
    private boolean readPlain(byte[] data, int start, int end) {
        boolean negative = start < end && data[start] == '-';
        int first = negative ? start + 1 : start;
        int point = -1;
        long digits = 0;
        for (int at = first; at < end; at++) {
            int digit = data[at] - '0';
            if (digit >= 0 && digit <= 9) {
                digits = digits * 10 + digit;
            } else if (data[at] == '.' && point < 0) {
                point = at;
            } else {
                return false;
            }
        }
        int count = end - first - (point < 0 ? 0 : 1);
        if (count == 0 || count > Decimals.MAX_LONG_DIGITS) {
            return false;
        }
        value.set(negative ? -digits : digits);
        int missing = type.scale() - (point < 0 ? 0 : end - point - 1);
        if (missing < 0) {
            value.scaleDown(-missing);
        }
        return missing <= 0 || value.scaleUp(missing);
    }

    private boolean readAny(byte[] data, int start, int length) {
        text.reset(data, start, length).trim();
        int radix = !type.isInteger() ? 10 : text.take("0x") ? 16 : text.take("0b") ? 2 : 10;
        BigInteger unscaled = radix == 10 ? readDecimal() : readRadix(radix);
        if (unscaled == null || unscaled.bitLength() >= 2 * Long.SIZE) {
            return false;
        }
        value.set(unscaled);
        return true;
    }

    private @Nullable BigInteger readRadix(int radix) {
        StringBuilder digits = new StringBuilder();
        return Numerals.digits(text, radix, digits) && text.atEnd() ? new BigInteger(digits.toString(), radix) : null;
    }

    /** DuckDB gathers the digits after a HUGEINT's point in 128 bits, and takes the text for invalid if they overflow. */
    private static boolean fractionFits(String numeral) {
        int point = numeral.indexOf('.');
        int end = numeral.contains("e") ? numeral.indexOf('e') : numeral.length();
        return point < 0 || new BigInteger("0" + numeral.substring(point + 1, end)).bitLength() < 2 * Long.SIZE;
    }

    private @Nullable BigInteger readDecimal() {
        String numeral = Numerals.decimal(text);
        if (numeral == null || (type.equals(DataType.HUGEINT) && !fractionFits(numeral))) {
            return null;
        }
        BigDecimal number;
        try {
            // DuckDB holds an exponent in 16 bits.
            Short.parseShort(numeral.contains("e") ? numeral.substring(numeral.indexOf('e') + 1) : "0");
            number = new BigDecimal(numeral);
        } catch (NumberFormatException exponentOutOfRange) {
            return null;
        }

        long digits = (long) number.precision() - number.scale() + type.scale();
        if (number.signum() == 0 || digits < 0) {
            return BigInteger.ZERO;
        }
        return digits > MAX_DIGITS
                ? null
                : number.setScale(type.scale(), RoundingMode.HALF_UP).unscaledValue();
    }
}
