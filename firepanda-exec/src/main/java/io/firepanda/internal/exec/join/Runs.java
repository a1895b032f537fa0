package io.firepanda.internal.exec.join;

import io.firepanda.internal.core.scan.Scan;
import io.firepanda.internal.exec.pipeline.Execution;

/** Cuts a range of rows into runs, and does some work on each. */
@FunctionalInterface
interface Runs {
    /** All in one run, on the calling thread: for work that a worker starts. */
    Runs SERIAL = (rows, work) -> work.run(0, rows);

    /** The work on one run. */
    @FunctionalInterface
    interface Work {
        void run(int from, int to);
    }

    void forEach(int rows, Work work);

    /** A morsel a run, on all workers. */
    static Runs parallel(Execution execution) {
        return (rows, work) -> execution.forEachTask(
                (int) ((rows + (long) Scan.MORSEL_ROWS - 1) / Scan.MORSEL_ROWS),
                rows,
                task -> work.run(task * Scan.MORSEL_ROWS, (int) Math.min(rows, (task + 1L) * Scan.MORSEL_ROWS)));
    }
}
