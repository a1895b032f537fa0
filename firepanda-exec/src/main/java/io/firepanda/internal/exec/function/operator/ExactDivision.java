package io.firepanda.internal.exec.function.operator;

import io.firepanda.internal.core.number.Int128;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.kernel.NarrowView;
import io.firepanda.internal.exec.kernel.NullTolerant;

/** {@code //} and {@code %} on integers and decimals. The quotient is cut toward zero. */
final class ExactDivision implements NullTolerant {
    private final boolean isRemainder;
    private final NarrowView left = new NarrowView();
    private final NarrowView right = new NarrowView();
    private final Int128 dividend = new Int128();
    private final Int128 divisor = new Int128();

    ExactDivision(boolean isRemainder) {
        this.isRemainder = isRemainder;
    }

    @Override
    public void apply(Vector[] arguments, Vector out, int count) {
        // The bounds say nothing of what lies under a NULL divisor, which may be zero.
        if (!arguments[1].mayHaveNulls()
                && left.read(arguments[0], count)
                && right.read(arguments[1], count)
                && right.min() > 0) {
            byPositive(out, count);
            return;
        }
        for (int row = 0; row < count; row++) {
            if (!out.isNull(row)) {
                checked(arguments, out, row);
            }
        }
    }

    private void byPositive(Vector out, int count) {
        long[] dividends = left.values();
        long[] divisors = right.values();
        long[] results = NarrowView.target(out);
        long min = Math.min(left.min(), 0);
        long max = Math.max(left.max(), 0);
        if (isRemainder) {
            for (int row = 0; row < count; row++) {
                results[row] = dividends[row] % divisors[row];
            }
            NarrowView.finish(out, count, Math.max(min, 1 - right.max()), Math.min(max, right.max() - 1));
        } else {
            for (int row = 0; row < count; row++) {
                results[row] = dividends[row] / divisors[row];
            }
            NarrowView.finish(out, count, min / right.min(), max / right.min());
        }
    }

    private void checked(Vector[] arguments, Vector out, int row) {
        String symbol = isRemainder ? "%" : "//";
        dividend.load(arguments[0], row);
        divisor.load(arguments[1], row);
        if ((divisor.high() | divisor.low()) == 0) {
            throw OperatorKernels.failure("Division by zero", arguments, symbol, row);
        }
        if ((divisor.high() & divisor.low()) == -1) {
            if (!dividend.negate() || !dividend.fits(out.type())) {
                throw OperatorKernels.overflow(arguments, symbol, out, row);
            }
            if (isRemainder) {
                dividend.set(0);
            }
        } else if (dividend.fitsLong() && divisor.fitsLong()) {
            dividend.set(isRemainder ? dividend.low() % divisor.low() : dividend.low() / divisor.low());
        } else if (dividend.high() == 0 && divisor.high() == 0) {
            // As in hash(x) % n.
            long result = isRemainder
                    ? Long.remainderUnsigned(dividend.low(), divisor.low())
                    : Long.divideUnsigned(dividend.low(), divisor.low());
            dividend.set(0, result);
        } else {
            dividend.set(dividend.toBigInteger().divideAndRemainder(divisor.toBigInteger())[isRemainder ? 1 : 0]);
        }
        dividend.store(out, row);
    }
}
