package io.firepanda.internal.delta;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.firepanda.Firepanda;
import io.firepanda.errors.BindingException;
import io.firepanda.errors.ConflictException;
import io.firepanda.errors.DataException;
import io.firepanda.errors.UnsupportedFeatureException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeltaTransactionsTest extends LakeFixture {
    private static final int WRITERS = 8;

    @BeforeEach
    void createAccounts() {
        run("CREATE TABLE lake.t AS SELECT range AS id, 0 AS n FROM range(2)");
    }

    private void elsewhere(String statement) {
        try (Firepanda other = attach(folder)) {
            other.execute(statement);
        }
    }

    @Test
    void aTransactionIsOneVersionAndARollbackLeavesNoFile() throws IOException {
        List<Path> before = dataFiles();
        for (String end : List.of("ROLLBACK", "COMMIT")) {
            assertThat(dataFiles()).isEqualTo(before);
            run(
                    "BEGIN",
                    "INSERT INTO lake.t VALUES (2, 0)",
                    "UPDATE lake.t SET n = 5 WHERE id > 0",
                    "CREATE TABLE noted AS FROM lake.t");
            assertThatThrownBy(() -> run("INSERT INTO lake.t VALUES (3, 'x')")).isInstanceOf(DataException.class);
            assertThat(rows("FROM delta_scan(" + path("t") + ")")).containsExactly("0|0", "1|0");
            run(end);
        }
        assertThat(rows("FROM lake.t AT (VERSION => 1)"))
                .containsExactly("0|0", "1|5", "2|5")
                .isEqualTo(rows("FROM noted"));
        assertThat(commitFile("t", 2)).doesNotExist();
    }

    @Test
    void aTransactionKeepsItsVersionAndLosesWholeToAChangeOfWhatItRead() {
        run("BEGIN", "CREATE TABLE noted AS FROM lake.t");
        elsewhere("INSERT INTO lake.t VALUES (7, 7)");
        assertThat(rows("SELECT count(*) FROM lake.t")).containsExactly("2");
        run("INSERT INTO lake.t SELECT max(id) + 1, 0 FROM noted");
        assertThatThrownBy(() -> run("COMMIT")).isInstanceOf(ConflictException.class);
        assertThat(rows("SELECT id FROM lake.t")).containsExactly("0", "1", "7");
        assertThatThrownBy(() -> rows("FROM noted")).isInstanceOf(BindingException.class);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        INSERT INTO lake.t VALUES (5, 5) | DELETE FROM lake.t | 1
        OPTIMIZE lake.t | INSERT INTO lake.t VALUES (5, 5) | 4
        OPTIMIZE lake.t | DELETE FROM lake.t WHERE id = 0 |
        DELETE FROM lake.t WHERE id = 0 | OPTIMIZE lake.t |
        INSERT INTO lake.t VALUES (5, 5) | ALTER TABLE lake.t ADD c INT |
        INSERT INTO lake.t VALUES (5, 5) | DROP TABLE lake.t |
        INSERT INTO lake.t VALUES (5, 5) | VACUUM lake.t RETAIN 0 HOURS |
        CREATE TABLE lake.u (a INT) | CREATE TABLE lake.u (b INT) |
        """)
    void twoChangesConflictOnlyIfOneCouldSpoilTheOther(String slow, String quick, String count) {
        run("INSERT INTO lake.t VALUES (2, 0)", "BEGIN", slow);
        elsewhere(quick);
        if (count == null) {
            assertThatThrownBy(() -> run("COMMIT")).isInstanceOf(ConflictException.class);
        } else {
            run("COMMIT");
            assertThat(rows("SELECT count(*) FROM lake.t")).containsExactly(count);
        }
    }

    @Test
    void whatCannotBeAtomicIsRefusedInATransaction() {
        run("BEGIN", "INSERT INTO lake.t VALUES (2, 0)");
        for (String statement : List.of("CREATE TABLE lake.u AS SELECT 1", "DROP TABLE lake.t", "VACUUM lake.t")) {
            assertThatThrownBy(() -> run(statement))
                    .isInstanceOf(UnsupportedFeatureException.class)
                    .hasMessageContaining("transaction");
        }
        run("COMMIT");
        assertThat(rows("SELECT table_name, estimated_size FROM duckdb_tables()"))
                .containsExactly("t|3");
    }

    @Test
    void racingWritersLoseNoCommit() throws Exception {
        ExecutorService threads = Executors.newFixedThreadPool(WRITERS);
        try {
            for (Future<Object> writer : threads.invokeAll(IntStream.range(0, WRITERS)
                    .mapToObj(number -> Executors.callable(() -> race(number)))
                    .toList())) {
                writer.get();
            }
        } finally {
            threads.shutdown();
        }
        assertThat(rows("SELECT id, count(*), sum(n) FROM lake.t GROUP BY id"))
                .containsExactly("0|1|24", "1|1|0", "8|24|84", "9|1|24");
        assertThat(rows("SELECT count(*) FROM lake.made")).containsExactly("8");
    }

    private void race(int writer) {
        try (Firepanda own = attach(folder)) {
            own.execute("COPY (SELECT 1 AS n) TO " + path("made") + " (FORMAT delta, APPEND)");
            for (int round = 0; round < 3; round++) {
                own.execute("UPDATE lake.t SET n = n + 1 WHERE id = 0");
                own.execute("INSERT INTO lake.t VALUES (8, " + writer + ")");
                own.execute(
                        "MERGE INTO lake.t USING (SELECT 9 AS id, 1 AS n) f USING (id) WHEN MATCHED THEN UPDATE SET n = t.n + 1 WHEN NOT MATCHED THEN INSERT");
            }
            own.execute("OPTIMIZE lake.t");
        }
    }

    /** {@code -Dkills=N} tries more moments. */
    @Test
    void aWriterThatIsKilledLeavesItsLastVersionOrTheNext() throws Exception {
        run("CREATE OR REPLACE TABLE lake.t PARTITIONED BY (k) AS SELECT range % 4 AS k, 0 AS n FROM range(1000)");
        Random random = new Random(1);
        for (int kill = 0; kill < Integer.getInteger("kills", 3); kill++) {
            long before = Long.parseLong(rows("SELECT max(n) FROM lake.t").get(0));
            Process writer = new ProcessBuilder(
                            Path.of(System.getProperty("java.home"), "bin", "java")
                                    .toString(),
                            "-XX:TieredStopAtLevel=1",
                            "-cp",
                            System.getProperty("java.class.path"),
                            EndlessWriter.class.getName(),
                            folder.toString())
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
            long acknowledged;
            try (InputStream commits = writer.getInputStream()) {
                acknowledged = commits.readNBytes(1 + random.nextInt(10)).length;
                Thread.sleep(random.nextInt(60));
                writer.toHandle().destroyForcibly();
                acknowledged += commits.readAllBytes().length;
            } finally {
                writer.destroyForcibly().waitFor();
            }
            assertThat(acknowledged).isPositive();
            assertThat(rows("SELECT n - " + (before + acknowledged) + ", count(*) FROM lake.t GROUP BY n"))
                    .singleElement()
                    .isIn("0|1000", "1|1000");
        }
    }

    /** Prints a byte for each commit. */
    static final class EndlessWriter {
        public static void main(String[] arguments) {
            try (Firepanda own = Firepanda.open()) {
                own.execute("ATTACH '" + arguments[0] + "' AS lake (TYPE delta)");
                while (!System.out.checkError()) {
                    own.execute("UPDATE lake.t SET n = n + 1");
                    System.out.write('.');
                }
            }
        }
    }
}
