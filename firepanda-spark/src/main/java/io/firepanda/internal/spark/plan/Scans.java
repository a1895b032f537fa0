package io.firepanda.internal.spark.plan;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.source.FileReference;
import io.firepanda.internal.core.source.FileSource;
import io.firepanda.internal.core.source.Scan;
import io.firepanda.internal.core.source.ScanPredicate;
import io.firepanda.internal.core.source.Split;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.SelectedBatch;
import io.firepanda.internal.core.vector.Selections;
import io.firepanda.internal.exec.Executor;
import io.firepanda.internal.exec.operator.Series;
import io.firepanda.internal.exec.physical.Operator;
import io.firepanda.internal.exec.physical.PhysicalPlanner;
import io.firepanda.internal.io.FileSplit;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanArena;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.Source;
import io.firepanda.internal.spark.cluster.RddSource;
import io.firepanda.internal.spark.cluster.Read;
import io.firepanda.internal.spark.task.Blocks;
import io.firepanda.internal.spark.task.Feed;
import io.firepanda.internal.spark.task.FileFeed;
import io.firepanda.internal.spark.task.SeriesFeed;
import io.firepanda.internal.spark.task.Shipped;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.apache.spark.rdd.RDD;

/** Divides the leaves of a plan among tasks. */
record Scans(Exchanges exchanges, QueryContext statement) {
    /** Their files each say what they hold, so that a task need not open the others. Text gets its types from all files. */
    private static final Set<String> SELF_DESCRIBING = Set.of("parquet", "ipc");

    private static final long MAX_PIECE_BYTES = 16 << 20;

    Distributed stored(NodeId id, PlanNode.Get node, Source.Stored source, double estimate) {
        FileSource files = source.data() instanceof FileSource own ? own.portable(statement) : null;
        if (files != null) {
            return files(id, node, source, files, estimate);
        } else if (source.data() instanceof RddSource rows) {
            RDD<byte[]> blocks = rows.blocks(node.columns());
            NodeId get = StageInput.get(
                    arena(),
                    nameOf(source),
                    node.schema(),
                    "",
                    StageInput.Binding.reading(
                            task -> new Read(blocks, task < blocks.getNumPartitions() ? List.of(task) : List.of())));
            return Distributed.of(
                    arena().filter(get, node.filters()), Math.max(1, blocks.getNumPartitions()), estimate);
        }
        return fromDriver(id, source, estimate);
    }

    private Distributed files(NodeId id, PlanNode.Get node, Source.Stored source, FileSource files, double estimate) {
        List<Split> splits = List.copyOf(files.splits(predicates(id), statement).list());
        List<Integer> starts = IntStream.range(0, splits.size())
                .filter(split -> !splits.get(split).isContinuation())
                .boxed()
                .toList();
        int tasks = exchanges.sizing().tasks((double) files.rowCount(), starts.size());
        IntUnaryOperator startOf = task ->
                task == tasks || starts.isEmpty() ? splits.size() : starts.get((int) share(starts.size(), task, tasks));
        FileReference reference = files.reference();
        Shipped<String[]> paths = exchanges
                .cluster()
                .ship(
                        reference.paths().toArray(String[]::new),
                        reference.paths().stream().mapToLong(String::length).sum());
        StageInput.Binding binding = (task, reads) -> {
            List<Split> own = List.copyOf(splits.subList(startOf.applyAsInt(task), startOf.applyAsInt(task + 1)));
            List<String> ownPaths = SELF_DESCRIBING.contains(reference.format())
                    ? own.stream()
                            .map(split -> reference.paths().get(((FileSplit) split).part()))
                            .distinct()
                            .toList()
                    : List.of();
            return new FileFeed(
                    reference.format(), reference.options(), paths, ownPaths, own, Lists.map(own, files::stamp));
        };
        Source input = new Source.Stored(
                new StageInput(files.schema(), Stages.count(splits.size(), "split"), binding), nameOf(source));
        return Distributed.of(
                arena().add(new PlanNode.Get(node.schema(), input, node.columns(), node.filters())), tasks, estimate);
    }

    /** What a scan in one JVM would skip splits by. */
    private List<ScanPredicate> predicates(NodeId get) {
        List<ScanPredicate> predicates = new ArrayList<>();
        PhysicalPlanner.plan(planOf(get), statement.settings()).forEachOperator(operator -> {
            if (operator instanceof Operator.TableScan scan) {
                predicates.addAll(scan.hints().predicates());
            }
        });
        return predicates;
    }

