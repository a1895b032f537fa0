package io.firepanda.internal.exec.pipeline;

import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.TaskScheduler;
import io.firepanda.internal.exec.expression.ExpressionCompiler;
import io.firepanda.internal.exec.expression.Layout;
import io.firepanda.internal.plan.ExprArena;
import java.util.function.BooleanSupplier;

/** What the operators of one run of a plan share: its expressions, its statement and its workers. */
public record Execution(ExprArena exprs, QueryContext context) {

    /** A compiler for the calling worker. */
    public ExpressionCompiler compiler(Layout layout) {
        return new ExpressionCompiler(exprs, layout, context);
    }

    /** Takes a sink through its whole life on the rows of a flow. */
    public <R> R drain(Flow flow, Sink<R> sink) {
        consume(flow, sink, () -> false);
        return sink.finish();
    }

    /** Runs a flow into a sink and combines its workers, but stops early once nobody wants the result. */
    public void consume(Flow flow, Sink<?> sink, BooleanSupplier isAbandoned) {
        new MorselDriver(this, sink, isAbandoned).run(flow);
    }

    public TaskScheduler scheduler() {
        return context.scheduler();
    }
}
