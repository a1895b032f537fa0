package io.firepanda.internal.spark.cluster;

import io.firepanda.internal.spark.task.Feed;
import io.firepanda.internal.spark.task.TaskOutput;
import io.firepanda.internal.spark.task.TaskPlan;
import io.firepanda.internal.spark.task.TaskReport;
import io.firepanda.internal.spark.task.TaskRun;
import io.firepanda.internal.spark.task.TaskSettings;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.util.CollectionAccumulator;
import org.apache.spark.util.TaskCompletionListener;
import scala.Tuple2;

/**
 * What an executor does for each task of a stage.
 *
 * @param plans one for each branch of a UNION ALL, and otherwise one
 * @param memoryBytes that of each task; 0 for a share of the executor's
 * @param slots how many tasks an executor runs at once; 0 for one on each processor
 */
record StageBody(
        int stage,
        List<TaskPlan> plans,
        TaskOutput output,
        TaskSettings settings,
        long memoryBytes,
        int slots,
        CollectionAccumulator<TaskReport> reports)
        implements TaskRdd.Body<StageBody.Work, Tuple2<Integer, byte[]>> {

    /** What Spark sets aside for itself. */
    private static final long RESERVED_BYTES = 300L << 20;

    /** The rest is for Spark's buffers and broadcasts, and for garbage. */
    private static final double SHARE_OF_HEAP = 0.5;

    private static final long MIN_MEMORY_BYTES = 32L << 20;

    record Work(int plan, List<Feed> feeds) implements Serializable {}

    @Override
    public Iterator<Tuple2<Integer, byte[]>> run(Work work, IntFunction<Iterator<byte[]>> reads, TaskContext context) {
        TaskRun task = new TaskRun(stage, context.partitionId(), plans.get(work.plan), settings, share(), reads);
        context.addTaskCompletionListener((TaskCompletionListener) ended -> task.close());
        reports.add(task.run(work.feeds, output));
        return task.output(Tuple2::new);
    }

    private TaskRun.Share share() {
        Runtime jvm = Runtime.getRuntime();
        long ofHeap = (long)
                ((jvm.maxMemory() - RESERVED_BYTES) * SHARE_OF_HEAP / (slots > 0 ? slots : jvm.availableProcessors()));
        return new TaskRun.Share(memoryBytes > 0 ? memoryBytes : Math.max(MIN_MEMORY_BYTES, ofHeap), localFolder());
    }

    /** The first of the folders that Spark itself spills to. The cluster manager's choice overrides the setting. */
    private static Path localFolder() {
        String configured = SparkEnv.get().conf().get("spark.local.dir", System.getProperty("java.io.tmpdir"));
        Map<String, String> variables = System.getenv();
        return Path.of(variables.getOrDefault("LOCAL_DIRS", variables.getOrDefault("SPARK_LOCAL_DIRS", configured))
                .split(",")[0]);
    }
}
