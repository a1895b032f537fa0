package io.firepanda.internal.exec.expression;

import io.firepanda.internal.core.jit.OutOfLine;
import io.firepanda.internal.core.number.Int128;
import io.firepanda.internal.core.vector.BytesVector;
import io.firepanda.internal.core.vector.DoubleVector;
import io.firepanda.internal.core.vector.Int128Vector;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Scratch;
import io.firepanda.internal.core.vector.Selections;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.kernel.NarrowView;
import io.firepanda.internal.exec.kernel.ScalarKernel;
import io.firepanda.internal.plan.function.CompareOp;
import io.firepanda.types.DataType;
import java.util.Arrays;

/** The comparisons. All reduce to "equal" and "less", with the operands swapped or the result inverted. */
final class ComparisonKernel implements ScalarKernel {
    private final CompareOp op;
    private final boolean isEquality;
    private final boolean swaps;
    private final long inversion;
    private final boolean isRightConstant;
    private final NarrowView leftView = new NarrowView();
    private final NarrowView rightView = new NarrowView();
    private final Scratch leftBits = new Scratch();
    private final Scratch rightBits = new Scratch();
    private final Int128Vector leftIntervals = new Int128Vector(DataType.HUGEINT);
    private final Int128Vector rightIntervals = new Int128Vector(DataType.HUGEINT);

    ComparisonKernel(CompareOp op, boolean isRightConstant) {
        this.isRightConstant = isRightConstant;
        this.op = op;
        this.isEquality = op.holds(-1) == op.holds(1);
        this.swaps = op == CompareOp.GREATER || op == CompareOp.LESS_OR_EQUAL;
        this.inversion = op.holds(0) == isEquality ? 0 : 1;
    }

    @Override
    public boolean toleratesNulls() {
        return true;
    }

    @Override
    public void apply(Vector[] arguments, Vector out, int count) {
        Vector left = arguments[0];
        Vector right = arguments[1];
        long[] result = out.asLongs().values();
        if (left instanceof LongVector longs) {
            OutOfLine.run(() -> compareWords(longs.values(), right.asLongs().values(), result, count));
        } else if (left instanceof DoubleVector) {
            compareAsWords(left, right, result, count);
        } else if (left instanceof Int128Vector
                && !left.type().equals(DataType.INTERVAL)
                && leftView.read(left, count)
                && rightView.read(right, count)) {
            OutOfLine.run(() -> compareWords(leftView.values(), rightView.values(), result, count));
        } else if (left instanceof Int128Vector) {
            Int128Vector first = normalized(left.asInt128(), count, leftIntervals);
            Int128Vector second = normalized(right.asInt128(), count, rightIntervals);
            OutOfLine.run(
                    isEquality
                            ? () -> equal(first, second, inversion, result, count)
                            : () -> less(swaps ? second : first, swaps ? first : second, inversion, result, count));
        } else if (left instanceof BytesVector strings && isEquality) {
            OutOfLine.run(() -> compareStrings(strings, right.asBytes(), result, count));
        } else if (left instanceof BytesVector strings) {
            orderStrings(strings, right.asBytes(), result, count);
        } else {
            OutOfLine.run(() -> {
                for (int row = 0; row < count; row++) {
                    result[row] = op.holds(left.compare(row, right, row)) ? 1 : 0;
                }
            });
        }
        if (op.isNullSafe() && (left.mayHaveNulls() || right.mayHaveNulls())) {
            OutOfLine.run(() -> compareNulls(left, right, result, count));
        }
        out.asLongs().setBounds(0, 1);
    }

    /** Overwrites the rows that have a NULL, which equals only another. */
    private void compareNulls(Vector left, Vector right, long[] result, int count) {
        for (int row = 0; row < count; row++) {
            int hasLeft = Selections.maskUnless(left.isNull(row));
            int hasRight = Selections.maskUnless(right.isNull(row));
            int hasBoth = hasLeft & hasRight;
            result[row] = result[row] & hasBoth | (~(hasLeft | hasRight) & 1 ^ inversion) & ~hasBoth;
        }
    }

