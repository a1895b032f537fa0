package io.firepanda.internal.spark.plan;

import io.firepanda.internal.core.vector.Lane;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.spark.cluster.Cluster;
import java.util.List;

/** How many tasks some rows get, and what counts as small. */
final class Sizing {
    /** A task takes a second or so over this many, beside which starting it and building its broadcast joins is little. */
    private static final double ROWS_PER_TASK = 8_000_000;

    private static final int MAX_TASKS_PER_CORE = 64;

    /** One task is done with this much in about the time that it takes to start several. */
    private static final long ONE_TASK_BYTES = 2 << 20;

    /** A row's part of a join's index. */
    private static final int INDEX_BYTES = 8;

    private static final int TEXT_BYTES = 24;
    private static final int NUMBER_BYTES = 4;

    private final int forced;
    private final int parallelism;
    private final long broadcastLimit;
    private final int partitions;

    /** @param largestSource the rows of the query's largest */
    Sizing(RunnerOptions options, Cluster cluster, double largestSource) {
        this.forced = options.partitions();
        this.parallelism = cluster.parallelism();
        this.broadcastLimit = options.broadcastLimit() < 0 ? cluster.defaultBroadcastLimit() : options.broadcastLimit();
        this.partitions = tasks(largestSource, Long.MAX_VALUE);
    }

    /** Those of every exchange by hash. One number for the whole query lets any two of them be joined. */
    int partitions() {
        return partitions;
    }

    /** Whole waves of tasks, but no more than the rows have parts. */
    int tasks(double rows, long parts) {
        double waves = Math.min(MAX_TASKS_PER_CORE, Math.max(1, Math.ceil(rows / ROWS_PER_TASK / parallelism)));
        return forced > 0 ? forced : (int) Math.max(1, Math.min(parts, (long) waves * parallelism));
    }

    boolean isForOneTask(long bytes) {
        return forced == 0 && bytes < ONE_TASK_BYTES;
    }

    boolean canBroadcast(double rows, double bytes) {
        return bytes + INDEX_BYTES * rows < broadcastLimit;
    }

    boolean isForced() {
        return forced > 0;
    }

    /** About the size of some rows as blocks. */
    static long bytes(double rows, List<Column> columns) {
        return (long) (rows
                * columns.stream()
                        .mapToInt(column -> Lane.of(column.type()) == Lane.BYTES
                                        || column.type().isNested()
                                ? TEXT_BYTES
                                : NUMBER_BYTES)
                        .sum());
    }
}
