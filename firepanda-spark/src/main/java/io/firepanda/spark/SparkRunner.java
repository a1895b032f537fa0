package io.firepanda.spark;

import static java.util.Objects.requireNonNull;

import io.firepanda.DataFrame;
import io.firepanda.Firepanda;
import io.firepanda.LazyFrame;
import io.firepanda.ParquetOptions;
import io.firepanda.errors.BindingException;
import io.firepanda.internal.access.Internals;
import io.firepanda.internal.core.Checkpoint;
import io.firepanda.internal.core.source.FileReference;
import io.firepanda.internal.frame.Dependencies;
import io.firepanda.internal.frame.Query;
import io.firepanda.internal.plan.Source;
import io.firepanda.internal.plan.unbound.Relation;
import io.firepanda.internal.spark.dataset.Datasets;
import io.firepanda.internal.spark.plan.DistributedQuery;
import io.firepanda.internal.spark.plan.RunnerOptions;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * Runs a {@link LazyFrame} on Spark. Spark schedules, shuffles and retries; firepanda's own operators run in its tasks, so values,
 * types and errors are those of one JVM.
 *
 * <pre>{@code
 * LazyFrame totals = fp.query("SELECT region, sum(amount) FROM 's3://shop/sales/*.parquet' GROUP BY region");
 * DataFrame result = SparkRunner.on(spark).collect(totals);
 * }</pre>
 *
 * <p>A runner is immutable, and any number of threads may use it. The frame's instance gives the settings, the timeout and the memory
 * for what is collected. Executors must see files at the paths that the driver does.
 */
public final class SparkRunner {
    private final SparkSession spark;
    private final RunnerOptions options;

    private SparkRunner(SparkSession spark, RunnerOptions options) {
        this.spark = spark;
        this.options = options;
    }

    /** A runner on a classic session. One of Spark Connect cannot run tasks. */
    public static SparkRunner on(SparkSession spark) {
        return new SparkRunner(requireNonNull(spark), RunnerOptions.DEFAULTS);
    }

    /** A runner that divides every scan and exchange into so many tasks. By default that follows the rows and the cluster's cores. */
    public SparkRunner partitions(int count) {
        require(count >= 1, "The number of partitions must be at least 1, not " + count);
        return new SparkRunner(spark, new RunnerOptions(count, options.broadcastLimit(), options.taskMemory()));
    }

    /** A runner that broadcasts a join's build side under this size; 0 for none. The default is 1/32 of an executor's heap, up to 64 MB. */
    public SparkRunner broadcastLimit(long bytes) {
        require(bytes >= 0, "The broadcast limit cannot be negative");
        return new SparkRunner(spark, new RunnerOptions(options.partitions(), bytes, options.taskMemory()));
    }

    /** A runner whose tasks spill to stay within so many bytes. By default an executor's tasks share half of its heap above 300 MB. */
    public SparkRunner taskMemory(long bytes) {
        require(bytes >= 1, "The memory of a task must be above zero");
        return new SparkRunner(spark, new RunnerOptions(options.partitions(), options.broadcastLimit(), bytes));
    }

    /** Runs the query, and brings its rows to this JVM. */
    public DataFrame collect(LazyFrame frame) {
        return fetching(frame).collect();
    }

    /**
     * As {@link LazyFrame#batches()}. The query runs to its end when the first batch is asked for, and its result waits in the cluster,
     * so this JVM holds only a little at a time. Close the stream.
     */
    public Stream<DataFrame> batches(LazyFrame frame) {
        return fetching(frame).batches();
    }

    /** As {@link #batches(LazyFrame)}, with up to so many rows in each. */
    public Stream<DataFrame> batches(LazyFrame frame, int maxRows) {
        return fetching(frame).batches(maxRows);
    }

    /** Writes a folder of Parquet files, one from each task, whose names sort as their rows do. Gives the number of rows. */
    public long writeParquet(LazyFrame frame, String folder) {
        return writeParquet(frame, folder, ParquetOptions.defaults());
    }

    /**
     * As {@link #writeParquet(LazyFrame, String)}, with options. Under {@code partitionBy} each task writes a file for each value that
     * it has. No file appears until all tasks have ended, and one that was run twice is seen once.
     */
    public long writeParquet(LazyFrame frame, String folder, ParquetOptions parquet) {
        require(!folder.isEmpty(), "The path to write to is empty");
        FileReference target = new FileReference("parquet", List.of(folder), Internals.values(parquet)).absolute();
        return with(frame, true, query -> query.write(target));
    }

    /** The stages and their exchanges, by the optimizer's estimates. A run decides by real sizes, and so may differ. */
    public String explain(LazyFrame frame) {
        return with(frame, false, DistributedQuery::explain);
    }

    /** Runs the query, and gives the stages that it had, each with its rows, bytes and time. */
    public String explainAnalyze(LazyFrame frame) {
        return with(frame, true, DistributedQuery::explain);
    }

    /** Runs the query, and gives its result as a Dataset, which stays in the cluster for as long as it is reachable. */
    public Dataset<Row> toDataset(LazyFrame frame) {
        return Datasets.dataset(
                spark,
                frame.schema(),
                () -> Internals.query(frame)
                        .run((operation, plan) ->
                                DistributedQuery.of(plan, target(), true).blocks()));
    }

    /** A Dataset as a frame of an instance. A runner reads it in the executors; the frame's own {@code collect} fetches it. */
    public LazyFrame scan(Firepanda instance, Dataset<Row> dataset) {
        Relation rows = new Relation.Stored(new Source.Stored(Datasets.source(dataset), null));
        return Internals.lazyFrame(Query.resolving(Internals.session(instance), rows, Dependencies.NONE));
    }

    /** A frame that runs the query on the cluster when it is built, and then reads the result. All of that is one statement. */
    private LazyFrame fetching(LazyFrame frame) {
        Query query = Internals.query(frame);
        Relation result = new Relation.Loaded(environment -> {
            DistributedQuery running = DistributedQuery.of(query.build(environment), target(), true);
            return requireNonNull(Checkpoint.statement())
                    .attachment(DistributedQuery.class, () -> running)
                    .fetchingPlan();
        });
        return Internals.lazyFrame(Query.of(query.session(), result, query.schema(), query.dependencies()));
    }

    private <T> T with(LazyFrame frame, boolean runs, Function<DistributedQuery, T> work) {
        return Internals.query(frame).run((operation, plan) -> {
            try (DistributedQuery query = DistributedQuery.of(plan, target(), runs)) {
                return work.apply(query);
            }
        });
    }

    private DistributedQuery.Target target() {
        return new DistributedQuery.Target(spark.sparkContext(), options);
    }

    private static void require(boolean holds, String message) {
        if (!holds) {
            throw new BindingException(message);
        }
    }
}
