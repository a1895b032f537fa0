package io.firepanda.internal.exec;

import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.table.Table;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.exec.expression.ExpressionCompiler;
import io.firepanda.internal.exec.pipeline.Execution;
import io.firepanda.internal.exec.pipeline.Profile;
import io.firepanda.internal.exec.pipeline.Sink;
import io.firepanda.internal.exec.pipeline.Workers;
import io.firepanda.internal.exec.rows.StreamingSink;
import io.firepanda.internal.exec.rows.TableSink;
import io.firepanda.internal.plan.ConstantEvaluator;
import io.firepanda.internal.plan.LogicalPlan;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The way into the executor. One serves all the queries of an instance. */
public final class Executor implements AutoCloseable {
    private final Workers workers = new Workers();

    /** Evaluates constants under a statement's settings. */
    public static ConstantEvaluator constantEvaluator(QueryContext context) {
        return (exprs, expression) -> ExpressionCompiler.evaluateConstant(exprs, expression, context);
    }

    /** Runs a lowered plan into a table, of which the caller holds the one reference. */
    public Table collect(LogicalPlan plan, QueryContext context) {
        try (TableSink sink = new TableSink(plan.schema(), context.memory())) {
            run(plan, context, sink, null);
            return sink.finish();
        }
    }

    /** Runs a lowered plan, and gives its batches to {@code consumer} in order, from one thread at a time. */
    public void stream(LogicalPlan plan, QueryContext context, Consumer<Batch> consumer) {
        run(plan, context, new StreamingSink(plan.schema().types(), consumer, context), null);
    }

    /** Runs a lowered plan for its measurements. */
    public Profile profile(LogicalPlan plan, QueryContext context) {
        Profile profile = new Profile(plan.root());
        Sink reading = () -> batch -> {
            IntStream.range(0, plan.names().size()).forEach(batch::column);
            return true;
        };
        run(plan, context, reading, profile);
        return profile;
    }

    private void run(LogicalPlan plan, QueryContext context, Sink sink, @Nullable Profile profile) {
        try (Execution execution = new Execution(plan.arena().exprs(), context, workers, profile);
                PhysicalPlanner planner = new PhysicalPlanner(plan, execution, profile)) {
            planner.retainFrames();
            execution.drain(() -> planner.openWhole(plan.root()), sink);
        }
    }

    @Override
    public void close() {
        workers.close();
    }
}
