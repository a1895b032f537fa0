package io.firepanda.internal.core.vector;

import org.jspecify.annotations.Nullable;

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

    /** Selects the candidates whose bit is set. {@code values} has one for each, and null stands for all rows. */
    public int select(long[] values, int @Nullable [] rows, int count, int[] out) {
        int kept = 0;
        if (rarelyHit) {
            for (int index = 0; index < count; index++) {
                if (test(values[index], words) != 0) {
                    out[kept++] = rows == null ? index : rows[index];
                }
            }
        } else {
            for (int index = 0; index < count; index++) {
                out[kept] = rows == null ? index : rows[index];
                kept += test(values[index], words);
            }
        }
        return kept;
    }

    /** As {@link #select}, where {@code values} has one for each row of the batch. */
    int keep(long[] values, int[] rows, int count, int[] out) {
        int kept = 0;
        for (int index = 0; index < count; index++) {
            int row = rows[index];
            out[kept] = row;
            kept += test(values[row], words);
        }
        return kept;
    }
}
