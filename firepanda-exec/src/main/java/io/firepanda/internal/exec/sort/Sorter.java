package io.firepanda.internal.exec.sort;

import io.firepanda.internal.core.memory.Reservation;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.SelectedBatch;
import io.firepanda.internal.exec.order.RowSorter;
import io.firepanda.internal.exec.order.SortKeys;
import io.firepanda.internal.exec.pipeline.Execution;
import io.firepanda.internal.exec.pipeline.Flow;
import io.firepanda.internal.exec.pipeline.Sink;
import io.firepanda.internal.exec.pipeline.Workspace;
import io.firepanda.internal.exec.rows.Collector;
import io.firepanda.internal.exec.rows.RowBuffer;
import io.firepanda.internal.exec.rows.RowSequence;
import io.firepanda.internal.exec.spill.Spool;
import io.firepanda.types.DataType;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** The stable sort of a flow: in memory if it fits, and otherwise through {@link SortedRuns}. */
public final class Sorter {
    private final List<DataType> types;
    private final SortKeys keys;
    private final Workspace workspace;

    /** Rows in memory, and the list of them in sorted order. */
    private record Sorted(RowBuffer rows, int[] order) implements RowSequence {
        @Override
        public long size() {
            return order.length;
        }

        @Override
        public long bytes() {
            return rows.retainedBytes();
        }

        @Override
        public Batch read(long from, long to) {
            return new SelectedBatch(rows.types())
                    .pick(rows, Arrays.copyOfRange(order, (int) from, (int) to), (int) (to - from));
        }
    }

    public Sorter(List<DataType> types, SortKeys keys, Workspace workspace) {
        this.types = types;
        this.keys = keys;
        this.workspace = workspace;
    }

    /** The rows are there twice while their blocks are joined, and then once beside the sort's scratch. */
    static long cost(long rows, long bytes) {
        return bytes + Math.max(bytes, RowSorter.BYTES_PER_ROW * rows);
    }

    /** A sink whose result is its rows in order. */
    public Sink<Flow> streaming() {
        return sink(sorted -> sorted.rows.flow(sorted.order, sorted.order.length), merged -> merged);
    }

    /** A sink that keeps its rows in order, to be read by position. */
    public Sink<RowSequence> keeping() {
        return keys.size() == 0
                ? Spool.sequencing(types, workspace)
                : sink(
                        sorted -> sorted,
                        merged -> workspace
                                .execution()
                                .drain(merged, new Spool(types, workspace))
                                .sequence());
    }

    private <R> Sink<R> sink(Function<Sorted, R> inMemory, Function<Flow, R> spilled) {
        Reservation memory = workspace.reserve();
        Sink<R> runs = new SortedRuns(types, keys, workspace).andThen(spilled);
        return Collector.spilling(
                types,
                memory,
                Long.MAX_VALUE,
                blocks -> inMemory.apply(sort(blocks, memory)),
                new Collector.Overflow<>(runs, Sorter::cost));
    }

    private Sorted sort(List<RowBuffer> blocks, Reservation memory) {
        Execution execution = workspace.execution();
        RowBuffer rows = RowBuffer.takeAllToSort(
                types, blocks, keys.columns().stream().limit(1).toList(), memory, execution);
        return new Sorted(
                rows, RowSorter.sort(keys.of(rows), keys.directions(), rows.size(), execution.context(), memory));
    }
}
