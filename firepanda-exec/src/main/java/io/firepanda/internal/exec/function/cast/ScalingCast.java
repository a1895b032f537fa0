package io.firepanda.internal.exec.function.cast;

import io.firepanda.internal.core.jit.OutOfLine;
import io.firepanda.internal.core.number.Decimals;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.kernel.NarrowView;
import io.firepanda.internal.exec.kernel.NullTolerant;
import io.firepanda.internal.exec.kernel.ScalarKernel;
import io.firepanda.types.DataType;

/** Multiplies or divides by a constant without checks, when the input's bounds prove that every result fits. */
final class ScalingCast implements NullTolerant {
    private final long multiplier;
    private final long divisor;
    private final ScalarKernel checked;
    private final NarrowView input = new NarrowView();

    /** One of the two factors is 1. */
    ScalingCast(long multiplier, long divisor, ScalarKernel checked) {
        this.multiplier = multiplier;
        this.divisor = divisor;
        this.checked = checked;
    }

    @Override
    public void apply(Vector[] arguments, Vector out, int count) {
        boolean isNarrow = input.read(arguments[0], count);
        if (isNarrow && !fits(out.type())) {
            input.measure(count);
        }
        if (!isNarrow || !fits(out.type())) {
            checked.apply(arguments, out, count);
            return;
        }
        long[] values = input.values();
        long[] results = NarrowView.target(out);
        long factor = multiplier;
        if (divisor > 1) {
            OutOfLine.run(() -> divide(values, results, count));
        } else if (factor > 1) {
            OutOfLine.run(() -> multiply(values, factor, results, count));
        } else {
            System.arraycopy(values, 0, results, 0, count);
        }
        NarrowView.finish(out, count, divided(input.min()) * factor, divided(input.max()) * factor);
    }

    private void divide(long[] values, long[] results, int count) {
        for (int row = 0; row < count; row++) {
            results[row] = Decimals.divideRounding(values[row], divisor);
        }
    }

    private static void multiply(long[] values, long factor, long[] results, int count) {
        for (int row = 0; row < count; row++) {
            results[row] = values[row] * factor;
        }
    }

    private boolean fits(DataType type) {
        return divided(input.min()) >= Decimals.min(type) / multiplier
                && divided(input.max()) <= Decimals.max(type) / multiplier;
    }

    private long divided(long value) {
        return Decimals.divideRounding(value, divisor);
    }
}
