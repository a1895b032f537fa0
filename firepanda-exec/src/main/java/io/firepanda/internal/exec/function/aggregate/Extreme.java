package io.firepanda.internal.exec.function.aggregate;

import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.function.statistic.GroupSlots;
import io.firepanda.internal.exec.kernel.Accumulator;
import io.firepanda.internal.exec.kernel.FoldAccumulator;
import io.firepanda.types.DataType;

/** {@code min} or {@code max} of any type. A group that has seen no row is NULL. */
final class Extreme extends FoldAccumulator {
    private final int sign;
    private final GroupSlots best;

    Extreme(DataType type, boolean greatest) {
        super(type);
        sign = greatest ? 1 : -1;
        best = new GroupSlots(type);
    }

    @Override
    public void ensureGroups(int groupCount) {
        best.ensureGroups(groupCount);
    }

    @Override
    public void update(Vector[] arguments, int[] groups, int count) {
        Vector held = best.values();
        for (int row = 0; row < count; row++) {
            offer(held, groups[row], arguments[0], row);
        }
        best.compact();
    }

    @Override
    public void merge(Accumulator source, int[] sourceGroups, int[] groups, int count) {
        Vector from = ((Extreme) source).best.values();
        for (int index = 0; index < count; index++) {
            if (!from.isNull(sourceGroups[index])) {
                offer(best.values(), groups[index], from, sourceGroups[index]);
            }
        }
    }

    private void offer(Vector held, int group, Vector values, int row) {
        if (held.isNull(group) || sign * values.compare(row, held, group) > 0) {
            held.copy(group, values, row);
        }
    }

    @Override
    public void finish(int firstGroup, int count, Vector out) {
        best.copyTo(firstGroup, count, out);
    }

    @Override
    public long retainedBytes() {
        return best.values().retainedBytes();
    }
}
