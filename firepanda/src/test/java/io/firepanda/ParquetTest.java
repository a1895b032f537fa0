package io.firepanda;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.firepanda.errors.DataException;
import io.firepanda.sql.Oracle;
import io.firepanda.sql.Reply;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ParquetTest {
    private static final String EVERY_TYPE = """
            SELECT i, i % 3 = 0 AS flag, (i % 200 - 100)::TINYINT AS tiny, nullif(i % 7, 0)::SMALLINT AS small, (i * i - 9)::INTEGER AS medium,
                (i * 7919 % 1000) * 9000000000000000 * (1 - i % 2 * 2) + i AS big, (i / 8)::FLOAT AS single, (i % 5 - 1) / (i % 2) AS odd,
                (i * 0.25)::DECIMAL(9,2) AS d9, (-i * 1.5)::DECIMAL(18,3) AS d18, (-i * 123456789012345678901.5)::DECIMAL(38,4) AS d38,
                'é' || i AS txt, CASE WHEN i % 4 > 0 THEN 'k' || i % 9 END AS coded, ('b' || i)::BLOB AS bytes, DATE '1969-01-01' + i::INTEGER AS d,
                TIME '01:02:03.000004' AS t, TIMESTAMP '1969-12-31 23:00:00.5' + INTERVAL (i) SECOND AS ts, TIMESTAMPTZ '2020-01-01 00:00:00+02' AS tz,
                INTERVAL '1 month 2 days 3.004 seconds' AS span,
                CASE WHEN i % 5 = 1 THEN [] WHEN i % 5 > 1 THEN [{'p': [i, NULL], 'q': nullif(i % 3, 0)}, NULL] END AS nested
            FROM range(5000) t(i)""";

    private final Firepanda fp = Firepanda.open();
    private final Oracle duckdb = new Oracle();
    private Path file;
    private String table;

    @BeforeEach
    void nameFile(@TempDir Path folder) {
        file = folder.resolve("data.parquet");
        table = "'" + file + "'";
    }

    @AfterEach
    void close() throws SQLException {
        fp.close();
        duckdb.close();
    }

    @Test
    void readsWhatDuckDbWrites() {
        for (String options :
                List.of("snappy", "zstd, parquet_version v2", "gzip, row_group_size 2048", "lz4", "uncompressed")) {
            duckdb.run("COPY (" + EVERY_TYPE + ") TO " + table + " (compression " + options + ")");
            assertThat(fp.readParquet(file).schema())
                    .isEqualTo(fp.query(EVERY_TYPE).schema());
            assertThat(text("FROM " + table)).hasSize(5000).isEqualTo(text(EVERY_TYPE));
        }
    }

    @Test
    void duckDbReadsWhatIsWritten() {
        for (String codec : List.of("snappy", "zstd", "gzip", "lz4", "uncompressed")) {
            fp.execute("COPY (" + EVERY_TYPE + ") TO " + table + " (compression " + codec + ", row_group_size 3000)");
            assertThat(duckdb.run("FROM " + table)).isEqualTo(duckdb.run(EVERY_TYPE));
        }
        assertThat(duckdb.run("SELECT count(*) FROM " + table)).isEqualTo(duckdb.run("SELECT 5000::BIGINT"));
    }

    @Test
    void widensTheTypesThatItLacks() {
        duckdb.run(
                "COPY (SELECT 255::UTINYINT a, 65535::USMALLINT b, 4294967295::UINTEGER c, 18446744073709551615::UBIGINT d, MAP {'k': 1} e,"
                        + " 'f0000000-0000-0000-0000-000000000001'::UUID f, 'x'::ENUM('x') g, '2020-01-01 00:00:00.001'::TIMESTAMP_MS h) TO "
                        + table);
        String expected =
                "SELECT 255::SMALLINT a, 65535 b, 4294967295 c, 18446744073709551615::HUGEINT d, [{'key': 'k', 'value': 1}] e,"
                        + " 'f0000000-0000-0000-0000-000000000001' f, 'x' g, TIMESTAMP '2020-01-01 00:00:00.001' h";
        assertThat(fp.scanParquet(file).schema()).isEqualTo(fp.query(expected).schema());
        assertThat(text("FROM " + table)).isEqualTo(text(expected));
    }

    @Test
    void warnsOnlyIfNanosecondsAreLost() {
        duckdb.run(
                "COPY (SELECT '2020-01-01 00:00:00.000001'::TIMESTAMP_NS whole, '2020-01-01 00:00:00.0000016'::TIMESTAMP_NS cut) TO "
                        + table);
        assertThat(fp.readParquet(file).warnings()).singleElement().asString().contains("column cut");
        assertThat(text("FROM " + table))
                .containsExactly(List.of("2020-01-01 00:00:00.000001", "2020-01-01 00:00:00.000002"));
    }

    @Test
    void aFilterSkipsRowGroups() {
        fp.execute("COPY (FROM range(10000) t(i)) TO " + table + " (row_group_size 100)");
        LazyFrame few = fp.query("FROM " + table + " WHERE i BETWEEN 5050 AND 5149");
        assertThat(few.collect().rowCount()).isEqualTo(100);
        assertThat(few.explainAnalyze()).contains("skipped 98 of 100 row groups");
    }

    @Test
    void bothFramesWriteAndSeveralFilesAreOneFrame() {
        Path other = file.resolveSibling("other.parquet");
        fp.range(0, 2).writeParquet(file);
        fp.range(2, 3).collect().writeParquet(other);
        fp.register("whole", fp.readParquet(List.of(other, file)));
        assertThat(text("FROM whole")).containsExactly(List.of("2"), List.of("0"), List.of("1"));
    }

    @Test
    void tryDoesNotHideADamagedPage() throws IOException {
        fp.query("SELECT i * i AS n FROM range(1000) t(i)").writeParquet(file);
        byte[] bytes = Files.readAllBytes(file);
        bytes[100] ^= 1;
        Files.write(file, bytes);
        assertThatThrownBy(() ->
                        fp.query("SELECT TRY(n::TINYINT) FROM '" + file + "'").collect())
                .isInstanceOf(DataException.class)
                .hasMessageContaining("checksum");
    }

    @Test
    void aDateThatIsComparedWithATimestampStillSkipsRowGroups() {
        fp.execute("COPY (SELECT DATE '2000-01-01' + i::INTEGER AS day FROM range(10000) t(i)) TO '" + file
                + "' (row_group_size 2048)");
        assertThat(fp.query("FROM '" + file + "' WHERE day < DATE '2000-01-01' + INTERVAL 1 YEAR")
                        .explainAnalyze())
                .contains("skipped 4 of 5 row groups");
    }

    @Test
    void aFileIsTheSameForAnyNumberOfThreads() throws IOException {
        List<byte[]> files = new ArrayList<>();
        for (int threads : new int[] {1, 4}) {
            fp.execute("SET threads = " + threads);
            fp.execute("COPY (SELECT i, [i % 7] AS l, 's' || i % 9 AS s FROM range(50000) t(i)) TO " + table
                    + " (row_group_size 3000)");
            files.add(Files.readAllBytes(file));
        }
        assertThat(Arrays.equals(files.get(0), files.get(1))).isTrue();
        assertThat(text("SELECT count(*), sum(i), sum(l[1]) FROM " + table))
                .containsExactly(List.of("50000", "1249975000", "149997"));
    }

    @Test
    void aFailureInAnEarlyRowGroupEndsTheWrite() {
        fp.execute("SET threads = 4");
        assertThatThrownBy(() -> fp.execute("COPY (SELECT to_days(i::INTEGER - 1) AS wait FROM range(50000) t(i)) TO "
                        + table + " (row_group_size 3000)"))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("wait");
        assertThat(file.getParent()).isEmptyDirectory();
    }

    @Test
    void stringsHaveExactBoundsWithAndWithoutADictionary() {
        fp.query("SELECT 'k' || (i + 3) % 7 AS coded, 'é' || (i + 5) % 5000 AS plain FROM range(5000) t(i)")
                .writeParquet(file);
        String bounds = "SELECT count(*) FROM parquet_metadata(" + table
                + ") WHERE (stats_min_value, stats_max_value, dictionary_page_offset IS NULL) IN (('k0', 'k6', false), ('é0', 'é999', true))";
        assertThat(duckdb.run(bounds)).isEqualTo(Reply.of(fp, "SELECT 2::BIGINT"));
    }

    @Test
    void writesHugeintAsDecimal() {
        String sums =
                "SELECT sum(i) AS total, [-99999999999999999999999999999999999999::HUGEINT, NULL] AS least FROM range(9) t(i)";
        fp.query(sums).writeParquet(file);
        assertThat(Reply.of(fp, "FROM '" + file + "'"))
                .isEqualTo(Reply.of(fp, "SELECT total::DECIMAL(38,0), least::DECIMAL(38,0)[] FROM (" + sums + ")"));
    }

    @Test
    void refusesWhatParquetCannotHoldAndLeavesNoFile() {
        assertThatThrownBy(() -> fp.query("SELECT 100000000000000000000000000000000000000::HUGEINT AS total")
                        .writeParquet(file))
                .isInstanceOf(DataException.class)
                .hasMessageContainingAll("HUGEINT", "total");
        assertThatThrownBy(() ->
                        fp.query("SELECT INTERVAL '1 microsecond' AS wait").writeParquet(file))
                .isInstanceOf(DataException.class)
                .hasMessageContainingAll("INTERVAL", "wait");
        assertThat(Files.exists(file)).isFalse();
    }

    private List<List<Object>> text(String sql) {
        DataFrame frame =
                fp.query("SELECT COLUMNS(*)::VARCHAR FROM (" + sql + ")").collect();
        List<List<Object>> rows = new ArrayList<>();
        for (Row row : frame.rows().toList()) {
            rows.add(IntStream.range(0, frame.schema().size())
                    .<Object>mapToObj(row::get)
                    .toList());
        }
        return rows;
    }
}
