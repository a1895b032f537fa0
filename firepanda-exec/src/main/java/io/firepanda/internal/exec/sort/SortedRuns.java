package io.firepanda.internal.exec.sort;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.memory.Reservation;
import io.firepanda.internal.core.source.Scan;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.SelectedBatch;
import io.firepanda.internal.core.vector.VectorBatch;
import io.firepanda.internal.exec.order.RowSorter;
import io.firepanda.internal.exec.order.SortKeys;
import io.firepanda.internal.exec.pipeline.Flow;
import io.firepanda.internal.exec.pipeline.Sink;
import io.firepanda.internal.exec.pipeline.Workspace;
import io.firepanda.internal.exec.rows.RowBuffer;
import io.firepanda.internal.exec.spill.Page;
import io.firepanda.internal.exec.spill.PageWriter;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.List;

/**
 * The first half of an external sort: each worker sorts as many rows as fit, and writes them as a run of pages. Every
 * row gets a last column with its place in the input, which breaks ties between runs.
 */
final class SortedRuns implements Sink<Flow> {
    /** A merge reads up to a page too many from each run, so a page is a small part of its run. */
    private static final int PAGES_PER_RUN = 256;

    private static final int MIN_PAGE_ROWS = 32;

    /** Longer runs would be fewer, but their rows would be gathered from outside the cache. */
    private static final int MAX_RUN_ROWS = 8 * Scan.MORSEL_ROWS;

    private final List<DataType> types;
    private final SortKeys inputKeys;
    private final SortKeys keys;
    private final Workspace workspace;
    private final List<Writer> writers = new ArrayList<>();

    /** Sorted pages, and the keys of the first row of each. */
    record Run(List<Page> pages, RowBuffer fences) {}

    SortedRuns(List<DataType> inputTypes, SortKeys inputKeys, Workspace workspace) {
        this.types = Lists.concat(inputTypes, List.of(DataType.BIGINT));
        this.inputKeys = inputKeys;
        this.keys = inputKeys.then(inputTypes.size());
        this.workspace = workspace;
    }

    List<DataType> types() {
        return types;
    }

    SortKeys keys() {
        return keys;
    }

    List<DataType> keyTypes() {
        return keys.columns().stream().map(types::get).toList();
    }

    List<Run> runs() {
        return writers.stream().flatMap(writer -> writer.runs.stream()).toList();
    }

    @Override
    public Worker newWorker() {
        Writer writer = new Writer();
        writers.add(writer);
        return writer;
    }

    /** The rows of all runs, in order. */
    @Override
    public Flow finish() {
        return new RangeMerge(this, workspace).flow();
    }

    private final class Writer implements Worker {
        private final QueryContext context = workspace.execution().context();
        private final Reservation memory = workspace.reserve();
        private final Reservation fenceMemory = workspace.reserve();
        private final PageWriter out = new PageWriter(types.size(), workspace);
        private final RowOrdinals places = new RowOrdinals(types.size() - 1);
        private final List<Run> runs = new ArrayList<>();
        private RowBuffer rows = new RowBuffer(types);

        @Override
        public void beginMorsel(int number) {
            places.beginMorsel(number);
        }

        @Override
        public boolean accept(Batch batch) {
            rows.append(places.add(batch));
            memory.resize(rows.retainedBytes());
            // The next batch may double the arrays.
            long cost = Sorter.cost(rows.size(), 2 * memory.bytes());
            long share = 2 * memory.budget() / Math.max(2, context.settings().threads());
            if (rows.size() >= MAX_RUN_ROWS || cost >= Math.min(RangeMerge.MAX_RANGE_BYTES, share)) {
                writeRun();
            }
            return true;
        }

        @Override
        public void combine() {
            writeRun();
        }

        private void writeRun() {
            int size = rows.size();
            if (size == 0) {
                return;
            }
            memory.add((long) RowSorter.BYTES_PER_ROW * size);
            // A worker's rows come in the order of their places, and the sort is stable.
            int[] order = RowSorter.sort(inputKeys.of(rows), inputKeys.directions(), size, context);
            int pageRows = Math.max(MIN_PAGE_ROWS, Math.min(Batch.MODEST_ROWS, size / PAGES_PER_RUN));
            Run run = new Run(new ArrayList<>(), new RowBuffer(keyTypes()));
            SelectedBatch view = new SelectedBatch(types);
            int[] picked = new int[pageRows];
            for (int first = 0; first < size; first += pageRows) {
                int count = Math.min(pageRows, size - first);
                System.arraycopy(order, first, picked, 0, count);
                Batch page = view.pick(rows, picked, count);
                out.write(page, run.pages);
                run.fences.append(new VectorBatch(keys.of(page)).withSize(1));
            }
            out.flush();
            fenceMemory.add(run.fences.retainedBytes());
            runs.add(run);
            rows = new RowBuffer(types);
            memory.close();
        }
    }
}
