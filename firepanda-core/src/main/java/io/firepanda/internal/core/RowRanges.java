package io.firepanda.internal.core;

import io.firepanda.internal.core.jit.OutOfLine;
import org.jspecify.annotations.Nullable;

/** Cuts rows into ranges, and does some work on each. */
public final class RowRanges {
    /** The rows of a range, but for the last: few enough to share among workers, and to stop between. */
    public static final int LENGTH = TaskScheduler.ROWS_PER_WORKER;

    /** All in one range, on the calling thread. */
    public static final RowRanges WHOLE = new RowRanges(null, false);

    private final @Nullable QueryContext context;
    private final boolean isParallel;

    /** The work on one range. */
    @FunctionalInterface
    public interface Work {
        void run(int from, int to);
    }

    private RowRanges(@Nullable QueryContext context, boolean isParallel) {
        this.context = context;
        this.isParallel = isParallel;
    }

    /** On all workers. */
    public static RowRanges parallel(QueryContext context) {
        return new RowRanges(context, true);
    }

    /** On the calling thread: for work that one of several workers starts. */
    public static RowRanges serial(QueryContext context) {
        return new RowRanges(context, false);
    }

    /** The same ranges, on the calling thread. */
    public RowRanges inTurn() {
        return new RowRanges(context, false);
    }

    public int count(int rows) {
        return context == null ? 1 : (int) ((rows + (long) LENGTH - 1) / LENGTH);
    }

    public void forEach(int rows, Work work) {
        if (context == null) {
            OutOfLine.run(() -> work.run(0, rows));
            return;
        }
        context.scheduler()
                .forEachTask(
                        count(rows),
                        isParallel ? rows : 0,
                        range -> work.run(range * LENGTH, (int) Math.min(rows, (range + 1L) * LENGTH)));
    }
}
