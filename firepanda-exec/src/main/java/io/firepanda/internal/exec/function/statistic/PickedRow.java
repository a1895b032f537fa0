package io.firepanda.internal.exec.function.statistic;

import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.kernel.Accumulator;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import java.util.BitSet;
import java.util.List;

/** The value of each group's first or last row. */
final class PickedRow implements Accumulator {
    private final GroupSlots picked;
    private final BitSet seen = new BitSet();
    private final boolean keepsLast;

    PickedRow(DataType type, boolean keepsLast) {
        this.picked = new GroupSlots(type);
        this.keepsLast = keepsLast;
    }

    @Override
    public void ensureGroups(int groupCount) {
        picked.ensureGroups(groupCount);
    }

    @Override
    public void update(Vector[] arguments, int[] groups, int count) {
        for (int row = 0; row < count; row++) {
            offer(groups[row], arguments[0], row);
        }
        picked.compact();
    }

    @Override
    public void merge(Accumulator source, int[] sourceGroups, int[] groups, int count) {
        PickedRow other = (PickedRow) source;
        for (int index = 0; index < count; index++) {
            if (other.seen.get(sourceGroups[index])) {
                offer(groups[index], other.picked.values(), sourceGroups[index]);
            }
        }
    }

    private void offer(int group, Vector values, int row) {
        if (keepsLast || !seen.get(group)) {
            seen.set(group);
            picked.values().copy(group, values, row);
        }
    }

    @Override
    public DataType stateType() {
        // A NULL struct is a group without rows, and a NULL field a row whose value is NULL.
        return DataType.struct(List.of(new Field("value", picked.values().type())));
    }

    @Override
    public void exportStates(int firstGroup, int count, Vector out) {
        picked.copyTo(firstGroup, count, out.asStruct().field(0));
        GroupSlots.markEmpty(seen, firstGroup, count, out);
    }

    @Override
    public void importStates(Vector states, int[] groups, int count) {
        for (int row = 0; row < count; row++) {
            if (!states.isNull(row)) {
                offer(groups[row], states.asStruct().field(0), row);
            }
        }
        picked.compact();
    }

    @Override
    public void finish(int firstGroup, int count, Vector out) {
        picked.copyTo(firstGroup, count, out);
    }

    @Override
    public long retainedBytes() {
        return picked.values().retainedBytes() + seen.size() / Byte.SIZE;
    }
}
