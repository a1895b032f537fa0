package io.firepanda.internal.spark.task;

import io.firepanda.internal.core.jit.OutOfLine;
import io.firepanda.internal.core.memory.Reservation;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.Scratch;
import io.firepanda.internal.core.vector.SelectedBatch;
import io.firepanda.internal.core.vector.Selections;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.rows.RowBuffer;
import io.firepanda.types.DataType;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Sends each row to a partition, in order. It gathers many batches and sorts them by partition, so that blocks are large even when
 * partitions are many.
 */
public final class Partitioner implements TaskOutput.Writer {
    private static final int BLOCKS_PER_PARTITION = 4;
    private static final long MAX_GATHERED_BYTES = 16 << 20;
    private static final int PART_OF_BUDGET = 8;

    private final List<DataType> types;
    private final Router router;
    private final TaskRun task;
    private final Reservation memory;
    private final long[] totals;
    private final SelectedBatch view;
    private final int[] picked = new int[Batch.CAPACITY];
    private final Scratch sorted = new Scratch();
    private RowBuffer gathered;
    private int[] targets = new int[0];

    /** Writes the partition of each of a batch's rows to {@code out}, from {@code offset} on. */
    interface Router {
        void route(Batch batch, int[] out, int offset);
    }

    /** A task's result: the rows that it sent to each partition that got over twice the average. */
    public record HeavyPartitions(Map<Integer, Long> rows) implements Serializable {}

    /** @param types those of the first columns, which are sent. Keys may lie after them */
    Partitioner(List<DataType> types, int partitions, Router router, TaskRun task) {
        this.types = types;
        this.router = router;
        this.task = task;
        this.memory = task.context().memory().reserve("an exchange");
        this.totals = new long[partitions];
        this.view = new SelectedBatch(types);
        this.gathered = new RowBuffer(types);
    }

    @Override
    public void write(Batch batch) {
        targets = Vector.grown(targets, gathered.size() + batch.size());
        OutOfLine.run(() -> router.route(batch, targets, gathered.size()));
        gathered.append(batch);
        long bytes = gathered.retainedBytes() + 2L * Integer.BYTES * gathered.size();
        memory.resize(bytes);
        if (bytes > Math.min(MAX_GATHERED_BYTES, memory.budget() / PART_OF_BUDGET)) {
            flush();
            gathered = new RowBuffer(types);
        } else if (gathered.size() >= (long) totals.length * BLOCKS_PER_PARTITION * Batch.MODEST_ROWS) {
            flush();
        }
    }

    private void flush() {
        int[] order = sorted.ints(gathered.size());
        int[] ends = OutOfLine.get(() -> Selections.listByBucket(targets, gathered.size(), totals.length, order));
        for (int partition = 0, from = 0; partition < totals.length; partition++) {
            totals[partition] += ends[partition] - from;
            for (int count; from < ends[partition]; from += count) {
                count = Math.min(Batch.CAPACITY, ends[partition] - from);
                System.arraycopy(order, from, picked, 0, count);
                task.emit(partition, view.pick(gathered, picked, count), types.size());
            }
        }
        gathered.clear();
    }

    @Override
    public Serializable finish() {
        flush();
        long average = LongStream.of(totals).sum() / totals.length;
        return new HeavyPartitions(IntStream.range(0, totals.length)
                .filter(partition -> totals[partition] > 2 * average)
                .boxed()
                .collect(Collectors.toMap(partition -> partition, partition -> totals[partition])));
    }

    @Override
    public void close() {
        memory.close();
    }
}
