package io.firepanda.internal.exec.operator;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.core.memory.Reservation;
import io.firepanda.internal.core.scan.Scan;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.expression.SelectedBatch;
import io.firepanda.internal.exec.hash.GroupTable;
import io.firepanda.internal.exec.pipeline.Execution;
import io.firepanda.internal.exec.pipeline.Flow;
import io.firepanda.internal.exec.rows.Collector;
import io.firepanda.internal.exec.rows.Rows;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A recursive CTE, as a scan. A round is computed only when its rows are asked for, so a LIMIT above ends a recursion
 * that would not end by itself.
 */
public final class Recursion implements Scan, Scan.Reader {
    /** What the objects of a column take, which is most of a round of one row. */
    private static final int VECTOR_BYTES = 200;

    private final PlanNode.RecursiveCte node;
    private final List<DataType> types;
    private final Rounds rounds;
    private final Execution execution;
    private final Reservation memory;
    private final Reservation.Part lastRound;
    private final Reservation.Part keyMemory;
    private final List<Integer> keyColumns;
    private final @Nullable GroupTable seen;

    /** Under USING KEY: every row so far, and for each key the latest of them. */
    private final Rows history;

    private int[] latest = new int[0];
    /** Kept only if the step reads it. */
    private final List<Rows> everyRound = new ArrayList<>();

    private List<Rows> working = List.of();
    private Iterator<Rows> output = Collections.emptyIterator();
    private int morsels;
    private long rowsInMorsel;
    private boolean started;
    private boolean ended;

    /** Opens the flow of the anchor or of the step, with the columns of the CTE's schema. */
    public interface Rounds {
        Flow anchor();

        /** Whether the step reads the whole result so far, and not only the last round. */
        boolean readsAll();

        Flow step(List<Rows> working, Supplier<List<Rows>> recurring);
    }

    public Recursion(PlanNode.RecursiveCte node, Rounds rounds, Execution execution) {
        this.node = node;
        this.types = node.schema().stream().map(Column::type).toList();
        this.rounds = rounds;
        this.execution = execution;
        this.memory = execution.context().memory().reserve("the recursive CTE");
        this.lastRound = memory.newPart();
        this.keyMemory = memory.newPart();
        this.keyColumns =
                node.keys().isEmpty() ? IntStream.range(0, types.size()).boxed().toList() : node.keys();
        this.seen = node.distinct() || !node.keys().isEmpty()
                ? new GroupTable(keyColumns.stream().map(types::get).toList())
                : null;
        this.history = new Rows(types);
    }

    @Override
    public int maxWorkers() {
        return 1;
    }

    @Override
    public Reader newReader() {
        return this;
    }

    @Override
    public int nextMorsel() {
        rowsInMorsel = 0;
        return ended && !output.hasNext() ? -1 : morsels++;
    }

    @Override
    public @Nullable Batch nextBatch() {
        if (rowsInMorsel >= MORSEL_ROWS) {
            return null;
        }
        while (!output.hasNext() && !ended) {
            advance();
            if (node.keys().isEmpty()) {
                output = working.iterator();
            } else if (ended) {
                output = soFar().iterator();
            }
        }
        Rows block = output.hasNext() ? output.next() : null;
        rowsInMorsel += block == null ? 0 : block.size();
        return block;
    }

    private void advance() {
        List<Rows> produced;
        try (Reservation roundMemory = execution.context().memory().reserve("the recursive CTE")) {
            Collector collector = new Collector(types, roundMemory);
            execution.drain(started ? () -> rounds.step(working, this::soFar) : rounds::anchor, collector);
            started = true;
            produced = collector.blocks();
        }
        GroupTable keys = seen;
        working = keys == null
                ? produced
                : produced.stream()
                        .map(block -> admit(block, keys))
                        .filter(block -> block.size() > 0)
                        .toList();
        ended = working.isEmpty();
        long bytes = 0;
        for (Rows block : working) {
            bytes += block.retainedBytes() + (long) VECTOR_BYTES * types.size();
        }
        if (node.keys().isEmpty() && rounds.readsAll()) {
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
    private Rows admit(Rows block, GroupTable keys) {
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

    private List<Rows> soFar() {
        if (node.keys().isEmpty()) {
            return List.copyOf(everyRound);
        }
        List<Rows> blocks = new ArrayList<>();
        int size = requireNonNull(seen).size();
        for (int first = 0; first < size; first += Batch.CAPACITY) {
            int[] rows = Arrays.copyOfRange(latest, first, Math.min(size, first + Batch.CAPACITY));
            blocks.add(pick(history, rows, rows.length));
        }
        return blocks;
    }

    private Rows pick(Rows source, int[] rows, int count) {
        Rows picked = new Rows(types);
        picked.append(new SelectedBatch(types).pick(source, rows, count));
        return picked;
    }

    @Override
    public void close() {
        memory.close();
    }
}
