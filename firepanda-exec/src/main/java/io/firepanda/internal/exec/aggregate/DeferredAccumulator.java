package io.firepanda.internal.exec.aggregate;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Scratch;
import io.firepanda.internal.core.vector.Selections;
import io.firepanda.internal.core.vector.StructVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.hash.GroupTable;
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
import org.jspecify.annotations.Nullable;

/** An aggregate with DISTINCT or ORDER BY: it keeps each group's rows, and gives them to the plain one at the end. */
final class DeferredAccumulator implements Accumulator {
    private final Supplier<Accumulator> plain;
    private final List<DataType> types;
    private final List<Direction> order;
    private final int argumentCount;
    private final QueryContext context;
    private final StructVector packed;
    private final GroupedValues rows;
    private final LongVector groupKeys = new LongVector(DataType.BIGINT);
    private final Scratch newRows = new Scratch();
    private final @Nullable GroupTable seen;

    /** Takes the rows of some whole groups, each group's in the order they came, and for each row its group's index. */
    @FunctionalInterface
    private interface Portion {
        void accept(Vector[] columns, int[] owners, int count);
    }

    /** {@code types} are those of the arguments and then of the order's keys. */
    DeferredAccumulator(
            Supplier<Accumulator> plain,
            List<DataType> types,
            List<Direction> order,
            boolean distinct,
            QueryContext context) {
        this.context = context;
        this.plain = plain;
        this.types = types;
        this.order = order;
        this.argumentCount = types.size() - order.size();
        this.packed = new StructVector(DataType.struct(IntStream.range(0, types.size())
                .mapToObj(column -> new Field("c" + column, types.get(column)))
                .toList()));
        this.rows = new GroupedValues(packed.type());
        this.seen = distinct
                ? new GroupTable(Lists.concat(types.subList(0, argumentCount), List.of(DataType.BIGINT)))
                : null;
    }

    @Override
    public void ensureGroups(int groupCount) {
        rows.ensureGroups(groupCount);
    }

    @Override
    public void update(Vector[] arguments, int[] groups, int count) {
        int[] kept = newRows.ints(count);
        int added = seen == null
                ? Selections.run(0, count, kept)
                : seen.selectNew(withGroups(arguments, groups, count), count, kept);
        packed.reset(added);
        for (int column = 0; column < types.size(); column++) {
            packed.field(column).gather(arguments[column], kept, added);
        }
        for (int index = 0; index < added; index++) {
            rows.add(groups[kept[index]], packed, index);
        }
    }

    private Vector[] withGroups(Vector[] arguments, int[] groups, int count) {
        groupKeys.reset(count);
        for (int row = 0; row < count; row++) {
            groupKeys.values()[row] = groups[row];
        }
        Vector[] keys = Arrays.copyOf(arguments, argumentCount + 1);
        keys[argumentCount] = groupKeys;
        return keys;
    }

    @Override
    public void merge(Accumulator source, int[] sourceGroups, int[] groups, int count) {
        ((DeferredAccumulator) source).read(index -> sourceGroups[index], count, (columns, owners, size) -> {
            for (int row = 0; row < size; row++) {
                owners[row] = groups[owners[row]];
            }
            update(columns, owners, size);
        });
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
        return rows.retainedBytes() + (seen == null ? 0 : seen.retainedBytes());
    }

    /** Reads copies of some groups, as many at a time as make a batch. */
    private void read(IntUnaryOperator groupAt, int count, Portion action) {
        StructVector copy = new StructVector(rows.type());
        Vector[] columns =
                IntStream.range(0, types.size()).mapToObj(copy::field).toArray(Vector[]::new);
        Scratch chain = new Scratch();
        int[] owners = new int[0];
        for (int index = 0; index < count; index++) {
            int first = copy.size();
            rows.appendTo(copy, groupAt.applyAsInt(index), chain);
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
