package io.firepanda.internal.exec.pipeline;

import io.firepanda.internal.core.scan.Scan;
import org.jspecify.annotations.Nullable;

/** Cuts a range of rows into runs, and does some work on each. */
public final class Runs {
    /** The rows of a run that workers share, but for the last. */
    public static final int LENGTH = Scan.MORSEL_ROWS;

    /** All in one run, on the calling thread: for work that a worker starts. */
    public static final Runs SERIAL = new Runs(null);

    private final @Nullable Execution execution;

    /** The work on one run. */
    @FunctionalInterface
    public interface Work {
        void run(int from, int to);
    }

    private Runs(@Nullable Execution execution) {
        this.execution = execution;
    }

    /** A morsel a run, on all workers. */
    public static Runs parallel(Execution execution) {
        return new Runs(execution);
    }

    public int count(int rows) {
        return execution == null ? 1 : (int) ((rows + (long) LENGTH - 1) / LENGTH);
    }

    public void forEach(int rows, Work work) {
        if (execution == null) {
            work.run(0, rows);
        } else {
            execution.forEachTask(
                    count(rows), rows, task -> work.run(task * LENGTH, (int) Math.min(rows, (task + 1L) * LENGTH)));
        }
    }
}
