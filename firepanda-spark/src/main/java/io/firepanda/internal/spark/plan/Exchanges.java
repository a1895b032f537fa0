package io.firepanda.internal.spark.plan;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanArena;
import io.firepanda.internal.spark.cluster.Cluster;
import io.firepanda.internal.spark.cluster.Read;
import io.firepanda.internal.spark.task.HashOutput;
import io.firepanda.internal.spark.task.KeptOutput;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;

/**
 * The ways to end a stage, and to read one. Whichever is chosen, rows that meet in a task have the order that they had, so an
 * operator that depends on it sees what it would in one JVM.
 */
record Exchanges(PlanArena arena, Stages stages, Sizing sizing, Cluster cluster) {
    /** Leaves each task's rows together. */
    Stage keep(Distributed rows) {
        List<Column> columns = needed(rows);
        return stages.run(
                        rows.map(root -> arena.select(root, columns)),
                        columns,
                        new KeptOutput(rows.tasks()),
                        names -> "rows kept")
                .hashedBy(rows.hashedBy());
    }

    Stage hash(Distributed rows, List<ExprId> keys) {
        return hash(rows, keys, Collections.nCopies(sizing.partitions(), 1)).hashedBy(Lists.map(keys, Set::of));
    }

    /** @param ways as in {@link HashOutput} */
    Stage hash(Distributed rows, List<ExprId> keys, List<Integer> ways) {
        List<Column> columns = needed(rows);
        List<Column> all = new ArrayList<>(columns);
        List<ExprId> values = new ArrayList<>(arena.exprs().columns(columns));
        for (ExprId key : keys) {
            if (!values.contains(key)) {
                all.add(arena.newColumn("key", arena.exprs().type(key)));
                values.add(key);
            }
        }
        HashOutput output = new HashOutput(columns.size(), Lists.map(keys, values::indexOf), ways);
        return stages.run(
                rows.map(root -> all.size() == columns.size()
                        ? arena.select(root, columns)
                        : arena.projection(root, all, values)),
                columns,
                output,
                names -> "by hash of " + names.list(keys) + " into " + Stages.count(output.partitions(), "partition")
                        + (output.partitions() > ways.size() ? ", with hot keys spread" : ""));
    }

    List<Column> needed(Distributed rows) {
        return arena.schema(rows.root()).stream()
                .filter(column -> !rows.unneeded().contains(column.id()))
                .toList();
    }

    /** A task for each partition. */
    Distributed read(Stage stage) {
        return Distributed.of(get(stage, "", stage::partition), stage.partitions(), (double) stage.rows())
                .hashedBy(stage.hashedBy());
    }

    NodeId get(Stage stage, String remark, IntFunction<Read> ofTask) {
        return StageInput.get(arena, stage.name(), stage.columns(), remark, StageInput.Binding.reading(ofTask));
    }

    /** All of a stage, which each task fetches for itself. */
    NodeId whole(Stage stage, String remark) {
        return get(stage, remark, task -> stage.all());
    }

    /** All of a small stage, which each executor fetches once. */
    NodeId broadcast(Stage stage) {
        return StageInput.get(
                arena,
                stage.name(),
                stage.columns(),
                "broadcast",
                StageInput.Binding.broadcast(List.of(cluster.ship(stages.fetch(stage)))));
    }

    /** @param reason ends the sentence "In one task, since" */
    Distributed inOneTask(Stage stage, String reason) {
        return Distributed.of(whole(stage, "in one task, since " + reason), 1, (double) stage.rows());
    }

    Distributed inOneTask(Distributed rows, String reason) {
        return rows.tasks() == 1 ? rows : inOneTask(keep(rows), reason);
    }

    /** Brings rows with equal keys into one task. Without a key that two evaluations agree on, that is all of them. */
    Distributed groupedBy(Distributed rows, List<ExprId> keys, String reasonForOneTask) {
        List<ExprId> stable = keys.stream()
                .filter(key -> !arena.exprs().isVolatile(key))
                .distinct()
                .toList();
        if (rows.isGroupedBy(stable)) {
            return rows;
        } else if (stable.isEmpty()) {
            return inOneTask(rows, reasonForOneTask);
        }
        Stage stage = hash(rows, stable);
        return sizing.isForOneTask(stage.bytes()) ? inOneTask(stage, "it is small") : read(stage);
    }
}
