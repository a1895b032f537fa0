package io.firepanda.internal.exec.function.aggregate;

import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.kernel.Accumulator;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import java.util.Arrays;
import java.util.List;

/** The sum or average of doubles. Its last digits depend on the order of the rows. */
final class FloatSum implements Accumulator {
    private static final DataType STATE =
            DataType.struct(List.of(new Field("count", DataType.BIGINT), new Field("sum", DataType.DOUBLE)));

    private final boolean average;
    private long[] counts = new long[0];
    private double[] sums = new double[0];

    FloatSum(boolean average) {
        this.average = average;
    }

    @Override
    public void ensureGroups(int groupCount) {
        counts = Vector.grown(counts, groupCount);
        sums = sums.length == counts.length ? sums : Arrays.copyOf(sums, counts.length);
    }

    @Override
    public boolean clear() {
        Arrays.fill(counts, 0);
        Arrays.fill(sums, 0);
        return true;
    }

    @Override
    public void update(Vector[] arguments, int[] groups, int count) {
        double[] values = arguments[0].asDoubles().values();
        for (int row = 0; row < count; row++) {
            int group = groups[row];
            sums[group] += values[row];
            counts[group]++;
        }
    }

    @Override
    public void updateOneGroup(Vector[] arguments, int[] groups, int count) {
        double[] values = arguments[0].asDoubles().values();
        double sum = sums[groups[0]];
        for (int row = 0; row < count; row++) {
            sum += values[row];
        }
        sums[groups[0]] = sum;
        counts[groups[0]] += count;
    }

    @Override
    public void merge(Accumulator source, int[] sourceGroups, int[] groups, int count) {
        FloatSum from = (FloatSum) source;
        for (int index = 0; index < count; index++) {
            sums[groups[index]] += from.sums[sourceGroups[index]];
            counts[groups[index]] += from.counts[sourceGroups[index]];
        }
    }

    @Override
    public DataType stateType() {
        return STATE;
    }

    @Override
    public void exportStates(int firstGroup, int count, Vector out) {
        System.arraycopy(counts, firstGroup, out.asStruct().field(0).asLongs().values(), 0, count);
        System.arraycopy(sums, firstGroup, out.asStruct().field(1).asDoubles().values(), 0, count);
    }

    @Override
    public void importStates(Vector states, int[] groups, int count) {
        long[] addedCounts = states.asStruct().field(0).asLongs().values();
        double[] addedSums = states.asStruct().field(1).asDoubles().values();
        for (int row = 0; row < count; row++) {
            counts[groups[row]] += addedCounts[row];
            sums[groups[row]] += addedSums[row];
        }
    }

    @Override
    public void finish(int firstGroup, int count, Vector out) {
        for (int row = 0; row < count; row++) {
            int group = firstGroup + row;
            out.asDoubles().values()[row] = average ? sums[group] / counts[group] : sums[group];
            if (counts[group] == 0) {
                out.setNull(row);
            }
        }
    }

    @Override
    public long retainedBytes() {
        return 2L * Long.BYTES * counts.length;
    }
}
