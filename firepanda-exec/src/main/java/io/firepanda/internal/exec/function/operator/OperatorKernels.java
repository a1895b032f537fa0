package io.firepanda.internal.exec.function.operator;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.number.Decimals;
import io.firepanda.internal.core.text.TextFormatter;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.function.cast.Casts;
import io.firepanda.internal.exec.kernel.KernelCall;
import io.firepanda.internal.exec.kernel.KernelCatalog;
import io.firepanda.internal.exec.kernel.NullTolerant;
import io.firepanda.internal.exec.kernel.Row;
import io.firepanda.internal.exec.kernel.ScalarKernel;
import io.firepanda.types.DataType;
import io.firepanda.types.DataType.Kind;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;

/** Chooses each operator's kernel by the types of its call. */
public final class OperatorKernels {
    private OperatorKernels() {}

    public static void register(KernelCatalog catalog) {
        catalog.addScalar("+", OperatorKernels::plus);
        catalog.addScalar("-", OperatorKernels::minus);
        catalog.addScalar(
                "*",
                call -> Decimals.isExact(call.result())
                        ? new ExactArithmetic(ExactArithmetic.Operation.MULTIPLY)
                        : call.result().isFloatingPoint()
                                ? FloatArithmetic.multiply()
                                : TemporalArithmetic.multiply(call));
        catalog.addScalar(
                "/", call -> call.result().isFloatingPoint() ? FloatArithmetic.divide() : TemporalArithmetic.divide());
        catalog.addScalar(
                "//",
                call -> call.result().isFloatingPoint() ? FloatArithmetic.divideOrRaise() : new ExactDivision(false));
        catalog.addScalar(
                "%",
                call -> call.type(0).isFloatingPoint()
                        ? FloatArithmetic.remainder()
                        : call.result().isFloatingPoint()
                                ? Row.kernel(FloatArithmetic::decimalRemainder)
                                : new ExactDivision(true));
        BitwiseKernels.register(catalog);
    }

    private static ScalarKernel plus(KernelCall call) {
        if (call.types().size() == 1) {
            return Casts.kernel(call.result(), call.result(), false, call.context());
        }
        if (Decimals.isExact(call.result())) {
            return new ExactArithmetic(ExactArithmetic.Operation.ADD);
        }

        return call.result().isFloatingPoint() ? FloatArithmetic.add() : TemporalArithmetic.shift(call, 1);
    }

    private static ScalarKernel minus(KernelCall call) {
        if (call.types().size() == 1) {
            return call.result().isFloatingPoint() ? FloatArithmetic.negate() : subtractFromZero(call);
        }
        if (Decimals.isExact(call.result())) {
            return new ExactArithmetic(ExactArithmetic.Operation.SUBTRACT);
        }
        if (call.result().kind() == Kind.INTERVAL && call.type(0).kind() != Kind.INTERVAL) {
            return TemporalArithmetic.difference(call);
        }
        return call.result().isFloatingPoint() ? FloatArithmetic.subtract() : TemporalArithmetic.shift(call, -1);
    }

    private static ScalarKernel subtractFromZero(KernelCall call) {
        DataType type = call.result();
        ScalarKernel subtract =
                minus(new KernelCall(List.of(type, type), Collections.nCopies(2, null), type, call.context(), null));
        // Never written, so it holds the zeros of fresh arrays.
        Vector zeros = Vector.of(type);
        return NullTolerant.of((arguments, out, count) -> {
            zeros.reset(count);
            if (zeros instanceof LongVector longs) {
                longs.setBounds(0, 0);
            }
            subtract.apply(new Vector[] {zeros, arguments[0]}, out, count);
        });
    }

    /** An error that shows the operands of a row. */
    static DataException failure(String problem, Vector[] operands, String symbol, int row) {
        return new DataException(problem + ": "
                + Arrays.stream(operands)
                        .map(operand -> TextFormatter.format(Value.at(operand, row), ZoneOffset.UTC))
                        .collect(Collectors.joining(" " + symbol + " ")));
    }

    static DataException overflow(Vector[] operands, String symbol, Vector out, int row) {
        return failure("Overflow of " + out.type(), operands, symbol, row);
    }
}
