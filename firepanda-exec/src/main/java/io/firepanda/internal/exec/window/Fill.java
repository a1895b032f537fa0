package io.firepanda.internal.exec.window;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.number.Int128;
import io.firepanda.internal.core.type.Range;
import io.firepanda.internal.core.type.TypeDescriptor;
import io.firepanda.internal.core.vector.DoubleVector;
import io.firepanda.internal.core.vector.Int128Vector;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.order.Direction;
import io.firepanda.internal.exec.order.RowSorter;
import io.firepanda.internal.plan.SortKey;
import io.firepanda.internal.plan.WindowCall;
import io.firepanda.types.DataType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * {@code fill}: replaces a NULL by the point, at its key, of the line through the known rows on either side, or at the
 * ends of a partition through the nearest two. A row is known if its key and its value are finite. Frames play no part.
 */
final class Fill {
    private final Partitions input;
    private final Vector values;
    private final Vector keys;
    private final Range valueRange;
    private final Range keyRange;
    private final int[] order;
    private final Vector out;

    Fill(WindowCall window, Partitions input) {
        boolean hasOwnOrder = !window.call().order().isEmpty();
        List<SortKey> along = hasOwnOrder ? window.call().order() : window.order();
        this.input = input;
        this.values = input.values(window.call().arguments().get(0));
        this.keys = input.keys(along)[0];
        this.valueRange = TypeDescriptor.of(values.type()).range();
        this.keyRange = TypeDescriptor.of(keys.type()).range();
        this.order = hasOwnOrder
                ? RowSorter.sort(
                        new Vector[] {WindowFunctions.integers(input, input.partitions()::start), keys},
                        List.of(Direction.ASCENDING, Direction.of(along).get(0)),
                        input.size(),
                        input.context())
                : IntStream.range(0, input.size()).toArray();
        this.out = Vector.of(values.type());
    }

    Vector compute() {
        out.append(values);
        for (int start = 0; start < input.size(); start = input.partitions().end(start)) {
            fillPartition(start, input.partitions().end(start));
        }
        return out;
    }

    private void fillPartition(int start, int end) {
        int[] known = Arrays.stream(order, start, end)
                .filter(row -> isFinite(keys, keyRange, row) && isFinite(values, valueRange, row))
                .toArray();
        int passed = 0;
        for (int place = start; place < end && known.length > 0; place++) {
            int row = order[place];
            if (passed < known.length && row == known[passed]) {
                passed++;
            } else if (values.isNull(row) && isFinite(keys, keyRange, row)) {
                int first = Math.max(0, Math.min(passed - 1, known.length - 2));
                fillRow(row, known[first], known[Math.min(first + 1, known.length - 1)]);
            }
        }
    }

    private void fillRow(int row, int from, int to) {
        double span = number(keys, to) - number(keys, from);
        double share = span == 0 ? 0 : (number(keys, row) - number(keys, from)) / span;
        if (values instanceof DoubleVector) {
            double value = number(values, from) * (1 - share) + number(values, to) * share;
            out.set(row, out.type().equals(DataType.FLOAT) ? (double) (float) value : value);
        } else if (Double.isFinite(share)) {
            BigInteger first = Value.at(values, from).unscaled();
            BigInteger second = Value.at(values, to).unscaled();
            BigInteger value = share >= 0 && share <= 1 ? between(first, second, share) : beyond(first, second, share);
            if (fits(value)) {
                out.set(row, Value.exact(out.type(), value).payload());
            }
        }
    }

    /** This and {@link #beyond} round as DuckDB does, which differs by the width of the type. */
    private BigInteger between(BigInteger first, BigInteger second, double share) {
        double step = second.subtract(first).doubleValue() * share;
        BigInteger value = isNarrow() && share > 0 ? truncated(first.doubleValue() + step) : first.add(truncated(step));
        return value.max(first.min(second)).min(first.max(second));
    }

    private BigInteger beyond(BigInteger first, BigInteger second, double share) {
        if (!isNarrow()) {
            return truncated(first.doubleValue() * (1 - share) + second.doubleValue() * share);
        }
        double step = second.subtract(first).abs().doubleValue() * (first.compareTo(second) > 0 ? 1 - share : share);
        return first.min(second).add(truncated(Math.rint(step)));
    }

    private boolean isNarrow() {
        return values instanceof LongVector || values.type().equals(DataType.UBIGINT);
    }

    /** What is not finite becomes a number that no type holds. */
    private static BigInteger truncated(double value) {
        return new BigDecimal(Double.isFinite(value) ? value : Double.MAX_VALUE).toBigInteger();
    }

    private boolean fits(BigInteger value) {
        return valueRange.contains(value) && (out.type().isNumeric() || valueRange.isFinite(value.longValue()));
    }

    private static boolean isFinite(Vector vector, Range range, int row) {
        if (vector.isNull(row)) {
            return false;
        }
        return vector.type().isNumeric()
                ? Double.isFinite(number(vector, row))
                : range.isFinite(vector.asLongs().values()[row]);
    }

    /** The stored number: a decimal's scale cancels out of every ratio. */
    private static double number(Vector vector, int row) {
        if (vector instanceof Int128Vector wide) {
            return Int128.toDouble(wide.high()[row], wide.low()[row]);
        }
        return vector instanceof LongVector longs
                ? (double) longs.values()[row]
                : vector.asDoubles().values()[row];
    }
}
