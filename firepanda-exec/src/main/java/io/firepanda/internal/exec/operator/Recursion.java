package io.firepanda.internal.exec.operator;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.core.hash.GroupTable;
import io.firepanda.internal.core.memory.Reservation;
import io.firepanda.internal.core.source.Scan;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.SelectedBatch;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.pipeline.BatchCursor;
import io.firepanda.internal.exec.pipeline.Flow;
import io.firepanda.internal.exec.pipeline.MorselSource;
import io.firepanda.internal.exec.pipeline.Sink;
import io.firepanda.internal.exec.pipeline.Workspace;
import io.firepanda.internal.exec.rows.Collector;
import io.firepanda.internal.exec.rows.RowBuffer;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A recursive CTE. A round is computed only when its rows are asked for, so a LIMIT above ends a recursion
 * that would not end by itself.
 */
public final class Recursion {
    /** What the objects of a column take, which is most of a round of one row. */
    private static final int VECTOR_BYTES = 200;

    private final PlanNode.RecursiveCte node;
    private final List<DataType> types;
    private final Step step;
    private final boolean readsAll;
    private final Workspace workspace;
    private final Reservation memory;
    private final Reservation.Part lastRound;
    private final Reservation.Part keyMemory;
    private final List<Integer> keyColumns;
    private final @Nullable GroupTable seen;

    /** Under USING KEY: every row so far, and for each key the latest of them. */
    private final RowBuffer history;

    private int[] latest = new int[0];
    /** Kept only if the step reads it. */
    private final List<RowBuffer> everyRound = new ArrayList<>();

    private List<RowBuffer> working = List.of();
    private Iterator<RowBuffer> output = Collections.emptyIterator();
    private boolean ended;

    /** Runs the recursive part once. */
    @FunctionalInterface
    public interface Step {
        /** Gives its rows to {@code sink}. {@code recurring} is the whole result so far. */
        List<RowBuffer> run(List<RowBuffer> working, Supplier<List<RowBuffer>> recurring, Sink<List<RowBuffer>> sink);
    }

    /** @param readsAll whether the step reads the whole result so far, and not only the last round */
    public Recursion(PlanNode.RecursiveCte node, Step step, boolean readsAll, Workspace workspace) {
        this.node = node;
        this.types = node.schema().stream().map(Column::type).toList();
        this.step = step;
        this.readsAll = readsAll;
        this.workspace = workspace;
        this.memory = workspace.reserve();
        this.lastRound = memory.newPart();
        this.keyMemory = memory.newPart();
        this.keyColumns =
                node.keys().isEmpty() ? IntStream.range(0, types.size()).boxed().toList() : node.keys();
        this.seen = node.distinct() || !node.keys().isEmpty()
                ? new GroupTable(keyColumns.stream().map(types::get).toList())
                : null;
        this.history = new RowBuffer(types);
    }

    /** All rows, from those of the anchor on. */
    public Flow flow(Flow anchor) {
        return Flow.deferred(() -> {
            runRound(sink -> workspace.execution().drain(anchor, sink));
            return remainingRows();
        });
    }

    /** A morsel at a time, since nobody knows how many there will be. */
    private Flow remainingRows() {
        if (ended && !output.hasNext()) {
            return Flow.EMPTY;
        }
        return Flow.of(() -> MorselSource.of(1, 0, morsel -> nextMorsel()))
                .serial()
                .followedBy(this::remainingRows);
    }

    private BatchCursor nextMorsel() {
        long[] rows = {0};
        return () -> {
            RowBuffer block = rows[0] < Scan.MORSEL_ROWS ? nextBlock() : null;
            rows[0] += block == null ? 0 : block.size();
            return block;
        };
    }

    private @Nullable RowBuffer nextBlock() {
        while (!output.hasNext() && !ended) {
            runRound(sink -> step.run(working, this::soFar, sink));
        }
        return output.hasNext() ? output.next() : null;
    }

    private void runRound(Function<Sink<List<RowBuffer>>, List<RowBuffer>> round) {
        List<RowBuffer> produced;
        try (Reservation roundMemory = workspace.execution().context().memory().reserve("the recursive CTE")) {
            produced = round.apply(Collector.of(types, roundMemory));
        }
        absorb(produced);
        if (node.keys().isEmpty()) {
            output = working.iterator();
        } else if (ended) {
            output = soFar().iterator();
        }
    }

    private void absorb(List<RowBuffer> produced) {
        GroupTable keys = seen;
        working = keys == null
                ? produced
                : produced.stream()
                        .map(block -> admit(block, keys))
                        .filter(block -> block.size() > 0)
                        .toList();
        ended = working.isEmpty();
        long bytes = 0;
        for (RowBuffer block : working) {
            bytes += block.retainedBytes() + (long) VECTOR_BYTES * types.size();
        }
        if (node.keys().isEmpty() && readsAll) {
            everyRound.addAll(working);
            memory.add(bytes);
        } else {
            lastRound.resize(bytes);
        }
        keyMemory.resize(
                keys == null
                        ? 0
                        : keys.retainedBytes() + history.retainedBytes() + (long) Integer.BYTES * latest.length);
    }

    /** The rows of a block that go on to the next round. */
    private RowBuffer admit(RowBuffer block, GroupTable keys) {
        Vector[] key = keyColumns.stream().map(block::column).toArray(Vector[]::new);
        if (node.keys().isEmpty()) {
            int[] rows = new int[block.size()];
            return pick(block, rows, keys.selectNew(key, block.size(), rows));
        }
        int[] groups = keys.findOrAdd(key, block.size());
        latest = Vector.grown(latest, keys.size());
        for (int row = 0; row < block.size(); row++) {
            latest[groups[row]] = history.size() + row;
        }
        history.append(block);
        return block;
    }

    private List<RowBuffer> soFar() {
        if (node.keys().isEmpty()) {
            return List.copyOf(everyRound);
        }
        List<RowBuffer> blocks = new ArrayList<>();
        int size = requireNonNull(seen).size();
        for (int first = 0; first < size; first += Batch.CAPACITY) {
            int[] rows = Arrays.copyOfRange(latest, first, Math.min(size, first + Batch.CAPACITY));
            blocks.add(pick(history, rows, rows.length));
        }
        return blocks;
    }

    private RowBuffer pick(RowBuffer source, int[] rows, int count) {
        RowBuffer picked = new RowBuffer(types);
        picked.append(new SelectedBatch(types).pick(source, rows, count));
        return picked;
    }
}
