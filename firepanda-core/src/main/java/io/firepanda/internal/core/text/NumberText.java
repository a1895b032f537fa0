package io.firepanda.internal.core.text;

import com.fasterxml.jackson.core.io.NumberOutput;
import io.firepanda.internal.core.number.Decimals;
import io.firepanda.internal.core.vector.ByteBuilder;
import io.firepanda.internal.core.vector.Int128Vector;
import io.firepanda.internal.core.vector.Vector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;

/** Prints numbers. */
public final class NumberText {
    /** A floating-point number is written out in full from 1e-4 to just under 1e16. */
    private static final int MIN_PLAIN_EXPONENT = -4;

    private static final int MAX_PLAIN_EXPONENT = 15;

    private NumberText() {}

    /** Appends a number, padded with zeros to {@code width} digits. */
    public static void integer(long value, int width, ByteBuilder out) {
        if (value < 0) {
            out.append('-');
        }
        digits(value, width, out);
    }

    /** Appends the digits without a sign. They are taken from the negative, which the smallest long has too. */
    static void digits(long value, int width, ByteBuilder out) {
        long rest = value < 0 ? value : -value;
        int count = 1;
        while (count <= Decimals.MAX_LONG_DIGITS && rest <= -Decimals.powerOfTen(count)) {
            count++;
        }
        count = Math.max(count, width);
        int start = out.extend(count);
        byte[] bytes = out.bytes();
        for (int at = start + count - 1; at >= start; at--) {
            bytes[at] = (byte) ('0' - rest % 10);
            rest /= 10;
        }
    }

    static void exact(Vector vector, int row, int scale, boolean hasWholePart, ByteBuilder out) {
        int width = hasWholePart ? scale + 1 : scale;
        if (!(vector instanceof Int128Vector wide)) {
            integer(vector.asLongs().values()[row], width, out);
        } else if (wide.fitsLong(row)) {
            integer(wide.low()[row], width, out);
        } else {
            BigInteger value = wide.getBigInteger(row);
            String digits = value.abs().toString();
            out.append((value.signum() < 0 ? "-" : "") + "0".repeat(Math.max(0, width - digits.length())) + digits);
        }
        if (scale > 0) {
            int point = out.extend(1) - scale;
            System.arraycopy(out.bytes(), point, out.bytes(), point + 1, scale);
            out.bytes()[point] = '.';
        }
    }

    /** Appends the fewest digits that read back as the same value. */
    public static void floating(double value, boolean isFloat, ByteBuilder out) {
        if (Double.doubleToRawLongBits(value) < 0) {
            out.append('-');
        }
        if (!Double.isFinite(value)) {
            out.append(Double.isNaN(value) ? "nan" : "inf");
            return;
        }
        BigDecimal shortest = shortest(Math.abs(value), isFloat);
        int exponent = shortest.precision() - shortest.scale() - 1;
        if (exponent >= MIN_PLAIN_EXPONENT && exponent <= MAX_PLAIN_EXPONENT) {
            out.append(shortest.toPlainString()).append(shortest.scale() <= 0 ? ".0" : "");
        } else {
            out.append(shortest.scaleByPowerOfTen(-exponent).toPlainString()).append(exponent < 0 ? "e-" : "e+");
            digits(exponent, 2, out);
        }
    }

    /** Before JDK 19, {@code Double.toString} sometimes gives a digit too many; Jackson's printer does not. */
    private static BigDecimal shortest(double value, boolean isFloat) {
        BigDecimal digits = new BigDecimal(
                isFloat ? NumberOutput.toString((float) value, true) : NumberOutput.toString(value, true));
        if (value < (isFloat ? Float.MIN_NORMAL : Double.MIN_NORMAL)) {
            // It never prints fewer than two digits, though one is enough for the very smallest values.
            BigDecimal single = digits.round(new MathContext(1));
            digits = (isFloat ? single.floatValue() : single.doubleValue()) == value ? single : digits;
        }
        return digits.stripTrailingZeros();
    }
}
