package io.firepanda.internal.core.number;

import io.firepanda.internal.core.type.Range;
import io.firepanda.internal.core.type.TypeDescriptor;
import io.firepanda.internal.core.vector.Int128Vector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.types.DataType;
import java.math.BigInteger;
import java.nio.ByteBuffer;

/**
 * A mutable 128-bit integer in two's complement, so that a loop can compute on wide values without allocating. An
 * operation that returns false has overflowed, and leaves the value undefined.
 */
public final class Int128 {
    private static final double TWO_TO_THE_64 = 0x1p64;
    private static final long LOW_HALF = 0xFFFF_FFFFL;

    private long high;
    private long low;

    public long high() {
        return high;
    }

    public long low() {
        return low;
    }

    public Int128 set(long highWord, long lowWord) {
        high = highWord;
        low = lowWord;
        return this;
    }

    public Int128 set(long value) {
        return set(value >> 63, value);
    }

    /** Takes a value, which must fit. */
    public Int128 set(BigInteger value) {
        return set(value.shiftRight(Long.SIZE).longValue(), value.longValue());
    }

    /** 1 if the first number is less than the second, and otherwise 0: the sign of their difference, corrected where it overflows. */
    public static long isLess(long leftHigh, long leftLow, long rightHigh, long rightLow) {
        long borrow = ((~leftLow & rightLow) | (~(leftLow ^ rightLow) & (leftLow - rightLow))) >>> 63;
        long difference = leftHigh - rightHigh - borrow;
        return (difference ^ ((leftHigh ^ rightHigh) & (difference ^ leftHigh))) >>> 63;
    }

    public boolean fitsLong() {
        return high == low >> 63;
    }

    public boolean isNegative() {
        return high < 0;
    }

    public boolean add(long otherHigh, long otherLow) {
        long sumLow = low + otherLow;
        long sumHigh = high + otherHigh + carry(low, otherLow, sumLow);
        boolean fits = ((high ^ sumHigh) & (otherHigh ^ sumHigh)) >= 0;
        set(sumHigh, sumLow);
        return fits;
    }

    public boolean subtract(long otherHigh, long otherLow) {
        long differenceLow = low - otherLow;
        long differenceHigh = high - otherHigh - carry(differenceLow, otherLow, low);
        boolean fits = ((high ^ otherHigh) & (high ^ differenceHigh)) >= 0;
        set(differenceHigh, differenceLow);
        return fits;
    }

    public boolean negate() {
        long oldHigh = high;
        long oldLow = low;
        return set(0).subtract(oldHigh, oldLow);
    }

    public boolean multiply(long otherHigh, long otherLow) {
        if (fitsLong() && otherHigh == otherLow >> 63) {
            set(Math.multiplyHigh(low, otherLow), low * otherLow);
            return true;
        }
        boolean negative = (high ^ otherHigh) < 0;
        return multiplyUnsigned(
                        absHigh(high, low),
                        absLow(high, low),
                        absHigh(otherHigh, otherLow),
                        absLow(otherHigh, otherLow))
                && applySign(negative);
    }

    private boolean multiplyUnsigned(long leftHigh, long leftLow, long rightHigh, long rightLow) {
        long wide = leftHigh | rightHigh;
        long narrow = leftHigh == 0 ? leftLow : rightLow;
        if ((leftHigh != 0 && rightHigh != 0) || unsignedMultiplyHigh(wide, narrow) != 0) {
            return false;
        }
        long cross = wide * narrow;
        set(unsignedMultiplyHigh(leftLow, rightLow) + cross, leftLow * rightLow);
        return Long.compareUnsigned(high, cross) >= 0;
    }

    /** Turns a magnitude into a signed value. */
    private boolean applySign(boolean negative) {
        if (!negative) {
            return high >= 0;
        }
        boolean fits = high >= 0 || (high == Long.MIN_VALUE && low == 0);
        negate();
        return fits;
    }

    /** Multiplies by a power of ten, of at most 38. */
    public boolean scaleUp(int digits) {
        return multiply(Decimals.powerOfTenHigh(digits), Decimals.powerOfTenLow(digits));
    }

    /** Divides by a power of ten, toward zero. */
    public void truncateDigits(int digits) {
        boolean negative = isNegative();
        set(absHigh(high, low), absLow(high, low));
        for (int left = digits; left > 0; left -= 9) {
            divideUnsigned(Decimals.powerOfTen(Math.min(left, 9)));
        }
        applySign(negative);
    }

    /** Divides by a power of ten, rounding a half away from zero. */
    public void scaleDown(int digits) {
        if (digits == 0) {
            return;
        }
        if (fitsLong() && digits <= Decimals.MAX_LONG_DIGITS) {
            set(Decimals.divideRounding(low, Decimals.powerOfTen(digits)));
            return;
        }
        boolean negative = isNegative();
        truncateDigits(digits - 1);
        set(absHigh(high, low), absLow(high, low));
        if (divideUnsigned(10) >= 5) {
            add(0, 1);
        }
        applySign(negative);
    }

    /** Long division by halves of words, for a divisor under 2^31. Gives the remainder. */
    private long divideUnsigned(long divisor) {
        long upper = Long.remainderUnsigned(high, divisor) << Integer.SIZE | low >>> Integer.SIZE;
        long lower = upper % divisor << Integer.SIZE | (low & LOW_HALF);
        set(Long.divideUnsigned(high, divisor), upper / divisor << Integer.SIZE | lower / divisor);
        return lower % divisor;
    }

    /** Whether the value, read as unscaled digits, belongs to an integer or decimal type. */
    public boolean fits(DataType type) {
        return fits(TypeDescriptor.of(type).range());
    }

    /** As {@link #fits(DataType)}, for a loop that has looked up its type's range. */
    public boolean fits(Range range) {
        return range.contains(high, low);
    }

    /** Reads a row of an integer or decimal vector in either lane. */
    public Int128 load(Vector vector, int row) {
        return vector instanceof Int128Vector wide
                ? set(wide.high()[row], wide.low()[row])
                : set(vector.asLongs().values()[row]);
    }

    /** Writes a row of an integer or decimal vector in either lane. The value must fit the lane. */
    public void store(Vector vector, int row) {
        if (vector instanceof Int128Vector wide) {
            wide.set(row, high, low);
        } else {
            vector.asLongs().values()[row] = low;
        }
    }

    public BigInteger toBigInteger() {
        return fitsLong()
                ? BigInteger.valueOf(low)
                : new BigInteger(ByteBuffer.allocate(2 * Long.BYTES)
                        .putLong(high)
                        .putLong(low)
                        .array());
    }

    public double toDouble() {
        return toDouble(high, low);
    }

    public static double toDouble(long high, long low) {
        if (high == low >> 63) {
            return (double) low;
        }
        double unsignedLow = low >= 0 ? (double) low : (double) (low >>> 1 | (low & 1)) * 2;
        return unsignedLow + (double) high * TWO_TO_THE_64;
    }

    /** 1 if {@code left + right}, which gave {@code sum}, carried out of the word; else 0. Free of branches. */
    public static long carry(long left, long right, long sum) {
        return ((left & right) | ((left | right) & ~sum)) >>> 63;
    }

    private static long unsignedMultiplyHigh(long left, long right) {
        return Math.multiplyHigh(left, right) + (left >> 63 & right) + (right >> 63 & left);
    }

    private static long absHigh(long high, long low) {
        return high >= 0 ? high : ~high + (low == 0 ? 1 : 0);
    }

    private static long absLow(long high, long low) {
        return high >= 0 ? low : -low;
    }

    @Override
    public String toString() {
        return toBigInteger().toString();
    }
}
