package io.firepanda.internal.exec.join;

import io.firepanda.errors.LimitExceededException;
import io.firepanda.internal.core.memory.Reservation;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.SelectedBatch;
import io.firepanda.internal.core.vector.SideBySide;
import io.firepanda.internal.core.vector.VectorBatch;
import io.firepanda.internal.exec.expression.Layout;
import io.firepanda.internal.exec.operator.Stages;
import io.firepanda.internal.exec.pipeline.BatchConsumer;
import io.firepanda.internal.exec.pipeline.Execution;
import io.firepanda.internal.exec.pipeline.Flow;
import io.firepanda.internal.exec.pipeline.Workspace;
import io.firepanda.internal.exec.rows.Collector;
import io.firepanda.internal.exec.rows.RowBuffer;
import io.firepanda.internal.exec.spill.Page;
import io.firepanda.internal.exec.spill.PageCursor;
import io.firepanda.internal.exec.spill.PartitionedRows;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.ColumnId;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.JoinKind;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * A join whose build side does not fit in memory. Both sides are on disk, cut by the hash of their keys, and are joined
 * in rounds of as many partitions as fit.
 *
 * <p>A partition that does not fit alone, for one key has most rows or there are no keys, is joined in blocks, each
 * with all the partition's probe rows. What depends on whether a probe row has any match is then settled in a last
 * pass, from a verdict that the blocks have kept for each.
 */
final class PartitionedJoin {
    /** Partitions are put together only up to this cost, so that a round's index stays near the cache. */
    private static final long PREFERRED_ROUND_BYTES = 32 << 20;

    /** What {@link JoinIndex} takes for a row, on average, if it must hash. */
    private static final int INDEX_BYTES_PER_ROW = 36;

    /** Stands for the row numbers that follow the columns of a {@link PageCursor}. No plan has this id. */
    private static final Column ROW_NUMBER = new Column(new ColumnId(-1, 0), "row number", DataType.BIGINT);

    /** Verdicts, in the order in which OR prefers them. */
    private static final byte NO_MATCH = 0;

    private static final byte UNKNOWN = 1;
    private static final byte MATCH = 2;

    private final JoinKind kind;
    private final JoinMethod method;
    private final Side probe;
    private final Side build;
    private final Map<ExprId, Integer> buildPositions;
    private final Workspace workspace;

    /** One input. The build side's rows may have more columns than its layout. */
    private record Side(PartitionedRows rows, Layout layout) {
        Flow flow(List<Page> pages) {
            return PageCursor.flow(rows.types(), pages);
        }
    }

    PartitionedJoin(JoinDescription join, PartitionedRows probeRows, PartitionedRows buildRows, Workspace workspace) {
        this.kind = join.kind();
        this.method = join.method();
        this.probe = new Side(probeRows, join.probeLayout());
        this.build = new Side(buildRows, join.buildLayout());
        this.buildPositions = join.buildPositions();
        this.workspace = workspace;
    }

    /** The build rows are there twice while their blocks are joined, and then once beside their index. */
    static long cost(long rows, long bytes) {
        return bytes + Math.max(bytes, INDEX_BYTES_PER_ROW * rows);
    }

    private static long cost(List<Page> pages) {
        return pages.stream().mapToLong(page -> cost(page.rows(), page.bytes())).sum();
    }

    Flow flow() {
        long budget = workspace.reserve().budget();
        List<Flow> rounds = new ArrayList<>();
        for (int partition = 0; partition < PartitionedRows.PARTITIONS; ) {
            List<Page> probePages = new ArrayList<>();
            List<Page> buildPages = new ArrayList<>();
            do {
                probePages.addAll(probe.rows.pages(partition));
                buildPages.addAll(build.rows.pages(partition++));
            } while (partition < PartitionedRows.PARTITIONS
                    && cost(buildPages) + cost(build.rows.pages(partition)) <= Math.min(budget, PREFERRED_ROUND_BYTES));
            // The nearest row is not the nearest of each block, so an as-of partition must fit.
            boolean whole = cost(buildPages) <= budget || kind == JoinKind.ASOF || kind == JoinKind.ASOF_LEFT;
            rounds.add(
                    whole
                            ? round(kind, probePages, probe.layout, buildPages)
                            : Flow.deferred(() -> inBlocks(probePages, blocks(buildPages, budget))));
        }
        return Flow.concat(rounds);
    }

    private Flow round(JoinKind roundKind, List<Page> probePages, Layout probeLayout, List<Page> buildPages) {
        if (probePages.isEmpty() && (buildPages.isEmpty() || roundKind.dropsUnmatchedRight())) {
            return Flow.EMPTY;
        }
        return Flow.deferred(() -> {
            Execution execution = workspace.execution();
            Reservation memory = workspace.reserve();
            List<DataType> types = build.rows.types();
            List<RowBuffer> blocks = execution.drain(build.flow(buildPages), Collector.of(types, memory));
            RowBuffer rows = RowBuffer.takeAll(types, blocks, memory, execution);
            BuildSide side = new BuildSide(rows, build.layout, buildPositions, Map.of(), memory);
            return releasing(
                    method.index(roundKind, probeLayout, side, execution).apply(probe.flow(probePages)), memory);
        });
    }

