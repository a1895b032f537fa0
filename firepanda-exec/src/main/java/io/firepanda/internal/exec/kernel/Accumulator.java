package io.firepanda.internal.exec.kernel;

import io.firepanda.internal.core.vector.Vector;
import io.firepanda.types.DataType;

/**
 * The states of one aggregate call for groups numbered from 0, held column-wise. One thread changes it at a time.
 *
 * <p>States can be exported as a column, and imported by any accumulator of the same call, in any JVM that runs this version.
 * So they are plain values, which depend on no object's identity and no random seed.
 */
public interface Accumulator {
    /** Makes room for {@code groupCount} groups, never fewer than before. New groups have seen no rows. */
    void ensureGroups(int groupCount);

    /**
     * Goes back to no groups, and keeps its arrays for the next ones. False if it cannot, and a new accumulator is
     * needed.
     */
    default boolean clear() {
        return false;
    }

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
     *
     * <p>The default exports and imports a group at a time. That suits states that hold their rows, which are copied
     * anyway. Small states should override it, since a window merges several for each row.
     */
    default void merge(Accumulator source, int[] sourceGroups, int[] groups, int count) {
        Vector state = Vector.of(stateType());
        int[] group = new int[1];
        for (int index = 0; index < count; index++) {
            state.reset(1);
            source.exportStates(sourceGroups[index], 1, state);
            group[0] = groups[index];
            importStates(state, group, 1);
        }
    }

    /** Whether the states hold about every row that they are given, so that aggregating some rows early makes them no fewer. */
    default boolean keepsRows() {
        return false;
    }

    /** The type of an exported state: a STRUCT if it has several parts. It depends only on the call. */
    DataType stateType();

    /**
     * Writes the states of {@code count} groups from {@code firstGroup} to {@code out}, already reset to that size. Groups
     * without rows have a state too. It changes nothing, so several threads may call it at once, and it does not raise for
     * a result that is out of range: more rows may yet bring that back.
     */
    void exportStates(int firstGroup, int count, Vector out);

    /** Adds each of {@code count} exported states, in order, after the rows of its group. The vector does not outlast the call. */
    void importStates(Vector states, int[] groups, int count);

    /** Writes the results of {@code count} groups from {@code firstGroup} to {@code out}, already reset to that size. */
    void finish(int firstGroup, int count, Vector out);

    /** About how much heap the states take. It is asked once a batch, so it must be quick. */
    long retainedBytes();
}
