package io.firepanda.internal.exec.function.statistic;

import io.firepanda.errors.LimitExceededException;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.vector.DoubleVector;
import io.firepanda.internal.core.vector.Vector;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.stream.LongStream;

/**
 * Integers or doubles in the statement's spill file, as keys in their order. A rank is found in a few passes, each
 * of which counts the keys in the parts of a range and so narrows it to one part.
 */
public final class SpilledNumbers {
    private static final int PART_BITS = 16;

    /** So many keys are sorted on the heap. */
    private static final int MAX_SORTED = 1 << 15;

    private record Run(long offset, int count, long min, long max) {}

    private final QueryContext context;
    private final List<Run> runs = new ArrayList<>();

    /** The keys from one rank on, from the last search: a quantile asks for neighbours. */
    private long[] sorted = new long[0];

    private long firstSortedRank;

    public SpilledNumbers(QueryContext context) {
        this.context = context;
    }

    public void write(Vector values, int offset, int count) {
        ByteBuffer bytes = ByteBuffer.allocate(count * Long.BYTES).order(ByteOrder.nativeOrder());
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        for (int row = offset; row < offset + count; row++) {
            long key = values instanceof DoubleVector doubles
                    ? DoubleVector.flipNegative(Double.doubleToLongBits(doubles.values()[row]))
                    : values.asLongs().values()[row];
            bytes.putLong(key);
            min = Math.min(min, key);
            max = Math.max(max, key);
        }
        runs.add(new Run(context.spillFile().append(bytes.array(), bytes.capacity()), count, min, max));
    }

    void addAll(SpilledNumbers other) {
        runs.addAll(other.runs);
    }

    public int count() {
        long count = runs.stream().mapToLong(Run::count).sum();
        if (count > Integer.MAX_VALUE) {
            throw new LimitExceededException("A quantile cannot rank more than 2^31 values");
        }
        return (int) count;
    }

    void appendTo(Vector out) {
        forEachKey(Long.MIN_VALUE, Long.MAX_VALUE, key -> append(key, out));
    }

    /** Adds the value that has a rank to {@code out}, and gives its row. */
    public int appendRanked(int rank, Vector out) {
        boolean isKnown = rank >= firstSortedRank && rank < firstSortedRank + sorted.length;
        return append(isKnown ? sorted[(int) (rank - firstSortedRank)] : search(rank), out);
    }

    private static int append(long key, Vector out) {
        int row = out.addRow();
        if (out instanceof DoubleVector doubles) {
            doubles.values()[row] = Double.longBitsToDouble(DoubleVector.flipNegative(key));
        } else {
            out.asLongs().values()[row] = key;
        }
        return row;
    }

    private long search(int rank) {
        long low = runs.stream().mapToLong(Run::min).min().orElseThrow();
        long high = runs.stream().mapToLong(Run::max).max().orElseThrow();
        long below = 0;
        for (int within = count(); within > MAX_SORTED && low != high; ) {
            long base = low;
            int shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(high - low) - PART_BITS);
            int[] counts = new int[1 << PART_BITS];
            forEachKey(low, high, key -> counts[(int) (key - base >>> shift)]++);
            int part = 0;
            while (below + counts[part] <= rank) {
                below += counts[part++];
            }
            within = counts[part];
            low = base + ((long) part << shift);
            high = high - low >>> shift == 0 ? high : low + (1L << shift) - 1;
        }
        if (low == high) {
            return low;
        }
        LongStream.Builder keys = LongStream.builder();
        forEachKey(low, high, keys);
        sorted = keys.build().sorted().toArray();
        firstSortedRank = below;
        return sorted[(int) (rank - below)];
    }

    private void forEachKey(long low, long high, LongConsumer action) {
        ByteBuffer bytes = ByteBuffer.allocate(
                        Long.BYTES * runs.stream().mapToInt(Run::count).max().orElse(0))
                .order(ByteOrder.nativeOrder());
        for (Run run : runs) {
            if (run.max >= low && run.min <= high) {
                context.checkCancelled();
                context.spillFile().read(run.offset, bytes.array(), run.count * Long.BYTES);
                for (int index = 0; index < run.count; index++) {
                    long key = bytes.getLong(index * Long.BYTES);
                    if (key >= low && key <= high) {
                        action.accept(key);
                    }
                }
            }
        }
    }
}
