package io.firepanda.internal.core.vector;

import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Loops that make selection vectors. */
public final class Selections {
    /** The rows of a batch. Copying them is several times as quick as counting, which the JIT does not vectorize. */
    private static final int[] ALL_ROWS = IntStream.range(0, Batch.CAPACITY).toArray();

    private Selections() {}

    /** Selects {@code count} rows in a run from {@code first}. */
    public static int run(int first, int count, int[] out) {
        if (first >= 0 && count <= ALL_ROWS.length - first) {
            System.arraycopy(ALL_ROWS, first, out, 0, Math.max(0, count));
            return count;
        }
        for (int index = 0; index < count; index++) {
            out[index] = first + index;
        }
        return count;
    }

    /** Selects every candidate; null stands for all rows. */
    public static int all(int @Nullable [] rows, int count, int[] out) {
        if (rows == null) {
            return run(0, count, out);
        }
        if (rows != out) {
            System.arraycopy(rows, 0, out, 0, count);
        }
        return count;
    }

    /** Writes the values at some rows to the start of {@code out}. */
    public static void gather(int[] values, int[] rows, int count, int[] out) {
        for (int index = 0; index < count; index++) {
            out[index] = values[rows[index]];
        }
    }

    public static void gather(long[] values, int[] rows, int count, long[] out) {
        for (int index = 0; index < count; index++) {
            out[index] = values[rows[index]];
        }
    }

    public static void gather(boolean[] values, int[] rows, int count, boolean[] out) {
        for (int index = 0; index < count; index++) {
            out[index] = values[rows[index]];
        }
    }

    /** Writes the first values to some rows of {@code out}. */
    public static void scatter(int[] values, int[] rows, int count, int[] out) {
        for (int index = 0; index < count; index++) {
            out[rows[index]] = values[index];
        }
    }

    /** 1 if {@code value - min} is at most {@code width}, both read as unsigned, and otherwise 0. Free of branches. */
    public static int within(long value, long min, long width) {
        long distance = value - min;
        return (int) (((width | ~distance) & ((width ^ distance) | ~(width - distance))) >>> 63);
    }

    /** No bits if a flag is set, and otherwise all. The JIT makes a choice by a rare flag a branch, but not this. */
    public static int maskUnless(boolean flag) {
        return (flag ? 1 : 0) - 1;
    }

    /** Whether all values lie between two bounds that are less than 2^63 apart. */
    public static boolean areAllWithin(long[] values, int count, long min, long max) {
        long signs = max - min;
        for (int row = 0; row < count; row++) {
            signs |= (values[row] - min) | (max - values[row]);
        }
        return signs >= 0;
    }

    /** Adds {@code first} plus the place of each set bit to a selection of {@code count} rows, and gives its new count. */
    public static int appendSetBits(long bits, int first, int[] out, int count) {
        int end = count + Long.bitCount(bits);
        long rest = bits;
        // Eight at a time, and so past the end, since a loop of exactly the right length is mispredicted every time.
        for (int index = count; index < end; index += 8) {
            for (int step = 0; step < 8; step++) {
                out[index + step] = first + Long.numberOfTrailingZeros(rest);
                rest &= rest - 1;
            }
        }
        return end;
    }

    /** See {@link Batch#selectRange}. */
    public static int inRange(LongVector vector, long min, long max, int @Nullable [] rows, int count, int[] out) {
        if (min > max || min > vector.max() || max < vector.min()) {
            return 0;
        }
        if (min <= vector.min() && max >= vector.max()) {
            return dropNulls(vector, out, all(rows, count, out));
        }
        long[] values = vector.values();
        long width = max - min;
        int kept = 0;
        if (rows == null) {
            kept = between(values, min, max, null, count, out);
        } else {
            for (int index = 0; index < count; index++) {
                int row = rows[index];
                out[kept] = row;
                kept += within(values[row], min, width);
            }
        }
        return dropNulls(vector, out, kept);
    }

    /** Selects the candidates from {@code min} to {@code max}. {@code values} has one for each, and null stands for all rows. */
    public static int between(long[] values, long min, long max, int @Nullable [] rows, int count, int[] out) {
        SimdSelections simd = SimdSelections.of(count);
        if (simd != null && rows == null) {
            return simd.between(values, Long.BYTES, min, max, count, out);
        }
        long width = max - min;
        int kept = 0;
        for (int index = 0; index < count; index++) {
            out[kept] = rows == null ? index : rows[index];
            kept += within(values[index], min, width);
        }
        return kept;
    }

    /** Selects the candidates for which {@code flags}, which has a row for each of them, is true. */
    public static int whereTrue(LongVector flags, int @Nullable [] rows, int count, int[] out) {
        long[] values = flags.values();
        SimdSelections simd = SimdSelections.of(count);
        if (simd != null && rows == null) {
            return dropNulls(flags, out, simd.between(values, Long.BYTES, 1, 1, count, out));
        }
        int kept = 0;
        if (flags.mayHaveNulls()) {
            boolean[] nulls = flags.nulls();
            for (int index = 0; index < count; index++) {
                out[kept] = rows == null ? index : rows[index];
                kept += (int) values[index] & maskUnless(nulls[index]);
            }
        } else {
            for (int index = 0; index < count; index++) {
                out[kept] = rows == null ? index : rows[index];
                kept += (int) values[index];
            }
        }
        return kept;
    }

