package io.firepanda;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.DataException;
import io.firepanda.errors.FirepandaException;
import io.firepanda.errors.LimitExceededException;
import io.firepanda.errors.MemoryLimitException;
import io.firepanda.internal.access.Internals;
import io.firepanda.internal.sql.SqlStatement;
import io.firepanda.internal.storage.Table;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The statements whose results the SQL files cannot record: those that count, touch files, or meet a limit. */
class StatementsTest {
    private final Firepanda fp = Firepanda.open();

    @TempDir
    Path folder;

    @AfterEach
    void close() {
        fp.close();
    }

    private String text(String sql) {
        return fp.query(sql).rows().map(row -> String.valueOf(row.get(0))).collect(Collectors.joining(" "));
    }

    @Test
    void aSequenceCountsOutsideTransactions() {
        fp.execute(
                "CREATE SEQUENCE ids START 5 INCREMENT BY 5 MAXVALUE 20; CREATE TABLE t (id BIGINT DEFAULT nextval('ids'), a INT)");
        assertThatThrownBy(() -> text("SELECT currval('ids')")).isInstanceOf(DataException.class);
        fp.execute("BEGIN; INSERT INTO t (a) VALUES (1); ROLLBACK");
        assertThat(text("INSERT INTO t (a) VALUES (2), (3) RETURNING id")).isEqualTo("10 15");
        assertThatThrownBy(() -> fp.execute("INSERT INTO t (a) VALUES (4), (5)"))
                .hasMessageContaining("maximum of 20");
        assertThat(text("SELECT setval('main.ids', 1, false) + nextval('ids')")).isEqualTo("2");
        assertThatThrownBy(() -> fp.execute("DROP SEQUENCE ids")).hasMessageContaining("CASCADE");
        assertThatThrownBy(() -> fp.execute("CREATE TABLE u (id INT DEFAULT nextval('other'))"))
                .hasMessageContaining("no sequence");
    }

    @Test
    void aPreparedStatementIsBoundWhenItRuns() {
        fp.execute(
                "CREATE TABLE t (a INT); PREPARE put AS INSERT INTO t VALUES (? + ?); PREPARE get AS SELECT * FROM t WHERE a > $least");
        assertThat(fp.execute("EXECUTE put(1, ?)", 2)).isEqualTo(1);
        fp.execute("ALTER TABLE t ALTER a TYPE DOUBLE");
        assertThat(text("EXECUTE get(least := 0)")).isEqualTo("3.0");
        assertThatThrownBy(() -> fp.execute("EXECUTE put(1)")).isInstanceOf(BindingException.class);
        assertThatThrownBy(() -> fp.execute("DEALLOCATE put; EXECUTE put(1, 2)"))
                .hasMessageContaining("no prepared statement");
    }

    @Test
    void aKeptPlanFollowsMacrosVariablesAndTheSearchPath() {
        fp.execute(
                "CREATE SCHEMA s; CREATE TABLE t AS SELECT 1 AS a; CREATE TABLE s.t AS SELECT 2 AS a; CREATE MACRO m(x) AS x; SET VARIABLE v = 0");
        List<Object> seen = new ArrayList<>();
        SqlStatement query = SqlStatement.parse("SELECT abs(m(a)) FROM t").get(0);
        for (String change : List.of(
                "USE main",
                "USE s",
                "CREATE MACRO abs(x) AS -x",
                "UPDATE t SET a = 3",
                "CREATE MACRO m(x) AS getvariable('v')",
                "SET VARIABLE v = 7")) {
            fp.execute(change);
            Table rows = Internals.session(fp)
                    .call(operation -> operation.execute(query, List.of()).rows());
            seen.add(rows.read(0, new int[] {0})[0].get(0));
            rows.release();
        }
        assertThat(seen).containsExactly(1L, 2L, -2L, -3L, 0L, -7L);
        assertThat(fp.planFromJson(fp.table("s.t").plan().toJson()).rows().map(row -> row.get(0)))
                .containsExactly(3);
    }

    @ParameterizedTest
    @ValueSource(strings = {"m%d(x) + m%<d(x)", "m%d(x + x)"})
    void macrosThatDoubleAreRefused(String body) {
        fp.execute("CREATE MACRO m0(x) AS x");
        assertThatThrownBy(() -> IntStream.range(0, 40)
                        .forEach(level ->
                                fp.execute("CREATE MACRO m" + (level + 1) + "(x) AS " + body.formatted(level))))
                .isInstanceOf(LimitExceededException.class);
    }

    @Test
    void aMacroThatCallsItselfIsRefused() {
        fp.execute("CREATE MACRO abs(x) AS abs(x); CREATE MACRO again() AS TABLE FROM again()");
        assertThatThrownBy(() -> fp.query("SELECT abs(1)")).isInstanceOf(LimitExceededException.class);
        assertThatThrownBy(() -> fp.query("FROM again()")).isInstanceOf(LimitExceededException.class);
    }

