package io.firepanda.internal.exec.function.statistic;

import static java.util.Objects.requireNonNull;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.number.Decimals;
import io.firepanda.internal.core.type.TypeDescriptor;
import io.firepanda.internal.core.vector.DoubleVector;
import io.firepanda.internal.core.vector.Lane;
import io.firepanda.internal.core.vector.StructVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.kernel.KernelCall;
import io.firepanda.internal.exec.kernel.KernelCatalog;
import io.firepanda.internal.exec.kernel.NullTolerant;
import io.firepanda.internal.exec.kernel.Row;
import io.firepanda.internal.exec.kernel.ScalarKernel;
import io.firepanda.types.DataType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The bins of histograms. A bin is known by its upper bound, which belongs to it. */
final class Bins {
    private static final int MAX_BINS = 1_000_000;

    /** Integers are cut in thousandths, so that rounding does not add up from bin to bin. */
    private static final int INTEGER_SCALE = 3;

    private Bins() {}

    static void register(KernelCatalog catalog) {
        catalog.addScalar("histogram_bin", Bins::binning);
        catalog.addScalar("histogram_bins", Row.each(Bins::regroup));
        catalog.addScalar("equi_width_bins", Row.each(Bins::equalWidths));
    }

    /** Constant bounds of the LONG lane are sorted once, and then searched. */
    private static ScalarKernel binning(KernelCall call) {
        ScalarKernel general = Row.kernel(Bins::bin);
        Value given = call.constant(1);
        if (given == null || Lane.of(call.type(0)) != Lane.LONG || !(given.payload() instanceof List<?> items)) {
            return general;
        }
        long[] bounds = items.stream()
                .filter(Objects::nonNull)
                .mapToLong(Long.class::cast)
                .sorted()
                .toArray();
        return NullTolerant.of((arguments, out, count) -> {
            long[] values = arguments[0].asLongs().values();
            long[] results = out.asLongs().values();
            for (int row = 0; row < count; row++) {
                int found = Arrays.binarySearch(bounds, values[row]);
                int below = found < 0 ? ~found : found;
                results[row] = below < bounds.length ? bounds[below] : values[row];
            }
        });
    }

    /** The least bound that is not below a value, or else the value. */
    private static void bin(Row row) {
        Vector values = row.argument(0);
        Vector bounds = row.elements(1);
        int least = -1;
        for (int at = row.start(1); at < row.end(1); at++) {
            if (!bounds.isNull(at)
                    && bounds.compare(at, values, row.index()) >= 0
                    && (least < 0 || bounds.compare(at, bounds, least) < 0)) {
                least = at;
            }
        }
        row.out().copy(row.index(), least < 0 ? values : bounds, least < 0 ? row.index() : least);
    }

    /**
     * Sums the counts of a histogram by bin. What is in no bin is counted under the type's greatest value, if it has
     * one.
     */
    private static void regroup(Row row) {
        Vector given = row.elements(1);
        NavigableMap<Value, BigInteger> bins = new TreeMap<>(Value::compareWith);
        for (int at = row.start(1); at < row.end(1); at++) {
            if (given.isNull(at)) {
                throw new DataException("A bin of a histogram cannot be NULL");
            }
            bins.put(Value.at(given, at), BigInteger.ZERO);
        }
        StructVector counts = row.elements(0).asStruct();
        BigInteger rest = BigInteger.ZERO;
        for (int at = row.start(0); at < row.end(0); at++) {
            Value value = Value.at(counts.field(0), at);
            Value bin = bins.ceilingKey(value);
            BigInteger count = counts.field(1).asInt128().getBigInteger(at);
            if (bin != null && (row.getLong(2) == 0 || bin.compareWith(value) == 0)) {
                bins.merge(bin, count, BigInteger::add);
            } else {
                rest = rest.add(count);
            }
        }
        Value other = otherBin(given.type());
        Map<Value, BigInteger> all = new LinkedHashMap<>(bins);
        if (other != null && rest.signum() > 0) {
            all.merge(other, rest, BigInteger::add);
        }
        row.out()
                .set(
                        row.index(),
                        all.entrySet().stream()
                                .map(bin -> Arrays.asList(bin.getKey().payload(), bin.getValue()))
                                .toList());
    }

    private static @Nullable Value otherBin(DataType type) {
        TypeDescriptor descriptor = TypeDescriptor.of(type);
        return switch (descriptor.family()) {
            case INTEGER, TEMPORAL, RESCALED_TIMESTAMP, BOOLEAN ->
                Value.exact(type, descriptor.range().max());
            case FLOATING_POINT -> new Value(type, Double.POSITIVE_INFINITY);
            case STRING -> type.equals(DataType.JSON) ? null : new Value(type, "");
            case NESTED ->
                type.kind() == DataType.Kind.LIST
                        ? new Value(type, List.of())
                        : type.kind() == DataType.Kind.STRUCT
                                ? new Value(
                                        type, Collections.nCopies(type.fields().size(), null))
                                : null;
            default -> null;
        };
    }

