package io.firepanda.internal.exec.function.operator;

import io.firepanda.internal.core.jit.OutOfLine;
import io.firepanda.internal.core.number.Int128;
import io.firepanda.internal.core.type.Range;
import io.firepanda.internal.core.type.TypeDescriptor;
import io.firepanda.internal.core.vector.Int128Vector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.kernel.Elementwise;
import io.firepanda.internal.exec.kernel.NarrowView;
import io.firepanda.internal.exec.kernel.NullTolerant;
import io.firepanda.types.DataType;

/**
 * Adds, subtracts or multiplies integers and decimals of any width, whose scales the signature has already settled.
 *
 * <p>When the operands' bounds prove that every result fits a {@code long} and the type, a loop without checks runs,
 * also for 128-bit types. Otherwise each row is computed in 128 bits and checked.
 */
final class ExactArithmetic implements NullTolerant {
    /** The operators. */
    enum Operation {
        ADD("+"),
        SUBTRACT("-"),
        MULTIPLY("*");

        private final String symbol;

        Operation(String symbol) {
            this.symbol = symbol;
        }
    }

    private final Operation operation;

    private final NarrowView left = new NarrowView();
    private final NarrowView right = new NarrowView();
    private final Int128 result = new Int128();
    private final Int128 operand = new Int128();
    private long resultMin;
    private long resultMax;

    ExactArithmetic(Operation operation) {
        this.operation = operation;
    }

    @Override
    public void apply(Vector[] arguments, Vector out, int count) {
        if (!left.read(arguments[0], count)
                || !right.read(arguments[1], count)
                || !OutOfLine.get(() -> proveFit(out.type(), count))) {
            if (!OutOfLine.get(() -> triedWideSums(arguments, out, count))) {
                OutOfLine.run(() -> checked(arguments, out, count));
            }
            return;
        }
        long[] results = NarrowView.target(out);
        OutOfLine.run(
                switch (operation) {
                    case ADD -> () -> add(left.values(), 0, right.values(), results, count);
                    case SUBTRACT -> () -> add(left.values(), -1, right.values(), results, count);
                    case MULTIPLY -> () -> multiply(left.values(), right.values(), results, count);
                });
        NarrowView.finish(out, count, resultMin, resultMax);
    }

    /**
     * Adds, or with a flip of -1 subtracts. These loops are not {@link Elementwise}'s, since nearly every query has one, and a
     * call for each row is slow until it is compiled.
     */
    private static void add(long[] left, long flip, long[] right, long[] results, int count) {
        for (int row = 0; row < count; row++) {
            results[row] = (left[row] ^ flip) + right[row] ^ flip;
        }
    }

    private static void multiply(long[] left, long[] right, long[] results, int count) {
        for (int row = 0; row < count; row++) {
            results[row] = left[row] * right[row];
        }
    }

    private boolean proveFit(DataType type, int count) {
        if (cornersFit(type)) {
            return true;
        }
        left.measure(count);
        right.measure(count);
        return cornersFit(type);
    }

    /** Each operation takes its extremes where both operands are at a bound. */
    private boolean cornersFit(DataType type) {
        resultMin = Long.MAX_VALUE;
        resultMax = Long.MIN_VALUE;
        for (int corner = 0; corner < 4; corner++) {
            result.set(corner < 2 ? left.min() : left.max());
            operand.set(corner % 2 == 0 ? right.min() : right.max());
            if (!compute() || !result.fitsLong() || !result.fits(type)) {
                return false;
            }
            resultMin = Math.min(resultMin, result.low());
            resultMax = Math.max(resultMax, result.low());
        }
        return true;
    }

    private boolean compute() {
        return switch (operation) {
            case ADD -> result.add(operand.high(), operand.low());
            case SUBTRACT -> result.subtract(operand.high(), operand.low());
            // DuckDB multiplies magnitudes, so the smallest HUGEINT is a product only of itself and 1.
            case MULTIPLY -> {
                boolean isTrivial = result.fitsLong() && result.low() == 1 || operand.fitsLong() && operand.low() == 1;
                yield result.multiply(operand.high(), operand.low())
                        && (isTrivial || result.high() != Long.MIN_VALUE || result.low() != 0);
            }
        };
    }

    /** Adds or subtracts in 128 bits. True if the operands turn out too small for any result to leave the type. */
    private boolean triedWideSums(Vector[] arguments, Vector out, int count) {
        if (operation == Operation.MULTIPLY
                || !(arguments[0] instanceof Int128Vector first)
                || !(arguments[1] instanceof Int128Vector second)
                || !(out instanceof Int128Vector sums)) {
            return false;
        }
        // A difference is the complement of the sum of the first operand's complement and the second.
        long flip = operation == Operation.SUBTRACT ? -1 : 0;
        long magnitude = 0;
        for (int row = 0; row < count; row++) {
            long leftLow = first.low()[row] ^ flip;
            long leftHigh = first.high()[row] ^ flip;
            long rightHigh = second.high()[row];
            long low = leftLow + second.low()[row];
            sums.set(row, leftHigh + rightHigh + Int128.carry(leftLow, second.low()[row], low) ^ flip, low ^ flip);
            magnitude |= (leftHigh ^ leftHigh >> 63) | (rightHigh ^ rightHigh >> 63);
        }
        Range range = TypeDescriptor.of(out.type()).range();
        long most = 2 * magnitude + 2;
        return magnitude < Long.MAX_VALUE / 4 && range.contains(most, 0) && range.contains(-most, 0);
    }

    private void checked(Vector[] arguments, Vector out, int count) {
        Range range = TypeDescriptor.of(out.type()).range();
        for (int row = 0; row < count; row++) {
            if (!out.isNull(row)) {
                result.load(arguments[0], row);
                operand.load(arguments[1], row);
                if (!compute() || !result.fits(range)) {
                    throw OperatorKernels.overflow(arguments, operation.symbol, out, row);
                }
                result.store(out, row);
            }
        }
    }
}
