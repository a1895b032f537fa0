package io.firepanda.internal.exec.pipeline;

import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.scan.Scan;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Cuts a range of rows into runs, and does some work on each. */
public final class Runs {
    /** The rows of a run, but for the last: few enough to share among workers, and to stop between. */
    public static final int LENGTH = Scan.MORSEL_ROWS;

    /** All in one run, on the calling thread. */
    public static final Runs WHOLE = new Runs(null, null);

    private final @Nullable QueryContext context;
    private final @Nullable Execution execution;

    /** The work on one run. */
    @FunctionalInterface
    public interface Work {
        void run(int from, int to);
    }

    private Runs(@Nullable QueryContext context, @Nullable Execution execution) {
        this.context = context;
        this.execution = execution;
    }

    /** On all workers. */
    public static Runs parallel(Execution execution) {
        return new Runs(execution.context(), execution);
    }

    /** On the calling thread: for work that a worker starts. */
    public static Runs serial(QueryContext context) {
        return new Runs(context, null);
    }

    public int count(int rows) {
        return context == null ? 1 : (int) ((rows + (long) LENGTH - 1) / LENGTH);
    }

    public void forEach(int rows, Work work) {
        if (context == null) {
            work.run(0, rows);
            return;
        }
        IntConsumer task = run -> work.run(run * LENGTH, (int) Math.min(rows, (run + 1L) * LENGTH));
        if (execution != null) {
            execution.forEachTask(count(rows), rows, task);
            return;
        }
        for (int run = 0; run < count(rows); run++) {
            context.checkCancelled();
            task.accept(run);
        }
    }
}