    private static void equalWidths(Row row) {
        long count = row.getLong(2);
        if (count <= 0 || count > MAX_BINS) {
            throw new DataException("The number of bins must be from 1 to " + MAX_BINS);
        }
        boolean isNice = row.getLong(3) != 0;
        Deque<Object> bounds = row.argument(0) instanceof DoubleVector
                ? reals(row.getDouble(0), row.getDouble(1), count, isNice)
                : integers(
                        new BigDecimal(row.getExact(0)),
                        new BigDecimal(row.getExact(1)),
                        count,
                        isNice,
                        row.argument(1).type());
        row.out().set(row.index(), List.copyOf(bounds));
    }

    /** Bounds are found from the top down. Nice ones may be up to twice as many as were asked for. */
    private static Deque<Object> reals(double min, double max, long count, boolean isNice) {
        if (!Double.isFinite(min) || !Double.isFinite(max) || min > max) {
            throw new DataException("The ends of bins must be finite, and in order");
        }
        double even = Double.isFinite(max - min) ? (max - min) / count : max / count - min / count;
        Deque<Object> bounds = new ArrayDeque<>();
        double step = isNice && even > 0 ? nice(BigDecimal.valueOf(even)).doubleValue() : even;
        double grain = even > 0 ? 10 / powerBelow(BigDecimal.valueOf(even)).doubleValue() : 1;
        double top = isNice && step > 0 ? Math.ceil(max / step) * step : max;
        for (double bound = top;
                bound > min && bound - step < bound && bounds.size() < (isNice ? 2 * count : count);
                bound -= step) {
            double rounded = isNice ? Decimals.roundHalfAway(bound * grain) / grain : bound;
            if (rounded > min && !Double.valueOf(rounded).equals(bounds.peekFirst())) {
                bounds.addFirst(bounds.isEmpty() ? Math.max(rounded, max) : rounded);
            }
        }
        return bounds.isEmpty() ? new ArrayDeque<>(List.of(max)) : bounds;
    }

    private static Deque<Object> integers(BigDecimal min, BigDecimal max, long count, boolean isNice, DataType type) {
        if (min.compareTo(max) > 0) {
            throw new DataException("The ends of bins must be in order");
        }
        BigDecimal even = max.subtract(min)
                .divide(BigDecimal.valueOf(count), INTEGER_SCALE, RoundingMode.DOWN)
                .max(BigDecimal.ONE.movePointLeft(INTEGER_SCALE));
        BigDecimal step = isNice ? nice(even) : even;
        BigDecimal top = isNice ? max.divide(step, 0, RoundingMode.CEILING).multiply(step) : max;
        Deque<Object> bounds = new ArrayDeque<>();
        for (BigDecimal bound = top;
                bounds.isEmpty() || (bound.compareTo(min) > 0 && bounds.size() < (isNice ? 2 * count : count));
                bound = bound.subtract(step)) {
            if (!TypeDescriptor.of(type).range().contains(bound.toBigInteger())) {
                throw new DataException("The bin " + bound.toBigInteger() + " is out of range for " + type);
            }
            Object whole =
                    requireNonNull(Value.exact(type, bound.toBigInteger()).payload());
            if (!whole.equals(bounds.peekFirst())) {
                bounds.addFirst(whole);
            }
        }
        return bounds;
    }

    /** The greatest power of ten that is below a positive number, or for one under 1 not above it. */
    private static BigDecimal powerBelow(BigDecimal number) {
        BigDecimal power = BigDecimal.ONE.scaleByPowerOfTen(number.precision() - number.scale() - 1);
        return power.compareTo(number) == 0 && number.compareTo(BigDecimal.ONE) >= 0 ? power.movePointLeft(1) : power;
    }

    /** The nearest multiple of one, two or five times a power of ten. */
    private static BigDecimal nice(BigDecimal step) {
        BigDecimal power = powerBelow(step);
        double times = step.divide(power, MathContext.DECIMAL64).doubleValue();
        double even = times >= 3 ? 10 : 2;
        double odd = times >= 2 ? 5 : 1;
        double byEven = Decimals.roundHalfAway(times / even) * even;
        double byOdd = Decimals.roundHalfAway(times / odd) * odd;
        return power.multiply(
                BigDecimal.valueOf(Math.abs(times - byEven) < Math.abs(times - byOdd) || byOdd == 0 ? byEven : byOdd));
    }
}
