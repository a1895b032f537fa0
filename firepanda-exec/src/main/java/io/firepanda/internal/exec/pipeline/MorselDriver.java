package io.firepanda.internal.exec.pipeline;

import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.TaskScheduler;
import io.firepanda.internal.core.jit.OutOfLine;
import io.firepanda.internal.core.source.ScanFailure;
import io.firepanda.internal.core.vector.Batch;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;

/**
 * Pushes one flow into one sink. The morsels of neighbouring segments are numbered in one sequence, and workers claim those
 * numbers from a counter. So the branches of a UNION ALL run side by side, and the sink still learns their order.
 */
final class MorselDriver {
    private final Execution execution;
    private final QueryContext context;
    private final Sink<?> sink;
    private final BooleanSupplier isAbandoned;
    private final Map<Integer, Sink.Worker> sinkWorkers = new TreeMap<>();

    /** The segments that have been opened, and will run together. */
    private final List<OpenSegment> wave = new ArrayList<>();

    private final AtomicLong nextMorsel = new AtomicLong();
    private long endMorsel;

    /** A segment whose morsels have the numbers from {@code first} on. */
    private record OpenSegment(MorselSource source, List<Stage> stages, long first) {
        long end() {
            return first + source.morsels();
        }
    }

    MorselDriver(Execution execution, Sink<?> sink, BooleanSupplier isAbandoned) {
        this.execution = execution;
        this.context = execution.context();
        this.sink = sink;
        this.isAbandoned = isAbandoned;
    }

    void run(Flow flow) {
        Deque<Flow.Segment> pending = new ArrayDeque<>(flow.segments());
        while (!pending.isEmpty() && wantsMore()) {
            Flow.Segment first = pending.getFirst();
            if (first.origin() instanceof Flow.Deferred deferred) {
                pending.removeFirst();
                List<Flow.Segment> made = deferred.flow()
                        .get()
                        .then(first.stages(), first.serial())
                        .segments();
                for (int index = made.size() - 1; index >= 0; index--) {
                    pending.addFirst(made.get(index));
                }
            } else {
                runWave(pending, first.serial());
            }
        }
        List<Sink.Worker> workers = List.copyOf(sinkWorkers.values());
        execution
                .scheduler()
                .forEachTask(
                        workers.size(),
                        Long.MAX_VALUE,
                        index -> workers.get(index).combine());
    }

    private boolean wantsMore() {
        return !sink.isSatisfied() && !isAbandoned.getAsBoolean();
    }

    /** Runs the segments up to the next barrier. */
    private void runWave(Deque<Flow.Segment> pending, boolean serial) {
        try {
            double weight = 0;
            do {
                weight += open(pending.removeFirst()).weight();
            } while (!serial && !pending.isEmpty() && canJoinWave(pending.getFirst()));
            long morsels = endMorsel - nextMorsel.get();
            context.addProgress(morsels, 0);
            int workers = (int) Math.min(morsels, Math.ceil(weight / TaskScheduler.ROWS_PER_WORKER));
            context.scheduler().runParallel(serial ? 1 : workers, this::work);
            context.checkCancelled();
            nextMorsel.set(endMorsel);
        } finally {
            closeWave();
        }
    }

    private static boolean canJoinWave(Flow.Segment segment) {
        return segment.origin() instanceof Flow.Morsels && !segment.serial();
    }

    private MorselSource open(Flow.Segment segment) {
        MorselSource source = ((Flow.Morsels) segment.origin()).source().get();
        wave.add(new OpenSegment(source, segment.stages(), endMorsel));
        endMorsel += source.morsels();
        return source;
    }

    /** Closes every source, even if one fails. */
    private void closeWave() {
        RuntimeException failure = null;
        for (OpenSegment segment : wave) {
            try {
                segment.source().onClose().run();
            } catch (RuntimeException e) {
                failure = failure == null ? e : failure;
            }
        }
        wave.clear();
        if (failure != null) {
            throw failure;
        }
    }

    private void work(int worker) {
        long morsel = claim();
        for (OpenSegment segment : wave) {
            if (morsel < segment.end()) {
                morsel = runSegment(segment, morsel, sinkWorker(worker));
            }
        }
    }

    /** Runs a morsel, and those that this worker claims after it, as far as the segment goes. Gives the first beyond it. */
    private long runSegment(OpenSegment segment, long claimed, Sink.Worker target) {
        BatchConsumer head = target;
        for (int index = segment.stages().size() - 1; index >= 0; index--) {
            head = segment.stages().get(index).connect(outOfLine(head));
        }
        long morsel = claimed;
        try (MorselSource.Reader reader = segment.source().readers().get()) {
            for (; morsel < segment.end(); morsel = claim()) {
                int own = (int) (morsel - segment.first());
                target.beginMorsel((int) segment.first() + reader.placeOf(own));
                push(reader.open(own), outOfLine(head));
                target.endMorsel();
                context.addProgress(0, 1);
            }
        } catch (ScanFailure e) {
            throw e.fault();
        }
        return morsel;
    }

    private static BatchConsumer outOfLine(BatchConsumer consumer) {
        return batch -> OutOfLine.get(() -> consumer.accept(batch));
    }

    private void push(BatchCursor batches, BatchConsumer head) {
        Batch batch;
        do {
            context.checkCancelled();
            batch = OutOfLine.get(batches::next);
        } while (batch != null && head.accept(batch));
    }

    /** A number past the wave's last morsel if none is left. */
    private long claim() {
        return wantsMore() ? nextMorsel.getAndIncrement() : Long.MAX_VALUE;
    }

    private synchronized Sink.Worker sinkWorker(int worker) {
        return sinkWorkers.computeIfAbsent(worker, unused -> sink.newWorker());
    }
}
