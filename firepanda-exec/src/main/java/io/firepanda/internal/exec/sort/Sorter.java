package io.firepanda.internal.exec.sort;

import io.firepanda.internal.core.memory.Reservation;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.exec.expression.SelectedBatch;
import io.firepanda.internal.exec.pipeline.Flow;
import io.firepanda.internal.exec.pipeline.Workspace;
import io.firepanda.internal.exec.rows.Collector;
import io.firepanda.internal.exec.rows.RowSequence;
import io.firepanda.internal.exec.rows.Rows;
import io.firepanda.internal.exec.spill.Spool;
import io.firepanda.types.DataType;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The stable sort of a flow: in memory if it fits, and otherwise through {@link SortedRuns}. */
public final class Sorter {
    private final List<DataType> types;
    private final SortKeys keys;
    private final Workspace workspace;
    private final SortedRuns runs;

    /** Rows in memory, and the list of them in sorted order. */
    private record Sorted(Rows rows, int[] order) implements RowSequence {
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
        this.runs = new SortedRuns(types, keys, workspace);
    }

    /** The rows are there twice while their blocks are joined, and then once beside the sort's scratch. */
    static long cost(long rows, long bytes) {
        return bytes + Math.max(bytes, RowSorter.BYTES_PER_ROW * rows);
    }

    /** Runs a flow, and gives its rows in order. */
    public Flow sort(Supplier<Flow> input) {
        Sorted sorted = trySort(input);
        return sorted != null
                ? sorted.rows.flow(sorted.order, sorted.order.length)
                : new RangeMerge(runs, workspace).flow();
    }

    /** Runs a flow, and keeps its rows in order. */
    public RowSequence sortAndKeep(Supplier<Flow> input) {
        Sorted sorted = trySort(input);
        if (sorted != null) {
            return sorted;
        }
        Spool spool = new Spool(types, workspace);
        workspace.execution().drain(() -> new RangeMerge(runs, workspace).flow(), spool);
        return spool.sequence();
    }

    /** Null if the rows were spilled. */
    private @Nullable Sorted trySort(Supplier<Flow> input) {
        Reservation memory = workspace.reserve();
        Collector collector = new Collector(types, memory);
        if (!collector.fill(workspace.execution(), input, runs, Sorter::cost)) {
            runs.finish();
            return null;
        }
        Rows rows = collector.takeAll(workspace.execution());
        return new Sorted(
                rows, RowSorter.sort(keys.of(rows), keys.directions(), rows.size(), workspace.execution(), memory));
    }
}
