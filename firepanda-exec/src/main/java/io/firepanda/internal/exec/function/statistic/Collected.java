package io.firepanda.internal.exec.function.statistic;

import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.kernel.Accumulator;
import io.firepanda.types.DataType;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Keeps all of each group's values in order, for an aggregate that needs them whole. */
class Collected implements Accumulator {
    /** Computes a group's result. */
    @FunctionalInterface
    interface Summary {
        /** {@code values} are one or more, and do not outlast the call. */
        void write(Vector values, Vector out, int row);
    }

    private final Summary summary;
    private final @Nullable Object whenEmpty;
    private final Vector values;

    /** Each group is a chain through {@link #values}, from its last value back. */
    private int[] previous = new int[0];

    private int[] lasts = new int[0];
    private int[] sizes = new int[0];

    Collected(DataType type, Summary summary) {
        this(type, summary, null);
    }

    /** {@code whenEmpty} is the payload of a group without values. */
    Collected(DataType type, Summary summary, @Nullable Object whenEmpty) {
        this.whenEmpty = whenEmpty;
        this.values = Vector.of(type);
        this.summary = summary;
    }

    @Override
    public void ensureGroups(int groupCount) {
        lasts = grown(lasts, groupCount);
        sizes = grown(sizes, groupCount);
    }

    private static int[] grown(int[] array, int length) {
        return array.length >= length ? array : Arrays.copyOf(array, Vector.grownCapacity(array.length, length));
    }

    @Override
    public void update(Vector[] arguments, int[] groups, int count) {
        int first = values.size();
        values.append(arguments[0], 0, count);
        for (int row = 0; row < count; row++) {
            link(groups[row], first + row);
        }
    }

    @Override
    public void merge(Accumulator source, int[] sourceGroups, int[] groups, int count) {
        Collected other = (Collected) source;
        for (int index = 0; index < count; index++) {
            for (int member : other.members(sourceGroups[index])) {
                int added = values.addRow();
                values.copy(added, other.values, member);
                link(groups[index], added);
            }
        }
    }

    private void link(int group, int member) {
        previous = grown(previous, member + 1);
        previous[member] = lasts[group];
        lasts[group] = member;
        sizes[group]++;
    }

    private int[] members(int group) {
        int[] members = new int[sizes[group]];
        int member = lasts[group];
        for (int index = members.length - 1; index >= 0; index--) {
            members[index] = member;
            member = previous[member];
        }
        return members;
    }

    @Override
    public void finish(int firstGroup, int count, Vector out) {
        Vector group = Vector.of(values.type());
        for (int row = 0; row < count; row++) {
            int[] members = members(firstGroup + row);
            if (members.length == 0) {
                out.set(row, whenEmpty);
            } else {
                group.gather(values, members, members.length);
                summary.write(group, out, row);
            }
        }
    }

    @Override
    public long retainedBytes() {
        return values.retainedBytes() + (long) Integer.BYTES * (previous.length + 2L * lasts.length);
    }
}
