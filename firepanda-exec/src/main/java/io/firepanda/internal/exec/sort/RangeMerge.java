package io.firepanda.internal.exec.sort;

import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.memory.Reservation;
import io.firepanda.internal.core.source.Scan;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.ByteBuilder;
import io.firepanda.internal.core.vector.Selections;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.core.vector.VectorBatch;
import io.firepanda.internal.exec.order.RowSorter;
import io.firepanda.internal.exec.order.SortKeys;
import io.firepanda.internal.exec.pipeline.BatchCursor;
import io.firepanda.internal.exec.pipeline.Flow;
import io.firepanda.internal.exec.pipeline.MorselSource;
import io.firepanda.internal.exec.pipeline.Workspace;
import io.firepanda.internal.exec.rows.RowBuffer;
import io.firepanda.internal.exec.spill.Page;
import java.util.List;
import java.util.stream.Stream;

/**
 * The second half of an external sort. The first keys of the runs' pages are a sample of all keys, and some of them cut
 * the order into ranges that fit in memory. A worker reads one range from every run and sorts it, so the merge is
 * parallel and needs no heap of rows. No two rows have the same keys and place, so skew makes no range too large.
 */
final class RangeMerge {
    /** A range of this many pages for each run reads at most one page in that many twice. */
    private static final int PAGES_PER_RUN = 8;

    /** However large the budget, a string column of a run or a range has to stay within one array. */
    static final long MAX_RANGE_BYTES = 1L << 31;

    private final SortedRuns sorted;
    private final List<SortedRuns.Run> runs;
    private final SortKeys keys;

    private final Workspace workspace;

    /** Range i has the keys from row i - 1 of these up to row i. The first and the last are open at one end. */
    private final Vector[] splitters;

    RangeMerge(SortedRuns sorted, Workspace workspace) {
        this.sorted = sorted;
        this.runs = sorted.runs();
        this.keys = sorted.keys();

        this.workspace = workspace;
        this.splitters = chooseSplitters();
    }

    Flow flow() {
        return Flow.of(() -> MorselSource.of(splitters[0].size() + 1, Long.MAX_VALUE, range -> {
            Reservation memory = workspace.reserve();
            return read(range, memory).andFinally(memory::close);
        }));
    }

    private Vector[] chooseSplitters() {
        List<Page> pages = runs.stream().flatMap(run -> run.pages().stream()).toList();
        RowBuffer all = RowBuffer.concat(
                sorted.keyTypes(), runs.stream().map(SortedRuns.Run::fences).toList(), workspace.execution());
        Vector[] fences = all.columns(0, keys.size());
        QueryContext context = workspace.execution().context();
        long room = Math.min(
                MAX_RANGE_BYTES,
                workspace.reserve().budget() / context.settings().threads());
        RowBuffer chosen = new RowBuffer(all.types());

        long rows = 0;
        long bytes = 0;
        int count = 0;
        for (int page : RowSorter.sort(fences, keys.directions(), all.size(), context)) {
            boolean full =
                    ((rows >= Batch.MODEST_ROWS || bytes >= Batch.JOINED_BYTES) && Sorter.cost(rows, 2 * bytes) >= room)
                            || (rows >= Scan.MORSEL_ROWS && count >= PAGES_PER_RUN * runs.size());
            if (full) {
                chosen.append(all, page, 1);
                rows = 0;
                bytes = 0;
                count = 0;
            }

            rows += pages.get(page).rows();
            bytes += pages.get(page).bytes();
            count++;
        }
        return chosen.columns(0, keys.size());
    }

    private BatchCursor read(int range, Reservation memory) {
        QueryContext context = workspace.execution().context();
        RowBuffer rows = new RowBuffer(sorted.types());
        Vector[] columns = Vector.of(sorted.types());
        VectorBatch batch = new VectorBatch(columns);
        Vector[] pageKeys = keys.of(batch);
        ByteBuilder buffer = new ByteBuilder();
        for (SortedRuns.Run run : runs) {
            Vector[] fences = run.fences().columns(0, keys.size());
            int firstPage = Math.max(0, rowsBefore(range, fences, run.pages().size()) - 1);
            int endPage = rowsBefore(range + 1, fences, run.pages().size());
            for (Page page : run.pages().subList(firstPage, endPage)) {
                context.checkCancelled();
                Stream.of(columns).forEach(column -> column.reset(0));
                page.appendTo(columns, buffer);
                int from = rowsBefore(range, pageKeys, page.rows());
                rows.append(batch, from, rowsBefore(range + 1, pageKeys, page.rows()) - from);
                memory.resize(rows.retainedBytes());
            }
        }
        memory.add((long) RowSorter.BYTES_PER_ROW * rows.size());
        return rows.seal()
                .cursor(RowSorter.sort(keys.of(rows), keys.directions(), rows.size(), context), 0, rows.size());
    }

    /** How many of some sorted rows lie before a range. */
    private int rowsBefore(int range, Vector[] rows, int count) {
        if (range == 0 || range > splitters[0].size()) {
            return range == 0 ? 0 : count;
        }
        return Selections.firstWhere(0, count, row -> keys.compare(rows, row, splitters, range - 1) >= 0);
    }
}
