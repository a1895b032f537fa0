package io.firepanda.internal.exec.function.statistic;

import io.firepanda.internal.core.vector.BytesVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.types.DataType;
import java.util.Arrays;
import java.util.BitSet;

/** One replaceable value for each group, NULL at first. */
public final class GroupSlots {
    private static final long MIN_BYTES_TO_COMPACT = 1 << 20;

    private Vector values;
    private long compactAt = MIN_BYTES_TO_COMPACT;

    public GroupSlots(DataType type) {
        values = Vector.of(type);
    }

    /** The values by group. {@link #compact} may replace the vector. */
    public Vector values() {
        return values;
    }

    public void ensureGroups(int groupCount) {
        int before = values.size();
        values.resize(groupCount);
        Arrays.fill(values.nulls(), before, groupCount, true);
    }

    /** Frees, now and then, the room of strings and lists that have been replaced. Call it once a batch. */
    public void compact() {
        if ((values instanceof BytesVector || values.type().isNested()) && values.retainedBytes() > compactAt) {
            Vector compact = Vector.of(values.type());
            compact.append(values);
            values = compact;
            compactAt = Math.max(MIN_BYTES_TO_COMPACT, 4 * compact.retainedBytes());
        }
    }

    /** Makes NULL the exported state of each group that is not in {@code seen}. */
    public static void markEmpty(BitSet seen, int firstGroup, int count, Vector states) {
        for (int row = 0; row < count; row++) {
            if (!seen.get(firstGroup + row)) {
                states.setNull(row);
            }
        }
    }

    public void copyTo(int firstGroup, int count, Vector out) {
        out.reset(0);
        out.append(values, firstGroup, count);
    }
}
