package io.firepanda.internal.exec.kernel;

import io.firepanda.internal.core.jit.OutOfLine;
import io.firepanda.internal.core.number.Decimals;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Vector;

/**
 * An exact vector of either lane, seen as {@code long}s with bounds. A kernel first tries to prove from the stated
 * bounds that it cannot overflow, then from {@linkplain #measure measured} ones, and only then checks row by row.
 */
public final class NarrowView {
    private long[] values = new long[0];
    private long min;
    private long max;

    /** Views a vector; false if some of its values may not fit a {@code long}. */
    public boolean read(Vector vector, int count) {
        if (vector instanceof LongVector longs) {
            values = longs.values();
            min = Math.max(longs.min(), Decimals.min(vector.type()));
            max = Math.min(longs.max(), Decimals.max(vector.type()));
            return true;
        }
        long[] high = vector.asInt128().high();
        long[] low = vector.asInt128().low();
        long excess = OutOfLine.get(() -> excess(high, low, count));
        values = low;
        min = Long.MIN_VALUE;
        max = Long.MAX_VALUE;
        return excess == 0;
    }

    /** Narrows the bounds to about twice the largest magnitude. An OR vectorizes, where a minimum of longs does not. */
    public void measure(int count) {
        long magnitude = OutOfLine.get(() -> excess(values, values, count));
        min = Math.max(min, ~magnitude);
        max = Math.max(min, Math.min(max, magnitude));
    }

    /** The bits in which any word differs from the sign of its row of {@code signs}. */
    private static long excess(long[] words, long[] signs, int count) {
        long bits = 0;
        for (int row = 0; row < count; row++) {
            bits |= words[row] ^ (signs[row] >> 63);
        }
        return bits;
    }

    public long[] values() {
        return values;
    }

    public long min() {
        return min;
    }

    public long max() {
        return max;
    }

    /** Where a kernel writes results that fit a {@code long}, before it calls {@link #finish}. */
    public static long[] target(Vector out) {
        return out instanceof LongVector longs ? longs.values() : out.asInt128().low();
    }

    /** States the bounds of a narrow result, or extends the signs of a wide one. */
    public static void finish(Vector out, int count, long min, long max) {
        if (out instanceof LongVector longs) {
            longs.setBounds(min, max);
            return;
        }
        out.asInt128().extendSigns(count);
    }
}
