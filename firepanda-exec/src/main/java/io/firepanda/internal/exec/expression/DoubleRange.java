package io.firepanda.internal.exec.expression;

import io.firepanda.internal.core.jit.OutOfLine;
import io.firepanda.internal.core.vector.DoubleVector;
import io.firepanda.internal.core.vector.Selections;
import io.firepanda.internal.core.vector.SimdSelections;
import org.jspecify.annotations.Nullable;

/** The doubles whose {@link DoubleVector#orderedBits} lie between two bounds, both included. */
public record DoubleRange(long min, long max) {
    private static final long LEAST = DoubleVector.orderedBits(Double.NEGATIVE_INFINITY);
    private static final long GREATEST = DoubleVector.orderedBits(Double.POSITIVE_INFINITY);
    private static final long NAN = DoubleVector.orderedBits(Double.NaN);
    private static final long NEGATIVE_ZERO = -1;

    DoubleRange intersect(DoubleRange other) {
        return new DoubleRange(Math.max(min, other.min), Math.min(max, other.max));
    }

    /**
     * Selects the candidates whose value is in the range. {@code values} has a row for each, and null stands for all rows.
     *
     * <p>The values are not made canonical. The bounds take in both zeros or neither, and reach all NaNs by wrapping around,
     * since those with a sign are below negative infinity.
     */
    public int select(DoubleVector values, int @Nullable [] rows, int count, int[] out) {
        boolean hasNan = min <= NAN && max >= NAN;
        long first = min == 0 ? NEGATIVE_ZERO : Math.max(LEAST, Math.min(min, GREATEST + 1));
        long last = hasNan ? LEAST - 1 : max == NEGATIVE_ZERO ? NEGATIVE_ZERO - 1 : Math.min(max, GREATEST);
        if (!hasNan && (min > max || first > last)) {
            return 0;
        }
        SimdSelections simd = SimdSelections.of(count);
        if (simd != null && rows == null) {
            return Selections.dropNulls(values, out, simd.within(values.values(), first, last - first, count, out));
        }
        return OutOfLine.getAsInt(
                values.mayHaveNulls()
                        ? () -> select(values.values(), values.nulls(), first, last - first, rows, count, out)
                        : () -> select(values.values(), first, last - first, rows, count, out));
    }

    private static int select(double[] values, long first, long width, int @Nullable [] rows, int count, int[] out) {
        int kept = 0;
        for (int index = 0; index < count; index++) {
            out[kept] = rows == null ? index : rows[index];
            kept += Selections.within(bits(values[index]), first, width);
        }
        return kept;
    }

    private static int select(
            double[] values, boolean[] nulls, long first, long width, int @Nullable [] rows, int count, int[] out) {
        int kept = 0;
        for (int index = 0; index < count; index++) {
            out[kept] = rows == null ? index : rows[index];
            kept += Selections.within(bits(values[index]), first, width) & Selections.maskUnless(nulls[index]);
        }
        return kept;
    }

    private static long bits(double value) {
        return DoubleVector.flipNegative(Double.doubleToRawLongBits(value));
    }
}
