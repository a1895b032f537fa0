package io.firepanda.internal.spark.plan;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.core.Checkpoint;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.source.FileReference;
import io.firepanda.internal.exec.Executor;
import io.firepanda.internal.io.FileFormats;
import io.firepanda.internal.io.SharedWrite;
import io.firepanda.internal.optimizer.Optimizer;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.PlanArena;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.SortKey;
import io.firepanda.internal.plan.Source;
import io.firepanda.internal.plan.function.FunctionRegistry;
import io.firepanda.internal.plan.json.SchemaText;
import io.firepanda.internal.plan.lower.Lowering;
import io.firepanda.internal.spark.cluster.Cluster;
import io.firepanda.internal.spark.cluster.RddSource;
import io.firepanda.internal.spark.task.FolderOutput;
import io.firepanda.internal.spark.task.KeptOutput;
import io.firepanda.internal.spark.task.TaskSettings;
import io.firepanda.types.Schema;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.DoubleAccumulator;
import org.apache.spark.SparkContext;
import org.apache.spark.rdd.RDD;

/** One run of a plan on a cluster. Its results can be read until it is closed. */
public final class DistributedQuery implements QueryContext.Attachment, AutoCloseable {
    /** They have a plan fetch from a frame by row ids or codes, which mean nothing in another JVM. */
    private static final List<String> LOCAL_PASSES = List.of("dictionary_keys", "late_materialization");

    private final LogicalPlan plan;
    private final QueryContext statement;
    private final Cluster cluster;
    private final Exchanges exchanges;
    private final StagePlanner planner;

    /** Where a query runs, and how. */
    public record Target(SparkContext spark, RunnerOptions options) {}

    private DistributedQuery(Optimizer.Result optimized, Target target, QueryContext statement, boolean runs) {
        this.plan = optimized.plan();
        this.statement = statement;
        JavaCalls functions = new JavaCalls(plan, statement);
        boolean drawsRandomly = JavaCalls.namesCalled(plan).stream()
                .anyMatch(name -> FunctionRegistry.builtIn().scalar(name).isVolatile());
        this.cluster = new Cluster(
                target.spark, statement, TaskSettings.of(statement, drawsRandomly), target.options.taskMemory());
        Sizing sizing = new Sizing(target.options, cluster, largestSource(optimized));
        this.exchanges =
                new Exchanges(plan.arena(), new Stages(plan.arena(), cluster, functions, runs), sizing, cluster);
        this.planner = new StagePlanner(exchanges, optimized.estimates(), functions, statement);
    }

    /**
     * Optimizes a plan that is not yet lowered, for the statement that this thread is running.
     *
     * @param runs false to explain it only
     */
    public static DistributedQuery of(LogicalPlan plan, Target target, boolean runs) {
        QueryContext statement = requireNonNull(Checkpoint.statement());
        Set<String> disabled = new HashSet<>(statement.settings().disabledPasses());
        disabled.addAll(LOCAL_PASSES);
        Optimizer.Result optimized =
                Optimizer.optimize(Lowering.apply(plan), disabled, Executor.constantEvaluator(statement));
        return optimized.plan().arena().walk(() -> new DistributedQuery(optimized, target, statement, runs));
    }

    private static double largestSource(Optimizer.Result optimized) {
        PlanArena arena = optimized.plan().arena();
        DoubleAccumulator largest = new DoubleAccumulator(Math::max, 0);
        optimized
                .plan()
                .trees()
                .forEach(tree -> arena.forEachNode(tree, id -> {
                    if (arena.node(id) instanceof PlanNode.Get get && get.source() instanceof Source.Stored stored) {
                        largest.accumulate((double) stored.data().rowCount());
                    } else if (arena.node(id).inputs().isEmpty()) {
                        largest.accumulate(optimized.estimates().rows(id));
                    }
                }));
        return largest.get();
    }

    private Stage result() {
        return plan.arena().walk(() -> {
            List<Column> columns = plan.arena().schema(plan.root());
            Distributed rows = planner.planWhole(plan.root());
            return exchanges.stages().run(rows, columns, new KeptOutput(rows.tasks()), names -> "the result");
        });
    }

    /** Runs all stages. The result has a partition for each task of the last, in order. */
    public RDD<byte[]> blocks() {
        return requireNonNull(result().output()).blocks();
    }

    /** Runs all stages, and gives a plan that fetches the result in order. */
    public LogicalPlan fetchingPlan() {
        Stage result = result();
        RDD<byte[]> slices = cluster.inSlices(requireNonNull(result.output()));
        PlanArena arena = new PlanArena();
        Source source = new Source.Stored(new RddSource(plan.schema(), result.rows(), all -> slices), null);
        return new LogicalPlan(
                arena, arena.get(source, arena.newColumns(plan.schema().fields())), plan.names());
    }

    public String explain() {
        result();
        return plan.arena().walk(exchanges.stages()::text);
    }

    /** Has each task of the last stage write its own files in a folder, commits them all, and gives the number of rows. */
    public long write(FileReference folder) {
        Schema schema = plan.schema();
        try (SharedWrite write = SharedWrite.begin(folder, schema, statement)) {
            Stage stage = plan.arena()
                    .walk(() -> exchanges
                            .stages()
                            .run(
                                    sortedInEachTask(
                                            planner.planWhole(plan.root()), FileFormats.partitionKeys(folder, schema)),
                                    List.of(),
                                    new FolderOutput(
                                            folder.format(),
                                            folder.paths().get(0),
                                            folder.options(),
                                            SchemaText.of(schema),
                                            write.openStaging()),
                                    names -> "files"));
            statement.checkCancelled();
            write.commit(Lists.map(stage.reports(), report -> ((FolderOutput.Written) report.result()).files()));
            return stage.rows();
        }
    }

    private Distributed sortedInEachTask(Distributed rows, List<Integer> columns) {
        PlanArena arena = plan.arena();
        List<Column> schema = arena.schema(plan.root());
        List<SortKey> keys =
                Lists.map(columns, column -> new SortKey(arena.exprs().column(schema.get(column)), false, false));
        return keys.isEmpty()
                ? rows
                : rows.map(root -> arena.add(new PlanNode.Order(schema, root, keys, PlanNode.NO_LIMIT)));
    }

    @Override
    public void close() {
        cluster.close();
    }
}
