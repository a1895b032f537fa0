package io.firepanda.internal.exec.function.aggregate;

import io.firepanda.internal.core.number.Int128;
import io.firepanda.internal.core.vector.BytesVector;
import io.firepanda.internal.core.vector.DoubleVector;
import io.firepanda.internal.core.vector.Int128Vector;
import io.firepanda.internal.core.vector.Scratch;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.function.statistic.GroupSlots;
import io.firepanda.internal.exec.kernel.Accumulator;
import io.firepanda.internal.exec.kernel.FoldAccumulator;
import io.firepanda.internal.exec.order.Direction;
import io.firepanda.internal.exec.order.SortWords;
import io.firepanda.types.DataType;

/** {@code min} or {@code max} of any type. A group that has seen no row is NULL. */
final class Extreme extends FoldAccumulator {
    /** The strings of this many groups stay in the L1 cache between being fetched and being compared. */
    private static final int ROWS_PER_FETCH = 128;

    private final int sign;
    private final GroupSlots best;
    private final Scratch scratch = new Scratch();

    Extreme(DataType type, boolean greatest) {
        super(type);
        sign = greatest ? 1 : -1;
        best = new GroupSlots(type);
    }

    @Override
    public void ensureGroups(int groupCount) {
        best.ensureGroups(groupCount);
    }

    @Override
    public void update(Vector[] arguments, int[] groups, int count) {
        Vector held = best.values();
        if (arguments[0] instanceof DoubleVector doubles) {
            updateDoubles(held.asDoubles(), doubles.values(), groups, count);
            return;
        } else if (arguments[0] instanceof Int128Vector wide) {
            updateWide(held.asInt128(), wide, groups, count);
            return;
        }
        for (int first = 0; first < count; first += ROWS_PER_FETCH) {
            int end = Math.min(count, first + ROWS_PER_FETCH);
            if (held instanceof BytesVector strings) {
                strings.fetch(groups, first, end - first);
            }
            for (int row = first; row < end; row++) {
                offer(held, groups[row], arguments[0], row);
            }
        }
        best.compact();
    }

    private void updateDoubles(DoubleVector held, double[] values, int[] groups, int count) {
        double[] extremes = held.values();
        boolean[] isEmpty = held.nulls();
        for (int row = 0; row < count; row++) {
            int group = groups[row];
            // Most rows plainly lose. The rest are compared in SQL's order, which has a place for NaN.
            boolean loses = sign * values[row] <= sign * extremes[group];
            if (isEmpty[group]
                    || (!loses
                            && sign
                                            * Long.compare(
                                                    DoubleVector.orderedBits(values[row]),
                                                    DoubleVector.orderedBits(extremes[group]))
                                    > 0)) {
                extremes[group] = values[row];
                isEmpty[group] = false;
            }
        }
    }

    /** A minimum is the maximum of the bitwise complements. */
    private void updateWide(Int128Vector held, Int128Vector values, int[] groups, int count) {
        boolean[] isEmpty = held.nulls();
        long flip = sign >> 1;
        for (int row = 0; row < count; row++) {
            int group = groups[row];
            if (isEmpty[group]
                    || Int128.isLess(
                                    held.orderedHigh(group) ^ flip,
                                    held.orderedLow(group) ^ flip,
                                    values.orderedHigh(row) ^ flip,
                                    values.orderedLow(row) ^ flip)
                            != 0) {
                held.set(group, values.high()[row], values.low()[row]);
                isEmpty[group] = false;
            }
        }
    }

    /** Only the rows with the best prefix are compared whole. */
    @Override
    public void updateOneGroup(Vector[] arguments, int[] groups, int count) {
        Vector values = arguments[0];
        if (values.type().isNested() || values instanceof Int128Vector) {
            update(arguments, groups, count);
            return;
        }
        long[] words = scratch.longs(count);
        SortWords.prefixes(values, new Direction(sign > 0, false), count, words);
        int[] codes = values instanceof BytesVector strings && strings.dictionary() != null ? strings.codes() : null;
        int winner = 0;
        for (int row = 1; row < count; row++) {
            if (words[row] <= words[winner]
                    && (codes == null || codes[row] != codes[winner])
                    && sign * values.compare(row, values, winner) > 0) {
                winner = row;
            }
        }
        offer(best.values(), groups[0], values, winner);
        best.compact();
    }

    @Override
    public void merge(Accumulator source, int[] sourceGroups, int[] groups, int count) {
        Vector from = ((Extreme) source).best.values();
        for (int index = 0; index < count; index++) {
            if (!from.isNull(sourceGroups[index])) {
                offer(best.values(), groups[index], from, sourceGroups[index]);
            }
        }
    }

    private void offer(Vector held, int group, Vector values, int row) {
        if (held.isNull(group) || sign * values.compare(row, held, group) > 0) {
            held.copy(group, values, row);
        }
    }

    @Override
    public void finish(int firstGroup, int count, Vector out) {
        best.copyTo(firstGroup, count, out);
    }

    @Override
    public long retainedBytes() {
        return best.values().retainedBytes();
    }
}
