package io.firepanda.internal.spark.plan;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.spark.cluster.Cluster;
import io.firepanda.internal.spark.cluster.Read;
import io.firepanda.internal.spark.task.TaskReport;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A stage that has run, or that EXPLAIN takes to have run.
 *
 * @param columns those of its blocks
 * @param hashedBy as in {@link Distributed}, for its partitions
 * @param output null if it has not run. Its rows and bytes are then estimates
 */
record Stage(
        int number,
        List<Column> columns,
        int partitions,
        List<Set<ExprId>> hashedBy,
        long rows,
        long bytes,
        Cluster.@Nullable Output output) {
    String name() {
        return "stage_" + number;
    }

    Stage hashedBy(List<Set<ExprId>> keys) {
        return new Stage(number, columns, partitions, keys, rows, bytes, output);
    }

    Read partition(int partition) {
        return new Read(requireNonNull(output).blocks(), List.of(partition));
    }

    Read all() {
        return Read.all(requireNonNull(output).blocks());
    }

    /** By task; none if it has not run. */
    List<TaskReport> reports() {
        return output == null ? List.of() : output.reports();
    }
}
