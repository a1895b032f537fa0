package io.firepanda.internal.exec.aggregate;

import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.kernel.Accumulator;
import io.firepanda.types.DataType;

/** An accumulator whose results are the exported states of another, and whose input is either rows or such states. */
record StateExporter(Accumulator states, boolean takesStates) implements Accumulator {
    @Override
    public void ensureGroups(int groupCount) {
        states.ensureGroups(groupCount);
    }

    @Override
    public void update(Vector[] arguments, int[] groups, int count) {
        if (takesStates) {
            states.importStates(arguments[0], groups, count);
        } else {
            states.update(arguments, groups, count);
        }
    }

    @Override
    public void merge(Accumulator source, int[] sourceGroups, int[] groups, int count) {
        states.merge(((StateExporter) source).states, sourceGroups, groups, count);
    }

    @Override
    public DataType stateType() {
        return states.stateType();
    }

    @Override
    public void exportStates(int firstGroup, int count, Vector out) {
        states.exportStates(firstGroup, count, out);
    }

    @Override
    public void importStates(Vector exported, int[] groups, int count) {
        states.importStates(exported, groups, count);
    }

    @Override
    public void finish(int firstGroup, int count, Vector out) {
        exportStates(firstGroup, count, out);
    }

    @Override
    public long retainedBytes() {
        return states.retainedBytes();
    }
}
