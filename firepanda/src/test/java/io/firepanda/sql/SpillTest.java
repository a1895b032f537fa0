package io.firepanda.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.firepanda.Firepanda;
import io.firepanda.LazyFrame;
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

/** Spilling as a user meets it: real limits, the files, and the errors. The operators have their own tests. */
class SpillTest {
    private static final Path OPEN_FILES = Path.of("/proc/self/fd");
    private static final long SMALL_BUDGET = 150_000;

    private static final String TABLE =
            "CREATE TABLE t AS SELECT range AS id, range * 7919 % 9001 AS even, 'name ' || range AS text FROM range(16000)";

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

    /** An instance that spills to {@link #temp}. */
    private static Firepanda instance() {
        Firepanda instance = Firepanda.builder().threads(3).tempDirectory(temp).open();
        instance.execute(TABLE);
        return instance;
    }

    private static MemoryPool memory(Firepanda instance) {
        return Internals.session(instance).memory();
    }

    @Test
    void explainAnalyzeShowsWhatWasSpilledAndNoFileStays() throws IOException {
        String sql = "SELECT even, count(*), min(text) FROM t GROUP BY even";
        assertThat(tight.query(sql).explainAnalyze()).contains("query peak memory", "query spilled");
        assertThat(roomy.query(sql).explainAnalyze())
                .contains("query peak memory")
                .doesNotContain("spilled");
        assertThat(spillFiles(temp)).isEmpty();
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
