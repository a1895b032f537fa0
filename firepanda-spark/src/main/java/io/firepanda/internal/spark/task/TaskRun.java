package io.firepanda.internal.spark.task;

import io.firepanda.internal.core.Checkpoint;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.WorkerPool;
import io.firepanda.internal.core.memory.MemoryPool;
import io.firepanda.internal.core.memory.Usage;
import io.firepanda.internal.core.source.TableSource;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.exec.Executor;
import io.firepanda.internal.exec.spill.Page;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.guard.Limits;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * One attempt of one task, in a memory pool of its own. Operators push their rows and Spark pulls, so the task runs to its end
 * first, and then hands over its blocks.
 */
public final class TaskRun implements AutoCloseable {
    private final int index;
    private final TaskPlan plan;
    private final IntFunction<Iterator<byte[]>> reads;
    private final MemoryPool memory;
    private final WorkerPool workers = new WorkerPool();
    private final QueryContext context;
    private final Blocks encoder;
    private final BlockStore output;
    private final List<BlockStore> inputs = new ArrayList<>();
    private long bytes;

    /** What an executor gives each task. */
    public record Share(long memoryBytes, Path tempDirectory) {}

    /** @param reads opens one of its reads of earlier stages */
    public TaskRun(
            int stage,
            int index,
            TaskPlan plan,
            TaskSettings settings,
            Share share,
            IntFunction<Iterator<byte[]>> reads) {
        this.index = index;
        this.plan = plan;
        this.reads = reads;
        this.memory = new MemoryPool(share.memoryBytes);
        memory.ranges().setEnabled(false);
        this.context = new QueryContext(
                settings.settings(share.tempDirectory),
                memory,
                workers,
                plan.functions(),
                settings.randomness(stage, index),
                settings.startTime());
        this.encoder = new Blocks(index);
        this.output = Checkpoint.during(context, () -> new BlockStore(context));
    }

    public TaskReport run(List<Feed> feeds, TaskOutput destination) {
        return Checkpoint.during(
                context,
                () -> Limits.typingJvmErrors(() -> {
                    List<TableSource> sources = IntStream.range(0, feeds.size())
                            .mapToObj(slot ->
                                    feeds.get(slot).open(plan.inputs().get(slot).schema(), this))
                            .toList();
                    return run(plan.load(sources), destination);
                }));
    }

    private TaskReport run(LogicalPlan loaded, TaskOutput destination) {
        try (TaskOutput.Writer writer = destination.open(loaded.schema().types(), this)) {
            long rows = Executor.stream(loaded, context, writer::write);
            Serializable result = writer.finish();
            inputs.forEach(BlockStore::close);
            Usage usage = context.account().usage();
            return new TaskReport(
                    index,
                    rows,
                    encoder.count(),
                    bytes,
                    context.elapsed().toNanos(),
                    usage.peakBytes(),
                    usage.spilledBytes(),
                    context.warnings(),
                    result);
        }
    }

    /** The blocks that it wrote, each with its partition. */
    public <T> Iterator<T> output(BiFunction<Integer, byte[], T> pair) {
        return output.blocks(pair);
    }

    int index() {
        return index;
    }

    QueryContext context() {
        return context;
    }

    /** Takes in all of a read, which the order of its rows needs. */
    List<Page> receive(int read) {
        BlockStore store = new BlockStore(context);
        inputs.add(store);
        reads.apply(read).forEachRemaining(block -> {
            context.checkCancelled();
            store.add(0, block);
        });
        return store.pages();
    }

    /** Sends the first {@code width} columns of some rows to a partition. */
    void emit(int partition, Batch rows, int width) {
        byte[] block = encoder.encode(rows, width);
        bytes += block.length;
        output.add(partition, block);
    }

    @Override
    public void close() {
        inputs.forEach(BlockStore::close);
        output.close();
        context.close();
        workers.close();
        memory.close();
    }
}
