package io.firepanda.internal.core.text;

import com.fasterxml.jackson.core.io.NumberOutput;
import io.firepanda.internal.core.number.Decimals;
import io.firepanda.internal.core.vector.ByteBuilder;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.stream.LongStream;

/** Prints FLOAT and DOUBLE with the fewest digits that read back as the same value, and of those the nearest. */
public final class FloatText {
    /** A number is written out in full from 1e-4 to just under 1e16. */
    private static final int MIN_PLAIN_EXPONENT = -4;

    private static final int MAX_PLAIN_EXPONENT = 15;
    private static final int DOUBLE_FRACTION_BITS = 52;
    private static final int FLOAT_FRACTION_BITS = 23;
    private static final double LOG10_OF_2 = Math.log10(2);

    /** All that a long holds. */
    private static final long[] POWERS_OF_FIVE =
            LongStream.iterate(1, power -> power * 5).limit(28).toArray();

    private FloatText() {}

    public static void append(double value, boolean isFloat, ByteBuilder out) {
        if (Double.doubleToRawLongBits(value) < 0) {
            out.append('-');
        }
        if (!Double.isFinite(value)) {
            out.append(Double.isNaN(value) ? "nan" : "inf");
        } else if (value == 0) {
            layOut(0, 0, out);
        } else if (!tryInIntegers(Math.abs(value), isFloat, out)) {
            BigDecimal digits = shortest(Math.abs(value), isFloat);
            layOut(digits.unscaledValue().longValueExact(), digits.scale(), out);
        }
    }

    /**
     * Prints a value whose arithmetic is exact in 128 bits: a double from about 1e-11 to 9e15.
     *
     * <p>The value is scaled by a power of ten that makes the gap to its neighbours at least 1 and less than 10. What
     * reads back as the value is within half a gap of it. That range has at most one multiple of ten, which is then the
     * shortest form; otherwise the nearest integer is. The range's ends are never integers.
     */
    private static boolean tryInIntegers(double value, boolean isFloat, ByteBuilder out) {
        int fractionBits = isFloat ? FLOAT_FRACTION_BITS : DOUBLE_FRACTION_BITS;
        int binaryScale = fractionBits - Math.getExponent(value);
        int scale = (int) Math.ceil(binaryScale * LOG10_OF_2);
        if (binaryScale < 0 || scale >= POWERS_OF_FIVE.length) {
            return false;
        }
        long one = 1L << DOUBLE_FRACTION_BITS;
        long fraction = Double.doubleToRawLongBits(value) & (one - 1);
        long halfGaps = 2 * ((one | fraction) >> (DOUBLE_FRACTION_BITS - fractionBits));
        long factor = POWERS_OF_FIVE[scale];
        int shift = binaryScale - scale + 1;
        long whole = multiplyAndShift(halfGaps, factor, shift);
        long rest = (halfGaps * factor) & ~(-1L << shift);
        // Below a power of two the gap is half as wide, so only the value itself is sure to be in the range.
        if (fraction == 0 && (rest != 0 || whole % 10 != 0)) {
            return false;
        }
        long tens = multiplyAndShift(halfGaps + 1, factor, shift) / 10;
        if (10 * tens > multiplyAndShift(halfGaps - 1, factor, shift)) {
            layOut(tens, scale - 1, out);
        } else {
            long half = 1L << (shift - 1);
            layOut(whole + (rest > half || (rest == half && whole % 2 != 0) ? 1 : 0), scale, out);
        }
        return true;
    }

    private static long multiplyAndShift(long left, long right, int shift) {
        return Math.multiplyHigh(left, right) << (Long.SIZE - shift) | (left * right) >>> shift;
    }

    /** Before JDK 19, {@code Double.toString} sometimes gives a digit too many; Jackson's printer does not. */
    private static BigDecimal shortest(double value, boolean isFloat) {
        BigDecimal digits = new BigDecimal(
                isFloat ? NumberOutput.toString((float) value, true) : NumberOutput.toString(value, true));
        if (value < (isFloat ? Float.MIN_NORMAL : Double.MIN_NORMAL)) {
            // It never prints fewer than two digits, though one is enough for the very smallest values.
            BigDecimal single = digits.round(new MathContext(1));
            return (isFloat ? single.floatValue() : single.doubleValue()) == value ? single : digits;
        }
        return digits;
    }

    /** Appends {@code unscaled / 10^scale} without its trailing zeros. */
    private static void layOut(long unscaled, int scale, ByteBuilder out) {
        long digits = unscaled;
        int places = scale;
        for (; digits != 0 && digits % 10_000 == 0; digits /= 10_000) {
            places -= 4;
        }
        for (; digits != 0 && digits % 10 == 0; digits /= 10) {
            places--;
        }
        int count = NumberText.digitCount(digits);
        int exponent = count - places - 1;
        if (exponent < MIN_PLAIN_EXPONENT || exponent > MAX_PLAIN_EXPONENT) {
            NumberText.digits(digits, 1, out);
            NumberText.insertPoint(count - 1, out);
            NumberText.digits(exponent, 2, out.append('e').append(exponent < 0 ? '-' : '+'));
        } else if (places > 0) {
            NumberText.digits(digits, places + 1, out);
            NumberText.insertPoint(places, out);
        } else {
            NumberText.digits(digits * Decimals.powerOfTen(-places), 1, out);
            out.append('.').append('0');
        }
    }
}
