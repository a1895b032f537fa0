package io.firepanda.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.firepanda.Firepanda;
import io.firepanda.LazyFrame;
import io.firepanda.errors.DataException;
import io.firepanda.errors.FileAccessException;
import io.firepanda.errors.MemoryLimitException;
import io.firepanda.internal.access.Internals;
import io.firepanda.internal.core.memory.Faults;
import io.firepanda.internal.core.memory.MemoryPool;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each operator that spills gives the rows that it gives in memory, with even and with skewed keys. */
class SpillTest {
    private static final Path OPEN_FILES = Path.of("/proc/self/fd");
    private static final long SMALL_BUDGET = 150_000;

    /** {@code even} has 9,001 values, {@code skewed} is 7 in two rows of three, and every column has NULLs. */
    private static final String TABLES = """
            CREATE TABLE t AS SELECT range AS id, nullif(range * 7919 % 9001, 5) AS even,
                CASE WHEN range % 3 > 0 THEN 7 ELSE nullif(range % 5003, 9) END AS skewed,
                nullif('name ' || range * 31 % 1009 || repeat('x', range % 13), 'name 0') AS text,
                nullif(range % 977, 3) / 8 AS real, nullif(range % 89, 1)::HUGEINT * 10000000000000000000 AS wide,
                CASE WHEN range % 11 > 0 THEN [{'a': range % 7, 'b': ['k' || range % 5, NULL]}, NULL] END AS nested
            FROM range(16000);
            CREATE TABLE few AS SELECT nullif(range, 12) AS k, range * 1000 AS v FROM range(40)
            """;

    @TempDir
    static Path temp;

    private static Firepanda roomy;
    private static Firepanda tight;

    @BeforeAll
    static void open() {
        roomy = instance();
        tight = instance();
        memory(tight).capBudgets(SMALL_BUDGET);
    }

    @AfterAll
    static void close() {
        roomy.close();
        tight.close();
    }

    /** The sides of a join stay as they are written, so that the large one is built. */
    private static Firepanda instance() {
        Firepanda instance = Firepanda.builder()
                .threads(3)
                .tempDirectory(temp)
                .disablePasses("join_order", "build_side")
                .open();
        Stream.of(TABLES.split(";")).forEach(instance::execute);
        return instance;
    }

