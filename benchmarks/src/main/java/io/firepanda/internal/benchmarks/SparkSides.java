package io.firepanda.internal.benchmarks;

import io.firepanda.DataFrame;
import io.firepanda.Firepanda;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.tpch.TpchFiles;
import io.firepanda.internal.tpch.TpchTables;
import io.firepanda.spark.SparkRunner;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerStageCompleted;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** The three engines of {@link SparkRace}. It is a class apart, so that the other races load nothing of Spark. */
final class SparkSides implements AutoCloseable {
    /** Spark SQL's {@code avg} and division of decimals give decimals of six places or more, where ours give doubles. */
    private static final double TOLERANCE = 1e-6;

    private static final long USUAL_BROADCAST_LIMIT = 64 << 20;

    private final Firepanda instance;
    private final SparkSession spark;
    private final SparkRunner runner;
    private final AtomicLong shuffled = new AtomicLong();

    /** @param shuffledBytes as Spark wrote them, compressed */
    record Run(List<List<@Nullable Object>> rows, double millis, long shuffledBytes) {
        /** Rows that tie in a query's order may come in any. */
        boolean agreesWith(Run other) {
            List<List<@Nullable Object>> own =
                    rows.stream().sorted(Comparator.comparing(Run::key)).toList();
            List<List<@Nullable Object>> others =
                    other.rows.stream().sorted(Comparator.comparing(Run::key)).toList();
            return own.size() == others.size()
                    && IntStream.range(0, own.size())
                            .allMatch(row -> IntStream.range(0, own.get(row).size())
                                    .allMatch(column -> same(
                                            own.get(row).get(column),
                                            others.get(row).get(column))));
        }

        private static String key(List<@Nullable Object> row) {
            return row.stream()
                    .map(value ->
                            value instanceof Number number ? String.valueOf(number.longValue()) : String.valueOf(value))
                    .collect(Collectors.joining("|"));
        }

        private static boolean same(@Nullable Object left, @Nullable Object right) {
            if (left instanceof Number first && right instanceof Number second) {
                return left instanceof Double || right instanceof Double
                        ? Math.abs(first.doubleValue() - second.doubleValue())
                                <= TOLERANCE * Math.max(1, Math.abs(first.doubleValue()))
                        : new BigDecimal(left.toString()).compareTo(new BigDecimal(right.toString())) == 0;
            }
            return Objects.equals(left, right);
        }
    }

    /** Spark SQL has its defaults, adaptive execution among them, but four shuffle partitions for each core in place of 200. */
    SparkSides(Firepanda instance, int threads, Path folder, int magnification) {
        this.instance = instance;
        this.spark = SparkSession.builder()
                .master("local[" + threads + "]")
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.driver.bindAddress", "127.0.0.1")
                .config("spark.ui.enabled", false)
                .config("spark.log.level", "ERROR")
                .config("spark.sql.shuffle.partitions", 4L * threads)
                .config("spark.sql.datetime.java8API.enabled", true)
                .config(
                        "spark.sql.warehouse.dir",
                        folder.resolveSibling("warehouse").toString())
                .getOrCreate();
        this.runner = magnification > 1
                ? SparkRunner.on(spark).broadcastLimit(USUAL_BROADCAST_LIMIT / magnification)
                : SparkRunner.on(spark);
        spark.sparkContext().addSparkListener(new SparkListener() {
            @Override
            public void onStageCompleted(SparkListenerStageCompleted stage) {
                shuffled.addAndGet(
                        stage.stageInfo().taskMetrics().shuffleWriteMetrics().bytesWritten());
            }
        });
        for (String table : TpchTables.names()) {
            Path file = TpchFiles.file(folder, table);
            instance.register(table, instance.scanParquet(file));
            spark.read().parquet(file.toString()).createOrReplaceTempView(table);
        }
    }

    Run runner(String sql) {
        return timed(() -> rows(runner.collect(instance.query(sql))));
    }

    Run plain(String sql) {
        return timed(() -> rows(instance.query(sql).collect()));
    }

    Run sparkSql(String sql) {
        return timed(() -> Lists.map(
                spark.sql(sql).collectAsList(),
                row -> IntStream.range(0, row.size())
                        .<@Nullable Object>mapToObj(row::get)
                        .toList()));
    }

    String analyze(String sql) {
        return runner.explainAnalyze(instance.query(sql));
    }

    private static List<List<@Nullable Object>> rows(DataFrame frame) {
        try (frame) {
            return frame.rows()
                    .map(row -> IntStream.range(0, frame.schema().size())
                            .<@Nullable Object>mapToObj(row::get)
                            .toList())
                    .toList();
        }
    }

    private Run timed(Supplier<List<List<@Nullable Object>>> query) {
        long start = System.nanoTime();
        List<List<@Nullable Object>> rows = query.get();
        double millis = (System.nanoTime() - start) / 1e6;
        try {
            spark.sparkContext().listenerBus().waitUntilEmpty();
        } catch (TimeoutException e) {
            throw new IllegalStateException("Spark has not reported all stages", e);
        }
        return new Run(rows, millis, shuffled.getAndSet(0));
    }

    @Override
    public void close() {
        spark.stop();
    }
}
