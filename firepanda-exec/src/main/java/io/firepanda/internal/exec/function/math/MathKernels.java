package io.firepanda.internal.exec.function.math;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.time.Dates;
import io.firepanda.internal.core.time.Timestamps;
import io.firepanda.internal.exec.kernel.Elementwise;
import io.firepanda.internal.exec.kernel.KernelCatalog;
import io.firepanda.internal.exec.kernel.Row;
import io.firepanda.internal.exec.kernel.ScalarKernel;
import io.firepanda.types.DataType;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;

/** Elementary functions, and lists the other kernels of the package. */
public final class MathKernels {
    private static final double LN_2 = Math.log(2);

    /** From here on, adding 1 to a square changes nothing. */
    private static final double HUGE = 0x1p28;

    private static final int EXPONENT_AND_SIGN_BITS = 12;

    private MathKernels() {}

    public static void register(KernelCatalog catalog) {
        Map.<String, DoubleUnaryOperator>ofEntries(
                        Map.entry("sqrt", Math::sqrt),
                        Map.entry("cbrt", Math::cbrt),
                        Map.entry("exp", Math::exp),
                        Map.entry("ln", Math::log),
                        Map.entry("log2", MathKernels::log2),
                        Map.entry("log10", Math::log10),
                        Map.entry("sin", Math::sin),
                        Map.entry("cos", Math::cos),
                        Map.entry("tan", Math::tan),
                        Map.entry("cot", x -> 1 / Math.tan(x)),
                        Map.entry("asin", Arcsine::asin),
                        Map.entry("acos", Arcsine::acos),
                        Map.entry("atan", Math::atan),
                        Map.entry("sinh", Math::sinh),
                        Map.entry("cosh", Math::cosh),
                        Map.entry("tanh", Math::tanh),
                        Map.entry("asinh", x -> Math.copySign(asinh(Math.abs(x)), x)),
                        Map.entry(
                                "acosh",
                                x -> x > HUGE
                                        ? Math.log(x) + LN_2
                                        : x > 2
                                                ? Math.log(2 * x - 1 / (x + Math.sqrt(x * x - 1)))
                                                : Math.log1p(x - 1 + Math.sqrt(x - 1) * Math.sqrt(x + 1))),
                        Map.entry("atanh", x -> (Math.log1p(x) - Math.log1p(-x)) / 2),
                        Map.entry("degrees", x -> x * (180 / Math.PI)),
                        Map.entry("radians", x -> x * (Math.PI / 180)),
                        Map.entry("gamma", Gamma::of),
                        Map.entry("lgamma", Gamma::log),
                        Map.entry("even", x -> Math.copySign(Math.ceil(Math.ceil(Math.abs(x)) / 2) * 2, x)))
                .forEach((name, function) -> catalog.addScalar(name, call -> Elementwise.ofDoubles(function)));
        catalog.addScalar(
                "log",
                call -> call.types().size() == 1
                        ? Elementwise.ofDoubles(Math::log10)
                        : binary((base, x) -> Math.log10(x) / Math.log10(base)));
        catalog.addScalar("pow", call -> binary(MathKernels::power));
        catalog.addScalar("atan2", call -> binary(Math::atan2));
        catalog.addScalar(
                "nextafter",
                call -> call.result().equals(DataType.FLOAT)
                        ? binary((x, toward) -> Math.nextAfter((float) x, toward))
                        : binary(Math::nextAfter));
        catalog.addScalar("isnan", Row.each(row -> row.setBoolean(Double.isNaN(row.getDouble(0)))));
        catalog.addScalar("signbit", Row.each(row -> row.setBoolean(Double.doubleToRawLongBits(row.getDouble(0)) < 0)));
        catalog.addScalar("isinf", call -> finiteness(call.type(0), false));
        catalog.addScalar("isfinite", call -> finiteness(call.type(0), true));
        catalog.addScalar("random", call -> {
            SplittableRandom random = call.context().randomness().split();
            return Row.kernel(row -> row.setDouble(random.nextDouble()));
        });
        catalog.addScalar(
                "setseed",
                call -> Row.kernel(row -> {
                    if (!(Math.abs(row.getDouble(0)) <= 1)) {
                        throw new DataException("A seed must be from -1 to 1");
                    }
                    call.context().randomness().seed(row.getDouble(0));
                    row.setNull();
                }));
        catalog.addScalar(
                "abs",
                call -> call.result().isFloatingPoint() ? Elementwise.ofDoubles(Math::abs) : IntegerKernels.abs());
        catalog.addScalar(
                "sign",
                call -> call.type(0).isFloatingPoint()
                        ? Row.kernel(row -> row.setLong((long) Math.signum(row.getDouble(0))))
                        : IntegerKernels.sign());
        IntegerKernels.register(catalog);
        Rounding.register(catalog);
    }

    private static ScalarKernel binary(DoubleBinaryOperator function) {
        return Row.kernel(row -> row.setDouble(function.applyAsDouble(row.getDouble(0), row.getDouble(1))));
    }

    private static ScalarKernel finiteness(DataType type, boolean wanted) {
        return switch (type.kind()) {
            case FLOAT, DOUBLE ->
                Row.kernel(row -> row.setBoolean(
                        wanted ? Double.isFinite(row.getDouble(0)) : Double.isInfinite(row.getDouble(0))));
            case DATE -> Row.kernel(row -> row.setBoolean(Dates.isFinite(row.getLong(0)) == wanted));
            default -> Row.kernel(row -> row.setBoolean(Timestamps.isFinite(row.getLong(0)) == wanted));
        };
    }

    /** C's rule, where Java's gives NaN: any power of 1 is 1, as is an infinite power of -1. */
    private static double power(double base, double exponent) {
        return base == 1 || (base == -1 && Double.isInfinite(exponent)) ? 1 : Math.pow(base, exponent);
    }

    /** Exact for powers of two. */
    private static double log2(double x) {
        double estimate = Math.log(x) / LN_2;
        long bits = Double.doubleToRawLongBits(x);
        boolean isPowerOfTwo = x < Double.MIN_NORMAL ? Long.bitCount(bits) == 1 : bits << EXPONENT_AND_SIGN_BITS == 0;
        return isPowerOfTwo ? Math.rint(estimate) : estimate;
    }

    private static double asinh(double x) {
        if (x > 2) {
            return x > HUGE ? Math.log(x) + LN_2 : Math.log(2 * x + 1 / (Math.sqrt(x * x + 1) + x));
        }
        return Math.log1p(x + x * x / (1 + Math.sqrt(1 + x * x)));
    }
}
