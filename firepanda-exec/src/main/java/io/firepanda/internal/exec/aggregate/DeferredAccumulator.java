package io.firepanda.internal.exec.aggregate;

import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Selections;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.core.vector.VectorBatch;
import io.firepanda.internal.exec.expression.Scratch;
import io.firepanda.internal.exec.expression.SelectedBatch;
import io.firepanda.internal.exec.hash.GroupTable;
import io.firepanda.internal.exec.kernel.Accumulator;
import io.firepanda.internal.exec.rows.Rows;
import io.firepanda.internal.exec.sort.Direction;
import io.firepanda.internal.exec.sort.RowSorter;
import io.firepanda.internal.plan.PlanArena;
import io.firepanda.types.DataType;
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
    private final Rows rows;
    private final SelectedBatch view;
    private final LongVector groupKeys = new LongVector(DataType.BIGINT);
    private final Scratch newRows = new Scratch();
    private final @Nullable GroupTable seen;

    /** Each group's rows are a list, from the latest back. Links hold a row plus one. */
    private int[] latest = new int[0];

    private int[] previous = new int[0];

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
        this.rows = new Rows(types);
        this.view = new SelectedBatch(types);
        this.seen = distinct
                ? new GroupTable(PlanArena.concat(types.subList(0, argumentCount), List.of(DataType.BIGINT)))
                : null;
    }

    @Override
    public void ensureGroups(int groupCount) {
        latest = Vector.grown(latest, groupCount);
    }

    @Override
    public void update(Vector[] arguments, int[] groups, int count) {
        int[] kept = newRows.ints(count);
        int added = seen == null
                ? Selections.run(0, count, kept)
                : seen.selectNew(withGroups(arguments, groups, count), count, kept);
        int first = rows.size();
        rows.append(view.select(new VectorBatch(arguments).withSize(count), kept, added));
        previous = Vector.grown(previous, rows.size());
        for (int index = 0; index < added; index++) {
            int group = groups[kept[index]];
            previous[first + index] = latest[group];
            latest[group] = first + index + 1;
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
        DeferredAccumulator from = (DeferredAccumulator) source;
        Members members = from.members(index -> sourceGroups[index], count);
        if (members.rows.length > 0) {
            // A deep copy, since the source may be this accumulator.
            Rows copy = new Rows(types);
            copy.append(new SelectedBatch(types).pick(from.rows, members.rows, members.rows.length));
            update(
                    copy.columns(0, types.size()),
                    IntStream.of(members.owners).map(index -> groups[index]).toArray(),
                    copy.size());
        }
    }

    @Override
    public void finish(int firstGroup, int count, Vector out) {
        Members members = members(index -> firstGroup + index, count);
        if (!order.isEmpty()) {
            int[] sorted = RowSorter.sort(
                    gather(argumentCount, types.size(), members.rows), order, members.rows.length, context);
            members = new Members(permute(members.rows, sorted), permute(members.owners, sorted));
        }
        Accumulator accumulator = plain.get();
        accumulator.ensureGroups(count);
        if (members.rows.length > 0) {
            accumulator.update(gather(0, argumentCount, members.rows), members.owners, members.rows.length);
        }
        accumulator.finish(0, count, out);
    }

    @Override
    public long retainedBytes() {
        return rows.retainedBytes()
                + (long) Integer.BYTES * (latest.length + (long) previous.length)
                + (seen == null ? 0 : seen.retainedBytes());
    }

    /** The rows of some groups, each group's in the order they came, and for each row the index of its group. */
    private record Members(int[] rows, int[] owners) {}

    private Members members(IntUnaryOperator groupAt, int count) {
        int total = 0;
        for (int index = 0; index < count; index++) {
            for (int link = latest[groupAt.applyAsInt(index)]; link != 0; link = previous[link - 1]) {
                total++;
            }
        }
        Members members = new Members(new int[total], new int[total]);
        for (int index = count - 1; index >= 0; index--) {
            for (int link = latest[groupAt.applyAsInt(index)]; link != 0; link = previous[link - 1]) {
                members.rows[--total] = link - 1;
                members.owners[total] = index;
            }
        }
        return members;
    }

    private Vector[] gather(int fromColumn, int toColumn, int[] picked) {
        Vector[] vectors = Vector.of(types.subList(fromColumn, toColumn));
        for (int index = 0; index < vectors.length; index++) {
            vectors[index].gather(rows.column(fromColumn + index), picked, picked.length);
        }
        return vectors;
    }

    private static int[] permute(int[] values, int[] order) {
        return IntStream.of(order).map(index -> values[index]).toArray();
    }
}
