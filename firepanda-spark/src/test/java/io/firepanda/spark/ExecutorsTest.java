package io.firepanda.spark;

import static org.assertj.core.api.Assertions.assertThat;

import io.firepanda.DataFrame;
import io.firepanda.Firepanda;
import io.firepanda.FrameComparison;
import io.firepanda.JavaFunction;
import io.firepanda.LazyFrame;
import io.firepanda.ParquetOptions;
import io.firepanda.internal.tpch.TpchSql;
import io.firepanda.internal.tpch.TpchTables;
import java.io.File;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** TPC-H on two executors that are JVMs of their own. A JVM can have one Spark, so {@code .ci/spark} runs this apart from the rest. */
@EnabledIfSystemProperty(named = "firepanda.spark.executors", matches = "true")
class ExecutorsTest {
    private static final double SCALE = 0.02;

    @TempDir
    static Path folder;

    private static SparkSession spark;
    private static Firepanda fp;

    @BeforeAll
    static void start() throws IOException {
        Path home = Path.of(System.getenv("SPARK_HOME"));
        Files.createDirectories(home.resolve("jars"));
        Files.writeString(home.resolve("RELEASE"), "");
        spark = Loopback.builder("local-cluster[2,1,640]")
                .config("spark.executor.memory", "640m")
                .config("spark.executor.extraClassPath", System.getProperty("java.class.path"))
                .config("spark.scheduler.minRegisteredResourcesRatio", 1.0)
                .config("spark.cores.max", 2)
                .config("spark.shuffle.io.maxRetries", 0)
                .getOrCreate();
        fp = Firepanda.builder().queryTimeout(Duration.ofMinutes(5)).open();
        try (Firepanda generator = Firepanda.open()) {
            TpchTables.generate(generator, SCALE);
            for (String table : TpchTables.names()) {
                Path file = folder.resolve(table + ".parquet");
                generator
                        .table(table)
                        .writeParquet(file, ParquetOptions.defaults().rowGroupSize(5000));
                fp.register(table, fp.scanParquet(file));
            }
        }
    }

    @AfterAll
    static void stop() {
        fp.close();
        spark.stop();
    }

    @Test
    void allQueriesGiveTheAnswersOfOneJvm() {
        for (int number : TpchSql.QUERIES) {
            LazyFrame query = fp.query(TpchSql.query(number, SCALE));
            for (SparkRunner runner : List.of(
                    SparkRunner.on(spark), SparkRunner.on(spark).partitions(3).broadcastLimit(0))) {
                assertThat(FrameComparison.exact().withTolerance(1e-9).firstDifference(query, runner.collect(query)))
                        .as("q%d", number)
                        .isEmpty();
            }
        }
    }

    /**
     * Each query's last stage halts its executor once, when all earlier stages have left blocks there. A new executor takes seconds
     * to start, so the queries are branches of one.
     */
    @Test
    void allQueriesSurviveTheLossOfAnExecutor() {
        String marker = folder.resolve("halted").toString();
        fp.registerFunction(
                "halt_once", JavaFunction.of(String.class, String.class, (Function<String, String> & Serializable)
                        row -> haltOnce(marker, row)));
        String all = TpchSql.QUERIES.stream()
                .map(number -> "SELECT %d AS query, q::VARCHAR AS answer FROM (%s) q"
                        .formatted(number, TpchSql.query(number, SCALE).replace(";", "")))
                .collect(Collectors.joining(" UNION ALL "));
        DataFrame expected = fp.query(all).collect();
        DataFrame actual = SparkRunner.on(spark)
                .partitions(3)
                .collect(fp.query("SELECT query, halt_once(answer) AS answer FROM (" + all + ")"));
        assertThat(Path.of(marker)).exists();
        FrameComparison.exact().assertEqual(expected, actual);
    }

    private static String haltOnce(String marker, String row) {
        try {
            if (TaskContext.get() != null && new File(marker).createNewFile()) {
                Runtime.getRuntime().halt(1);
            }
            return row;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
