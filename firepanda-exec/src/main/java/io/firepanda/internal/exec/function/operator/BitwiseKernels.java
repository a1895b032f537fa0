package io.firepanda.internal.exec.function.operator;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.core.number.Int128;
import io.firepanda.internal.core.vector.Int128Vector;
import io.firepanda.internal.core.vector.Lane;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.kernel.Elementwise;
import io.firepanda.internal.exec.kernel.KernelCatalog;
import io.firepanda.internal.exec.kernel.NarrowView;
import io.firepanda.internal.exec.kernel.NullTolerant;
import io.firepanda.internal.exec.kernel.Row;
import io.firepanda.internal.exec.kernel.ScalarKernel;
import io.firepanda.internal.plan.function.ValueRange;
import io.firepanda.types.DataType;
import java.math.BigInteger;
import java.util.function.LongBinaryOperator;

/** Bitwise operators. Narrow integers are held sign-extended, so the operations on whole words are right for them too. */
final class BitwiseKernels {
    private BitwiseKernels() {}

    static void register(KernelCatalog catalog) {
        catalog.addScalar("&", call -> wordwise((left, right) -> left & right));
        catalog.addScalar("|", call -> wordwise((left, right) -> left | right));
        catalog.addScalar("xor", call -> wordwise((left, right) -> left ^ right));
        catalog.addScalar("~", call -> complement(call.result()));
        catalog.addScalar(
                "<<",
                call -> Lane.of(call.result()) == Lane.LONG
                        ? narrowShiftLeft(bits(call.result()))
                        : shiftLeft(bits(call.result())));
        catalog.addScalar(">>", call -> shiftRight(bits(call.result())));
        catalog.addScalar("bit_count", call -> bitCount(bits(call.type(0))));
    }

    /** An unsigned integer is held in a wider word, whose other bits stay clear. */
    private static ScalarKernel complement(DataType type) {
        ValueRange range = requireNonNull(ValueRange.of(type));
        long mask = range.min().signum() < 0 ? -1 : range.max().longValue();
        return type.equals(DataType.UBIGINT)
                ? Row.kernel(row -> row.out()
                        .asInt128()
                        .set(row.index(), 0, ~row.argument(0).asInt128().low()[row.index()]))
                : wordwise((value, same) -> value ^ mask);
    }

    private static int bits(DataType type) {
        return requireNonNull(ValueRange.of(type)).max().bitLength() + 1;
    }

    private static ScalarKernel wordwise(LongBinaryOperator operation) {
        Elementwise.Loops loops = Elementwise.loopsOf(operation);
        return NullTolerant.of((arguments, out, count) -> {
            Vector right = arguments[arguments.length - 1];
            loops.combine(
                    NarrowView.target(arguments[0]),
                    NarrowView.target(right),
                    operation,
                    NarrowView.target(out),
                    count);
            if (out instanceof Int128Vector wide) {
                loops.combine(arguments[0].asInt128().high(), right.asInt128().high(), operation, wide.high(), count);
            }
        });
    }

    /** Shifts without a branch, and leaves it to the general kernel to say which row has overflowed. */
    private static ScalarKernel narrowShiftLeft(int bits) {
        ScalarKernel general = shiftLeft(bits);
        return (arguments, out, count) -> {
            long[] values = arguments[0].asLongs().values();
            long[] distances = arguments[1].asLongs().values();
            long[] results = out.asLongs().values();
            long faults = 0;
            for (int row = 0; row < count; row++) {
                long room = bits - 1 - distances[row];
                faults |= (values[row] | distances[row] | room) >> (Long.SIZE - 1) | values[row] >>> room;
                results[row] = values[row] << distances[row];
            }
            if (faults != 0) {
                general.apply(arguments, out, count);
            }
        };
    }

    private static ScalarKernel shiftLeft(int bits) {
        Int128 value = new Int128();
        Int128 distance = new Int128();
        return Row.kernel(row -> {
            value.load(row.argument(0), row.index());
            distance.load(row.argument(1), row.index());
            int used = value.high() != 0
                    ? 2 * Long.SIZE - Long.numberOfLeadingZeros(value.high())
                    : Long.SIZE - Long.numberOfLeadingZeros(value.low());
            if (value.isNegative() || distance.isNegative() || (used > 0 && !isBelow(distance, bits - used))) {
                throw OperatorKernels.failure(
                        "Cannot shift within " + row.out().type(),
                        new Vector[] {row.argument(0), row.argument(1)},
                        "<<",
                        row.index());
            }
            if (bits <= Long.SIZE) {
                row.setLong(value.low() << distance.low());
            } else {
                row.setExact(value.toBigInteger().shiftLeft(used == 0 ? 0 : (int) distance.low()));
            }
        });
    }

    /** A distance outside the width of the type gives 0. */
    private static ScalarKernel shiftRight(int bits) {
        if (bits <= Long.SIZE) {
            return wordwise((value, distance) -> distance >= 0 && distance < bits ? value >> distance : 0);
        }
        Int128 distance = new Int128();
        return Row.kernel(row -> row.setExact(
                isBelow(distance.load(row.argument(1), row.index()), bits)
                        ? row.getExact(0).shiftRight((int) distance.low())
                        : BigInteger.ZERO));
    }

    private static boolean isBelow(Int128 value, int limit) {
        return value.high() == 0 && value.low() >= 0 && value.low() < limit;
    }

    private static ScalarKernel bitCount(int bits) {
        Int128 value = new Int128();
        return Row.kernel(row -> {
            value.load(row.argument(0), row.index());
            int extension = value.isNegative() ? 2 * Long.SIZE - bits : 0;
            row.setLong((byte) (Long.bitCount(value.high()) + Long.bitCount(value.low()) - extension));
        });
    }
}
