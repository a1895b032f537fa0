package io.firepanda;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.CancelledException;
import io.firepanda.errors.DataException;
import io.firepanda.errors.SyntaxException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What an instance owes the program around it: its threads, its files, its own code and a view of its queries. */
class GuestTest {
    private final List<QueryReport> reports = new CopyOnWriteArrayList<>();
    private final Firepanda fp =
            Firepanda.builder().threads(1).onQueryFinished(reports::add).open();

    @TempDir
    Path folder;

    @AfterEach
    void close() {
        fp.close();
    }

    @Test
    void anAbandonedStreamSleepsAndEndsOnceItIsUnreachable() throws InterruptedException {
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        List<Stream<Row>> streams = new ArrayList<>();
        for (int index = 0; index < 20; index++) {
            streams.add(fp.range(0, 100_000_000).rows());
            assertThat(streams.get(index).findFirst()).isPresent();
        }
        List<Thread> started = Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> !before.contains(thread) && thread.getName().equals("firepanda-stream"))
                .toList();
        assertThat(started).hasSize(20);
        // A thread that polls is in a timed wait.
        while (!started.stream().allMatch(thread -> thread.getState() == Thread.State.WAITING)) {
            Thread.sleep(1);
        }
        streams.clear();
        while (started.stream().anyMatch(Thread::isAlive)) {
            System.gc();
            Thread.sleep(10);
        }
        assertThat(reports).hasSize(20).allMatch(report -> report.error() instanceof CancelledException);
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "json", "parquet", "arrow"})
    void aFileThatIsRewrittenUnderAScanRaises(String extension) throws IOException {
        Path file = folder.resolve("data." + extension);
        Path other = folder.resolve("other." + extension);
        fp.execute("COPY (SELECT 1 AS version, range FROM range(900000)) TO '" + file + "'");
        fp.execute("COPY (SELECT 2 AS version, range FROM range(900000)) TO '" + other + "'");
        Files.setLastModifiedTime(file, FileTime.fromMillis(0));
        byte[] next = Files.readAllBytes(other);
        assertThat(file).hasSize(next.length);
        try (Stream<Row> stream =
                fp.query("SELECT version::INT FROM '" + file + "'").rows()) {
            Iterator<Row> rows = stream.iterator();
            rows.next();
            Files.write(file, next, StandardOpenOption.WRITE);
            assertThatThrownBy(() ->
                            rows.forEachRemaining(row -> assertThat(row.get(0)).isEqualTo(1)))
                    .isInstanceOf(DataException.class)
                    .hasMessageContaining("changed while it was being read");
        }
    }

    @Test
    void aFileThatGrowsUnderAScanGivesTheRowsThatItHad() throws IOException {
        Path file = folder.resolve("log.csv");
        fp.range(0, 900_000).writeCsv(file);
        try (Stream<Row> stream = fp.scanCsv(file).rows()) {
            Iterator<Row> rows = stream.iterator();
            rows.next();
            Files.writeString(file, "7\n", StandardOpenOption.APPEND);
            assertThat(rows).toIterable().hasSize(899_999);
        }
    }

    @Test
    void aFunctionCannotCloseItsInstance() {
        fp.registerFunction("quit", JavaFunction.ofLong(value -> {
            fp.close();
            return value;
        }));
        assertThatThrownBy(() -> fp.query("SELECT quit(range) FROM range(3)").collect())
                .isInstanceOf(DataException.class)
                .hasMessageContaining("cannot be closed by code");
        assertThat(fp.range(0, 3).collect().rowCount()).isEqualTo(3);
    }

    @Test
    void aFunctionIsBlamedForItsOwnStackOverflow() {
        fp.registerFunction("endless", JavaFunction.ofLong(GuestTest::endless));
        assertThatThrownBy(() -> fp.query("SELECT endless(range) FROM range(3)").collect())
                .isInstanceOf(DataException.class)
                .hasMessageContaining("endless")
                .hasCauseInstanceOf(StackOverflowError.class);
    }

    private static long endless(long value) {
        return value == -1 ? 0 : 1 + endless(value + 1);
    }

    @Test
    void aSlowFunctionIsStoppedBetweenItsRows() {
        AtomicInteger calls = new AtomicInteger();
        fp.registerFunction("slow", JavaFunction.ofLong(value -> {
            LockSupport.parkNanos(20_000_000);
            return calls.incrementAndGet();
        }));
        fp.execute("SET query_timeout = '200ms'");
        assertThatThrownBy(() -> fp.query("SELECT slow(range) FROM range(2000)").collect())
                .isInstanceOf(CancelledException.class);
        assertThat(calls).hasValueLessThan(100);
    }

    @Test
    void readingAResultSetIsUnderTheTimeout() throws SQLException {
        fp.execute("SET query_timeout = '100ms'");
        try (Connection sqlite = DriverManager.getConnection("jdbc:sqlite::memory:")) {
            ResultSet endless = sqlite.createStatement()
                    .executeQuery("WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r) SELECT n FROM r");
            assertThatThrownBy(() -> fp.fromResultSet(endless)).isInstanceOf(CancelledException.class);
        }
    }

    @Test
    void aListenerHearsOfEachQueryOnce() {
        fp.execute("CREATE TABLE t AS FROM range(5); SET memory_limit = '8MB'");
        fp.query("FROM t WHERE range > ?", 1).collect().toList(Long.class);
        fp.table("t").limit(2).writeCsv(folder.resolve("two.csv"));
        fp.query("SELECT count(DISTINCT range || 'x') FROM range(500000)").collect();
        catchThrowable(() -> fp.query("FROM missing"));
        catchThrowable(() -> fp.execute("SELEC 1"));
        catchThrowable(() -> fp.query("SELECT error('no') FROM t").collect());
        assertThat(reports).extracting(QueryReport::rows).containsExactly(5L, 0L, 3L, 2L, 1L, 0L, 0L, 0L);
        assertThat(reports.get(2).text()).isEqualTo("FROM t WHERE range > ?");
        assertThat(reports.get(3).text()).containsIgnoringCase("limit");
        assertThat(reports.get(4).spilledBytes()).isPositive();
        assertThat(reports.get(4).peakMemoryBytes()).isBetween(100_000L, 8_000_000L);
        assertThat(reports.get(4).time()).isPositive();
        assertThat(reports.subList(0, 5)).allMatch(report -> report.error() == null);
        assertThat(reports.subList(5, 8))
                .<Class<?>>extracting(report -> report.error().getClass())
                .containsExactly(BindingException.class, SyntaxException.class, DataException.class);
    }

    @Test
    void theFlightRecorderHasAnEventForAQuery() throws IOException {
        Path file = folder.resolve("queries.jfr");
        try (Recording recording = new Recording()) {
            recording.enable("io.firepanda.Query");
            recording.start();
            fp.query("FROM range(7)").collect();
            recording.dump(file);
        }
        assertThat(RecordingFile.readAllEvents(file))
                .filteredOn(event -> event.getEventType().getName().equals("io.firepanda.Query"))
                .extracting(event -> event.getString("text") + ": " + event.getLong("rows"))
                .containsExactly("FROM range(7): 7");
    }

    @Test
    void eagerVerbsShareWhatTheyDoNotChange() {
        DataFrame frame = fp.query("SELECT range a, range / 3 b, 'n' || range c FROM range(400000)")
                .collect();
        long alone = fp.memoryInUse();
        DataFrame first = frame.limit(1);
        List<DataFrame> same = List.of(
                frame.rename("a", "z"),
                frame.drop("b"),
                frame.select("c", "a"),
                frame.concat(first),
                frame.withColumns(Exprs.col("b").as("a")));
        assertThat(fp.memoryInUse()).isLessThan(alone + 100_000);
        DataFrame wider = frame.withColumns(
                Exprs.col("a").cumSum().as("total"), Exprs.col("a").mod(2).as("B"));
        assertThat(fp.memoryInUse()).isLessThan(alone + 9 * 400_000 + 100_000);
        frame.close();
        assertThat(same)
                .extracting(DataFrame::rowCount)
                .containsExactly(400_000L, 400_000L, 400_000L, 400_001L, 400_000L);
        assertThat(wider.schema().names()).containsExactly("a", "B", "c", "total");
        try (DataFrame one = wider.slice(300_001, 1)) {
            assertThat(one.rows().map(row -> row.get(1) + " " + row.get(2) + " " + row.get(3)))
                    .containsExactly("1 n300001 45000450001");
        }
        same.forEach(DataFrame::close);
        wider.close();
        first.close();
        assertThat(fp.memoryInUse()).isZero();
    }
}
