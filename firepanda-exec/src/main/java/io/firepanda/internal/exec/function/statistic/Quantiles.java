package io.firepanda.internal.exec.function.statistic;

import static java.util.Objects.requireNonNull;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.number.Int128;
import io.firepanda.internal.core.time.Timestamps;
import io.firepanda.internal.core.vector.DoubleVector;
import io.firepanda.internal.core.vector.Int128Vector;
import io.firepanda.internal.core.vector.Lane;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.kernel.Accumulator;
import io.firepanda.internal.exec.kernel.KernelCall;
import io.firepanda.internal.exec.kernel.KernelCatalog;
import io.firepanda.internal.exec.kernel.OrderStatistic;
import io.firepanda.internal.exec.order.Direction;
import io.firepanda.internal.exec.order.RowSorter;
import io.firepanda.types.DataType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;

/** Aggregates that sort each group: quantiles and the median deviation. */
final class Quantiles {
    private static final double MEDIAN = 0.5;

    /** Where a fraction falls among the sorted values. */
    private enum Method {
        /** On the first value that reaches it. */
        DISCRETE,
        /** On the last value that it reaches, with the least at 0 and the greatest at 1. */
        LOWER,
        /** Between two values, with the least at 0 and the greatest at 1. */
        CONTINUOUS,
        /** As {@link #CONTINUOUS}, for lengths of time, which DuckDB interpolates without losing digits. */
        DURATION,
        /** Between two values, each at the middle of its share: what a t-digest estimates. */
        CENTERED
    }

    private final QueryContext context;

    private Quantiles(KernelCall call) {
        context = call.context();
    }

    static void register(KernelCatalog catalog) {
        catalog.addAggregate("quantile_disc", call -> quantiles(call, Method.DISCRETE));
        catalog.addAggregate("quantile_cont", call -> quantiles(call, Method.CONTINUOUS));
        catalog.addAggregate(
                "median", call -> quantiles(call, isContinuous(call.result()) ? Method.CONTINUOUS : Method.DISCRETE));
        catalog.addAggregate("reservoir_quantile", call -> quantiles(call, Method.LOWER));
        catalog.addAggregate("approx_quantile", call -> quantiles(call, Method.CENTERED));
        catalog.addAggregate("mad", call -> new ValueCollector(call.type(0), new Quantiles(call)::medianDeviation));
    }

    private static boolean isContinuous(DataType type) {
        return switch (type.kind()) {
            case FLOAT,
                    DOUBLE,
                    DECIMAL,
                    TIME,
                    TIMESTAMP,
                    TIMESTAMPTZ,
                    TIMESTAMP_S,
                    TIMESTAMP_MS,
                    TIMESTAMP_NS,
                    INTERVAL -> true;
            default -> false;
        };
    }

    private int[] sorted(Vector values) {
        return RowSorter.sort(new Vector[] {values}, List.of(Direction.ASCENDING), values.size(), context);
    }

    private static Accumulator quantiles(KernelCall call, Method method) {
        Object fractions = call.types().size() == 1
                ? MEDIAN
                : requireNonNull(requireNonNull(call.constant(1)).payload());
        // Negative fractions count from the top, and so does a zero among them.
        boolean fromTop = (fractions instanceof List<?> all ? all : List.of(fractions))
                .stream().anyMatch(fraction -> (Double) fraction < 0);
        OrderStatistic statistic = (values, count, ascending, out, row) -> {
            IntUnaryOperator sorted = fromTop ? rank -> ascending.applyAsInt(count - 1 - rank) : ascending;
            forEachFraction(
                    fractions,
                    out,
                    row,
                    (fraction, target, place) -> quantile(values, count, sorted, fraction, method, target, place));
        };
        Function<Vector, IntUnaryOperator> ranking = new Quantiles(call)::ranks;
        return method != Method.CENTERED
                ? new RankedValues(call.type(0), statistic, ranking, call.context())
                : new QuantileSketch(
                        call.type(0),
                        statistic,
                        ranking,
                        (estimates, out, row) -> forEachFraction(
                                fractions,
                                out,
                                row,
                                (fraction, target, place) -> store(
                                        estimates.applyAsDouble(fromTop ? 1 + fraction : fraction), target, place)));
    }

    @FunctionalInterface
    private interface FractionWriter {
        void write(double fraction, Vector out, int row);
    }

    /** Writes the result for one fraction, or a list of them for a list. */
    private static void forEachFraction(Object fractions, Vector out, int row, FractionWriter writer) {
        if (fractions instanceof List<?> several) {
            Vector elements = out.asList().elements();
            out.asList().setView(row, elements.size(), several.size());
            several.forEach(fraction -> writer.write((Double) fraction, elements, elements.addRow()));
        } else {
            writer.write((Double) fractions, out, row);
        }
    }

    private static void store(double estimate, Vector out, int row) {
        if (out instanceof DoubleVector doubles) {
            doubles.values()[row] = out.type().equals(DataType.FLOAT) ? (float) estimate : estimate;
            return;
        }
        // A large integer may have been rounded away from zero, and so out of its type's range.
        double within = Math.ulp(estimate) > 1 ? Math.nextAfter(estimate, 0) : Math.rint(estimate);
        new Int128().set(new BigDecimal(within).toBigInteger()).store(out, row);
    }

    /** The row that has each rank. Other rows of the vector may be overwritten. */
    private IntUnaryOperator ranks(Vector values) {
        if (RankSelection.suits(values)) {
            return new RankSelection(values);
        }
        int[] order = sorted(values);
        return rank -> order[rank];
    }

