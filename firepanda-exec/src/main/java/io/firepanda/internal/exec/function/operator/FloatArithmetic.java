package io.firepanda.internal.exec.function.operator;

import io.firepanda.internal.core.number.Decimals;
import io.firepanda.internal.core.number.Int128;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.kernel.NullTolerant;
import io.firepanda.internal.exec.kernel.Row;
import io.firepanda.internal.exec.kernel.ScalarKernel;
import io.firepanda.types.DataType;

/** IEEE 754 arithmetic. A FLOAT result is the DOUBLE one rounded, which for these operations is exact. */
final class FloatArithmetic {
    @FunctionalInterface
    private interface Loop {
        void run(double[] left, double[] right, double[] results, int count);
    }

    private FloatArithmetic() {}

    static ScalarKernel add() {
        return kernel((left, right, results, count) -> {
            for (int row = 0; row < count; row++) {
                results[row] = left[row] + right[row];
            }
        });
    }

    static ScalarKernel subtract() {
        return kernel((left, right, results, count) -> {
            for (int row = 0; row < count; row++) {
                results[row] = left[row] - right[row];
            }
        });
    }

    static ScalarKernel multiply() {
        return kernel((left, right, results, count) -> {
            for (int row = 0; row < count; row++) {
                results[row] = left[row] * right[row];
            }
        });
    }

    static ScalarKernel divide() {
        return kernel((left, right, results, count) -> {
            for (int row = 0; row < count; row++) {
                results[row] = left[row] / right[row];
            }
        });
    }

    static ScalarKernel remainder() {
        return kernel((left, right, results, count) -> {
            for (int row = 0; row < count; row++) {
                results[row] = left[row] % right[row];
            }
        });
    }

    /** The remainder of decimals that no common DECIMAL holds. */
    static void decimalRemainder(Row row) {
        if (decimal(row, 1) == 0) {
            throw OperatorKernels.failure(
                    "Division by zero", new Vector[] {row.argument(0), row.argument(1)}, "%", row.index());
        }
        row.setDouble(decimal(row, 0) % decimal(row, 1));
    }

    private static double decimal(Row row, int position) {
        Int128 value = new Int128().load(row.argument(position), row.index());
        return Decimals.toDouble(
                value.high(), value.low(), row.argument(position).type().scale());
    }

    static ScalarKernel negate() {
        return kernel((values, same, results, count) -> {
            for (int row = 0; row < count; row++) {
                results[row] = -values[row];
            }
        });
    }

    /** {@code //} does not round floating-point numbers; it differs from {@code /} only in refusing a zero. */
    static ScalarKernel divideOrRaise() {
        ScalarKernel divide = divide();
        return NullTolerant.of((arguments, out, count) -> {
            for (int row = 0; row < count; row++) {
                if (arguments[1].asDoubles().values()[row] == 0 && !out.isNull(row)) {
                    throw OperatorKernels.failure("Division by zero", arguments, "//", row);
                }
            }
            divide.apply(arguments, out, count);
        });
    }

    private static ScalarKernel kernel(Loop loop) {
        return NullTolerant.of((arguments, out, count) -> {
            double[] results = out.asDoubles().values();
            loop.run(
                    arguments[0].asDoubles().values(),
                    arguments[arguments.length - 1].asDoubles().values(),
                    results,
                    count);
            if (out.type().kind() == DataType.Kind.FLOAT) {
                for (int row = 0; row < count; row++) {
                    results[row] = (float) results[row];
                }
            }
        });
    }
}