    /** Frames, and whatever else only this JVM can read. Each piece goes to Spark as it is filled, which keeps it on disk if need be. */
    private Distributed fromDriver(NodeId id, Source.Stored source, double estimate) {
        List<Column> columns = arena().schema(id);
        Sizing sizing = exchanges.sizing();
        long stored = source.data().rowCount();
        int tasks = sizing.tasks((double) stored, 1 + stored / Scan.MORSEL_ROWS);
        Pieces read = new Pieces(columns, Math.max(1, (stored + tasks - 1) / tasks));
        boolean runs = exchanges.stages().runs();
        double rows = runs ? (double) Executor.stream(planOf(id), statement, read::add) : estimate;
        List<Shipped<byte[][]>> pieces = read.finish();
        if (!sizing.isForced()
                && sizing.canBroadcast(rows, (double) (runs ? read.bytes : Sizing.bytes(rows, columns)))) {
            return Distributed.of(
                    StageInput.get(
                            arena(),
                            nameOf(source),
                            columns,
                            "broadcast from the driver",
                            StageInput.Binding.broadcast(pieces)),
                    1,
                    rows);
        }
        StageInput.Binding binding = (task, reads) -> new Feed.Sent(List.copyOf(
                pieces.subList((int) share(pieces.size(), task, tasks), (int) share(pieces.size(), task + 1, tasks))));
        return Distributed.of(
                StageInput.get(arena(), nameOf(source), columns, "partitioned by the driver", binding), tasks, rows);
    }

    private final class Pieces {
        private final Blocks encoder = new Blocks(0);
        private final List<Shipped<byte[][]>> full = new ArrayList<>();
        private final List<byte[]> open = new ArrayList<>();
        private final int[] picked = new int[Batch.CAPACITY];
        private final SelectedBatch view;
        private final int width;
        private final long maxRows;
        private long openRows;
        private long openBytes;
        private long bytes;

        Pieces(List<Column> columns, long maxRows) {
            this.view = new SelectedBatch(Lists.map(columns, Column::type));
            this.width = columns.size();
            this.maxRows = maxRows;
        }

        void add(Batch batch) {
            for (int from = 0, count; from < batch.size(); from += count) {
                count = Selections.run(
                        from, (int) Math.min(Math.min(picked.length, batch.size() - from), maxRows - openRows), picked);
                byte[] block = encoder.encode(view.select(batch, picked, count), width);
                open.add(block);
                openRows += count;
                openBytes += block.length;
                if (openRows == maxRows || openBytes >= MAX_PIECE_BYTES) {
                    finish();
                }
            }
        }

        /** Ends the open piece, and gives all so far. */
        List<Shipped<byte[][]>> finish() {
            if (!open.isEmpty()) {
                full.add(exchanges.cluster().ship(open));
            }
            open.clear();
            bytes += openBytes;
            openRows = 0;
            openBytes = 0;
            return full;
        }
    }

    /** A series of timestamps runs in one task, since each value follows from the one before. */
    Distributed series(NodeId id, PlanNode.TableFunction node, double estimate) {
        long[] arguments = node.arguments().stream()
                .map(arena().exprs()::constantValue)
                .filter(value ->
                        value != null && !value.isNull() && value.type().equals(DataType.BIGINT))
                .mapToLong(Value::asLong)
                .toArray();
        if (arguments.length < node.arguments().size()
                || arguments[2] == 0
                || node.schema().size() != 1) {
            return Distributed.of(id, 1, estimate);
        }
        long step = arguments[2];
        long rows =
                Series.length(arguments[0], arguments[1], step, node.function().equals("generate_series"));
        int tasks = exchanges.sizing().tasks((double) rows, 1 + rows / Scan.MORSEL_ROWS);
        StageInput.Binding binding = (task, reads) -> {
            long first = share(rows, task, tasks);
            return new SeriesFeed(arguments[0] + first * step, step, share(rows, task + 1, tasks) - first);
        };
        return Distributed.of(
                StageInput.get(arena(), node.function(), node.schema(), "", binding), tasks, (double) rows);
    }

    /** How many of some items the tasks before one have. */
    private static long share(long items, int task, int tasks) {
        return items / tasks * task + items % tasks * task / tasks;
    }

    private static String nameOf(Source.Stored source) {
        if (source.name() != null) {
            return source.name();
        } else if (source.data() instanceof FileSource files) {
            String path = FileReference.withoutSecrets(files.reference().paths().get(0));
            return path.substring(path.lastIndexOf('/') + 1)
                    + (files.reference().paths().size() > 1 ? ", ..." : "");
        }
        return source.data() instanceof RddSource ? "dataset" : "frame";
    }

    private LogicalPlan planOf(NodeId get) {
        return new LogicalPlan(arena(), get, Lists.map(arena().schema(get), Column::label));
    }

    private PlanArena arena() {
        return exchanges.arena();
    }
}