    private static void quantile(
            Vector values, int count, IntUnaryOperator ranked, double fraction, Method method, Vector out, int row) {
        if (method == Method.LOWER) {
            out.copy(row, values, ranked.applyAsInt((int) ((count - 1) * Math.abs(fraction))));
            return;
        } else if (method == Method.DISCRETE) {
            // In decimal, so that 0.3 of ten rows is exactly the third.
            int rank = BigDecimal.valueOf(Math.abs(fraction))
                    .multiply(BigDecimal.valueOf(count))
                    .setScale(0, RoundingMode.CEILING)
                    .intValue();
            out.copy(row, values, ranked.applyAsInt(Math.max(rank, 1) - 1));
            return;
        }
        double position = method != Method.CENTERED
                ? (count - 1) * Math.abs(fraction)
                : Math.max(0, Math.min(count * Math.abs(fraction) - 0.5, count - 1));
        int low = ranked.applyAsInt((int) position);
        int high = ranked.applyAsInt((int) Math.ceil(position));
        double weight = position - (int) position;
        if (weight > 0 && values.type().equals(DataType.INTERVAL)) {
            midway(values.asInt128(), low, high, out.asInt128(), row);
        } else if (values.compare(low, values, high) == 0) {
            out.copy(row, values, low);
        } else if (values instanceof DoubleVector doubles) {
            double value = doubles.values()[low] * (1 - weight) + doubles.values()[high] * weight;
            out.clearNull(row);
            store(value, out, row);
        } else {
            BigInteger from = Value.at(values, low).unscaled();
            BigInteger to = Value.at(values, high).unscaled();
            BigInteger between = interpolate(values.type(), from, to, weight, method);
            new Int128().set(between.max(from.min(to)).min(from.max(to))).store(out, row);
        }
    }

    /** DuckDB interpolates exact values in floating point, and rounds each kind in its own way. */
    private static BigInteger interpolate(DataType type, BigInteger from, BigInteger to, double weight, Method method) {
        double step = to.subtract(from).doubleValue() * weight;
        if (method != Method.CONTINUOUS) {
            RoundingMode rounding = method == Method.CENTERED ? RoundingMode.HALF_EVEN : RoundingMode.HALF_UP;
            return new BigDecimal(from)
                    .add(new BigDecimal(step))
                    .setScale(0, rounding)
                    .toBigInteger();
        }
        if (!type.isNumeric()) {
            double mixed = from.doubleValue() * (1 - weight) + to.doubleValue() * weight;
            return new BigDecimal(mixed).setScale(0, RoundingMode.HALF_UP).toBigInteger();
        }
        return Lane.of(type) == Lane.LONG
                ? new BigDecimal(from.doubleValue() + step).toBigInteger()
                : from.add(new BigDecimal(step).toBigInteger());
    }

    /** The interval halfway between two, in days and microseconds. Of the quantiles only the median takes intervals. */
    private static void midway(Int128Vector values, int low, int high, Int128Vector out, int row) {
        BigInteger sum = micros(values, low).add(micros(values, high));
        BigInteger[] daysAndMicros =
                sum.add(BigInteger.ONE).shiftRight(1).divideAndRemainder(BigInteger.valueOf(Timestamps.MICROS_PER_DAY));
        if (daysAndMicros[0].bitLength() >= Integer.SIZE) {
            throw new DataException("The median is out of range for INTERVAL");
        }
        out.setInterval(row, 0, daysAndMicros[0].intValue(), daysAndMicros[1].longValue());
    }

    private static BigInteger micros(Int128Vector intervals, int row) {
        long days = (long) intervals.months(row) * Timestamps.DAYS_PER_MONTH + intervals.days(row);
        return BigInteger.valueOf(days)
                .multiply(BigInteger.valueOf(Timestamps.MICROS_PER_DAY))
                .add(BigInteger.valueOf(intervals.micros(row)));
    }

    /** The deviations of times are microseconds, and their median is given as an interval. */
    private void medianDeviation(Vector values, Vector out, int row) {
        Vector center = Vector.of(values.type());
        Vector deviations = Vector.of(values.type());
        deviations.append(values);
        quantile(deviations, values.size(), ranks(deviations), MEDIAN, Method.CONTINUOUS, center, center.addRow());
        deviations.reset(values.size());
        for (int index = 0; index < values.size(); index++) {
            if (values instanceof DoubleVector doubles) {
                deviations.asDoubles().values()[index] =
                        Math.abs(doubles.values()[index] - center.asDoubles().values()[0]);
            } else {
                BigInteger deviation = Value.at(values, index)
                        .unscaled()
                        .subtract(Value.at(center, 0).unscaled())
                        .abs();
                if (deviation.bitLength() >= (values instanceof LongVector ? Long.SIZE : 2 * Long.SIZE)) {
                    throw new DataException("The deviation from the median is out of range for " + values.type());
                }
                new Int128().set(deviation).store(deviations, index);
            }
        }
        Method method = out.type().equals(DataType.INTERVAL) ? Method.DURATION : Method.CONTINUOUS;
        quantile(deviations, values.size(), ranks(deviations), MEDIAN, method, center, 0);
        if (method == Method.DURATION) {
            long micros = center.asLongs().values()[0];
            out.asInt128()
                    .setInterval(
                            row, 0, (int) (micros / Timestamps.MICROS_PER_DAY), micros % Timestamps.MICROS_PER_DAY);
        } else {
            out.copy(row, center, 0);
        }
    }
}
