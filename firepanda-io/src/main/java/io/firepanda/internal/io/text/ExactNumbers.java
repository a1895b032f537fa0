package io.firepanda.internal.io.text;

import io.firepanda.internal.core.text.FloatText;
import io.firepanda.internal.core.text.TextCursor;
import io.firepanda.internal.core.vector.ByteBuilder;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;

/** Tells which types hold a number without changing it. */
public final class ExactNumbers {
    /** A DOUBLE keeps any number of this many digits. */
    public static final int SAFE_DIGITS = 15;

    /** The most digits that printing a DOUBLE takes. */
    private static final int PRINTED_DIGITS = 17;

    /** Below this many whole digits, a sixteenth digit lies too far behind the point to be an amount or an identifier. */
    private static final int SMALL_WHOLE_DIGITS = 9;

    /** Three digits after a point could be thousands, and four a year. */
    private static final int MIN_LONG_SCALE = 5;

    private static final int MAX_NUMERAL_LENGTH = 400;

    private ExactNumbers() {}

    /** Whether a DOUBLE agrees with a well-formed numeral to its last digit, or the numeral is how one is printed. */
    public static boolean fitsDouble(byte[] data, int start, int end) {
        int digits = 0;
        int wholeDigits = -1;
        int at = start;
        for (; at < end && data[at] != 'e' && data[at] != 'E'; at++) {
            if (data[at] == '.') {
                wholeDigits = digits;
            } else if (data[at] > '0' || (data[at] == '0' && digits > 0)) {
                digits++;
            }
        }
        boolean isModerate = end - at <= "e+99".length()
                && !(end - at == 4 && TextCursor.isDigit(data[at + 1]))
                && end - start < 100;
        boolean isFraction = wholeDigits >= 0 && wholeDigits < SMALL_WHOLE_DIGITS;
        if (isModerate && digits <= (isFraction ? PRINTED_DIGITS : SAFE_DIGITS)) {
            return true;
        }
        return end - start <= MAX_NUMERAL_LENGTH
                && end - at <= "e+999".length()
                && survives(new String(data, start, end - start, StandardCharsets.US_ASCII));
    }

    /**
     * A quick test for how programs print most doubles, such as {@code -390.7582632491144} or {@code 3.49133e-07}. The numeral then
     * {@link #fitsDouble}, and has too many digits after its point to be read in any other way.
     */
    public static boolean isLongFraction(TextCursor text) {
        text.take('-');
        boolean startsWithZero = text.take('0');
        int wholeDigits = text.skipDigits();
        if (startsWithZero == wholeDigits > 0 || wholeDigits >= SMALL_WHOLE_DIGITS || !text.take('.')) {
            return false;
        }
        int point = text.position();
        while (startsWithZero && text.peek() == '0') {
            text.next();
        }
        int digits = wholeDigits + text.skipDigits();
        int scale = text.position() - point;
        if (text.take('e') && !((text.take('-') || text.take('+')) && text.number(2) >= 0)) {
            return false;
        }
        return text.atEnd() && digits <= PRINTED_DIGITS && scale >= MIN_LONG_SCALE && scale <= 2 * PRINTED_DIGITS;
    }

    private static boolean survives(String numeral) {
        double value = Double.parseDouble(numeral);
        if (Double.isInfinite(value)) {
            return false;
        }
        BigDecimal written = new BigDecimal(numeral);
        ByteBuilder printed = new ByteBuilder();
        FloatText.append(value, false, printed);
        return new BigDecimal(printed.toString()).compareTo(written) == 0
                || new BigDecimal(value)
                                .subtract(written)
                                .abs()
                                .multiply(BigDecimal.valueOf(2))
                                .compareTo(written.ulp())
                        <= 0;
    }
}
