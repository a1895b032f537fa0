package io.firepanda.internal.exec.function.math;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.core.number.Decimals;
import io.firepanda.internal.core.number.Int128;
import io.firepanda.internal.core.vector.Lane;
import io.firepanda.internal.exec.kernel.Elementwise;
import io.firepanda.internal.exec.kernel.KernelCall;
import io.firepanda.internal.exec.kernel.KernelCatalog;
import io.firepanda.internal.exec.kernel.NullTolerant;
import io.firepanda.internal.exec.kernel.Row;
import io.firepanda.internal.exec.kernel.ScalarKernel;
import io.firepanda.types.DataType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.function.DoubleUnaryOperator;

/** The ways to round a number to some decimal places, which may be negative. */
enum Rounding {
    ROUND(RoundingMode.HALF_UP, Decimals::roundHalfAway),
    ROUND_EVEN(RoundingMode.HALF_EVEN, Math::rint),
    TRUNC(RoundingMode.DOWN, value -> Math.copySign(Math.floor(Math.abs(value)), value)),
    CEIL(RoundingMode.CEILING, Math::ceil),
    FLOOR(RoundingMode.FLOOR, Math::floor);

    private final RoundingMode mode;
    private final DoubleUnaryOperator toWhole;

    Rounding(RoundingMode mode, DoubleUnaryOperator toWhole) {
        this.mode = mode;
        this.toWhole = toWhole;
    }

    static void register(KernelCatalog catalog) {
        for (Rounding rounding : values()) {
            catalog.addScalar(Identifiers.fold(rounding.name()), rounding::kernel);
        }
    }

    private ScalarKernel kernel(KernelCall call) {
        if (!call.result().isFloatingPoint()) {
            Int128 value = new Int128();
            ScalarKernel general = Row.kernel(row -> exact(row, value.load(row.argument(0), row.index())));
            Value places = call.types().size() == 1 ? Value.bigint(0) : call.constant(1);
            return places != null
                            && !places.isNull()
                            && Lane.of(call.type(0)) == Lane.LONG
                            && places.asLong() == call.result().scale()
                            && call.type(0).scale() > call.result().scale()
                    ? narrow(Decimals.powerOfTen(
                            call.type(0).scale() - call.result().scale()))
                    : general;
        }
        return call.types().size() == 1
                ? Elementwise.ofDoubles(toWhole)
                : Row.kernel(row -> row.setDouble(floating(row.getDouble(0), row.getLong(1))));
    }

    /** Drops the last digits of decimals of up to 18. */
    private ScalarKernel narrow(long divisor) {
        return NullTolerant.of((arguments, out, count) -> {
            long[] values = arguments[0].asLongs().values();
            long[] results = out.asLongs().values();
            for (int row = 0; row < count; row++) {
                results[row] = divide(values[row], divisor);
            }
        });
    }

    private double floating(double value, long places) {
        double factor = Math.abs(places) <= DataType.MAX_PRECISION
                ? Decimals.powerOfTenAsDouble((int) Math.abs(places))
                : Math.pow(10, (double) Math.abs(places));
        double rounded = places < 0
                ? toWhole.applyAsDouble(value / factor) * factor
                : toWhole.applyAsDouble(value * factor) / factor;
        return Double.isFinite(rounded) ? rounded : places < 0 && this != TRUNC && Double.isFinite(value) ? 0 : value;
    }

    private void exact(Row row, Int128 value) {
        int scale = row.argument(0).type().scale();
        int places = (int) Math.max(-DataType.MAX_PRECISION - 2, Math.min(row.getLong(1, 0), scale));
        if (places >= 0 && value.fitsLong() && scale - places <= Decimals.MAX_LONG_DIGITS) {
            value.set(divide(value.low(), Decimals.powerOfTen(scale - places))).store(row.out(), row.index());
        } else {
            row.setExact(new BigDecimal(value.toBigInteger(), scale)
                    .setScale(places, mode)
                    .setScale(row.out().type().scale())
                    .unscaledValue());
        }
    }

    private long divide(long value, long divisor) {
        long quotient = value / divisor;
        long remainder = value - quotient * divisor;
        return switch (this) {
            case ROUND -> Decimals.divideRounding(value, divisor);
            case ROUND_EVEN ->
                2 * Math.abs(remainder) == divisor && quotient % 2 == 0
                        ? quotient
                        : Decimals.divideRounding(value, divisor);
            case TRUNC -> quotient;
            case CEIL -> quotient - (-remainder >> 63);
            case FLOOR -> quotient + (remainder >> 63);
        };
    }
}
