package io.firepanda.internal.exec.aggregate;

import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.Scratch;
import io.firepanda.internal.core.vector.Selections;
import io.firepanda.internal.core.vector.StructVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.kernel.Accumulator;
import io.firepanda.internal.exec.kernel.GroupedValues;
import io.firepanda.internal.exec.order.Direction;
import io.firepanda.internal.exec.order.RowSorter;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Keeps each group's rows, and gives them to the plain aggregate at the end, sorted by the call's ORDER BY if it has one.
 * Its state is the list of those rows.
 */
final class DeferredAccumulator implements Accumulator {
    private final Supplier<Accumulator> plain;
    private final List<DataType> types;
    private final List<Direction> order;
    private final int argumentCount;
    private final QueryContext context;
    private final StructVector packed;
    private final GroupedValues rows;
    private final Scratch allRows = new Scratch();

    /** Takes the rows of some whole groups. {@code owners} has, for each row, its group's index among those being read. */
    @FunctionalInterface
    interface RowConsumer {
        void accept(Vector[] columns, int[] owners, int count);
    }

    /** {@code types} are those of the arguments and then of the order's keys. */
    DeferredAccumulator(
            Supplier<Accumulator> plain, List<DataType> types, List<Direction> order, QueryContext context) {
        this.context = context;
        this.plain = plain;
        this.types = types;
        this.order = order;
        this.argumentCount = types.size() - order.size();
        this.packed = new StructVector(rowType(types));
        this.rows = new GroupedValues(packed.type());
    }

    /** A STRUCT of some columns. */
    static DataType rowType(List<DataType> types) {
        return DataType.struct(IntStream.range(0, types.size())
                .mapToObj(column -> new Field("c" + column, types.get(column)))
                .toList());
    }

    @Override
    public void ensureGroups(int groupCount) {
        rows.ensureGroups(groupCount);
    }

    @Override
    public void update(Vector[] arguments, int[] groups, int count) {
        int[] all = allRows.ints(count);
        keep(arguments, groups, all, Selections.run(0, count, all));
    }

    /** As {@link #update}, for the {@code count} rows in a selection. */
    void keep(Vector[] arguments, int[] groups, int[] selection, int count) {
        packed.reset(count);
        for (int column = 0; column < types.size(); column++) {
            packed.field(column).gather(arguments[column], selection, count);
        }
        for (int index = 0; index < count; index++) {
            rows.add(groups[selection[index]], packed, index);
        }
    }

    @Override
    public boolean keepsRows() {
        return true;
    }

    @Override
    public DataType stateType() {
        return DataType.list(rows.type());
    }

    @Override
    public void exportStates(int firstGroup, int count, Vector out) {
        rows.exportLists(firstGroup, count, out.asList());
    }

    @Override
    public void importStates(Vector states, int[] groups, int count) {
        rows.importLists(states.asList(), groups, count);
    }

    @Override
    public void finish(int firstGroup, int count, Vector out) {
        Accumulator accumulator = plain.get();
        accumulator.ensureGroups(count);
        Vector[] arguments = Vector.of(types.subList(0, argumentCount));
        read(index -> firstGroup + index, count, (columns, owners, size) -> {
            int[] sorted = order.isEmpty()
                    ? IntStream.range(0, size).toArray()
                    : RowSorter.sort(Arrays.copyOfRange(columns, argumentCount, columns.length), order, size, context);
            for (int column = 0; column < argumentCount; column++) {
                arguments[column].gather(columns[column], sorted, size);
            }
            for (int row = 0; row < size; row++) {
                sorted[row] = owners[sorted[row]];
            }
            accumulator.update(arguments, sorted, size);
        });
        accumulator.finish(0, count, out);
    }

    @Override
    public long retainedBytes() {
        return rows.retainedBytes();
    }

    /** Passes on the rows of {@code count} groups, in their order of arrival, about a batch at a time. */
    void read(IntUnaryOperator groupAt, int count, RowConsumer action) {
        StructVector copy = new StructVector(rows.type());
        Vector[] columns = copy.fields();
        int[] owners = new int[0];
        for (int index = 0; index < count; index++) {
            int first = copy.size();
            rows.appendTo(copy, groupAt.applyAsInt(index));
            owners = Vector.grown(owners, copy.size());
            Arrays.fill(owners, first, copy.size(), index);
            if (copy.size() >= (index == count - 1 ? 1 : Batch.CAPACITY)) {
                context.checkCancelled();
                action.accept(columns, owners, copy.size());
                copy.reset(0);
            }
        }
    }
}
