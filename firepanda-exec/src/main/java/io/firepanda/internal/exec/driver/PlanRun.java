package io.firepanda.internal.exec.driver;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.core.TaskScheduler;
import io.firepanda.internal.core.source.TableSource;
import io.firepanda.internal.exec.join.JoinTable;
import io.firepanda.internal.exec.join.KeyFilter;
import io.firepanda.internal.exec.operator.Series;
import io.firepanda.internal.exec.order.RunningBound;
import io.firepanda.internal.exec.physical.Breaker;
import io.firepanda.internal.exec.physical.JoinFilter;
import io.firepanda.internal.exec.physical.Operator;
import io.firepanda.internal.exec.physical.PhysicalPlan;
import io.firepanda.internal.exec.physical.Pipeline;
import io.firepanda.internal.exec.pipeline.Execution;
import io.firepanda.internal.exec.pipeline.Flow;
import io.firepanda.internal.exec.pipeline.Sink;
import io.firepanda.internal.exec.pipeline.Stage;
import io.firepanda.internal.exec.pipeline.Workspace;
import io.firepanda.internal.exec.rows.RowBuffer;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One run of a physical plan, or of one round of a recursive step: it runs the pipelines, and holds their results. */
public final class PlanRun {
    private final PhysicalPlan plan;
    private final Execution execution;
    private final Profiler profiler;
    private final PipelineGraph graph;
    private final @Nullable PlanRun outer;
    private final Map<Source.Working, Supplier<List<RowBuffer>>> workingTables;

    private final @Nullable RoundStages roundStages;

    private PlanRun(
            PhysicalPlan plan,
            Execution execution,
            Profiler profiler,
            @Nullable PlanRun outer,
            Map<Source.Working, Supplier<List<RowBuffer>>> workingTables,
            @Nullable RoundStages roundStages) {
        this.roundStages = roundStages;
        this.plan = plan;
        this.execution = execution;
        this.profiler = profiler;
        this.graph = new PipelineGraph(plan);
        this.outer = outer;
        this.workingTables = workingTables;
    }

    /** Runs a plan into a sink. */
    public static <R> R run(PhysicalPlan plan, Execution execution, Profiler profiler, Sink<R> sink) {
        List<TableSource> retained = new ArrayList<>();
        double[] weight = {0};
        try {
            plan.forEachOperator(operator -> {
                if (operator instanceof Operator.TableScan scan) {
                    // For the whole run, since rows may be fetched from a table after its scan has ended.
                    retained.add(scan.source().retain());
                    weight[0] += scan.source().rowCount();
                } else if (operator instanceof Operator.Series series) {
                    weight[0] += Series.weight(series.function(), execution.exprs());
                }
            });
            int helpers = (int) ((weight[0] - 1) / TaskScheduler.ROWS_PER_WORKER);
            execution.scheduler().wakeHelpers(helpers);
            return new PlanRun(plan, execution, profiler, null, Map.of(), null).run(sink, helpers > 0);
        } finally {
            retained.forEach(TableSource::release);
        }
    }

    /** Runs one round of a recursive step, a pipeline at a time. */
    <R> R runStep(
            PhysicalPlan step,
            Map<Source.Working, Supplier<List<RowBuffer>>> tables,
            RoundStages stages,
            Sink<R> sink) {
        try {
            return new PlanRun(step, execution, profiler, this, tables, stages).run(sink, false);
        } finally {
            stages.endRound();
        }
    }

    /** A stage that keeps nothing of its rows, and so may be that of an earlier round. */
    Stage stateless(Operator operator, Supplier<Stage> stage) {
        return roundStages == null ? stage.get() : roundStages.of(operator, stage);
    }

    private <R> R run(Sink<R> sink, boolean sideBySide) {
        try (graph) {
            if (sideBySide
                    && plan.pipelines().size() > 1
                    && execution.context().settings().threads() > 1) {
                runSideBySide();
            } else {
                for (Pipeline pipeline = graph.start(); pipeline != null; pipeline = graph.start()) {
                    runPipeline(pipeline);
                }
            }
            consume(plan.output(), null, List.of(), sink, () -> false);
            return sink.finish();
        }
    }

    /** A task starts only a pipeline that is ready, so none ever waits for another. */
    private void runSideBySide() {
        TaskScheduler scheduler = execution.scheduler();
        AtomicInteger unfinishedTasks = new AtomicInteger();
        forkReady(scheduler, unfinishedTasks);
        scheduler.helpUntil(() -> unfinishedTasks.get() == 0);
        scheduler.throwIfFailed();
    }

    private void forkReady(TaskScheduler scheduler, AtomicInteger unfinishedTasks) {
        for (int count = graph.takeNewlyReady(); count > 0; count--) {
            unfinishedTasks.incrementAndGet();
            scheduler.fork(() -> {
                try {
                    runPipeline(requireNonNull(graph.start()));
                    forkReady(scheduler, unfinishedTasks);
                } catch (RuntimeException | Error e) {
                    scheduler.fail(e);
                } finally {
                    unfinishedTasks.decrementAndGet();
                }
            });
        }
    }

    private void runPipeline(Pipeline pipeline) {
        execution.context().checkCancelled();
        Object result = null;
        if (graph.isWanted(pipeline)) {
            Breaker breaker = pipeline.breaker();
            List<RunningBound> bounds = breaker.newBounds();
            Sink<?> sink = profiler.sink(
                    breaker.node(), breaker.accept(new SinkFactory(this, graph.workspaces(pipeline), bounds)));
            consume(pipeline.input(), breaker, bounds, sink, () -> !graph.isWanted(pipeline));
            result = graph.isWanted(pipeline) ? sink.finish() : null;
        }
        graph.end(pipeline, result);
    }

    /** What the operators held, and the results that only they read, are freed before the sink finishes. */
    private void consume(
            Operator input,
            @Nullable Breaker breaker,
            List<RunningBound> bounds,
            Sink<?> sink,
            BooleanSupplier isAbandoned) {
        try (Workspaces workspaces = new Workspaces()) {
            Flow flow = new FlowFactory(this, workspaces, bounds).open(input, breaker == null ? null : breaker.node());
            execution.consume(flow, sink, isAbandoned);
        }
        graph.release(input);
    }

    Execution execution() {
        return execution;
    }

    Profiler profiler() {
        return profiler;
    }

    /** A workspace for a logical node, which lasts as long as {@code owner}. Errors name {@code holder}. */
    Workspace workspace(Workspaces owner, String holder, NodeId node) {
        return owner.add(new Workspace(holder, execution, profiler.usage(node)));
    }

    /** The result of a pipeline that has ended, of this run or of one around it. */
    <T> T result(int pipeline, Class<T> type) {
        return graph.contains(pipeline)
                ? type.cast(requireNonNull(graph.result(pipeline)))
                : requireNonNull(outer).result(pipeline, type);
    }

    /** Null if the join has none: its table is on disk, or no longer wanted, and then neither is the caller's pipeline. */
    @Nullable
    KeyFilter keyFilter(JoinFilter filter) {
        if (!graph.contains(filter.build())) {
            return requireNonNull(outer).keyFilter(filter);
        }
        return graph.result(filter.build()) instanceof JoinTable table ? table.keyFilter(filter.key()) : null;
    }

    /** Says that some operators will read nothing more. */
    void release(Operator operators) {
        graph.release(operators);
    }

    List<RowBuffer> workingRows(Source.Working table) {
        Supplier<List<RowBuffer>> rows = workingTables.get(table);
        return rows != null ? rows.get() : requireNonNull(outer).workingRows(table);
    }
}