    /** Selects the rows whose flag is {@code wanted}. */
    public static int whereFlag(boolean[] flags, boolean wanted, int count, int[] out) {
        SimdSelections simd = SimdSelections.of(count);
        if (simd != null) {
            return simd.whereFlag(flags, wanted, count, out);
        }
        int flip = wanted ? 0 : 1;
        int kept = 0;
        for (int row = 0; row < count; row++) {
            out[kept] = row;
            kept += (flags[row] ? 1 : 0) ^ flip;
        }
        return kept;
    }

    /** Removes from a selection, in place, the rows that are NULL in {@code vector}. */
    public static int dropNulls(Vector vector, int[] rows, int count) {
        if (!vector.mayHaveNulls()) {
            return count;
        }
        boolean[] nulls = vector.nulls();
        int kept = 0;
        for (int index = 0; index < count; index++) {
            int row = rows[index];
            rows[kept] = row;
            kept -= maskUnless(nulls[row]);
        }
        return kept;
    }

    /** Copies rows, with 0 for each negative one, and says whether there was any. */
    static boolean clampNegatives(int[] rows, int count, int[] out) {
        int signs = 0;
        for (int index = 0; index < count; index++) {
            out[index] = rows[index] & ~(rows[index] >> 31);
            signs |= rows[index];
        }
        return signs < 0;
    }

    static void flagNegatives(int[] rows, int count, boolean[] flags) {
        for (int index = 0; index < count; index++) {
            flags[index] |= rows[index] >>> 31 != 0;
        }
    }

    /** Makes -1 each number whose flag is set. */
    public static void negateFlagged(boolean[] flags, int count, int[] numbers) {
        for (int row = 0; row < count; row++) {
            numbers[row] |= ~maskUnless(flags[row]);
        }
    }

    /** Whether some of the first numbers is negative. */
    public static boolean hasNegative(int[] numbers, int count) {
        return unsignedOr(numbers, count) > Integer.MAX_VALUE;
    }

    /** All bits that are set in any of the first numbers: none of them is above this, if it is read as unsigned. */
    static long unsignedOr(int[] numbers, int count) {
        int bits = 0;
        for (int row = 0; row < count; row++) {
            bits |= numbers[row];
        }
        return Integer.toUnsignedLong(bits);
    }

    /** Also sets each flag that is set in {@code more}. */
    public static void addFlags(boolean[] more, int count, boolean[] flags) {
        for (int row = 0; row < count; row++) {
            flags[row] |= more[row];
        }
    }

    /** Writes 1 for each flag that is set, and 0 for the others. */
    public static void toNumbers(boolean[] flags, int count, long[] out) {
        for (int row = 0; row < count; row++) {
            out[row] = flags[row] ? 1 : 0;
        }
    }

    /** Sets each flag to whether the row has a value. */
    public static void flagEqual(long[] values, long value, int count, boolean[] flags) {
        for (int row = 0; row < count; row++) {
            flags[row] = values[row] == value;
        }
    }

    /** Replaces each count by the sum of itself and all before it. */
    public static void accumulate(int[] counts) {
        for (int index = 1; index < counts.length; index++) {
            counts[index] += counts[index - 1];
        }
    }

    /** A counting sort: lists the rows by their buckets, each bucket's in order, and gives where each bucket ends. */
    public static int[] listByBucket(int[] bucketOfRow, int count, int buckets, int[] out) {
        int[] next = new int[buckets + 1];
        for (int row = 0; row < count; row++) {
            next[bucketOfRow[row] + 1]++;
        }
        accumulate(next);
        for (int row = 0; row < count; row++) {
            out[next[bucketOfRow[row]]++] = row;
        }
        return next;
    }

    /** Selects the rows whose number is negative, or else those whose number is not. */
    public static int whereNegative(int[] numbers, boolean wanted, int count, int[] out) {
        int flip = wanted ? 0 : -1;
        int kept = 0;
        for (int row = 0; row < count; row++) {
            out[kept] = row;
            kept += (numbers[row] ^ flip) >>> 31;
        }
        return kept;
    }

    /**
     * Selects the candidates that are not in {@code removed}, a subset of them. {@code out} may be {@code rows}. A merge
     * of the two lists would make each row wait for the comparison before it.
     *
     * @param marks a zero for each row of the batch, before the call and after it
     */
    public static int without(int[] rows, int count, int[] removed, int removedCount, int[] out, int[] marks) {
        for (int index = 0; index < removedCount; index++) {
            marks[removed[index]] = 1;
        }
        int kept = 0;
        for (int index = 0; index < count; index++) {
            int row = rows[index];
            out[kept] = row;
            kept += 1 - marks[row];
            marks[row] = 0;
        }
        return kept;
    }

    /** The first number from {@code from} on that passes a test which, once passed, stays so; or else {@code to}. */
    public static int firstWhere(int from, int to, IntPredicate test) {
        int low = from;
        int high = to;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (test.test(middle)) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }
}
