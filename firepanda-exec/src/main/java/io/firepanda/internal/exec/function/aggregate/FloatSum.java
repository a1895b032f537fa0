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
    /** For each group its sum and then its count, so that adding a row misses the cache once. A count is exact to 2^53. */
    private double[] states = new double[0];

    FloatSum(boolean average) {
        this.average = average;
    }

    private static int sumAt(int group) {
        return 2 * group;
    }

    private static int countAt(int group) {
        return 2 * group + 1;
    }

    @Override
    public void ensureGroups(int groupCount) {
        if (states.length < Vector.pairs(groupCount)) {
            states = Arrays.copyOf(states, Vector.grownCapacity(states.length, 2 * groupCount));
        }
    }

    @Override
    public boolean clear() {
        Arrays.fill(states, 0);
        return true;
    }

    @Override
    public void update(Vector[] arguments, int[] groups, int count) {
        double[] values = arguments[0].asDoubles().values();
        for (int row = 0; row < count; row++) {
            int group = groups[row];
            states[countAt(group)]++;
            states[sumAt(group)] += values[row];
        }
    }

    @Override
    public void updateOneGroup(Vector[] arguments, int[] groups, int count) {
        double[] values = arguments[0].asDoubles().values();
        double sum = states[sumAt(groups[0])];
        for (int row = 0; row < count; row++) {
            sum += values[row];
        }
        states[sumAt(groups[0])] = sum;
        states[countAt(groups[0])] += count;
    }

    @Override
    public void merge(Accumulator source, int[] sourceGroups, int[] groups, int count) {
        FloatSum from = (FloatSum) source;
        for (int index = 0; index < count; index++) {
            states[sumAt(groups[index])] += from.states[sumAt(sourceGroups[index])];
            states[countAt(groups[index])] += from.states[countAt(sourceGroups[index])];
        }
    }

    @Override
    public DataType stateType() {
        return STATE;
    }

    @Override
    public void exportStates(int firstGroup, int count, Vector out) {
        long[] counts = out.asStruct().field(0).asLongs().values();
        double[] sums = out.asStruct().field(1).asDoubles().values();
        for (int row = 0; row < count; row++) {
            sums[row] = states[sumAt(firstGroup + row)];
            counts[row] = (long) states[countAt(firstGroup + row)];
        }
    }

    @Override
    public void importStates(Vector exported, int[] groups, int count) {
        long[] counts = exported.asStruct().field(0).asLongs().values();
        double[] sums = exported.asStruct().field(1).asDoubles().values();
        for (int row = 0; row < count; row++) {
            states[sumAt(groups[row])] += sums[row];
            states[countAt(groups[row])] += (double) counts[row];
        }
    }

    @Override
    public void finish(int firstGroup, int count, Vector out) {
        for (int row = 0; row < count; row++) {
            int group = firstGroup + row;
            out.asDoubles().values()[row] =
                    average ? states[sumAt(group)] / states[countAt(group)] : states[sumAt(group)];
            if (states[countAt(group)] == 0) {
                out.setNull(row);
            }
        }
    }

    @Override
    public long retainedBytes() {
        return (long) Double.BYTES * states.length;
    }
}
