package io.firepanda.internal.exec.aggregate;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.hash.GroupTable;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Scratch;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.kernel.Accumulator;
import io.firepanda.internal.exec.kernel.FlatElements;
import io.firepanda.types.DataType;
import java.util.Arrays;
import java.util.List;

/**
 * Drops each row whose arguments its group has already seen. The other rows are kept and not aggregated at once, since two
 * states may have a value in common: merging them passes the rows through here again.
 *
 * <p>It keeps the first of equal rows, in their order, and works on any groups, such as a window's frames. But it cannot
 * spill within a group, so GROUP BY uses {@link DistinctArguments} wherever the order does not matter.
 */
final class DistinctAccumulator implements Accumulator {
    private final DeferredAccumulator kept;
    private final int argumentCount;

    /** Has a key for each pair of arguments and group number. */
    private final GroupTable seen;

    private final LongVector groupNumbers = new LongVector(DataType.BIGINT);
    private final Scratch newRows = new Scratch();

    DistinctAccumulator(List<DataType> arguments, DeferredAccumulator kept) {
        this.kept = kept;
        this.argumentCount = arguments.size();
        this.seen = new GroupTable(Lists.concat(arguments, List.of(DataType.BIGINT)));
    }

    @Override
    public void ensureGroups(int groupCount) {
        kept.ensureGroups(groupCount);
    }

    @Override
    public void update(Vector[] arguments, int[] groups, int count) {
        groupNumbers.reset(count);
        for (int row = 0; row < count; row++) {
            groupNumbers.values()[row] = groups[row];
        }
        Vector[] keys = Arrays.copyOf(arguments, argumentCount + 1);
        keys[argumentCount] = groupNumbers;
        int[] selection = newRows.ints(count);
        kept.keep(arguments, groups, selection, seen.selectNew(keys, count, selection));
    }

    @Override
    public boolean keepsRows() {
        return true;
    }

    /** Unlike the default, this looks up the rows of many small groups as one batch. */
    @Override
    public void merge(Accumulator source, int[] sourceGroups, int[] groups, int count) {
        ((DistinctAccumulator) source)
                .kept.read(
                        index -> sourceGroups[index],
                        count,
                        (columns, owners, size) -> addRows(columns, owners, size, groups));
    }

    @Override
    public DataType stateType() {
        return kept.stateType();
    }

    @Override
    public void exportStates(int firstGroup, int count, Vector out) {
        kept.exportStates(firstGroup, count, out);
    }

    @Override
    public void importStates(Vector states, int[] groups, int count) {
        FlatElements rows = new FlatElements(states.type());
        rows.read(states.asList(), count);
        if (rows.size() > 0) {
            addRows(rows.values().asStruct().fields(), rows.owners(), rows.size(), groups);
        }
    }

    /** Adds each row to {@code groups[owners[row]]}, and overwrites {@code owners}. */
    private void addRows(Vector[] columns, int[] owners, int count, int[] groups) {
        for (int row = 0; row < count; row++) {
            owners[row] = groups[owners[row]];
        }
        update(columns, owners, count);
    }

    @Override
    public void finish(int firstGroup, int count, Vector out) {
        kept.finish(firstGroup, count, out);
    }

    @Override
    public long retainedBytes() {
        return kept.retainedBytes() + seen.retainedBytes();
    }
}
