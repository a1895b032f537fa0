package io.firepanda.internal.exec.kernel;

import io.firepanda.internal.core.jit.Specializations;
import java.lang.invoke.MethodHandles;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntUnaryOperator;
import java.util.function.LongBinaryOperator;

/** Kernels of a function of plain numbers that cannot raise, and so runs on the rows that are NULL too. */
public final class Elementwise {
    private static final Specializations<Loops> LOOPS =
            new Specializations<>(MethodHandles.lookup(), Loops.class, Template.class);

    private Elementwise() {}

    public static ScalarKernel ofDoubles(DoubleUnaryOperator function) {
        Loops loops = LOOPS.of(function);
        return NullTolerant.of((arguments, out, count) -> loops.map(
                arguments[0].asDoubles().values(), function, out.asDoubles().values(), count));
    }

    /** The result of a function for each number below {@code count}. */
    public static int[] tabulate(IntUnaryOperator function, int count) {
        int[] results = new int[count];
        LOOPS.of(function).tabulate(function, results, count);
        return results;
    }

    /** The loops for a function, whose class they are compiled for. */
    public static Loops loopsOf(Object function) {
        return LOOPS.of(function);
    }

    /** Each applies a function to the first {@code count} values. */
    public interface Loops {
        void map(double[] values, DoubleUnaryOperator function, double[] results, int count);

        void combine(long[] left, long[] right, LongBinaryOperator function, long[] results, int count);

        void tabulate(IntUnaryOperator function, int[] results, int count);

        void tabulate(IntUnaryOperator function, long[] results, int count);

        /** Combines each value with the state of its group. */
        void fold(long[] values, int[] groups, LongBinaryOperator function, long[] states, int count);
    }

    private static final class Template implements Loops {
        @Override
        public void map(double[] values, DoubleUnaryOperator function, double[] results, int count) {
            for (int row = 0; row < count; row++) {
                results[row] = function.applyAsDouble(values[row]);
            }
        }

        @Override
        public void combine(long[] left, long[] right, LongBinaryOperator function, long[] results, int count) {
            for (int row = 0; row < count; row++) {
                results[row] = function.applyAsLong(left[row], right[row]);
            }
        }

        @Override
        public void tabulate(IntUnaryOperator function, int[] results, int count) {
            for (int row = 0; row < count; row++) {
                results[row] = function.applyAsInt(row);
            }
        }

        @Override
        public void tabulate(IntUnaryOperator function, long[] results, int count) {
            for (int row = 0; row < count; row++) {
                results[row] = function.applyAsInt(row);
            }
        }

        @Override
        public void fold(long[] values, int[] groups, LongBinaryOperator function, long[] states, int count) {
            for (int row = 0; row < count; row++) {
                states[groups[row]] = function.applyAsLong(states[groups[row]], values[row]);
            }
        }
    }
}
