package io.firepanda.internal.exec.window;

import io.firepanda.internal.core.memory.Reservation;
import io.firepanda.internal.core.vector.DoubleVector;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.function.statistic.RankSelection;
import io.firepanda.internal.exec.function.statistic.SpilledNumbers;
import io.firepanda.internal.exec.pipeline.Workspace;
import io.firepanda.internal.exec.rows.RowSequence;
import io.firepanda.types.DataType;
import java.util.Collections;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The number, from 1, of each value's bin among those that some quantiles of its partition divide. A bin holds its upper edge. NULL
 * and NaN are in none.
 *
 * <p>No value lies between an interpolated quantile and the value at or below it, so that value serves as the edge. Edges are found by
 * selection, without a sort and on disk if need be, and are kept as {@link DoubleVector#orderedBits}.
 */
record QuantileBins(int column, List<Double> fractions) implements SeriesFunction {
    /** Lifts a rank that rounding has left just short of an integer, as in {@code 0.29 * 100}. */
    private static final double ROUNDING = 1 + 4 * Math.ulp(1.0);

    @Override
    public List<long[]> summarize(RowSequence rows, List<WindowMorsel> slices, Workspace workspace) {
        long length = slices.get(0).partitions().length();
        try (Reservation memory = workspace.reserve()) {
            SpilledNumbers spilled = Long.BYTES * length > memory.budget()
                    ? new SpilledNumbers(workspace.execution().context())
                    : null;
            long held = spilled == null ? length : slices.get(0).output().length();
            memory.resize(Long.BYTES * held);
            LongVector keys = new LongVector(DataType.BIGINT);
            keys.expectRows((int) held);
            for (WindowMorsel slice : slices) {
                workspace.execution().context().checkCancelled();
                DoubleVector values = rows.read(
                                slice.output().from(), slice.output().to())
                        .column(column)
                        .asDoubles();
                addKeys(values, 0, values.size(), keys);
                if (spilled != null && keys.size() > 0) {
                    spilled.write(keys, 0, keys.size());
                    keys.reset(0);
                }
            }
            return Collections.nCopies(
                    slices.size(),
                    spilled == null
                            ? edges(keys)
                            : edges(spilled.count(), rank -> spilled.appendRanked(rank, keys), keys));
        }
    }

    @Override
    public Vector compute(Partitions input, long @Nullable [] summary) {
        DoubleVector values = input.rows().column(column).asDoubles();
        LongVector out = new LongVector(DataType.INTEGER);
        out.reset(input.size());
        LongVector keys = new LongVector(DataType.BIGINT);
        for (int start = 0; start < input.size(); start = input.partitions().end(start)) {
            int end = input.cut(input.partitions().end(start));
            if (summary == null) {
                keys.reset(0);
                addKeys(values, start, end, keys);
            }
            assign(values, start, end, summary == null ? edges(keys) : summary, out);
        }
        out.setBounds(0, fractions.size() + 1L);
        return out;
    }

    private static void addKeys(DoubleVector values, int from, int to, LongVector keys) {
        int count = keys.size();
        keys.resize(count + to - from);
        double[] numbers = values.values();
        long[] target = keys.values();
        for (int row = from; row < to; row++) {
            if (!values.isNull(row) && !Double.isNaN(numbers[row])) {
                target[count++] = DoubleVector.orderedBits(numbers[row]);
            }
        }
        keys.resize(count);
    }

    private long[] edges(LongVector keys) {
        return edges(keys.size(), new RankSelection(keys), keys);
    }

    /** {@code rowOfRank} gives the row of {@code keys} that has a rank among {@code count} of them. */
    private long[] edges(int count, IntUnaryOperator rowOfRank, LongVector keys) {
        long[] edges = new long[count == 0 ? 0 : fractions.size()];
        bisect(0, edges.length, edge -> {
            int row = rowOfRank.applyAsInt((int) ((count - 1) * fractions.get(edge) * ROUNDING));
            edges[edge] = keys.values()[row];
        });
        return edges;
    }

    /** The middle edge comes first, so that each of the others is looked for in a smaller part of the keys. */
    private static void bisect(int from, int to, IntConsumer find) {
        if (from < to) {
            int middle = (from + to) >>> 1;
            find.accept(middle);
            bisect(from, middle, find);
            bisect(middle + 1, to, find);
        }
    }

    private static void assign(DoubleVector values, int from, int to, long[] edges, LongVector out) {
        double[] numbers = values.values();
        long[] bins = out.values();
        for (int row = from; row < to; row++) {
            if (values.isNull(row) || Double.isNaN(numbers[row])) {
                out.setNull(row);
            } else {
                bins[row] = 1 + countBelow(edges, DoubleVector.orderedBits(numbers[row]));
            }
        }
    }

    /** A binary search whose only branch is predictable. */
    private static int countBelow(long[] edges, long key) {
        int below = 0;
        for (int length = edges.length; length > 0; length >>>= 1) {
            long edge = edges[below + ((length - 1) >>> 1)];
            long difference = edge - key;
            int isBelow = (int) ((difference ^ ((edge ^ key) & (difference ^ edge))) >> (Long.SIZE - 1));
            below += ((length + 1) >>> 1) & isBelow;
        }
        return below;
    }
}
