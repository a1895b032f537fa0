package io.firepanda.internal.spark.cluster;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.spark.task.Blocks;
import io.firepanda.internal.spark.task.Feed;
import io.firepanda.internal.spark.task.Shipped;
import io.firepanda.internal.spark.task.TaskOutput;
import io.firepanda.internal.spark.task.TaskPlan;
import io.firepanda.internal.spark.task.TaskReport;
import io.firepanda.internal.spark.task.TaskSettings;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.spark.HashPartitioner;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.rdd.RDD;
import org.apache.spark.rdd.ShuffledRDD;
import org.apache.spark.serializer.JavaSerializer;
import org.apache.spark.util.CollectionAccumulator;
import scala.Tuple2;

/** One statement's use of Spark. Closing it frees the statement's broadcasts and shuffle files. */
public final class Cluster implements AutoCloseable {
    /** Spark copies what a task carries for each task, and warns of a megabyte. */
    private static final long MAX_CARRIED_BYTES = 16 << 10;

    private static final long MAX_DEFAULT_BROADCAST_BYTES = 64 << 20;

    /** A broadcast is held as bytes, and in a hash table by each running task. */
    private static final int HEAP_PER_BROADCAST = 32;

    /** How much of a result one job brings to the driver. */
    private static final long SLICE_BYTES = 16 << 20;

    private final SparkContext spark;
    private final QueryContext statement;
    private final TaskSettings settings;
    private final long taskMemory;
    private final int slots;
    private final List<Broadcast<?>> broadcasts = new ArrayList<>();
    private final List<Integer> shuffles = new ArrayList<>();
    private long broadcastBytes;

    /** One task: the number of its plan, a feed for each of that plan's slots, and what those feeds read of earlier stages. */
    public record Task(int plan, List<Feed> feeds, List<Read> reads) {}

    /** The blocks that a stage wrote, which Spark computes again if they are lost, and a report from each of its tasks. */
    public record Output(RDD<byte[]> blocks, List<TaskReport> reports) {}

    /** @param taskMemory 0 for a share of the executor's */
    public Cluster(SparkContext spark, QueryContext statement, TaskSettings settings, long taskMemory) {
        this.spark = spark;
        this.statement = statement;
        this.settings = settings;
        this.taskMemory = taskMemory;
        SparkConf conf = spark.getConf();
        this.slots = spark.isLocal()
                ? spark.defaultParallelism()
                : conf.getInt("spark.executor.cores", 0) / conf.getInt("spark.task.cpus", 1);
    }

    public int parallelism() {
        return spark.defaultParallelism();
    }

    public long defaultBroadcastLimit() {
        long heap = spark.isLocal() ? Runtime.getRuntime().maxMemory() : (long) spark.executorMemory() << 20;
        return Math.min(MAX_DEFAULT_BROADCAST_BYTES, heap / HEAP_PER_BROADCAST);
    }

    public long broadcastBytes() {
        return broadcastBytes;
    }

    /** The value must be an array of primitives, of arrays or of strings, which Kryo takes too. */
    public <T extends Serializable> Shipped<T> ship(T value, long bytes) {
        if (bytes <= MAX_CARRIED_BYTES) {
            return () -> value;
        }
        Broadcast<T> broadcast = spark.broadcast(value, TaskRdd.anyClass());
        broadcasts.add(broadcast);
        broadcastBytes += bytes;
        return broadcast::value;
    }

    public Shipped<byte[][]> ship(List<byte[]> blocks) {
        return ship(
                blocks.toArray(byte[][]::new),
                blocks.stream().mapToLong(block -> block.length).sum());
    }

    /** Runs a stage to its end. */
    public Output run(int stage, List<TaskPlan> plans, List<Task> tasks, TaskOutput output) {
        CollectionAccumulator<TaskReport> reports = spark.collectionAccumulator();
        RDD<byte[]> blocks = shuffle(
                TaskRdd.of(
                        spark,
                        Lists.map(
                                tasks,
                                task -> new TaskRdd.Task<>(new StageBody.Work(task.plan, task.feeds), task.reads)),
                        new StageBody(stage, plans, output, settings, taskMemory, slots, reports)),
                output.partitions());
        // A job that depends on a shuffle has Spark run its map tasks, even if it reads no partition.
        fetch(new Read(blocks, List.of()));
        SortedMap<Integer, TaskReport> byTask = new TreeMap<>();
        reports.value().forEach(report -> byTask.putIfAbsent(report.task(), report));
        reports.reset();
        if (byTask.size() != tasks.size()) {
            throw new IllegalStateException("Only " + byTask.size() + " of " + tasks.size() + " tasks have reported");
        }
        byTask.values().forEach(report -> report.warnings().forEach(statement::warn));
        return new Output(blocks, List.copyOf(byTask.values()));
    }

    /** Java's serializer is made to forget each block at once. It would otherwise hold a hundred for each open partition. */
    private RDD<byte[]> shuffle(RDD<Tuple2<Integer, byte[]>> routed, int partitions) {
        RDD<Tuple2<Integer, byte[]>> shuffled = new ShuffledRDD<Integer, byte[], byte[]>(
                        routed,
                        new HashPartitioner(partitions),
                        TaskRdd.anyClass(),
                        TaskRdd.anyClass(),
                        TaskRdd.anyClass())
                .setSerializer(new JavaSerializer(new SparkConf(false).set("spark.serializer.objectStreamReset", "1")));
        shuffles.add(((ShuffleDependency<?, ?, ?>) shuffled.dependencies().head()).shuffleId());
        return JavaPairRDD.fromJavaRDD(shuffled.toJavaRDD()).values().rdd();
    }

    /** Brings blocks to the driver, in order. */
    public List<byte[]> fetch(Read read) {
        return fetch(read, statement);
    }

    static List<byte[]> fetch(Read read, QueryContext statement) {
        return Jobs.collect(TaskRdd.of(read), statement).stream()
                .sorted(Blocks.IN_ORDER)
                .toList();
    }

    /** The blocks of a stage whose tasks kept their rows, in partitions that follow one another and are small enough to fetch. */
    public RDD<byte[]> inSlices(Output kept) {
        long[] starts = new long[kept.reports.size() + 1];
        long[] blockBytes = new long[kept.reports.size()];
        for (TaskReport report : kept.reports) {
            starts[report.task() + 1] = starts[report.task()] + report.bytes();
            blockBytes[report.task()] = report.bytes() / Math.max(1, report.blocks());
        }
        int slices = (int) (1 + starts[blockBytes.length] / SLICE_BYTES);
        if (slices == 1) {
            return TaskRdd.of(Read.all(kept.blocks));
        }
        JavaPairRDD<Integer, byte[]> routed = kept.blocks.toJavaRDD().keyBy(block -> {
            long position = starts[Blocks.task(block)] + Blocks.number(block) * blockBytes[Blocks.task(block)];
            return (int) (Math.min(position, starts[Blocks.task(block) + 1]) / SLICE_BYTES);
        });
        return shuffle(routed.rdd(), slices);
    }

    /** What Spark's cleaner would do only once the garbage collector has found them unused. */
    @Override
    public void close() {
        if (!spark.isStopped()) {
            broadcasts.forEach(Broadcast::destroy);
            shuffles.forEach(shuffle -> spark.cleaner().foreach(cleaner -> {
                cleaner.doCleanupShuffle(shuffle, false);
                return shuffle;
            }));
        }
    }
}
