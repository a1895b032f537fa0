package io.firepanda.internal.exec.function.aggregate;

import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.kernel.Accumulator;
import io.firepanda.internal.exec.kernel.SumOfIntegers;
import io.firepanda.types.DataType;
import java.util.Arrays;

/** The number of rows. */
final class Count implements Accumulator, SumOfIntegers {
    private long[] counts = new long[0];

    @Override
    public void ensureGroups(int groupCount) {
        counts = Vector.grown(counts, groupCount);
    }

    @Override
    public boolean clear() {
        Arrays.fill(counts, 0);
        return true;
    }

    @Override
    public void update(Vector[] arguments, int[] groups, int count) {
        long[] totals = counts;
        for (int row = 0; row < count; row++) {
            totals[groups[row]]++;
        }
    }

    @Override
    public void updateOneGroup(Vector[] arguments, int[] groups, int count) {
        counts[groups[0]] += count;
    }

    @Override
    public boolean needsSums() {
        return false;
    }

    @Override
    public void addTotals(long[] totals, int stride, int column, int groups) {
        for (int group = 0; group < groups; group++) {
            counts[group] += totals[stride * group];
        }
    }

    @Override
    public void merge(Accumulator source, int[] sourceGroups, int[] groups, int count) {
        long[] from = ((Count) source).counts;
        for (int index = 0; index < count; index++) {
            counts[groups[index]] += from[sourceGroups[index]];
        }
    }

    @Override
    public DataType stateType() {
        return DataType.BIGINT;
    }

    @Override
    public void exportStates(int firstGroup, int count, Vector out) {
        finish(firstGroup, count, out);
    }

    @Override
    public void importStates(Vector states, int[] groups, int count) {
        long[] added = states.asLongs().values();
        for (int row = 0; row < count; row++) {
            counts[groups[row]] += added[row];
        }
    }

    @Override
    public void finish(int firstGroup, int count, Vector out) {
        System.arraycopy(counts, firstGroup, out.asLongs().values(), 0, count);
    }

    @Override
    public long retainedBytes() {
        return (long) Long.BYTES * counts.length;
    }
}
