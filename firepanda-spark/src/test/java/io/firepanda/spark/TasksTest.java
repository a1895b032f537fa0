package io.firepanda.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.firepanda.DataFrame;
import io.firepanda.Firepanda;
import io.firepanda.JavaFunction;
import io.firepanda.LazyFrame;
import io.firepanda.errors.BindingException;
import io.firepanda.errors.CancelledException;
import io.firepanda.errors.DataException;
import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.access.Internals;
import io.firepanda.internal.spark.task.TaskSettings;
import java.io.Serializable;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.DoubleBinaryOperator;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;
import java.util.stream.Stream;
import org.apache.spark.TaskContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What a task takes from its statement, and how it fails, is retried and is stopped. */
class TasksTest {
    private static final Set<Integer> FAILED = ConcurrentHashMap.newKeySet();
    private static final List<String> SEEN = Collections.synchronizedList(new ArrayList<>());

    private final Firepanda fp = Firepanda.builder().timeZone("Asia/Kathmandu").open();

    @AfterEach
    void close() {
        fp.close();
    }

    @Test
    void theTimeZoneAndTheClockAreTheDrivers() {
        LocalSpark.assertSameOrder(
                LocalSpark.DIVIDED, fp.query("SELECT to_timestamp(range * 1000)::VARCHAR FROM range(9)"));
        assertThat(LocalSpark.DIVIDED
                        .collect(fp.query("SELECT count(DISTINCT now()) FROM range(9)"))
                        .item(Long.class))
                .isEqualTo(1);
    }

    @Test
    void serializableFunctionsTravel() {
        int factor = 3;
        fp.registerFunction("times", JavaFunction.ofLong((LongUnaryOperator & Serializable) value -> value * factor));
        fp.registerFunction("hypotenuse", JavaFunction.ofDoubles((DoubleBinaryOperator & Serializable) Math::hypot));
        fp.registerFunction(
                "nth_day", JavaFunction.of(Long.class, LocalDate.class, (Function<Long, LocalDate> & Serializable)
                        LocalDate::ofEpochDay));
        LocalSpark.assertSameOrder(
                LocalSpark.DIVIDED,
                fp.query("SELECT times(range), hypotenuse(range, 4), nth_day(range) FROM range(9)"));
    }

    @Test
    void whatCannotTravelIsRefusedByName() {
        fp.registerFunction("plain", JavaFunction.ofLong(value -> value + 1));
        fp.execute("CREATE SEQUENCE numbers");
        assertThatThrownBy(() -> LocalSpark.RUNNER.explain(fp.query("SELECT plain(range) FROM range(9)")))
                .isInstanceOf(UnsupportedFeatureException.class)
                .hasMessageContainingAll("plain", "Serializable");
        assertThatThrownBy(() -> LocalSpark.RUNNER.collect(fp.query("SELECT nextval('numbers') FROM range(9)")))
                .isInstanceOf(UnsupportedFeatureException.class)
                .hasMessageContaining("nextval");
    }

    @Test
    void aTasksErrorArrivesAsItself() {
        assertThatThrownBy(() -> LocalSpark.DIVIDED.collect(fp.query("SELECT (range || 'x')::INTEGER FROM range(9)")))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("x");
    }

    @Test
    void aRetriedTaskDrawsTheSameNumbers() {
        fp.registerFunction(
                "watched", JavaFunction.of(String.class, String.class, (Function<String, String> & Serializable)
                        TasksTest::failOnce));
        try (DataFrame rows = LocalSpark.DIVIDED.collect(
                fp.query("SELECT watched(concat(range, ' ', random(), uuid(), uuidv7())) AS drawn FROM range(30)"))) {
            List<String> drawn = rows.toList(String.class);
            assertThat(FAILED).hasSize(3);
            assertThat(SEEN).hasSizeGreaterThan(30).hasSameElementsAs(drawn);
            assertThat(drawn.stream().map(text -> text.split(" ")[1])).doesNotHaveDuplicates();
        }
    }

    private static String failOnce(String text) {
        SEEN.add(text);
        if (text.matches("\\d?8 .*") && FAILED.add(TaskContext.getPartitionId())) {
            throw new IllegalStateException("The first attempt fails");
        }
        return text;
    }

    @Test
    void aTimeoutStopsTheTasks() {
        LocalSpark.assertSameRows(LocalSpark.DIVIDED, fp.query("FROM range(3)"));
        fp.execute("SET query_timeout = '500ms'");
        assertThatThrownBy(() ->
                        LocalSpark.DIVIDED.collect(fp.query("SELECT sum(range % 7) FROM range(1000000000000000)")))
                .isInstanceOf(CancelledException.class);
        // Both of the session's slots would still be taken.
        fp.execute("SET query_timeout = '60s'");
        LocalSpark.assertSameRows(LocalSpark.DIVIDED, fp.query("FROM range(3)"));
    }

    @Test
    void aTaskSpillsWithinItsMemory() {
        SparkRunner small = LocalSpark.SHUFFLING.taskMemory(12_000_000);
        LazyFrame sorted =
                fp.query("SELECT range % 1000 AS k, range || repeat('-', 60) AS s FROM range(500000) ORDER BY k DESC");
        assertThat(small.explainAnalyze(sorted)).contains("spilled");
        LocalSpark.assertSameOrder(small, sorted);
    }

    @Test
    void batchesComeInOrderAndAStreamCanBeLeft() {
        LazyFrame numbers = fp.query("SELECT range AS n, hash(range) AS wide FROM range(2500000)");
        long[] next = {0};
        try (Stream<DataFrame> batches = LocalSpark.DIVIDED.batches(numbers, 400_000)) {
            batches.forEach(batch -> {
                assertThat(batch.row(0).getLong("n")).isEqualTo(next[0]);
                next[0] += batch.rowCount();
                batch.close();
            });
        }
        assertThat(next[0]).isEqualTo(2_500_000);
        try (Stream<DataFrame> batches = LocalSpark.DIVIDED.batches(numbers, 10)) {
            assertThat(batches.findFirst().orElseThrow().rowCount()).isEqualTo(10);
        }
    }

    @Test
    void secretsAreNotPrinted() {
        fp.execute("SET s3_secret_access_key = 'hunter2'");
        String printed = Internals.session(fp)
                .call(operation -> TaskSettings.of(operation.context(), false).toString());
        assertThat(printed).contains("s3_secret_access_key").doesNotContain("hunter2");
    }

    @Test
    void badOptionsAreRefused() {
        assertThatThrownBy(() -> LocalSpark.RUNNER.partitions(0)).isInstanceOf(BindingException.class);
        assertThatThrownBy(() -> LocalSpark.RUNNER.broadcastLimit(-1)).isInstanceOf(BindingException.class);
        assertThatThrownBy(() -> LocalSpark.RUNNER.taskMemory(0)).isInstanceOf(BindingException.class);
    }
}
