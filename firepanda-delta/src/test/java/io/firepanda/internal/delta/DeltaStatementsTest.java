package io.firepanda.internal.delta;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.firepanda.DeltaOptions;
import io.firepanda.Firepanda;
import io.firepanda.LazyFrame;
import io.firepanda.errors.BindingException;
import io.firepanda.errors.DataException;
import io.firepanda.errors.FileAccessException;
import io.firepanda.errors.FirepandaException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DeltaStatementsTest extends LakeFixture {
    @Test
    void everyChangeIsThereForAnotherInstanceAndEveryVersionStays() {
        run(
                "CREATE TABLE lake.Prices (day INT NOT NULL, price DOUBLE)",
                "INSERT INTO lake.prices VALUES (1, 10), (2, 20), (3, 30)",
                "UPDATE lake.prices SET price = price + 1 WHERE day = 1",
                "DELETE FROM lake.prices WHERE day = 2",
                "MERGE INTO lake.prices USING (VALUES (3, 33), (4, 44)) fresh(day, price) USING (day) WHEN MATCHED THEN UPDATE WHEN NOT MATCHED THEN INSERT");
        try (Firepanda other = attach(folder)) {
            assertThat(rows(other, "FROM lake.prices")).containsExactly("1|11.0", "3|33.0", "4|44.0");
            assertThat(rows(other, "SELECT p.day FROM lake.prices p AT (VERSION => 1)"))
                    .containsExactly("1", "2", "3");
            assertThat(rows(other, "SELECT prices.day FROM lake.prices AT (TIMESTAMP => now() + INTERVAL 1 HOUR)"))
                    .containsExactly("1", "3", "4");
            assertThat(rows(other, "SELECT table_catalog, table_name FROM information_schema.tables"))
                    .containsExactly("lake|Prices");
        }
        assertThat(rows("SELECT day FROM delta_scan(" + path("Prices") + ", version = 3)"))
                .containsExactly("1", "3");
        assertThat(rows("SELECT version, operation FROM delta_history(" + path("Prices") + ")"))
                .containsExactly("0|CREATE TABLE", "1|WRITE", "2|MERGE", "3|DELETE", "4|MERGE");
        assertThatThrownBy(() -> rows("FROM lake.prices AT (VERSION => 5)"))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("the latest is 4");
        assertThatThrownBy(() -> rows("FROM lake.prices AT (TIMESTAMP => '2001-01-01')"))
                .hasMessageContaining("no version as old");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "PARTITIONED BY (k)", "PARTITIONED BY (s, k)"})
    void randomWritesLeaveWhatTheyLeaveInMemory(String partitioning) {
        run(
                "CREATE TABLE lake.t (id BIGINT, k INT, s VARCHAR, v DOUBLE) " + partitioning,
                "CREATE TABLE t (id BIGINT, k INT, s VARCHAR, v DOUBLE)");
        Random random = new Random(partitioning.length());
        for (int step = 0; step < 35; step++) {
            int from = random.nextInt(5000);
            String some =
                    "SELECT range AS id, nullif(range % 3, 0)::INT AS k, 's' || range % 2 AS s, range / 4 AS v FROM range("
                            + from + ", " + (from + random.nextInt(3000)) + ")";
            String where = List.of(
                            "id % 7 = 1",
                            "id > " + from, "k IS NULL AND id < " + from, "k = 1 AND s = 's0'", "v < " + from / 8)
                    .get(random.nextInt(5));
            String statement = List.of(
                            "INSERT INTO @ " + some,
                            "INSERT INTO @ " + some,
                            "DELETE FROM @ WHERE " + where,
                            "UPDATE @ SET k = id % 2, v = -v WHERE " + where,
                            "UPDATE @ SET v = v + 1 FROM range(3) WHERE id // 4 = " + from / 4,
                            "OPTIMIZE @",
                            "MERGE INTO @ USING (" + some
                                    + ") f USING (id) WHEN MATCHED AND f.k = 1 THEN DELETE WHEN MATCHED THEN UPDATE SET s = f.s WHEN NOT MATCHED THEN INSERT")
                    .get(random.nextInt(7));
            assertThat(fp.execute(statement.replace("@", "lake.t")))
                    .as(statement)
                    .isEqualTo(fp.execute(statement.replace("@", "t")));
            for (String query : List.of(
                    "SELECT count(*), sum(hash(id, k, s, v) % 1000003) FROM @ WHERE " + where,
                    "SELECT count(*) FROM @",
                    "SELECT sum(hash(id, k, s, v) % 1000003) FROM @")) {
                assertThat(rows(query.replace("@", "lake.t"))).as(statement).isEqualTo(rows(query.replace("@", "t")));
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        true | true
        (-128)::TINYINT | true
        9223372036854775807 | true
        0.1::FLOAT | true
        'nan'::DOUBLE | true
        '-inf'::DOUBLE | true
        12345678901234567890.123456789 | true
        0.00000001::DECIMAL(12,10) | true
        'a/b=c %20+é\\' | true
        '__HIVE_DEFAULT_PARTITION__' | true
        repeat('😀', 300) | true
        DATE '0001-01-01' | true
        TIMESTAMP '2031-03-15 10:00:00.123456' | true
        TIMESTAMPTZ '2031-03-15 10:00:00.123456+02' | true
        'infinity'::DATE | false
        '' | false
        '\\xFF'::BLOB | false
        [[1, NULL], []] | false
        {'a': TIMESTAMP '2031-03-15', 'b': MAP {'k': [1.5]}} | false
        """)
    void aValueComesBackAndIsFoundAsAColumnAndAsAPartition(String value, boolean canPartition) {
        run("SET timezone = 'Asia/Tokyo'");
        String query = "SELECT 1 AS n, " + value + " AS v UNION ALL SELECT 2, NULL";
        for (String partitioning : canPartition ? List.of("", "PARTITIONED BY (v)") : List.of("")) {
            run("CREATE OR REPLACE TABLE lake.t " + partitioning + " AS " + query);
            assertThat(rows("SELECT *, typeof(v) FROM lake.t"))
                    .isEqualTo(rows("SELECT *, typeof(v) FROM (" + query + ")"));
            assertThat(rows("SELECT n FROM lake.t WHERE v = " + value)).containsExactly("1");
            assertThat(rows("SELECT n FROM lake.t WHERE v IS NULL")).containsExactly("2");
        }
    }

    @Test
    void aTypeThatDeltaLacksIsStoredAsOneThatHoldsItsValues() {
        run(
                "CREATE TABLE lake.t AS SELECT sum(range) AS total, 255::UTINYINT AS small, [1, 2]::INT[2] AS pair, '{}'::JSON AS doc FROM range(4)");
        assertThat(rows("SELECT *, typeof(COLUMNS(*)) FROM lake.t"))
                .containsExactly("6|255|[1, 2]|{}|DECIMAL(38,0)|SMALLINT|INTEGER[]|VARCHAR");
    }

    @Test
    void filesThatThePartitionOrTheStatisticsRuleOutAreNeverOpened() throws IOException {
        run(
                "CREATE TABLE lake.t PARTITIONED BY (k) AS SELECT range AS n, 'v' || range AS s, range // 3 AS k FROM range(9)");
        Files.delete(dataFiles().get(0));
        for (String filter : List.of("k = 1 AND n < 5", "n BETWEEN 3 AND 4", "s IN ('v3', 'v4')")) {
            assertThat(rows("SELECT n FROM lake.t WHERE " + filter)).containsExactly("3", "4");
        }
        assertThatThrownBy(() -> rows("FROM lake.t"))
                .isInstanceOf(FileAccessException.class)
                .hasMessageContaining("no such file");
    }

    @Test
    void columnsAreAddedWithoutARewriteAndChangedWithOne() throws IOException {
        run("CREATE TABLE lake.t AS SELECT 1 AS a, 2 AS b");
        List<Path> before = dataFiles();
        run("ALTER TABLE lake.t ADD COLUMN seen TIMESTAMP");
        assertThat(dataFiles()).isEqualTo(before);
        assertThat(commitFile("t", 1)).content().contains("timestampNtz");
        run(
                "INSERT INTO lake.t (a, seen) VALUES (3, '2031-01-01')",
                "ALTER TABLE lake.t RENAME a TO z",
                "ALTER TABLE lake.t DROP b");
        assertThat(rows("SELECT z, seen FROM lake.t")).containsExactly("1|NULL", "3|2031-01-01 00:00:00");
    }

    @Test
    void aTableIsReadFromItsCheckpointWhenOlderCommitsAreGone() throws IOException {
        run("CREATE TABLE lake.t (n INT, k VARCHAR) PARTITIONED BY (k)");
        IntStream.rangeClosed(1, 11)
                .forEach(n -> run(
                        n == 6
                                ? "DELETE FROM lake.t WHERE n < 3"
                                : "INSERT INTO lake.t VALUES (" + n + ", nullif(" + n % 2 + ", 0))"));
        for (int version = 0; version <= 10; version++) {
            Files.delete(commitFile("t", version));
        }
        assertThat(rows("SELECT k, sum(n) FROM lake.t AT (VERSION => 11) GROUP BY k"))
                .containsExactly("1|35", "NULL|22");
        assertThatThrownBy(() -> rows("FROM lake.t AT (VERSION => 9)"))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("lacks the commit");
    }

    @Test
    void compactionAndVacuumKeepTheRowsAndWhatIsNotTheTables() throws IOException {
        run("CREATE TABLE lake.t (n INT, k INT) PARTITIONED BY (k)");
        IntStream.range(0, 4).forEach(n -> run("INSERT INTO lake.t VALUES (" + n + ", " + n % 2 + ")"));
        Path note = Files.writeString(folder.resolve("t/README.txt"), "mine");
        run("OPTIMIZE lake.t");
        assertThat(commitFile("t", 5)).content().doesNotContain("\"dataChange\":true");
        assertThat(fp.execute("VACUUM lake.t")).isZero();
        assertThat(rows("SELECT n FROM lake.t AT (VERSION => 2)")).containsExactly("0", "1");
        assertThat(fp.execute("VACUUM lake.t RETAIN 0 HOURS")).isEqualTo(4);
        assertThat(dataFiles()).hasSize(3);
        assertThat(rows("FROM lake.t")).containsExactly("0|0", "1|1", "2|0", "3|1");
        run("DROP TABLE lake.t", "CREATE TABLE lake.t (other INT)");
        assertThat(dataFiles()).containsExactly(note);
        assertThat(rows("FROM lake.t")).isEmpty();
    }

    @Test
    void copyCreatesAppendsByNameAndOverwrites() {
        String copy = "COPY (SELECT %s) TO " + path("t") + " (FORMAT delta%s)";
        run(
                copy.formatted("1 AS a, 'x' AS k, 0 AS c", ", PARTITION_BY k"),
                copy.formatted("'y' AS k, 2::BIGINT AS a", ", APPEND"));
        LazyFrame latest = fp.scanDelta(folder.resolve("t"));
        assertThat(rows("FROM lake.t")).containsExactly("1|x|0", "2|y|NULL");
        assertThatThrownBy(() -> run(copy.formatted("1 AS a", ""))).hasMessageContaining("append or overwrite");
        assertThatThrownBy(() -> run(copy.formatted("1 AS b", ", APPEND")))
                .isInstanceOf(BindingException.class)
                .hasMessageContaining("\"b\"");
        run(copy.formatted("3 AS a, 'z' AS k, 0 AS c", ", OVERWRITE"));
        assertThat(latest.select("a").collect().toList(Integer.class)).containsExactly(3);
        assertThat(fp.scanDelta(folder.resolve("t"), DeltaOptions.defaults().version(1))
                        .select("a")
                        .collect()
                        .toList(Integer.class))
                .containsExactly(1, 2);
        assertThat(fp.planFromJson(latest.plan().toJson()).plan()).isEqualTo(latest.plan());
    }

    @Test
    void oneTableCanBeAttachedAndOthersStayInMemoryBesideIt() throws IOException {
        run("CREATE TABLE lake.t AS SELECT 1 AS n", "ATTACH " + path("t") + " AS one (TYPE delta, READ_ONLY)");
        assertThat(rows("FROM one")).containsExactly("1");
        assertThatThrownBy(() -> run("DELETE FROM one")).hasMessageContaining("READ_ONLY");
        run(
                "USE lake",
                "CREATE TEMP TABLE scratch AS SELECT 2 AS n",
                "CREATE VIEW v AS FROM t",
                "INSERT INTO t FROM scratch");
        assertThat(rows("FROM v")).containsExactly("1", "2");
        run("USE memory", "DETACH lake");
        assertThat(folder.toFile().list()).containsExactly("t");
        assertThat(dataFiles()).hasSize(2);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        CREATE TABLE lake.u (a INT PRIMARY KEY) | PRIMARY KEY
        CREATE TABLE lake.u (a INT CHECK (a > 0)) | CHECK
        CREATE TABLE lake.u (a INT DEFAULT 1) | DEFAULT
        CREATE TABLE lake.u (a TIME) | TIME
        CREATE TABLE lake.u (a INT) PARTITIONED BY (a) | leave a column
        CREATE TABLE lake.u (a INT, b INT[]) PARTITIONED BY (b) | partition column
        CREATE TABLE lake."../u" (a INT) | cannot be that of a Delta table
        CREATE TABLE lake.T (a INT) | is taken
        CREATE TABLE u (a INT, b INT) PARTITIONED BY (b) | in memory
        CREATE SCHEMA lake.s | A schema in a Delta database
        CREATE INDEX i ON lake.t (n) | An index
        ALTER TABLE lake.t RENAME TO u | RENAME TO
        ALTER TABLE lake.t DROP k | partition column
        INSERT INTO lake.t VALUES (1, 'a'), (NULL, 'b') | NOT NULL
        UPDATE lake.t SET n = NULL | NOT NULL
        INSERT INTO lake.t VALUES (1, '') | empty string
        INSERT INTO lake.t SELECT if(range < 200000, range, error('late')), 'a' FROM range(200001) | late
        FROM delta_scan('no such folder') | no Delta table
        """)
    void whatIsRefusedChangesNothing(String statement, String cause) throws IOException {
        run("CREATE TABLE lake.t (n INT NOT NULL, k VARCHAR) PARTITIONED BY (k)", "INSERT INTO lake.t VALUES (0, 'a')");
        List<Path> before = dataFiles();
        assertThatThrownBy(() -> run(statement))
                .isInstanceOf(FirepandaException.class)
                .hasMessageContaining(cause);
        assertThat(dataFiles()).isEqualTo(before);
        assertThat(commitFile("t", 2)).doesNotExist();
        assertThat(folder.toFile().list()).containsExactly("t");
    }

    @Test
    void aDatabaseNeedsFileAccessAlsoOnceItIsAttached() {
        run("CREATE TABLE lake.t AS SELECT 1", "SET file_access = false");
        for (String statement : List.of(
                "FROM lake.t",
                "FROM delta_scan(" + path("t") + ")",
                "ATTACH " + path("t") + " AS again (TYPE delta)")) {
            assertThatThrownBy(() -> run(statement)).isInstanceOf(FileAccessException.class);
        }
    }
}
