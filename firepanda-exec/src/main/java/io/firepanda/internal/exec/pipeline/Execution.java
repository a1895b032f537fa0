package io.firepanda.internal.exec.pipeline;

import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.scan.Scan;
import io.firepanda.internal.exec.expression.ExpressionCompiler;
import io.firepanda.internal.exec.expression.Layout;
import io.firepanda.internal.plan.ExprArena;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.IntConsumer;

/** What the operators of one run of a plan share: its expressions, its statement and its workers. */
public record Execution(ExprArena exprs, QueryContext context) {
    /** The least work, in rows, that pays for waking another thread. */
    public static final int WEIGHT_PER_WORKER = Scan.MORSEL_ROWS;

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

    /** Runs tasks numbered from 0, in parallel if together they handle more than a morsel of {@code rows}. */
    public void forEachTask(int tasks, long rows, IntConsumer task) {
        AtomicInteger next = new AtomicInteger();
        context.scheduler().runParallel(rows > Scan.MORSEL_ROWS ? tasks : 1, worker -> {
            for (int index = next.getAndIncrement(); index < tasks; index = next.getAndIncrement()) {
                context.checkCancelled();
                task.accept(index);
            }
        });
        context.checkCancelled();
    }
}
