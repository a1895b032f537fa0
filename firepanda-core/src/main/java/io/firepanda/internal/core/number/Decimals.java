package io.firepanda.internal.core.number;

import io.firepanda.internal.core.type.TypeDescriptor;
import io.firepanda.internal.core.vector.Lane;
import io.firepanda.types.DataType;
import java.math.BigInteger;

/** Powers of ten, limits and rounding for exact numbers. An integer is a decimal of scale 0 here. */
public final class Decimals {
    /** The largest power of ten that a {@code long} holds. */
    public static final int MAX_LONG_DIGITS = Lane.MAX_LONG_PRECISION;

    /** Up to here every integer is a {@code double}. */
    public static final long MAX_EXACT_DOUBLE = 1L << 53;

    private static final long[] HIGH = new long[DataType.MAX_PRECISION + 1];
    private static final long[] LOW = new long[HIGH.length];
    private static final double[] DOUBLES = new double[HIGH.length];

    static {
        for (int digits = 0; digits < HIGH.length; digits++) {
            BigInteger power = BigInteger.TEN.pow(digits);
            HIGH[digits] = power.shiftRight(Long.SIZE).longValue();
            LOW[digits] = power.longValue();
            DOUBLES[digits] = power.doubleValue();
        }
    }

    private Decimals() {}

    public static long powerOfTen(int digits) {
        assert digits <= MAX_LONG_DIGITS;
        return LOW[digits];
    }

    public static double powerOfTenAsDouble(int digits) {
        return DOUBLES[digits];
    }

    static long powerOfTenHigh(int digits) {
        return HIGH[digits];
    }

    static long powerOfTenLow(int digits) {
        return LOW[digits];
    }

    /** Whether a type is an integer or a decimal. */
    public static boolean isExact(DataType type) {
        return type.isInteger() || type.kind() == DataType.Kind.DECIMAL;
    }

    /** The decimal type that stands for an integer or a boolean in decimal arithmetic. */
    public static DataType asDecimal(DataType type) {
        TypeDescriptor descriptor = TypeDescriptor.of(type);
        return switch (descriptor.family()) {
            case NULL, BOOLEAN -> DataType.decimal(1, 0);
            case INTEGER -> DataType.decimal(descriptor.precision(), 0);
            default -> type;
        };
    }

    /** The largest {@code long} that belongs to a type. */
    public static long max(DataType type) {
        return TypeDescriptor.of(type).range().longMax();
    }

    /** The smallest {@code long} that belongs to a type. */
    public static long min(DataType type) {
        return TypeDescriptor.of(type).range().longMin();
    }

    /** Divides by a positive number, rounding a half away from zero. */
    public static long divideRounding(long value, long divisor) {
        long quotient = value / divisor;
        long remainder = Math.abs(value - quotient * divisor);
        // Free of branches, since half of all values go each way.
        return quotient + (Long.signum(value) & ~(remainder - (divisor - remainder) >> 63));
    }

    /** Rounds to a whole number, a half away from zero. */
    public static double roundHalfAway(double value) {
        // Adding a half would carry the greatest double below a half up to 1.
        return Math.copySign(Math.floor(Math.abs(value) + Math.nextDown(0.5)), value);
    }

    /** A decimal as a double. Digits that a double cannot hold are converted as a whole part and a fraction. */
    public static double toDouble(long high, long low, int scale) {
        boolean isNarrow = high == low >> 63;
        if (scale == 0 || (isNarrow && low >= -MAX_EXACT_DOUBLE && low <= MAX_EXACT_DOUBLE)) {
            return Int128.toDouble(high, low) / DOUBLES[scale];
        }
        if (isNarrow && scale <= MAX_LONG_DIGITS) {
            long whole = low / LOW[scale];
            return (double) whole + (double) (low % LOW[scale]) / DOUBLES[scale];
        }
        Int128 part = new Int128().set(high, low);
        part.truncateDigits(scale);
        double whole = part.toDouble();
        part.scaleUp(scale);
        part.subtract(high, low);
        part.negate();
        return whole + part.toDouble() / DOUBLES[scale];
    }
}