    private static MemoryPool memory(Firepanda instance) {
        return Internals.session(instance).memory();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT even, count(*), sum(wide), min(text), median(real), count(DISTINCT skewed) FROM t GROUP BY even",
                "SELECT skewed, text, nested, sum(id) FROM t GROUP BY ALL",
                "SELECT skewed, list(id), first(text) FROM t GROUP BY skewed",
                "SELECT even, skewed, sum(id) FROM t GROUP BY ROLLUP (even, skewed)",
                "SELECT count(DISTINCT id), count(DISTINCT text), sum(DISTINCT wide) FILTER (id > 9), sum(id) FROM t",
                "SELECT id % 2, count(DISTINCT even), avg(DISTINCT real), first(id) FROM t GROUP BY CUBE (1)",
                "SELECT DISTINCT text, real, wide, nested FROM t",
                "FROM t ORDER BY skewed DESC, real LIMIT 9000",
                "SELECT DISTINCT ON (even) even, id, nested FROM t",
                "SELECT even, text FROM t EXCEPT ALL SELECT skewed, text FROM t",
                "FROM t ORDER BY skewed DESC",
                "FROM t ORDER BY text NULLS FIRST, real DESC, wide",
                "SELECT id FROM t ORDER BY nested DESC, even LIMIT 200000 OFFSET 15000",
                "SELECT id, text FROM t LIMIT 7000 OFFSET 7001",
                "WITH c AS MATERIALIZED (SELECT id, text FROM t) FROM c UNION ALL FROM c",
                "SELECT id, rank() OVER w, lag(text) OVER w, sum(wide) OVER w FROM t WINDOW w AS (PARTITION BY even ORDER BY real)",
                "SELECT id, row_number() OVER (PARTITION BY skewed ORDER BY text), sum(id) OVER (PARTITION BY text) FROM t",
                "SELECT a.id, b.* FROM t a JOIN t b ON a.even = b.even AND a.text < b.text",
                "SELECT a.id, b.id FROM t a FULL JOIN t b ON a.text = b.text AND a.real = b.real AND a.id <> b.id",
                "SELECT a.id, b.id FROM t a JOIN t b ON a.even IS NOT DISTINCT FROM b.even AND a.nested = b.nested",
                "SELECT a.id, b.id FROM t a ASOF LEFT JOIN t b ON a.even = b.even AND a.id > b.id",
                "SELECT id, id IN (SELECT id * 2 FROM t), id IN (SELECT even FROM t) FROM t",
                "SELECT id FROM t WHERE even NOT IN (SELECT id * 3 FROM t)",
                "SELECT k, v IN (SELECT even FROM t WHERE skewed = k) FROM few",
                "SELECT id, (SELECT b.text FROM t b WHERE greatest(b.id, 9000) = a.id + 9001) FROM t a",
                "SELECT k, EXISTS (FROM t WHERE skewed = k AND id > 3 * v) FROM few",
                "SELECT k, id FROM few, t WHERE id BETWEEN v AND v + 2"
            })
    void anOperatorThatSpillsGivesTheSameRows(String sql) throws IOException {
        Reply expected = Reply.of(roomy, sql);
        assertThat(expected.lines()).hasSizeGreaterThan(1);
        assertThat(Reply.of(tight, sql).lines()).isEqualTo(expected.lines());
        assertThat(tight.query(sql).explainAnalyze()).contains("query peak memory", "query spilled");
        assertThat(roomy.query(sql).explainAnalyze())
                .contains("query peak memory")
                .doesNotContain("spilled");
        assertThat(spillFiles(temp)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"INNER", "LEFT", "RIGHT", "FULL", "SEMI", "ANTI"})
    void aKeyWithMoreRowsThanFitIsJoinedInBlocks(String kind) throws IOException {
        anOperatorThatSpillsGivesTheSameRows("FROM few " + kind + " JOIN t ON k = skewed AND id % 9000 < v");
        anOperatorThatSpillsGivesTheSameRows("FROM few " + kind + " JOIN t ON k = skewed AND id < v - 7000");
    }

    @Test
    void aScalarSubqueryWithManyRowsIsAnErrorInBlocksToo() {
        assertThatThrownBy(() -> tight.query(
                                "SELECT (SELECT b.id FROM t b WHERE greatest(b.id, 9000) = a.id + 9000) FROM t a")
                        .collect())
                .isInstanceOf(DataException.class)
                .hasMessageContaining("more than one row");
    }

    @Test
    void aClusteredKeyDoesNotSpillForAnIndexThatItNeverNeeds() {
        try (Firepanda instance =
                Firepanda.builder().threads(1).memoryLimit(40_000_000).open()) {
            assertThat(instance.query("SELECT range, count(*) FROM range(250000) GROUP BY range")
                            .explainAnalyze())
                    .contains("peak memory")
                    .doesNotContain("spilled");
        }
    }

    @Test
    void distinctOnKeepsTheOrderOfItsInput() {
        String sql = "SELECT list(id) FROM (SELECT DISTINCT ON (even) id FROM t)";
        assertThat(Reply.of(tight, sql)).isEqualTo(Reply.of(roomy, sql));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT count(*), max(n) FROM (SELECT k, count(*) AS n FROM big GROUP BY k)",
                "SELECT count(*), sum(a.k) FROM big a JOIN big b USING (k)",
                "SELECT sum(k * n) FROM (SELECT k, row_number() OVER (PARTITION BY k // 100 ORDER BY k) AS n FROM big)",
                "SELECT count(DISTINCT k), count(DISTINCT k % 7), max(k) FROM big",
                "SELECT sum(k) FROM (SELECT k, k::VARCHAR FROM big ORDER BY 2 DESC LIMIT 120000)",
                "WITH RECURSIVE r(n) AS (FROM range(9000) UNION ALL SELECT n + 9000 FROM r WHERE n < 3e6) SELECT sum(n) FROM r",
                "SELECT k FROM big ORDER BY k OFFSET 999997"
            })
    void severalWorkersFinishUnderARealLimit(String sql) {
        String big = "CREATE VIEW big AS SELECT range * 7919 % 1000003 * 1000001 AS k FROM range(1000000)";
        try (Firepanda limited =
                        Firepanda.builder().threads(3).memoryLimit(8_000_000).open();
                Firepanda unlimited = Firepanda.open()) {
            limited.execute(big);
            unlimited.execute(big);
            assertThat(Reply.of(limited, sql))
                    .isEqualTo(Reply.of(unlimited, sql))
                    .matches(reply -> !reply.isError());
        }
    }

    @Test
    void onlyItsOwnerCanReadASpillFile() throws IOException {
        assumeTrue(Files.isDirectory(OPEN_FILES));
        Set<String> modes = ConcurrentHashMap.newKeySet();
        memory(tight).inject(point -> {
            try {
                for (Path file : point == Faults.Point.SPILL_WRITE ? spillFiles(temp) : List.<Path>of()) {
                    modes.add(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)));
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
        tight.query("SELECT id FROM t ORDER BY even").collect().close();
        memory(tight).inject(null);
        assertThat(modes).containsExactly("rw-------");
    }

    @Test
    void aFolderThatCannotBeWrittenIsAClearError(@TempDir Path folder) throws IOException {
        Path file = Files.createFile(folder.resolve("not a folder"));
        try (Firepanda instance =
                Firepanda.builder().tempDirectory(file).memoryLimit(1_000_000).open()) {
            assertThatThrownBy(() -> instance.query("FROM range(1000000) ORDER BY -range")
                            .collect())
                    .isInstanceOf(FileAccessException.class)
                    .hasMessageContaining("Cannot spill the sort to the temp_directory " + file);
        }
    }

    @Test
    void spillFilesStayWithinTheirLimit() {
        try (Firepanda instance = Firepanda.builder()
                .memoryLimit(4_000_000)
                .maxTempDirectorySize(10_000_000)
                .open()) {
            LazyFrame small = instance.query("SELECT range FROM range(300000) ORDER BY -range OFFSET 299999");
            for (int round = 0; round < 3; round++) {
                assertThat(small.collect().toList(Long.class)).containsExactly(0L);
                assertThatThrownBy(instance.query("FROM range(9000000) ORDER BY -range")::collect)
                        .isInstanceOf(MemoryLimitException.class)
                        .hasMessageContainingAll("the sort", "max_temp_directory_size of 10.0 MB");
            }
            instance.execute("SET max_temp_directory_size = '0B'");
            assertThatThrownBy(small::collect).isInstanceOf(MemoryLimitException.class);
            instance.execute("RESET max_temp_directory_size");
            assertThat(small.collect().rowCount()).isEqualTo(1);
        }
    }

    /** The files in a folder, and where the system can tell, those that are removed from it but still open. */
    static List<Path> spillFiles(Path folder) throws IOException {
        try (Stream<Path> named = Files.list(folder);
                Stream<Path> open = Files.isDirectory(OPEN_FILES) ? Files.list(OPEN_FILES) : Stream.empty()) {
            return Stream.concat(named, open.filter(link -> leadsInto(link, folder)))
                    .toList();
        }
    }

    private static boolean leadsInto(Path link, Path folder) {
        try {
            return folder.equals(Files.readSymbolicLink(link).getParent());
        } catch (IOException closedMeanwhile) {
            return false;
        }
    }
}
