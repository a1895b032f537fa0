package io.firepanda.internal.exec.function.statistic;

import io.firepanda.internal.core.Checkpoint;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.kernel.Accumulator;
import io.firepanda.internal.exec.kernel.GroupedValues;
import io.firepanda.types.DataType;

/** Keeps all of each group's values in order, for an aggregate that needs them whole. */
class ValueCollector implements Accumulator {
    /** Computes a group's result. */
    @FunctionalInterface
    interface Summary {
        /** {@code values} are one or more, may be reordered, and do not outlast the call. */
        void write(Vector values, Vector out, int row);
    }

    private final Summary summary;

    private GroupedValues values;

    ValueCollector(DataType type, Summary summary) {
        this.values = new GroupedValues(type);
        this.summary = summary;
    }

    @Override
    public void ensureGroups(int groupCount) {
        values.ensureGroups(groupCount);
    }

    @Override
    public void update(Vector[] arguments, int[] groups, int count) {
        values.addEach(groups, arguments[0], count);
    }

    @Override
    public boolean keepsRows() {
        return true;
    }

    @Override
    public void merge(Accumulator source, int[] sourceGroups, int[] groups, int count) {
        for (int index = 0; index < count; index++) {
            values.addAll(groups[index], ((ValueCollector) source).values, sourceGroups[index]);
        }
    }

    final GroupedValues values() {
        return values;
    }

    /** Drops all values, and keeps so many groups. */
    final void forget(int groupCount) {
        values = new GroupedValues(values.type());
        values.ensureGroups(groupCount);
    }

    /** Writes the result of a group that has more than its {@link #values}. False if this one has not. */
    boolean finishLarge(int group, Vector out, int row) {
        return false;
    }

    @Override
    public DataType stateType() {
        return DataType.list(values.type());
    }

    @Override
    public void exportStates(int firstGroup, int count, Vector out) {
        values.exportLists(firstGroup, count, out.asList());
    }

    @Override
    public void importStates(Vector states, int[] groups, int count) {
        values.importLists(states.asList(), groups, count);
    }

    @Override
    public void finish(int firstGroup, int count, Vector out) {
        Vector group = Vector.of(values.type());
        Checkpoint checkpoint = new Checkpoint();
        for (int row = 0; row < count; row++) {
            if (finishLarge(firstGroup + row, out, row)) {
                continue;
            }
            group.reset(0);
            values.appendTo(group, firstGroup + row);
            checkpoint.spend(group.size());
            if (group.size() == 0) {
                out.setNull(row);
            } else {
                summary.write(group, out, row);
            }
        }
    }

    @Override
    public long retainedBytes() {
        return values.retainedBytes();
    }
}
