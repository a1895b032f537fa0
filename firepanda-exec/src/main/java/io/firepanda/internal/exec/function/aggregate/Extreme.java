package io.firepanda.internal.exec.function.aggregate;

import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.kernel.Accumulator;
import io.firepanda.types.DataType;
import java.util.Arrays;

/** {@code min} or {@code max} of any type. A group that has seen no row is NULL. */
final class Extreme implements Accumulator {
    private static final long MIN_BYTES_TO_COMPACT = 1 << 20;

    private final int sign;
    private Vector best;
    private long compactAt = MIN_BYTES_TO_COMPACT;

    Extreme(DataType type, boolean greatest) {
        sign = greatest ? 1 : -1;
        best = Vector.of(type);
    }

    @Override
    public void ensureGroups(int groupCount) {
        int before = best.size();
        best.resize(groupCount);
        Arrays.fill(best.nulls(), before, groupCount, true);
    }

    @Override
    public void update(Vector[] arguments, int[] groups, int count) {
        for (int row = 0; row < count; row++) {
            offer(groups[row], arguments[0], row);
        }
        // A string or list that has been replaced still takes room, until the vector is copied.
        if (best.retainedBytes() > compactAt) {
            Vector compact = Vector.of(best.type());
            compact.append(best);
            best = compact;
            compactAt = Math.max(MIN_BYTES_TO_COMPACT, 4 * compact.retainedBytes());
        }
    }

    @Override
    public void merge(Accumulator source, int[] sourceGroups, int[] groups, int count) {
        Vector from = ((Extreme) source).best;
        for (int index = 0; index < count; index++) {
            if (!from.isNull(sourceGroups[index])) {
                offer(groups[index], from, sourceGroups[index]);
            }
        }
    }

    private void offer(int group, Vector values, int row) {
        if (best.isNull(group) || sign * values.compare(row, best, group) > 0) {
            best.copy(group, values, row);
        }
    }

    @Override
    public void finish(int firstGroup, int count, Vector out) {
        out.reset(0);
        out.append(best, firstGroup, count);
    }

    @Override
    public long retainedBytes() {
        return best.retainedBytes();
    }
}
