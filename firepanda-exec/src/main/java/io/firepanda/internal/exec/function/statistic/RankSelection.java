package io.firepanda.internal.exec.function.statistic;

import io.firepanda.internal.core.Checkpoint;
import io.firepanda.internal.core.memory.Heap;
import io.firepanda.internal.core.source.Scan;
import io.firepanda.internal.core.vector.DoubleVector;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Vector;
import java.util.BitSet;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.IntUnaryOperator;

/**
 * Moves the number that has a rank to that row of its vector, by quickselect, which costs less than a sort. A row that
 * has been given out is not moved again.
 */
public final class RankSelection implements IntUnaryOperator {
    private final Vector values;

    /** The integers themselves, or numbers that are in the order of the doubles. */
    private final long[] keys;

    /** The places before which no key is greater than any from there on. */
    private final BitSet cuts = new BitSet();

    private final Checkpoint checkpoint = new Checkpoint();

    /** For a vector that {@link #suits}. */
    public RankSelection(Vector values) {
        this.values = values;
        if (values instanceof DoubleVector doubles) {
            Heap.admit((long) Long.BYTES * values.size());
            keys = new long[values.size()];
            for (int row = 0; row < keys.length; row++) {
                keys[row] = DoubleVector.flipNegative(Double.doubleToLongBits(doubles.values()[row]));
            }
        } else {
            keys = values.asLongs().values();
        }
        cuts.set(values.size());
        cuts.set(0);
    }

    static boolean suits(Vector values) {
        return !values.mayHaveNulls() && (values instanceof LongVector || values instanceof DoubleVector);
    }

    @Override
    public int applyAsInt(int rank) {
        int from = cuts.previousSetBit(rank);
        int to = cuts.nextSetBit(rank + 1);
        while (to - from > 1) {
            long pivot = keys[ThreadLocalRandom.current().nextInt(from, to)];
            int cut = partition(from, to, pivot);
            if (cut == from) {
                // The pivot is the least, and all its equals are in place.
                cut = pivot == Long.MAX_VALUE ? to : partition(from, to, pivot + 1);
                cuts.set(from, cut);
                from = rank < cut ? cut - 1 : from;
            }
            cuts.set(cut);
            from = rank < cut ? from : cut;
            to = rank < cut ? cut : to;
        }
        if (values instanceof DoubleVector doubles) {
            doubles.values()[rank] = Double.longBitsToDouble(DoubleVector.flipNegative(keys[rank]));
        }
        return rank;
    }

    /** Moves the keys below a bound to the front, without a branch, and gives where they end. */
    private int partition(int from, int to, long bound) {
        int end = from;
        for (int first = from; first < to; first += Math.min(Scan.MORSEL_ROWS, to - first)) {
            int last = first + Math.min(Scan.MORSEL_ROWS, to - first);
            checkpoint.spend(last - first);
            for (int row = first; row < last; row++) {
                long key = keys[row];
                long difference = key - bound;
                keys[row] = keys[end];
                keys[end] = key;
                end += (int) ((difference ^ ((key ^ bound) & (difference ^ key))) >>> (Long.SIZE - 1));
            }
        }
        return end;
    }
}
