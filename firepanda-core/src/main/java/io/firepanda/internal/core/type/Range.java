package io.firepanda.internal.core.type;

import java.math.BigInteger;

/** The whole numbers that stand for a type's values: integers, unscaled decimals, days or microseconds. Both ends count. */
public final class Range {
    /** For a type that is not held as a whole number. */
    static final Range UNBOUNDED = signed(2 * Long.SIZE);

    private final BigInteger min;
    private final BigInteger max;
    private final boolean endsAreInfinite;
    private final long minHigh;
    private final long minLow;
    private final long maxHigh;
    private final long maxLow;
    private final int digits;
    private final int safeDigits;

    private Range(BigInteger min, BigInteger max, boolean endsAreInfinite) {
        this.min = min;
        this.max = max;
        this.endsAreInfinite = endsAreInfinite;
        minHigh = min.shiftRight(Long.SIZE).longValue();
        minLow = min.longValue();
        maxHigh = max.shiftRight(Long.SIZE).longValue();
        maxLow = max.longValue();
        digits = max.toString().length();
        safeDigits = max.min(min.negate()).add(BigInteger.ONE).toString().length() - 1;
    }

    static Range of(long min, long max) {
        return new Range(BigInteger.valueOf(min), BigInteger.valueOf(max), false);
    }

    /** All two's complement numbers of so many bits. */
    public static Range signed(int bits) {
        BigInteger min = BigInteger.ONE.shiftLeft(bits - 1).negate();
        return new Range(min, min.not(), false);
    }

    static Range unsigned(int bits) {
        return new Range(BigInteger.ZERO, BigInteger.ONE.shiftLeft(bits).subtract(BigInteger.ONE), false);
    }

    static Range ofDigits(int digits) {
        BigInteger max = BigInteger.TEN.pow(digits).subtract(BigInteger.ONE);
        return new Range(max.negate(), max, false);
    }

    /** From {@code -infinity} to {@code infinity}, where those two numbers stand for the infinite values. */
    static Range toInfinity(long infinity) {
        return new Range(BigInteger.valueOf(-infinity), BigInteger.valueOf(infinity), true);
    }

    public BigInteger min() {
        return min;
    }

    public BigInteger max() {
        return max;
    }

    /** The smallest {@code long} in the range. */
    public long longMin() {
        return minHigh == minLow >> (Long.SIZE - 1) ? minLow : Long.MIN_VALUE;
    }

    /** The largest {@code long} in the range. */
    public long longMax() {
        return maxHigh == maxLow >> (Long.SIZE - 1) ? maxLow : Long.MAX_VALUE;
    }

    public boolean endsAreInfinite() {
        return endsAreInfinite;
    }

    /** The decimal digits of the largest number: 3 for 127. */
    public int digits() {
        return digits;
    }

    /** Every number of this many digits is in the range, with either sign: 2 for -128 to 127. */
    public int safeDigits() {
        return safeDigits;
    }

    /** Whether a number of 128 bits is in the range. */
    public boolean contains(long high, long low) {
        return (high > minHigh || (high == minHigh && Long.compareUnsigned(low, minLow) >= 0))
                && (high < maxHigh || (high == maxHigh && Long.compareUnsigned(low, maxLow) <= 0));
    }

    public boolean contains(BigInteger number) {
        return number.compareTo(min) >= 0 && number.compareTo(max) <= 0;
    }

    public boolean contains(Range other) {
        return contains(other.min) && contains(other.max);
    }

    /** Whether a number is in the range, and stands for no infinity. */
    public boolean isFinite(long number) {
        return endsAreInfinite ? number > minLow && number < maxLow : contains(number >> (Long.SIZE - 1), number);
    }
}
