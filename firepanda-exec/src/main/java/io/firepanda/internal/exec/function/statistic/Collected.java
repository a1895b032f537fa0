package io.firepanda.internal.exec.function.statistic;

import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.kernel.Accumulator;
import io.firepanda.types.DataType;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** Keeps all of each group's values in order, for an aggregate that needs them whole. */
class Collected implements Accumulator {
    /** Computes a group's result. */
    @FunctionalInterface
    interface Summary {
        /** {@code values} are one or more, and do not outlast the call. */
        void write(Vector values, Vector out, int row);
    }

    /** Each step along a chain is a cache miss, and those of different chains overlap. */
    private static final int CHAINS_AT_ONCE = 16;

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
        Vector group = Vector.of(values.type());
        other.forEachGroup(index -> sourceGroups[index], count, (members, index) -> {
            group.gather(other.values, members, members.length);
            int first = values.size();
            values.append(group);
            for (int member = first; member < values.size(); member++) {
                link(groups[index], member);
            }
        });
    }

    private void link(int group, int member) {
        previous = grown(previous, member + 1);
        previous[member] = lasts[group];
        lasts[group] = member;
        sizes[group]++;
    }

    /** Gives the members of some groups, with each group's index. */
    private void forEachGroup(IntUnaryOperator groupAt, int count, ObjIntConsumer<int[]> action) {
        int[][] members = new int[Math.min(count, CHAINS_AT_ONCE)][];
        int[] cursors = new int[members.length];
        for (int first = 0; first < count; first += members.length) {
            int chains = Math.min(members.length, count - first);
            int longest = 0;
            for (int chain = 0; chain < chains; chain++) {
                int group = groupAt.applyAsInt(first + chain);
                members[chain] = new int[sizes[group]];
                cursors[chain] = lasts[group];
                longest = Math.max(longest, sizes[group]);
            }
            for (int step = 1; step <= longest; step++) {
                for (int chain = 0; chain < chains; chain++) {
                    if (step <= members[chain].length) {
                        members[chain][members[chain].length - step] = cursors[chain];
                        cursors[chain] = previous[cursors[chain]];
                    }
                }
            }
            for (int chain = 0; chain < chains; chain++) {
                action.accept(members[chain], first + chain);
            }
        }
    }

    @Override
    public void finish(int firstGroup, int count, Vector out) {
        Vector group = Vector.of(values.type());
        forEachGroup(row -> firstGroup + row, count, (members, row) -> {
            if (members.length == 0) {
                out.set(row, whenEmpty);
            } else {
                group.gather(values, members, members.length);
                summary.write(group, out, row);
            }
        });
    }

    @Override
    public long retainedBytes() {
        return values.retainedBytes() + (long) Integer.BYTES * (previous.length + 2L * lasts.length);
    }
}
