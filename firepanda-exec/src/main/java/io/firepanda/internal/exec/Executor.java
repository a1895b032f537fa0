package io.firepanda.internal.exec;

import io.firepanda.errors.DataException;
import io.firepanda.errors.LimitExceededException;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.Settings;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.source.FetchableSource;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.exec.aggregate.Measure;
import io.firepanda.internal.exec.driver.PlanRun;
import io.firepanda.internal.exec.driver.Profile;
import io.firepanda.internal.exec.driver.Profiler;
import io.firepanda.internal.exec.expression.ExpressionCompiler;
import io.firepanda.internal.exec.expression.Layout;
import io.firepanda.internal.exec.physical.PhysicalExplain;
import io.firepanda.internal.exec.physical.PhysicalPlanner;
import io.firepanda.internal.exec.pipeline.Execution;
import io.firepanda.internal.exec.pipeline.Sink;
import io.firepanda.internal.exec.rows.StreamingSink;
import io.firepanda.internal.plan.AggregateCall;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.ConstantEvaluator;
import io.firepanda.internal.plan.ExprArena;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.types.DataType;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The way into the executor. It takes lowered plans. */
public final class Executor {
    private Executor() {}

    /** Evaluates constants under a statement's settings. */
    public static ConstantEvaluator constantEvaluator(QueryContext context) {
        return new ConstantEvaluator() {
            @Override
            public Value evaluate(ExprArena exprs, ExprId expression) {
                return ExpressionCompiler.evaluateConstant(exprs, expression, context);
            }

            @Override
            public boolean buildDictionary(FetchableSource source, int column) {
                return source.buildDictionary(column, context);
            }

            @Override
            public int @Nullable [] select(ExprArena exprs, List<ExprId> conjuncts, List<Column> columns, Batch rows) {
                ExpressionCompiler compiler = new ExpressionCompiler(exprs, new Layout(columns), context);
                if (!conjuncts.stream().allMatch(compiler::isPure)) {
                    return null;
                }
                int[] selected = new int[rows.size()];
                try {
                    return Arrays.copyOf(
                            selected, compiler.selector(conjuncts).select(rows, null, rows.size(), selected));
                } catch (DataException | LimitExceededException raisedAgainIfTheScanReachesTheRow) {
                    return null;
                }
            }
        };
    }

    /** Runs a plan into a sink, and gives the sink's result. */
    public static <R> R run(LogicalPlan plan, QueryContext context, Sink<R> sink) {
        return run(plan, context, sink, Profiler.OFF);
    }

    /** Gives a plan's batches to {@code consumer} in order, from one thread at a time, and gives the number of rows. */
    public static long stream(LogicalPlan plan, QueryContext context, Consumer<Batch> consumer) {
        return run(plan, context, new StreamingSink(plan.schema().types(), consumer, context));
    }

    /** Runs a plan for its measurements. */
    public static Profile profile(LogicalPlan plan, QueryContext context) {
        Profile profile = new Profile(plan.root());
        Sink<Profile> reading = new Sink<>() {
            @Override
            public Worker newWorker() {
                return batch -> {
                    IntStream.range(0, plan.names().size()).forEach(batch::column);
                    return true;
                };
            }

            @Override
            public Profile finish() {
                return profile;
            }
        };
        return run(plan, context, reading, profile);
    }

    /** The type of the states that a call exports. */
    public static DataType stateType(AggregateCall call, ExprArena exprs, QueryContext context) {
        return Measure.of(call, expression -> 0, new Execution(exprs, context))
                .accumulators()
                .get()
                .stateType();
    }

    /** The text of the physical plan that a plan would run as. */
    public static String explain(LogicalPlan plan, Settings settings) {
        return PhysicalExplain.text(PhysicalPlanner.plan(plan, settings), plan);
    }

    private static <R> R run(LogicalPlan plan, QueryContext context, Sink<R> sink, Profiler profiler) {
        Execution execution = new Execution(plan.arena().exprs(), context);
        return plan.arena()
                .walk(() -> PlanRun.run(PhysicalPlanner.plan(plan, context.settings()), execution, profiler, sink));
    }
}