    private static Flow releasing(Flow flow, Reservation memory) {
        return flow.followedBy(() -> {
            memory.close();
            return Flow.EMPTY;
        });
    }

    private static List<List<Page>> blocks(List<Page> pages, long budget) {
        List<List<Page>> blocks = new ArrayList<>();
        long used = 0;
        for (Page page : pages) {
            long more = cost(page.rows(), page.bytes());
            if (blocks.isEmpty() || used + more > budget) {
                blocks.add(new ArrayList<>());
                used = 0;
            }
            blocks.get(blocks.size() - 1).add(page);
            used += more;
        }
        return blocks;
    }

    private Flow inBlocks(List<Page> probePages, List<List<Page>> blocks) {
        if (kind.dropsUnmatchedLeft() && kind != JoinKind.SEMI) {
            return eachBlock(kind, probePages, probe.layout, blocks);
        }
        long rows = PageCursor.rows(probePages);
        if (rows > Integer.MAX_VALUE / 2) {
            throw new LimitExceededException(
                    "A spilled join cannot have more than " + Integer.MAX_VALUE / 2 + " probe rows with the same key");
        }
        Reservation memory = workspace.reserve();
        memory.resize(rows);
        byte[] verdicts = new byte[(int) rows];
        Layout numbered = probe.layout.append(List.of(ROW_NUMBER));
        int width = probe.layout.size();
        Flow matches = kind.outputsRight()
                ? eachBlock(kind.padsLeft() ? JoinKind.RIGHT : JoinKind.INNER, probePages, numbered, blocks)
                        .then(next -> batch ->
                                notePairs(batch.column(width).asLongs(), batch.size(), verdicts) && next.accept(batch))
                        .then(Stages.reorder(IntStream.rangeClosed(0, width + build.layout.size())
                                .filter(column -> column != width)
                                .toArray()))
                : eachBlock(JoinKind.MARK, probePages, numbered, blocks)
                        .then(next -> batch -> noteMarks(batch, width, verdicts));
        return releasing(matches.followedBy(() -> probe.flow(probePages).then(next -> settle(verdicts, next))), memory);
    }

    private Flow eachBlock(JoinKind blockKind, List<Page> probePages, Layout probeLayout, List<List<Page>> blocks) {
        return Flow.concat(blocks.stream()
                .map(block -> round(blockKind, probePages, probeLayout, block))
                .toList());
    }

    /** A probe row is with one worker at a time, so its verdict needs no lock. */
    private boolean notePairs(LongVector numbers, int count, byte[] verdicts) {
        for (int row = 0; row < count; row++) {
            if (!numbers.isNull(row)) {
                int number = (int) numbers.values()[row];
                if (kind == JoinKind.SINGLE && verdicts[number] == MATCH) {
                    throw HashJoin.tooManyRows();
                }
                verdicts[number] = MATCH;
            }
        }
        return true;
    }

    private static boolean noteMarks(Batch batch, int width, byte[] verdicts) {
        long[] numbers = batch.column(width).asLongs().values();
        LongVector marks = batch.column(width + 1).asLongs();
        for (int row = 0; row < batch.size(); row++) {
            byte verdict = marks.isNull(row) ? UNKNOWN : marks.values()[row] != 0 ? MATCH : NO_MATCH;
            verdicts[(int) numbers[row]] = (byte) Math.max(verdict, verdicts[(int) numbers[row]]);
        }
        return true;
    }

    /** The last pass over a partition's probe rows. */
    private BatchConsumer settle(byte[] verdicts, BatchConsumer next) {
        int width = probe.layout.size();
        SelectedBatch kept = new SelectedBatch(probe.layout.types());
        SelectedBatch nulls = new SelectedBatch(build.layout.types());
        SideBySide output = new SideBySide(width);
        LongVector marks = new LongVector(DataType.BOOLEAN);
        int[] rows = new int[Batch.CAPACITY];
        byte wanted = kind == JoinKind.SEMI ? MATCH : NO_MATCH;
        return batch -> {
            int first = (int) batch.column(width).asLongs().values()[0];
            if (kind == JoinKind.MARK) {
                marks.reset(batch.size());
                for (int row = 0; row < batch.size(); row++) {
                    marks.values()[row] = verdicts[first + row] == MATCH ? 1 : 0;
                    marks.nulls()[row] = verdicts[first + row] == UNKNOWN;
                }
                return next.accept(output.of(batch, new VectorBatch(marks).withSize(batch.size())));
            }
            int count = 0;
            for (int row = 0; row < batch.size(); row++) {
                rows[count] = row;
                count += verdicts[first + row] == wanted ? 1 : 0;
            }
            return count == 0
                    || next.accept(output.of(
                            kept.select(batch, rows, count), nulls.pickOrNull(new VectorBatch(), rows, count)));
        };
    }
}
