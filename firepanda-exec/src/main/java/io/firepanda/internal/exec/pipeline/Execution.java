package io.firepanda.internal.exec.pipeline;

import io.firepanda.internal.core.Checkpoint;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.memory.Usage;
import io.firepanda.internal.core.scan.Scan;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.exec.expression.ExpressionCompiler;
import io.firepanda.internal.exec.expression.Layout;
import io.firepanda.internal.plan.ExprArena;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One run of a plan: its workers, and the memory that its operators hold. Only the query's own thread drives it. */
public final class Execution implements AutoCloseable {
    private final ExprArena exprs;
    private final QueryContext context;
    private final Crew crew;
    private final @Nullable Profile profile;
    private final Deque<Runnable> releases = new ArrayDeque<>();

    public Execution(ExprArena exprs, QueryContext context, Workers workers, @Nullable Profile profile) {
        this.profile = profile;
        this.exprs = exprs;
        this.context = context;
        this.crew = new Crew(workers);
    }

    public QueryContext context() {
        return context;
    }

    public ExprArena exprs() {
        return exprs;
    }

    /** A compiler for the calling worker. */
    public ExpressionCompiler compiler(Layout layout) {
        return new ExpressionCompiler(exprs, layout, context);
    }

    /** A workspace that lasts until the flow that is being opened has been drained. Errors name {@code holder}. */
    public Workspace workspace(String holder) {
        Workspace workspace = newWorkspace(holder);
        releaseLater(workspace::close);
        return workspace;
    }

    /** A workspace that the caller closes. */
    public Workspace newWorkspace(String holder) {
        return new Workspace(holder, this, profile == null ? new Usage(null) : profile.usage());
    }

    /** Runs {@code release} when the flow that is being opened has been drained, or else when the execution closes. */
    public void releaseLater(Runnable release) {
        releases.push(release);
    }

    /** Wakes the workers that a scan of so many rows will need, while the steps before it run. */
    public void expectScan(long rows) {
        crew.muster((int) Math.min(context.settings().threads() - 1, (rows - 1) / Scan.MORSEL_ROWS));
    }

    /** Opens a flow, runs it into a sink, and frees all that its operators held. */
    public void drain(Supplier<Flow> flow, Sink sink) {
        new Run(sink).run(flow);
    }

    /** Runs tasks numbered from 0, in parallel if together they handle more than a morsel of {@code rows}. */
    public void forEachTask(int tasks, long rows, IntConsumer task) {
        AtomicInteger next = new AtomicInteger();
        runWorkers(rows > Scan.MORSEL_ROWS ? tasks : 1, worker -> {
            for (int index = next.getAndIncrement(); index < tasks; index = next.getAndIncrement()) {
                context.checkCancelled();
                task.accept(index);
            }
        });
    }

    private void runWorkers(int wanted, IntConsumer work) {
        crew.run(
                Math.min(wanted, context.settings().threads()),
                worker -> Checkpoint.during(context, () -> {
                    work.accept(worker);
                    return worker;
                }),
                () -> context.cancel("The query was cancelled"));
        context.checkCancelled();
    }

    @Override
    public void close() {
        crew.close();
        releaseDownTo(0);
    }

    private void releaseDownTo(int held) {
        while (releases.size() > held) {
            releases.pop().run();
        }
    }

    /** A flow on its way into a sink. Morsel numbers and the sink's workers carry over from pipeline to pipeline. */
    private final class Run {
        private final Sink sink;
        private final Map<Integer, Sink.Worker> sinkWorkers = new HashMap<>();
        private int morsels;

        Run(Sink sink) {
            this.sink = sink;
        }

        void run(Supplier<Flow> flow) {
            int held = releases.size();
            try {
                for (Flow.Pipeline pipeline : flow.get().pipelines()) {
                    if (sink.isSatisfied()) {
                        break;
                    } else if (pipeline.origin() instanceof Flow.Deferred deferred) {
                        run(() -> deferred.flow().get().then(pipeline.stages(), pipeline.serial()));
                    } else {
                        scan(((Flow.Scanned) pipeline.origin()).scan(), pipeline);
                    }
                }
            } finally {
                releaseDownTo(held);
            }
        }

        private void scan(Supplier<Scan> source, Flow.Pipeline pipeline) {
            try (Scan scan = source.get()) {
                int first = morsels;
                context.addProgress(scan.maxWorkers(), 0);
                runWorkers(
                        pipeline.serial() ? 1 : scan.maxWorkers(),
                        worker -> work(worker, scan.newReader(), pipeline.stages()));
                context.addProgress(morsels - first - scan.maxWorkers(), 0);
            }
        }

        private void work(int worker, Scan.Reader reader, List<Stage> stages) {
            int morsel = claim(reader);
            if (morsel < 0) {
                return;
            }
            Sink.Worker target = sinkWorker(worker);
            BatchConsumer head = target;
            for (int index = stages.size() - 1; index >= 0; index--) {
                head = stages.get(index).connect(head);
            }
            for (; morsel >= 0; morsel = claim(reader)) {
                target.beginMorsel(morsel);
                Batch batch;
                do {
                    context.checkCancelled();
                    batch = reader.nextBatch();
                } while (batch != null && head.accept(batch));
                target.endMorsel();
                context.addProgress(0, 1);
            }
        }

        private synchronized int claim(Scan.Reader reader) {
            return sink.isSatisfied() || reader.nextMorsel() < 0 ? -1 : morsels++;
        }

        private synchronized Sink.Worker sinkWorker(int worker) {
            return sinkWorkers.computeIfAbsent(worker, unused -> sink.newWorker());
        }
    }
}
