package io.firepanda.internal.exec.function.cast;

import io.firepanda.internal.core.jit.OutOfLine;
import io.firepanda.internal.core.number.Decimals;
import io.firepanda.internal.core.number.Int128;
import io.firepanda.internal.core.type.Range;
import io.firepanda.internal.core.type.TypeDescriptor;
import io.firepanda.internal.core.vector.DoubleVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.kernel.Elementwise;
import io.firepanda.internal.exec.kernel.NarrowView;
import io.firepanda.internal.exec.kernel.NullTolerant;
import io.firepanda.internal.exec.kernel.ScalarKernel;
import io.firepanda.types.DataType;
import io.firepanda.types.DataType.Kind;
import java.math.BigDecimal;

/** Casts among booleans, integers, decimals and floating-point numbers. */
final class NumericCasts {
    private static final double HUGEINT_LIMIT = 0x1p127;
    private static final double BIGINT_LIMIT = 0x1p63;

    private NumericCasts() {}

    /** Puts a plain loop in front of the checked kernel, for the casts that queries make on every row. */
    static ScalarKernel vectorized(DataType from, DataType to, ScalarKernel checked) {
        if (from.isFloatingPoint() && Decimals.isExact(to)) {
            return doubleToExact(to, checked);
        } else if (from.isFloatingPoint() || to.kind() == Kind.BOOLEAN || to.kind() == Kind.FLOAT) {
            return checked;
        }
        if (to.kind() == Kind.DOUBLE) {
            return exactToDouble(from.scale(), checked);
        }
        int shift = to.scale() - from.scale();
        return Math.abs(shift) > Decimals.MAX_LONG_DIGITS
                ? checked
                : new ScalingCast(
                        Decimals.powerOfTen(Math.max(shift, 0)), Decimals.powerOfTen(Math.max(-shift, 0)), checked);
    }

    private static ScalarKernel exactToDouble(int scale, ScalarKernel checked) {
        NarrowView input = new NarrowView();
        double divisor = Decimals.powerOfTenAsDouble(scale);
        return NullTolerant.of((arguments, out, count) -> {
            if (!input.read(arguments[0], count) || (scale > 0 && !isExactAsDouble(input, count))) {
                checked.apply(arguments, out, count);
                return;
            }
            long[] values = input.values();
            double[] results = out.asDoubles().values();
            OutOfLine.run(
                    scale == 0
                            ? () -> convert(values, results, count)
                            : () -> convert(values, divisor, results, count));
        });
    }

    private static void convert(long[] values, double[] results, int count) {
        for (int row = 0; row < count; row++) {
            results[row] = (double) values[row];
        }
    }

    private static void convert(long[] values, double divisor, double[] results, int count) {
        for (int row = 0; row < count; row++) {
            results[row] = (double) values[row] / divisor;
        }
    }

    private static ScalarKernel doubleToExact(DataType to, ScalarKernel checked) {
        long limit = Math.min(Decimals.MAX_EXACT_DOUBLE, Decimals.max(to));
        long least = Math.max(-limit, Decimals.min(to));
        double factor = Decimals.powerOfTenAsDouble(to.scale());
        ScalarKernel round =
                Elementwise.ofDoubles(to.isInteger() ? Math::rint : value -> Decimals.roundHalfAway(value * factor));
        DoubleVector wholes = new DoubleVector(DataType.DOUBLE);
        return NullTolerant.of((arguments, out, count) -> {
            wholes.reset(count);
            round.apply(arguments, wholes, count);
            if (convertWithin(wholes.values(), (double) least, (double) limit, NarrowView.target(out), count)) {
                NarrowView.finish(out, count, least, limit);
            } else {
                checked.apply(arguments, out, count);
            }
        });
    }

    private static boolean convertWithin(double[] wholes, double least, double limit, long[] results, int count) {
        for (int row = 0; row < count; row++) {
            if (!(wholes[row] >= least && wholes[row] <= limit)) {
                return false;
            }
            results[row] = (long) wholes[row];
        }
        return true;
    }

    private static boolean isExactAsDouble(NarrowView input, int count) {
        if (input.min() < -Decimals.MAX_EXACT_DOUBLE || input.max() > Decimals.MAX_EXACT_DOUBLE) {
            input.measure(count);
        }
        return input.min() >= -Decimals.MAX_EXACT_DOUBLE && input.max() <= Decimals.MAX_EXACT_DOUBLE;
    }

    static RowCast byRow(DataType from, DataType to) {
        return from.isFloatingPoint() ? fromFloating(to) : fromExact(from, to);
    }

    private static RowCast fromExact(DataType from, DataType to) {
        Int128 value = new Int128();
        Range range = TypeDescriptor.of(to).range();
        int shift = to.scale() - from.scale();
        return switch (to.kind()) {
            case BOOLEAN ->
                (input, out, row) -> {
                    value.load(input, row);
                    out.asLongs().values()[row] = (value.high() | value.low()) == 0 ? 0 : 1;
                    return true;
                };
            case FLOAT, DOUBLE ->
                (input, out, row) -> {
                    value.load(input, row);
                    return store(Decimals.toDouble(value.high(), value.low(), from.scale()), out, row);
                };
            default ->
                (input, out, row) -> {
                    value.load(input, row).scaleDown(Math.max(-shift, 0));
                    return value.scaleUp(Math.max(shift, 0)) && store(value, range, out, row);
                };
        };
    }

    /** A half goes to the even neighbour for an integer, but away from zero for a decimal. */
    private static RowCast fromFloating(DataType to) {
        Int128 value = new Int128();
        Range range = TypeDescriptor.of(to).range();
        double factor = Decimals.powerOfTenAsDouble(to.scale());
        return switch (to.kind()) {
            case BOOLEAN ->
                (input, out, row) -> {
                    out.asLongs().values()[row] = input.asDoubles().values()[row] == 0 ? 0 : 1;
                    return true;
                };
            case FLOAT, DOUBLE -> (input, out, row) -> store(input.asDoubles().values()[row], out, row);
            default ->
                (input, out, row) -> {
                    double scaled = input.asDoubles().values()[row] * factor;
                    double whole = to.isInteger() ? Math.rint(scaled) : Decimals.roundHalfAway(scaled);
                    if (Math.abs(whole) < BIGINT_LIMIT) {
                        return store(value.set((long) whole), range, out, row);
                    }
                    return Math.abs(whole) < HUGEINT_LIMIT
                            && store(value.set(new BigDecimal(whole).toBigInteger()), range, out, row);
                };
        };
    }

    private static boolean store(Int128 value, Range range, Vector out, int row) {
        value.store(out, row);
        return value.fits(range);
    }

    private static boolean store(double value, Vector out, int row) {
        double stored = out.type().kind() == Kind.FLOAT ? (float) value : value;
        out.asDoubles().values()[row] = stored;
        return Double.isFinite(stored) || !Double.isFinite(value);
    }
}