    /** The first eight bytes settle most rows. */
    private void orderStrings(BytesVector left, BytesVector right, long[] result, int count) {
        compareAsWords(left, right, result, count);
        long[] leftWords = leftBits.longs(count);
        long[] rightWords = rightBits.longs(count);
        OutOfLine.run(() -> {
            for (int row = 0; row < count; row++) {
                if (leftWords[row] == rightWords[row]) {
                    result[row] = op.holds(left.compare(row, right, row)) ? 1 : 0;
                }
            }
        });
    }

    /** Compares doubles, or the starts of strings, by words that are in their order. Those stay in the scratch arrays. */
    private void compareAsWords(Vector left, Vector right, long[] result, int count) {
        long[] leftWords = leftBits.longs(count);
        long[] rightWords = rightBits.longs(count);
        OutOfLine.run(() -> ordered(left, count, leftWords));
        OutOfLine.run(() -> ordered(right, isRightConstant ? Math.min(1, count) : count, rightWords));
        if (isRightConstant && count > 0) {
            Arrays.fill(rightWords, 0, count, rightWords[0]);
        }
        OutOfLine.run(() -> compareWords(leftWords, rightWords, result, count));
    }

    private void compareWords(long[] left, long[] right, long[] result, int count) {
        if (isEquality) {
            equal(left, right, inversion, result, count);
        } else {
            less(swaps ? right : left, swaps ? left : right, inversion, result, count);
        }
    }

    /** Lengths settle most rows, and are compared without a branch. */
    private void compareStrings(BytesVector left, BytesVector right, long[] result, int count) {
        int[] open = leftBits.ints(count);
        int unsettled = 0;
        for (int row = 0; row < count; row++) {
            int length = left.length(row);
            int sameLength = (length ^ right.length(row)) - 1 >>> 31;
            result[row] = sameLength ^ inversion;
            open[unsettled] = row;
            unsettled += sameLength & -length >>> 31;
        }
        for (int index = 0; index < unsettled; index++) {
            int row = open[index];
            if (!left.isNull(row) && !right.isNull(row) && !left.valueEquals(row, right, row)) {
                result[row] = inversion;
            }
        }
    }

    private static void equal(long[] left, long[] right, long inversion, long[] result, int count) {
        long flip = inversion ^ 1;
        for (int row = 0; row < count; row++) {
            long difference = left[row] ^ right[row];
            result[row] = ((difference | -difference) >>> 63) ^ flip;
        }
    }

    /** The sign of the difference, corrected where it overflows. In this form the JIT vectorizes it. */
    private static void less(long[] left, long[] right, long inversion, long[] result, int count) {
        for (int row = 0; row < count; row++) {
            long difference = left[row] - right[row];
            result[row] = ((difference ^ ((left[row] ^ right[row]) & (difference ^ left[row]))) >>> 63) ^ inversion;
        }
    }

    private static void equal(Int128Vector left, Int128Vector right, long inversion, long[] result, int count) {
        long flip = inversion ^ 1;
        for (int row = 0; row < count; row++) {
            long difference = left.low()[row] ^ right.low()[row] | left.high()[row] ^ right.high()[row];
            result[row] = ((difference | -difference) >>> 63) ^ flip;
        }
    }

    private static void less(Int128Vector left, Int128Vector right, long inversion, long[] result, int count) {
        for (int row = 0; row < count; row++) {
            result[row] =
                    Int128.isLess(left.high()[row], left.low()[row], right.high()[row], right.low()[row]) ^ inversion;
        }
    }

    /** Values whose words are in their order. Those of intervals are not, and are written to {@code scratch}. */
    private static Int128Vector normalized(Int128Vector values, int count, Int128Vector scratch) {
        if (!values.type().equals(DataType.INTERVAL)) {
            return values;
        }
        scratch.reset(count);
        OutOfLine.run(() -> {
            for (int row = 0; row < count; row++) {
                scratch.set(row, values.orderedHigh(row), values.orderedLow(row));
            }
        });
        return scratch;
    }

    private static void ordered(Vector vector, int count, long[] bits) {
        if (vector instanceof BytesVector strings) {
            strings.leadingWords(Long.BYTES, count, bits);
            return;
        }
        double[] values = vector.asDoubles().values();
        for (int row = 0; row < count; row++) {
            bits[row] = DoubleVector.orderedBits(values[row]);
        }
    }
}
