package io.firepanda.internal.exec.aggregate;

import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.kernel.Accumulator;
import io.firepanda.types.DataType;

/** An accumulator that takes exported states in place of rows, or gives them in place of results, or both. */
record StateAdapter(Accumulator states, boolean takesStates, boolean givesStates) implements Accumulator {
    @Override
    public boolean clear() {
        return states.clear();
    }

    @Override
    public void updateOneGroup(Vector[] arguments, int[] groups, int count) {
        if (takesStates) {
            states.importStates(arguments[0], groups, count);
        } else {
            states.updateOneGroup(arguments, groups, count);
        }
    }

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
        states.merge(((StateAdapter) source).states, sourceGroups, groups, count);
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
        if (givesStates) {
            states.exportStates(firstGroup, count, out);
        } else {
            states.finish(firstGroup, count, out);
        }
    }

    @Override
    public long retainedBytes() {
        return states.retainedBytes();
    }
}
