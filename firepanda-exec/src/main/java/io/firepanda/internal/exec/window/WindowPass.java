package io.firepanda.internal.exec.window;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.Selections;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.core.vector.VectorBatch;
import io.firepanda.internal.exec.expression.SelectedBatch;
import io.firepanda.internal.exec.expression.SideBySide;
import io.firepanda.internal.exec.hash.Keys;
import io.firepanda.internal.exec.pipeline.Execution;
import io.firepanda.internal.exec.pipeline.Flow;
import io.firepanda.internal.exec.pipeline.MorselScan;
import io.firepanda.internal.exec.rows.Rows;
import io.firepanda.internal.exec.sort.Direction;
import io.firepanda.internal.exec.sort.SortKeys;
import io.firepanda.internal.exec.sort.SortedRows;
import io.firepanda.internal.exec.sort.Sorter;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.PlanArena;
import io.firepanda.internal.plan.SortKey;
import io.firepanda.internal.plan.WindowCall;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Adds a column for each of some calls that partition and order alike.
 *
 * @param positions the input column that holds each expression of the calls
 */
public record WindowPass(
        List<WindowCall> calls, List<DataType> inputTypes, Map<ExprId, Integer> positions, Execution execution) {
    /** A morsel is whole partitions of at least this many rows together, so that its vectors stay in the cache. */
    private static final int MIN_MORSEL_ROWS = 8 * Batch.CAPACITY;

    public Flow open(Supplier<Flow> input) {
        WindowCall first = calls.get(0);
        List<ExprId> keys = PlanArena.concat(first.partition(), PlanArena.map(first.order(), SortKey::expression));
        List<Direction> directions = PlanArena.concat(
                Collections.nCopies(first.partition().size(), Direction.ASCENDING), Direction.of(first.order()));
        Sorter sorter = new Sorter(
                inputTypes,
                new SortKeys(keys.stream().map(this::position).toList(), directions),
                execution.workspace("the window"));
        SortedRows sorted = sorter.trySort(input);
        if (sorted == null) {
            return sorter.spilled(first.partition().size(), range -> {
                List<Integer> cuts = cuts(range);
                return MorselScan.Cursor.concat(cuts.size() - 1, piece -> compute(range, cuts, piece));
            });
        }
        List<Integer> cuts = cuts(sorted);
        return Flow.of(
                () -> MorselScan.of(cuts.size() - 1, sorted.order().length, morsel -> compute(sorted, cuts, morsel)));
    }

    int position(ExprId expression) {
        return requireNonNull(positions.get(expression));
    }

    Vector[] vectors(Batch batch, List<ExprId> expressions) {
        return expressions.stream()
                .map(expression -> batch.column(position(expression)))
                .toArray(Vector[]::new);
    }

    /** Where morsels start, and last the end. Each is at the start of a partition, which a binary search finds. */
    private List<Integer> cuts(SortedRows sorted) {
        Vector[] partition = vectors(sorted.rows(), calls.get(0).partition());
        int[] order = sorted.order();
        List<Integer> cuts = new ArrayList<>(List.of(0));
        for (int start = 0; start < order.length; cuts.add(start)) {
            int inside = (int) Math.min(order.length - 1, (long) start + MIN_MORSEL_ROWS);
            int member = order[inside];
            start = Selections.firstWhere(
                    inside, order.length, place -> !Keys.equal(partition, order[place], partition, member));
        }
        return cuts;
    }

    private MorselScan.Cursor compute(SortedRows all, List<Integer> cuts, int piece) {
        Rows rows = all.rows();
        int[] order = Arrays.copyOfRange(all.order(), cuts.get(piece), cuts.get(piece + 1));
        Partitions partitions =
                new Partitions(this, new SelectedBatch(inputTypes).pick(rows, order, order.length), calls.get(0));
        Vector[] results = calls.stream()
                .map(call -> WindowFunctions.compute(call, partitions))
                .toArray(Vector[]::new);
        Batch sorted = new SideBySide(inputTypes.size())
                .of(partitions.rows(), new VectorBatch(results).withSize(order.length));
        SelectedBatch view = new SelectedBatch(PlanArena.concat(
                inputTypes, Stream.of(results).map(Vector::type).toList()));
        int[] run = new int[Math.min(Batch.CAPACITY, order.length)];
        int[] next = {0};
        return () -> {
            int count = Selections.run(next[0], Math.min(run.length, order.length - next[0]), run);
            next[0] += count;
            return count == 0 ? null : view.pick(sorted, run, count);
        };
    }
}
