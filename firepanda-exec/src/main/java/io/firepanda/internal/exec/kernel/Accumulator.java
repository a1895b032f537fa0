package io.firepanda.internal.exec.kernel;

import io.firepanda.internal.core.vector.Vector;

/** The states of one aggregate call for groups numbered from 0, held column-wise. One thread changes it at a time. */
public interface Accumulator {
    /** Makes room for {@code groupCount} groups, never fewer than before. New groups have seen no rows. */
    void ensureGroups(int groupCount);

    /**
     * Adds each of {@code count} rows to its group, in order. A strict aggregate is given no row with a NULL argument.
     * The vectors do not outlast the call.
     */
    void update(Vector[] arguments, int[] groups, int count);

    /** As {@link #update}, when every row belongs to one group, as {@code groups} says too. */
    default void updateOneGroup(Vector[] arguments, int[] groups, int count) {
        update(arguments, groups, count);
    }

    /**
     * For each index in turn, adds the rows of {@code sourceGroups[index]} after those of {@code groups[index]}. The
     * source is of the same call and may be this accumulator. It is only read, perhaps by several threads at once, and
     * nothing mutable is shared with it afterwards.
     */
    void merge(Accumulator source, int[] sourceGroups, int[] groups, int count);

    /** Writes the results of {@code count} groups from {@code firstGroup} to {@code out}, already reset to that size. */
    void finish(int firstGroup, int count, Vector out);

    /** About how much heap the states take. It is asked once a batch, so it must be quick. */
    long retainedBytes();
}
