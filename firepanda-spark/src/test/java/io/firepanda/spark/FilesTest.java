package io.firepanda.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.firepanda.DeltaOptions;
import io.firepanda.Exprs;
import io.firepanda.Firepanda;
import io.firepanda.FrameComparison;
import io.firepanda.JavaFunction;
import io.firepanda.LazyFrame;
import io.firepanda.ParquetOptions;
import io.firepanda.errors.DataException;
import io.firepanda.errors.FileAccessException;
import java.io.File;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongUnaryOperator;
import java.util.stream.Stream;
import org.apache.spark.TaskContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Reading files in the executors, and writing them there. */
class FilesTest {
    private static final Set<Integer> FAILED = ConcurrentHashMap.newKeySet();

    private final Firepanda fp = Firepanda.open();
    private final LazyFrame rows = fp.query(
            "SELECT range AS id, range % 3 AS part, 'text ' || range AS s, range / 2 AS half FROM range(9000)");

    @TempDir
    Path folder;

    @AfterEach
    void close() {
        fp.close();
    }

    private String path(String name) {
        return folder.resolve(name).toString();
    }

    private void assertReadInExecutors(LazyFrame frame) {
        assertThat(LocalSpark.DIVIDED.explain(frame)).doesNotContain("driver");
        LocalSpark.assertSameOrder(LocalSpark.DIVIDED, frame);
    }

    @Test
    void rowGroupsAreDividedAndSkipped() {
        rows.writeParquet(path("a.parquet"), ParquetOptions.defaults().rowGroupSize(1000));
        LazyFrame some = fp.scanParquet(path("a.parquet"))
                .filter(Exprs.col("id").gt(4500).and(Exprs.col("half").gt(5.0)));
        assertThat(LocalSpark.DIVIDED.explain(some)).contains("-- 5 splits");
        assertReadInExecutors(some);
    }

    @Test
    void textIsDividedUnlessItIsCompressed() {
        LazyFrame many = fp.query("SELECT range AS id FROM range(400000)");
        for (String name : List.of("a.csv", "a.csv.gz")) {
            many.writeCsv(path(name));
            assertReadInExecutors(fp.scanCsv(path(name)));
        }
    }

    @Test
    void aTaskSeesTheColumnsOfAllFiles() throws IOException {
        for (String key : List.of("01", "2", "x")) {
            Files.createDirectories(folder.resolve("key=" + key));
            rows.head(5).withColumns(Exprs.lit(key).as("only_" + key)).writeParquet(path("key=" + key + "/a.parquet"));
        }
        assertReadInExecutors(fp.scanParquet(
                path("*/*.parquet"), ParquetOptions.defaults().unionByName(true).option("filename", "true")));
    }

    @Test
    void aRelativePathIsTheDrivers() {
        rows.writeParquet(path("a.parquet"));
        String relative = Path.of("")
                .toAbsolutePath()
                .relativize(folder.resolve("a.parquet"))
                .toString();
        assertReadInExecutors(fp.scanParquet(relative));
        LocalSpark.assertSameOrder(
                LocalSpark.DIVIDED,
                fp.scanParquet(relative, ParquetOptions.defaults().option("filename", "true")));
    }

    @Test
    void aFileThatChangesBetweenStagesIsAnError() {
        String file = path("a.parquet");
        rows.writeParquet(file, ParquetOptions.defaults().rowGroupSize(1000));
        fp.registerFunction("touch", JavaFunction.ofLong((LongUnaryOperator & Serializable) id -> {
            return new File(file).setLastModified(1_000_000) ? id : 0;
        }));
        assertThatThrownBy(
                        () -> LocalSpark.RUNNER.partitions(9).collect(fp.query("SELECT touch(id) FROM '" + file + "'")))
                .isInstanceOf(DataException.class)
                .hasMessageContainingAll("a.parquet", "changed");
    }

    @Test
    void aDeltaTableIsReadAtTheDriversVersion() {
        rows.writeDelta(path("lake/t"), DeltaOptions.defaults().partitionBy("part"));
        fp.execute("ATTACH '" + path("lake") + "' AS lake (TYPE delta); DELETE FROM lake.t WHERE id % 10 = 0");
        assertReadInExecutors(fp.query("FROM lake.t WHERE part > 0"));
        assertReadInExecutors(fp.query("FROM lake.t AT (VERSION => 0)"));
        fp.execute("BEGIN; DELETE FROM lake.t WHERE id < 4000");
        LocalSpark.assertSameOrder(LocalSpark.DIVIDED, fp.query("FROM lake.t"));
        fp.execute("ROLLBACK");
    }

    @Test
    void aFolderOfFilesKeepsTheOrder() {
        LazyFrame sorted = rows.sort(Exprs.col("s").desc());
        assertThat(LocalSpark.RUNNER.partitions(11).writeParquet(sorted, path("out")))
                .isEqualTo(9000);
        FrameComparison.exact().assertEqual(sorted, fp.scanParquet(path("out")));
        assertThatThrownBy(() -> LocalSpark.DIVIDED.writeParquet(rows, path("out")))
                .isInstanceOf(FileAccessException.class)
                .hasMessageContaining("not empty");
        LocalSpark.DIVIDED.writeParquet(
                rows, path("out"), ParquetOptions.defaults().append(true));
        assertThat(fp.scanParquet(path("out")).collect().rowCount()).isEqualTo(18_000);
        LocalSpark.DIVIDED.writeParquet(
                rows.head(0), path("out"), ParquetOptions.defaults().overwrite(true));
        FrameComparison.exact().assertEqual(rows.head(0), fp.scanParquet(path("out")));
    }

    @Test
    void aRetriedWriteIsSeenOnce() throws IOException {
        fp.registerFunction("flaky", JavaFunction.ofLong((LongUnaryOperator & Serializable) id -> {
            if (id % 3000 == 2999 && FAILED.add(TaskContext.getPartitionId())) {
                throw new IllegalStateException("The first attempt fails");
            }
            return id;
        }));
        LazyFrame flaky = rows.withColumns(Exprs.call("flaky", Exprs.col("id")).as("id"));
        LocalSpark.DIVIDED.writeParquet(
                flaky, path("out"), ParquetOptions.defaults().partitionBy("part"));
        assertThat(FAILED).hasSize(3);
        FrameComparison.exact()
                .ignoringRowOrder()
                .assertEqual(rows, fp.scanParquet(path("out")).select("id", "part", "s", "half"));
        try (Stream<Path> files = Files.walk(folder)) {
            assertThat(files.filter(Files::isRegularFile)).hasSize(9);
        }
    }

    @Test
    void aFailedWriteLeavesTheOldFiles() {
        LocalSpark.DIVIDED.writeParquet(rows, path("out"));
        LazyFrame failing =
                fp.query("SELECT CASE WHEN range = 8 THEN error('last row') ELSE range END AS id FROM range(9)");
        assertThatThrownBy(() -> LocalSpark.DIVIDED.writeParquet(
                        failing, path("out"), ParquetOptions.defaults().overwrite(true)))
                .isInstanceOf(DataException.class);
        FrameComparison.exact().assertEqual(rows, fp.scanParquet(path("out")));
    }
}