    @Test
    void copyReadsAFileAsTheTablesTypes() throws IOException {
        Path csv =
                Files.writeString(folder.resolve("in.csv"), "zip;day;tags\n007;31.12.2024;[1, 2]\n-;01.02.2025;[]\n");
        fp.execute("CREATE TABLE t (id INT DEFAULT 9, \"it's\" VARCHAR, day DATE, tags INT[])");
        assertThat(fp.execute("COPY t (\"it's\", day, tags) FROM '" + csv
                        + "' (HEADER, DELIMITER ';', NULL '-', DATEFORMAT '%d.%m.%Y')"))
                .isEqualTo(2);
        String rows = text("SELECT t::VARCHAR FROM t");
        assertThat(rows).contains("007", "2024-12-31", "[1, 2]", "NULL", "2025-02-01");
        for (String name : List.of("t.parquet", "t.json", "t.csv")) {
            String file = "'" + folder.resolve(name) + "'";
            fp.execute("COPY t TO " + file + "; TRUNCATE t; COPY t FROM " + file);
            assertThat(text("SELECT t::VARCHAR FROM t")).as(name).isEqualTo(rows);
        }
        fp.execute("CREATE TABLE words (a VARCHAR, b VARCHAR)");
        Path plain = Files.writeString(folder.resolve("plain.csv"), "x,y\nz,w\n");
        assertThat(fp.execute("COPY words FROM '" + plain + "'")).isEqualTo(2);
        assertThat(fp.execute("COPY words FROM '" + Files.writeString(plain, "a,b\nz,w\n") + "'"))
                .isEqualTo(1);
        assertThatThrownBy(() -> fp.execute("COPY t FROM '" + plain + "'")).isInstanceOf(FirepandaException.class);
        assertThat(text("SELECT count(*) FROM t")).isEqualTo("2");
    }

    @Test
    void wholeFilesAreRowsWhereFileAccessIsOn() throws IOException {
        Files.writeString(folder.resolve("a.txt"), "héllo");
        Files.write(folder.resolve("b.bin"), new byte[] {-1, 0});
        assertThat(text("SELECT content || size FROM read_text('" + folder + "/*.txt')"))
                .isEqualTo("héllo6");
        assertThat(text("SELECT hex(content) FROM read_blob(['" + folder + "/b.bin', '" + folder + "/none'])"))
                .isEqualTo("FF00");
        assertThat(text("SELECT count(file) FROM glob('" + folder + "/*')")).isEqualTo("2");
        assertThatThrownBy(() -> text("SELECT content FROM read_text('" + folder + "/b.bin')"))
                .hasMessageContaining("not UTF-8");
        try (Firepanda closed = Firepanda.builder().fileAccess(false).open()) {
            for (String sql : List.of(
                    "FROM glob('*')",
                    "FROM read_text('a')",
                    "FROM read_blob('a')",
                    "FROM query_table('a.csv')",
                    "CREATE TABLE t (a INT); COPY t FROM 'a.csv'")) {
                assertThatThrownBy(() -> closed.execute(sql)).as(sql).hasMessageContaining("File access is turned off");
            }
        }
    }

    @Test
    void anAppenderCastsEachValueAsAnInsertWould() {
        fp.execute("CREATE TABLE t (id INT PRIMARY KEY, price DECIMAL(6,2), day DATE)");
        try (Appender appender = fp.appender("t")) {
            appender.append(-1, new BigDecimal("1.005"), "2024-02-29").append("-2", 3, LocalDate.of(2025, 1, 1));
            IntStream.range(0, 40_000).forEach(id -> appender.append(id, null, null));
            assertThatThrownBy(() -> appender.append(1)).isInstanceOf(BindingException.class);
            appender.flush();
            assertThatThrownBy(() ->
                            appender.append(-3, 0, null).append(5, 0, null).flush())
                    .hasMessageContaining("(5) twice");
        }
        assertThat(text("SELECT concat_ws('/', id, price, day) FROM t LIMIT 3"))
                .isEqualTo("-1/1.01/2024-02-29 -2/3.00/2025-01-01 0");
        assertThat(text("SELECT count(*) FROM t")).isEqualTo("40002");
    }

    @Test
    void anIndexCountsTowardTheLimit() {
        fp.execute("SET memory_limit = '10MB'; CREATE TABLE t AS FROM range(1000000)");
        long held = fp.memoryInUse();
        assertThatThrownBy(() -> fp.execute("ALTER TABLE t ADD PRIMARY KEY (range)"))
                .isInstanceOf(MemoryLimitException.class);
        assertThat(fp.memoryInUse()).isEqualTo(held);
        assertThat(text("SELECT current_setting('memory_limit')")).isEqualTo("9.5 MiB");
    }
}
