package io.firepanda.internal.exec.window;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.memory.Reservation;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.Lane;
import io.firepanda.internal.core.vector.SelectedBatch;
import io.firepanda.internal.core.vector.Selections;
import io.firepanda.internal.core.vector.SideBySide;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.core.vector.VectorBatch;
import io.firepanda.internal.exec.order.Direction;
import io.firepanda.internal.exec.order.SortKeys;
import io.firepanda.internal.exec.pipeline.BatchCursor;
import io.firepanda.internal.exec.pipeline.Execution;
import io.firepanda.internal.exec.pipeline.Flow;
import io.firepanda.internal.exec.pipeline.MorselSource;
import io.firepanda.internal.exec.pipeline.Sink;
import io.firepanda.internal.exec.pipeline.Workspace;
import io.firepanda.internal.exec.rows.RowSequence;
import io.firepanda.internal.exec.sort.Sorter;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.SortKey;
import io.firepanda.internal.plan.WindowCall;
import io.firepanda.types.DataType;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Adds a column for each of some calls that partition and order alike. The input is sorted, and computed in pieces.
 *
 * @param positions the input column that holds each expression of the calls
 */
public record WindowPass(
        List<WindowCall> calls, List<DataType> inputTypes, Map<ExprId, Integer> positions, Execution execution) {
    /** The bounds of partitions, peers and frames, and a tree of states. */
    private static final int SCRATCH_BYTES_PER_ROW = 64;

    /** A sink whose result is its rows, with the calls' columns after theirs. */
    public Sink<Flow> sink(Workspace workspace) {
        WindowCall first = calls.get(0);
        SortKeys keys = new SortKeys(
                Lists.map(Lists.concat(first.partition(), orderKeys()), this::position),
                Lists.concat(
                        Collections.nCopies(first.partition().size(), Direction.ASCENDING),
                        Direction.of(first.order())));
        return new Sorter(inputTypes, keys, workspace).keeping().andThen(rows -> flow(rows, workspace));
    }

    private Flow flow(RowSequence rows, Workspace workspace) {
        // A call that gives strings or lists has up to two states and a result for each row.
        long copies = 1
                + 3
                        * calls.stream()
                                .filter(call -> call.call().type().isNested()
                                        || Lane.of(call.call().type()) == Lane.BYTES)
                                .count();
        long rowBytes = copies * rows.bytes() / Math.max(1, rows.size())
                + SCRATCH_BYTES_PER_ROW
                + (long) Long.BYTES * calls.size();
        List<WindowMorsel> pieces = WindowMorselSplitter.of(
                this,
                rows,
                workspace.reserve().budget() / execution.context().settings().threads() / rowBytes,
                calls.stream()
                        .mapToLong(
                                call -> FrameExtent.of(call, execution.exprs()).rows())
                        .max()
                        .orElseThrow());
        PartitionSummary summary = new PartitionSummary(this, rows, pieces, workspace);
        return Flow.of(() -> MorselSource.of(pieces.size(), rows.size(), morsel -> {
            WindowMorsel piece = pieces.get(morsel);
            Reservation memory = workspace.reserve();
            memory.resize(rowBytes * piece.read().length());
            return compute(new Partitions(
                            this, rows.read(piece.read().from(), piece.read().to()), piece, summary))
                    .andFinally(memory::close);
        }));
    }

    List<ExprId> orderKeys() {
        return Lists.map(calls.get(0).order(), SortKey::expression);
    }

    int position(ExprId expression) {
        return requireNonNull(positions.get(expression));
    }

    Vector[] vectors(Batch batch, List<ExprId> expressions) {
        return expressions.stream()
                .map(expression -> batch.column(position(expression)))
                .toArray(Vector[]::new);
    }

    private BatchCursor compute(Partitions partitions) {
        Vector[] results = calls.stream()
                .map(call -> WindowFunctions.compute(call, partitions))
                .toArray(Vector[]::new);
        Batch all = new SideBySide(inputTypes.size())
                .of(partitions.rows(), new VectorBatch(results).withSize(partitions.size()));
        SelectedBatch view = new SelectedBatch(
                Lists.concat(inputTypes, Stream.of(results).map(Vector::type).toList()));
        WindowMorsel piece = partitions.piece();
        int end = (int) (piece.output().to() - piece.read().from());
        int[] next = {(int) (piece.output().from() - piece.read().from())};
        int[] run = new int[Math.min(Batch.CAPACITY, end)];
        return () -> {
            int count = Selections.run(next[0], Math.min(run.length, end - next[0]), run);
            next[0] += count;
            return count == 0 ? null : view.pick(all, run, count);
        };
    }
}
