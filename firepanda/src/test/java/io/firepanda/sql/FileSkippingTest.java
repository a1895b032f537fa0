package io.firepanda.sql;

import static org.assertj.core.api.Assertions.assertThat;

import io.firepanda.Firepanda;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A scan of a Parquet file that skips row groups, rows or fields gives DuckDB's answer. */
class FileSkippingTest {
    private static final int GROUP_ROWS = 2048;
    private static final int ROWS = 12 * GROUP_ROWS;

    /** A row group is about a day, around the turn of a year and of a clock. */
    private static final String TABLE = """
            SELECT i, ts, ts::TIMESTAMPTZ AS tz, DATE '2029-12-20' + (i // 1024)::INTEGER AS d, nullif(i * 7919 %% 1000, 3) AS k, 'w' || i // 3 AS w,
                CASE WHEN i %% 7 > 0 THEN {a: i, b: CASE WHEN i %% 3 > 0 THEN {c: 'c' || i %% 5, l: [i, NULL][:i %% 4]} END, e: i / 2} END AS s
            FROM (SELECT i, CASE WHEN i = %d THEN TIMESTAMP 'infinity' WHEN i %% 97 > 0 THEN TIMESTAMP '2029-12-26' + to_seconds(i * 45) END AS ts FROM range(%d) r(i))""".formatted(ROWS - 1, ROWS);

    private final Firepanda fp = Firepanda.builder().threads(1).open();
    private final Oracle duckdb = new Oracle();
    private String file;

    @BeforeEach
    void write(@TempDir Path folder) {
        file = "'" + folder.resolve("data.parquet") + "'";
        duckdb.run("COPY (" + TABLE + ") TO " + file + " (row_group_size " + GROUP_ROWS + ")");
        fp.execute("SET exact_types = true");
        fp.execute("SET TimeZone = 'UTC'");
    }

    @AfterEach
    void close() throws SQLException {
        fp.close();
        duckdb.close();
    }

    private void assertAgrees(String query) {
        String sql = query.replace("FILE", file);
        Reply expected = duckdb.run(sql);
        assertThat(expected.isError()).as(expected.toString()).isFalse();
        assertThat(Reply.of(fp, sql)).as(query).isEqualTo(expected);
    }

    private String analyzed(String query) {
        return fp.query(query.replace("FILE", file)).explainAnalyze();
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTC", "Pacific/Kiritimati", "Pacific/Pago_Pago"})
    void aTestOfATruncatedTimeKeepsAllItsRows(String zone) {
        fp.execute("SET TimeZone = '" + zone + "'");
        duckdb.run("SET TimeZone = '" + zone + "'");
        SplittableRandom random = new SplittableRandom(zone.length());
        List<String> forms = List.of(
                "%s::DATE",
                "%s::TIMESTAMP",
                "%s::TIMESTAMPTZ",
                "date_trunc('hour', %s)",
                "date_trunc('week', %s)",
                "date_trunc('month', %s)",
                "date_trunc('decade', %s)::DATE",
                "date_trunc('day', %s::DATE)",
                "year(%s)");
        for (int round = 0; round < 100; round++) {
            String form = forms.get(round % forms.size());
            String constant = form.startsWith("year")
                    ? String.valueOf(random.nextInt(2029, 2031))
                    : "'" + LocalDate.of(2030, 1, 1).plusDays(random.nextInt(-3, 3)) + "'";
            String subject = form.formatted(List.of("ts", "tz", "d").get(random.nextInt(3)));
            String test = random.nextInt(6) == 0
                    ? " IN (" + constant + ")"
                    : List.of(" = ", " < ", " <= ", " > ", " >= ").get(random.nextInt(5)) + constant;
            assertAgrees("SELECT count(*), sum(i) FROM FILE WHERE " + subject + test);
        }
    }

    @Test
    void aTestOfATruncatedTimeSkipsRowGroups() {
        assertThat(analyzed("SELECT sum(i) FROM FILE WHERE ts::DATE = '2029-12-26'"))
                .contains("skipped 11 of 12 row groups");
        assertThat(analyzed("SELECT sum(i) FROM FILE WHERE year(d) < 2030")).contains("skipped 5 of 12 row groups");
    }

    @Test
    void extremesReadOnlyTheRowGroupsThatMayHoldThem() {
        assertAgrees("SELECT min(i), max(i), min(ts), max(ts), min(k), max(k), min(w), max(w) FROM FILE");
        assertAgrees("SELECT min(i), max(i), max(d) FILTER (i % 2 = 0 AND i < 5000) FROM FILE WHERE k = 77");
        assertAgrees("SELECT max(i) FROM FILE t JOIN (VALUES (5), (4000)) v(j) ON i = j");
        assertThat(analyzed("SELECT min(i), max(i) FROM FILE")).contains("actual " + 2 * GROUP_ROWS);
    }

    @Test
    void aLongOffsetIsPassedOver() {
        for (int offset : List.of(4 * GROUP_ROWS, 5 * GROUP_ROWS - 3, ROWS - 2, ROWS + 1)) {
            assertAgrees("FROM FILE LIMIT 5 OFFSET " + offset);
            assertAgrees("SELECT i, s FROM FILE WHERE k > 100 LIMIT 5 OFFSET " + offset);
        }
        assertThat(Reply.of(fp, "EXPLAIN (PHYSICAL) FROM " + file + " LIMIT 5 OFFSET 9000")
                        .toString())
                .contains("Skip 9000");
    }

    @Test
    void someFieldsOfAStructAreRead() {
        assertAgrees("SELECT s.b.c, count(*), sum(s.e) FROM FILE GROUP BY ALL");
        assertAgrees("SELECT s.b.l, s.b IS NULL FROM FILE WHERE s.a % 1000 < 4");
        assertAgrees("SELECT s.b.l[1], k FROM FILE WHERE k = 5");
        assertAgrees("SELECT s FROM FILE WHERE s.e < 9");
    }
}
