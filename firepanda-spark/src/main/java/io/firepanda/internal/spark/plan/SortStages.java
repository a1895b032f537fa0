package io.firepanda.internal.spark.plan;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.SelectedBatch;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.core.vector.VectorBatch;
import io.firepanda.internal.exec.order.Direction;
import io.firepanda.internal.exec.order.SortKeys;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.ExprArena;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.PlanArena;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.SortKey;
import io.firepanda.internal.plan.function.CompareOp;
import io.firepanda.internal.spark.task.Blocks;
import io.firepanda.internal.spark.task.KeptOutput;
import io.firepanda.internal.spark.task.RangeOutput;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Distributes a sort by ranges of its keys, and a top-n as one in each task and one of their results. */
record SortStages(Exchanges exchanges) {
    /** With this many sampled rows for each, partitions are within about a fifth of their average size. */
    private static final int SAMPLES_PER_PARTITION = 100;

    /** Rows that have their sort keys as columns. A key such as {@code random()} must be the same on both sides of an exchange. */
    record Keyed(Distributed rows, List<SortKey> keys) {}

    Distributed plan(PlanNode.Order node, Distributed input) {
        if (input.tasks() == 1) {
            return sort(new Keyed(input, node.keys()), node.limit());
        }
        Keyed keyed = withKeys(input, node.keys());
        Distributed moved = node.limit() == PlanNode.NO_LIMIT
                ? byRange(keyed)
                : exchanges.inOneTask(sort(keyed, node.limit()), "each task has kept only its best rows");
        return sort(new Keyed(moved, keyed.keys), node.limit());
    }

    private Distributed sort(Keyed input, long limit) {
        return input.rows.map(root -> arena().add(new PlanNode.Order(arena().schema(root), root, input.keys, limit)));
    }

    Keyed withKeys(Distributed input, List<SortKey> keys) {
        ExprArena exprs = arena().exprs();
        List<Column> added = new ArrayList<>();
        List<ExprId> definitions = new ArrayList<>();
        List<SortKey> onColumns = SortKey.map(keys, key -> {
            if (exprs.columnId(key) != null) {
                return key;
            }
            added.add(arena().newColumn("key", exprs.type(key)));
            definitions.add(key);
            return exprs.column(added.get(added.size() - 1));
        });
        return new Keyed(input.map(root -> arena().extend(root, added, definitions)), onColumns);
    }

    /** Tasks whose rows all sort before those of the next. The rows are kept first, to be counted and sampled. */
    Distributed byRange(Keyed input) {
        Stage kept = exchanges.keep(input.rows);
        if (exchanges.sizing().isForOneTask(kept.bytes()) || input.keys.isEmpty()) {
            return exchanges.inOneTask(kept, "it is small");
        }
        int partitions = exchanges.sizing().tasks((double) kept.rows(), Long.MAX_VALUE);
        List<Integer> positions = Lists.map(
                input.keys, key -> arena().exprs().columns(kept.columns()).indexOf(key.expression()));
        List<Direction> directions = Direction.of(input.keys);
        List<byte[]> bounds =
                bounds(kept, Lists.map(positions, kept.columns()::get), SortKeys.leading(directions), partitions);
        Stage ranges = exchanges
                .stages()
                .run(
                        exchanges.read(kept),
                        kept.columns(),
                        new RangeOutput(
                                partitions,
                                positions,
                                directions,
                                exchanges.cluster().ship(bounds)),
                        names -> "by range of " + names.sortKeys(input.keys) + " into "
                                + Stages.count(partitions, "partition"));
        return exchanges.read(ranges);
    }

    private List<byte[]> bounds(Stage kept, List<Column> keys, SortKeys order, int partitions) {
        List<DataType> types = Lists.map(keys, Column::type);
        Vector[] sample = Blocks.decode(sample(kept, keys, (double) SAMPLES_PER_PARTITION * partitions), types);
        List<Integer> sorted = IntStream.range(0, sample[0].size())
                .boxed()
                .sorted((left, right) -> order.compare(sample, left, sample, right))
                .toList();
        int[] picked = IntStream.range(1, sorted.isEmpty() ? 0 : partitions)
                .map(bound -> sorted.get((int) ((long) bound * sorted.size() / partitions)))
                .toArray();
        Batch rows =
                new SelectedBatch(types).pick(new VectorBatch(sample).withSize(sorted.size()), picked, picked.length);
        return picked.length == 0 ? List.of() : List.of(new Blocks(0).encode(rows, types.size()));
    }

    private List<byte[]> sample(Stage kept, List<Column> keys, double rows) {
        ExprArena exprs = arena().exprs();
        ExprId isDrawn = exprs.compare(
                CompareOp.LESS,
                exprs.add(new BoundExpr.Call("random", List.of(), DataType.DOUBLE)),
                exprs.constant(new Value(DataType.DOUBLE, Math.min(1, rows / (double) Math.max(1, kept.rows())))));
        List<Column> columns = arena().newColumnsLike(keys);
        Distributed drawn = exchanges
                .read(kept)
                .map(root -> arena().projection(arena().filter(root, List.of(isDrawn)), columns, exprs.columns(keys)));
        return exchanges
                .stages()
                .fetch(exchanges
                        .stages()
                        .run(drawn, columns, new KeptOutput(drawn.tasks()), names -> "a sample for the driver"));
    }

    private PlanArena arena() {
        return exchanges.arena();
    }
}
