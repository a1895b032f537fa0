package io.firepanda.internal.spark.plan;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.memory.MemoryPool;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanArena;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.Source;
import io.firepanda.internal.plan.explain.Explain;
import io.firepanda.internal.plan.json.PlanJson;
import io.firepanda.internal.plan.json.SchemaText;
import io.firepanda.internal.spark.cluster.Cluster;
import io.firepanda.internal.spark.cluster.Read;
import io.firepanda.internal.spark.task.TaskOutput;
import io.firepanda.internal.spark.task.TaskPlan;
import io.firepanda.internal.spark.task.TaskReport;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;

/** Runs a query's stages one after another, or for EXPLAIN only numbers them, and keeps their text. */
final class Stages {
    private final PlanArena arena;
    private final Cluster cluster;
    private final JavaCalls functions;
    private final boolean runs;
    private final List<Supplier<String>> texts = new ArrayList<>();
    private long shuffledBytes;

    Stages(PlanArena arena, Cluster cluster, JavaCalls functions, boolean runs) {
        this.arena = arena;
        this.cluster = cluster;
        this.functions = functions;
        this.runs = runs;
    }

    boolean runs() {
        return runs;
    }

    /**
     * Ends a stage.
     *
     * @param columns the first of the rows' columns, which its blocks have
     * @param destination says where the rows go, with the names that the stage's plan has for them
     */
    Stage run(Distributed rows, List<Column> columns, TaskOutput output, Function<Explain, String> destination) {
        List<LogicalPlan> plans = Lists.map(
                rows.fragments(),
                fragment -> new LogicalPlan(
                        arena, fragment.root(), Lists.map(arena.schema(fragment.root()), Column::label)));
        // The filter of a join's keys is made when it is first needed, by a stage that then comes before this one.
        List<Map<String, TaskPlan.Code>> code = Lists.map(plans, functions::codeFor);
        int number = texts.size() + 1;
        long start = System.nanoTime();
        Cluster.Output done = runs ? run(number, rows, plans, code, output) : null;
        Stage stage = new Stage(
                number,
                columns,
                output.partitions(),
                List.of(),
                done == null ? Math.round(rows.estimate()) : sum(done, TaskReport::rows),
                done == null ? Sizing.bytes(rows.estimate(), columns) : sum(done, TaskReport::bytes),
                done);
        String measured = done == null ? "" : "  -- " + measurements(done, System.nanoTime() - start);
        shuffledBytes += stage.bytes();
        texts.add(() -> "STAGE " + number + ": " + count(rows.tasks(), "task") + ", "
                + destination.apply(new Explain(plans.get(0))) + measured + "\n" + text(rows, plans));
        return stage;
    }

    private Cluster.Output run(
            int number,
            Distributed rows,
            List<LogicalPlan> plans,
            List<Map<String, TaskPlan.Code>> code,
            TaskOutput output) {
        List<TaskPlan> shipped = new ArrayList<>();
        List<Cluster.Task> tasks = new ArrayList<>();
        for (int index = 0; index < plans.size(); index++) {
            LogicalPlan plan = plans.get(index).replaceTrees(tree -> arena.transformUp(tree, this::withoutName));
            List<StageInput> inputs = Lists.map(PlanJson.slots(plan), StageInput.class::cast);
            shipped.add(new TaskPlan(
                    PlanJson.write(plan, true),
                    Lists.map(inputs, input -> SchemaText.of(input.schema())),
                    code.get(index)));
            for (int task = 0; task < rows.fragments().get(index).tasks(); task++) {
                int own = task;
                List<Read> reads = new ArrayList<>();
                tasks.add(new Cluster.Task(
                        index, Lists.map(inputs, input -> input.binding().feed(own, reads)), reads));
            }
        }
        return cluster.run(number, shipped, tasks, output);
    }

    /** A source without a name is a slot in a plan's JSON. */
    private NodeId withoutName(NodeId id) {
        StageInput input = StageInput.of(arena.node(id));
        return input != null && arena.node(id) instanceof PlanNode.Get get
                ? arena.add(
                        new PlanNode.Get(get.schema(), new Source.Stored(input, null), get.columns(), get.filters()))
                : id;
    }

    /** All blocks of a small stage, in order; none if it has not run. */
    List<byte[]> fetch(Stage stage) {
        return runs ? cluster.fetch(stage.all()) : List.of();
    }

    /** All stages so far, in the order in which they run. */
    String text() {
        String stages = String.join("\n", Lists.map(texts, Supplier::get));
        return runs
                ? stages + "\nTOTAL: " + MemoryPool.size(shuffledBytes) + " shuffled, "
                        + MemoryPool.size(cluster.broadcastBytes()) + " broadcast"
                : stages;
    }

    private String text(Distributed rows, List<LogicalPlan> plans) {
        StringBuilder text = new StringBuilder();
        for (int index = 0; index < plans.size(); index++) {
            String tree = Explain.text(plans.get(index), id -> {
                StageInput input = StageInput.of(arena.node(id));
                return input == null ? "" : input.remark();
            });
            text.append(
                    plans.size() == 1
                            ? tree
                            : "BRANCH: " + count(rows.fragments().get(index).tasks(), "task") + "\n" + tree.indent(2));
        }
        return text.toString().indent(2).stripTrailing();
    }

    private static String measurements(Cluster.Output done, long nanos) {
        long spilled = sum(done, TaskReport::spilledBytes);
        return String.format(
                Locale.ROOT,
                "%s, %s, %d ms; tasks %d ms, longest %d ms, peak memory %s%s",
                count(sum(done, TaskReport::rows), "row"),
                MemoryPool.size(sum(done, TaskReport::bytes)),
                TimeUnit.NANOSECONDS.toMillis(nanos),
                TimeUnit.NANOSECONDS.toMillis(sum(done, TaskReport::nanos)),
                TimeUnit.NANOSECONDS.toMillis(most(done, TaskReport::nanos)),
                MemoryPool.size(most(done, TaskReport::peakBytes)),
                spilled == 0 ? "" : ", spilled " + MemoryPool.size(spilled));
    }

    private static long sum(Cluster.Output done, ToLongFunction<TaskReport> measure) {
        return done.reports().stream().mapToLong(measure).sum();
    }

    private static long most(Cluster.Output done, ToLongFunction<TaskReport> measure) {
        return done.reports().stream().mapToLong(measure).max().orElse(0);
    }

    static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }
}
