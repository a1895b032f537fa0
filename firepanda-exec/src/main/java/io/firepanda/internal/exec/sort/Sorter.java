package io.firepanda.internal.exec.sort;

import io.firepanda.internal.core.memory.Reservation;
import io.firepanda.internal.exec.pipeline.Flow;
import io.firepanda.internal.exec.pipeline.MorselScan;
import io.firepanda.internal.exec.pipeline.Workspace;
import io.firepanda.internal.exec.rows.Collector;
import io.firepanda.internal.exec.rows.Rows;
import io.firepanda.types.DataType;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The stable sort of a flow: in memory if it fits, and otherwise through {@link SortedRuns}. */
public final class Sorter {
    private final List<DataType> types;
    private final SortKeys keys;
    private final Workspace workspace;
    private final SortedRuns runs;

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
        SortedRows sorted = trySort(input);
        return sorted != null
                ? sorted.rows().flow(sorted.order(), sorted.order().length)
                : spilled(keys.size() + 1, SortedRows::cursor);
    }

    /** Runs a flow. Gives its sorted rows, or null if they were spilled. */
    public @Nullable SortedRows trySort(Supplier<Flow> input) {
        Reservation memory = workspace.reserve();
        Collector collector = new Collector(types, memory);
        if (!collector.fill(workspace.execution(), input, runs, Sorter::cost)) {
            runs.finish();
            return null;
        }
        Rows rows = collector.takeAll(workspace.execution());
        return new SortedRows(
                rows, RowSorter.sort(keys.of(rows), keys.directions(), rows.size(), workspace.execution(), memory));
    }

    /**
     * The spilled rows in order, a range of them in each morsel.
     *
     * @param cutKeys rows that are equal in this many keys are in one range. After the last key comes the row's place
     *     in the input, in which no two are equal
     * @param output the batches of a range
     */
    public Flow spilled(int cutKeys, Function<SortedRows, MorselScan.Cursor> output) {
        return new RangeMerge(runs, cutKeys, workspace).flow(output);
    }
}
