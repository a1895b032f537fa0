package io.firepanda.internal.core.vector;

/**
 * A set of integers, each as the bit at its value modulo the bitmap's size. That is a power of two, so a test needs no
 * base, range check or bounds check. It is exact over any range no longer than the bitmap.
 *
 * @param rarelyHit whether so few rows pass that a branch on the test is predicted well
 */
public record ModularBitmap(long[] words, boolean rarelyHit) {
    public static int wordOf(long value, long[] words) {
        return (int) value >>> 6 & (words.length - 1);
    }

    /** 1 if the value's bit is set, and otherwise 0. */
    public static int test(long value, long[] words) {
        return (int) (words[wordOf(value, words)] >>> value) & 1;
    }
}
