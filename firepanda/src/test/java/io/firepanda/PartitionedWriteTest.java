package io.firepanda;

import static io.firepanda.FileTesting.shown;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.firepanda.errors.DataException;
import io.firepanda.errors.FileAccessException;
import io.firepanda.errors.FirepandaException;
import io.firepanda.errors.UnsupportedFeatureException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PartitionedWriteTest {
    private final Firepanda fp = Firepanda.builder().threads(2).open();

    @TempDir
    Path folder;

    @AfterEach
    void close() {
        fp.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "json", "parquet", "arrow"})
    void oddKeysStayInsideAndReadBack(String format) throws IOException {
        LazyFrame rows = fp.query("""
                SELECT row_number() OVER () AS v, k AS ".a/b" FROM (SELECT unnest([NULL, '', '/', '..', '../..', '=', '%', '%2F',
                    'a b+c', 'é*?[', 'NULL', '__HIVE_DEFAULT_PARTITION__', 'C:\\x', '.']) AS k)""");
        fp.register("odd", rows);
        Path out = folder.resolve("new/out");
        assertThat(fp.execute("COPY odd TO '" + out + "' (FORMAT " + format + ", PARTITION_BY (\".a/b\"))"))
                .isEqualTo(14);
        assertThat(files(folder)).hasSize(14).allMatch(name -> name.matches("new/out/[^/]+/data_0\\." + format));
        assertThat(shown(fp.query("FROM '" + out + "/*/*." + format + "' ORDER BY v")))
                .isEqualTo(shown(rows));
    }

    @Test
    void eachModeTreatsTheOldFilesInItsWay() {
        copy("(VALUES (1, 10), (2, 20))", "");
        assertThatThrownBy(() -> copy("(VALUES (1, 11))", ""))
                .isInstanceOf(FileAccessException.class)
                .hasMessageContaining("not empty");
        copy("(VALUES (1, 11))", ", OVERWRITE_OR_IGNORE");
        assertThat(values()).containsExactly(11, 20);
        copy("(VALUES (1, 12), (3, 30))", ", APPEND");
        assertThat(values()).containsExactly(11, 12, 20, 30);
        assertThatThrownBy(() -> copy("(SELECT range % 3, 1 // (range - 9000) FROM range(10000))", ", OVERWRITE"))
                .isInstanceOf(DataException.class);
        assertThatThrownBy(() -> copy("(SELECT 1, 2 WHERE false)", ", OVERWRITE, COMPRESSION lzo"))
                .isInstanceOf(UnsupportedFeatureException.class);
        assertThat(values()).containsExactly(11, 12, 20, 30);
        copy("(SELECT k, v + 1 FROM read_parquet('" + folder + "') WHERE k > 1)", ", OVERWRITE");
        assertThat(values()).containsExactly(21, 31);
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("k=2", "k=3");
    }

    @Test
    void aFailedWriteLeavesNoFolder() {
        LazyFrame rows = fp.query("SELECT range AS k, INTERVAL (1 - range) DAY AS v FROM range(3)");
        assertThatThrownBy(() -> rows.writeParquet(
                        folder.resolve("out"), ParquetOptions.defaults().partitionBy("k")))
                .isInstanceOf(DataException.class);
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void storedKeysKeepTheirType() {
        copy("(VALUES (9.5, 1), (10.5, 2))", ", WRITE_PARTITION_COLUMNS");
        assertThat(shown(fp.scanParquet(folder).sort("k"))).isEqualTo("(k DECIMAL(3,1), v INTEGER) (9.5, 1) (10.5, 2)");
        copy("(VALUES (11.5, 3))", ", APPEND");
        assertThat(shown(fp.scanParquet(folder, ParquetOptions.defaults().unionByName(true))
                        .sort("k")))
                .isEqualTo("(k DECIMAL(3,1), v INTEGER) (9.5, 1) (10.5, 2) (11.5, 3)");
    }

    @Test
    void rowsKeepTheirOrderWithinNestedPartitions() throws IOException {
        fp.query("SELECT range % 2 AS a, DATE '2031-01-01' AS \"b, c\", range AS v FROM range(6) ORDER BY v DESC")
                .writeJson(
                        folder.toString(),
                        JsonOptions.defaults().partitionBy("A", "b, c").compression("gzip"));
        assertThat(files(folder))
                .containsExactly("a=0/b%2C%20c=2031-01-01/data_0.json.gz", "a=1/b%2C%20c=2031-01-01/data_0.json.gz");
        assertThat(fp.readJson(folder).column("v").toList(Long.class)).containsExactly(4L, 2L, 0L, 5L, 3L, 1L);
    }

    @Test
    void manyPartitionsOfMoreRowsThanMemoryAreWritten(@TempDir Path spills) throws IOException {
        try (Firepanda small = Firepanda.builder()
                .threads(2)
                .memoryLimit(16 << 20)
                .tempDirectory(spills)
                .open()) {
            small.query("SELECT range % 500 AS k, range AS v, md5(range::VARCHAR) AS t FROM range(600000)")
                    .writeParquet(folder, ParquetOptions.defaults().partitionBy("k"));
            assertThat(small.memoryInUse()).isZero();
        }
        assertThat(files(folder)).hasSize(500);
        assertThat(fp.scanParquet(folder)
                        .query("SELECT count(DISTINCT v) FROM self WHERE k = v % 500")
                        .collect()
                        .toList(Long.class))
                .containsExactly(600_000L);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            PARTITION_BY z | partition_by
            PARTITION_BY (a, A) | twice
            PARTITION_BY (a, b) | write_partition_columns
            PARTITION_BY a, APPEND, OVERWRITE | only one
            APPEND | without partition_by
            """)
    void badOptionsAreRefusedBeforeAnythingIsWritten(String options, String message) {
        assertThatThrownBy(() -> fp.execute("COPY (SELECT 1 AS a, 2 AS b) TO '" + folder + "/out' (" + options + ")"))
                .isInstanceOf(FirepandaException.class)
                .hasMessageContaining(message);
        assertThat(folder).isEmptyDirectory();
    }

    private void copy(String rows, String options) {
        fp.execute("COPY (FROM " + rows + " t(k, v)) TO '" + folder + "' (FORMAT parquet, PARTITION_BY (k)" + options
                + ")");
    }

    private List<Integer> values() {
        return fp.scanParquet(folder).select("v").sort("v").collect().toList(Integer.class);
    }

    private static List<String> files(Path root) throws IOException {
        try (Stream<Path> paths = Files.walk(root)) {
            return paths.filter(Files::isRegularFile)
                    .map(file -> root.relativize(file).toString().replace('\\', '/'))
                    .sorted()
                    .toList();
        }
    }
}
