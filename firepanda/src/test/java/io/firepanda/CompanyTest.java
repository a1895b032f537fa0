package io.firepanda;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.firepanda.errors.CancelledException;
import io.firepanda.errors.MemoryLimitException;
import java.io.IOException;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Queries that run at once under one memory limit. */
class CompanyTest {
    @Test
    void sixtyFourSpillableQueriesAllFinishWithNoForcedCollection() throws IOException, InterruptedException {
        List<String> lines = HostJvm.run(Crowd.class, List.of("-Xmx1g", "-Xlog:gc"), List.of());
        assertThat(lines).filteredOn(line -> !line.startsWith("[")).hasSize(64).containsOnly("1000000");
        assertThat(lines).noneMatch(line -> line.contains("Pause Full"));
    }

    /** Prints the answers of queries that start together, while a frame is open. */
    static final class Crowd {
        private Crowd() {}

        public static void main(String[] unused) throws Exception {
            try (Firepanda fp = Firepanda.builder()
                            .memoryLimit(200_000_000)
                            .threads(2)
                            .open();
                    DataFrame open = fp.range(0, 10).collect()) {
                together(
                                fp,
                                64,
                                index -> index % 2 == 0
                                        ? "SELECT count(*) FROM (SELECT DISTINCT range || 'x' FROM range(1000000))"
                                        : "SELECT max(n) FROM (SELECT row_number() OVER (ORDER BY range * 7919 % 1000003) n FROM range(1000000))")
                        .forEach(System.out::println);
                Reference.reachabilityFence(open);
            }
        }
    }

    private static List<Long> together(Firepanda fp, int count, IntFunction<String> sql)
            throws InterruptedException, ExecutionException {
        ExecutorService users = Executors.newFixedThreadPool(count);
        try {
            List<Long> answers = new ArrayList<>();
            for (Future<Long> answer : users.invokeAll(IntStream.range(0, count)
                    .<Callable<Long>>mapToObj(index -> () -> number(fp, sql.apply(index)))
                    .toList())) {
                answers.add(answer.get());
            }
            return answers;
        } finally {
            users.shutdownNow();
        }
    }

    private static long number(Firepanda fp, String sql) {
        try (DataFrame result = fp.query(sql).collect()) {
            return result.toList(Long.class).get(0);
        }
    }

    @Test
    void queriesThatEachNeedMostOfTheMemoryTakeTurns() throws Exception {
        try (Firepanda fp =
                Firepanda.builder().memoryLimit(20_000_000).threads(2).open()) {
            assertThat(together(fp, 12, index -> "SELECT len(list(range)) FROM range(1800000)"))
                    .containsOnly(1_800_000L);
            assertThatThrownBy(() -> together(fp, 6, index -> "SELECT len(list(range)) FROM range(9000000)"))
                    .hasCauseInstanceOf(MemoryLimitException.class);
            assertThat(fp.memoryInUse()).isZero();
        }
    }

    @Test
    void aQueryWaitsForItsTurnOnlyWithinItsTimeout() throws Exception {
        try (Firepanda fp =
                Firepanda.builder().memoryLimit(20_000_000).threads(1).open()) {
            CountDownLatch isHolding = new CountDownLatch(1);
            Semaphore mayEnd = new Semaphore(0);
            fp.registerFunction("hold", JavaFunction.ofLong(value -> {
                isHolding.countDown();
                mayEnd.acquireUninterruptibly();
                return value;
            }));
            CompletableFuture<Long> first = CompletableFuture.supplyAsync(
                    () -> number(fp, "SELECT hold(len(list(range))) FROM range(2000000)"));
            isHolding.await();
            try {
                fp.execute("SET query_timeout = '200ms'");
                assertThat(number(fp, "SELECT sum(range)::BIGINT FROM range(5)"))
                        .as("a small query does not wait")
                        .isEqualTo(10);
                assertThatThrownBy(() -> number(fp, "SELECT len(list(range)) FROM range(2000000)"))
                        .isInstanceOf(CancelledException.class)
                        .hasMessageContaining("timeout");
            } finally {
                mayEnd.release();
            }
            assertThat(first.get()).isEqualTo(2_000_000);
        }
    }

    @Test
    void noQueryWaitsForAStreamThatWaitsForItsReader() {
        try (Firepanda fp =
                        Firepanda.builder().memoryLimit(20_000_000).threads(1).open();
                Stream<Row> rows = fp.query(
                                "SELECT unnest(range(100000)), n FROM (SELECT len(list(range)) n FROM range(1900000))")
                        .rows()) {
            assertThat(rows.limit(1).map(row -> number(fp, "SELECT len(list(range)) FROM range(100000)")))
                    .containsExactly(100_000L);
        }
    }

    @Test
    void whereCollectionsCannotBeForcedTheErrorSaysToCloseFrames() throws IOException, InterruptedException {
        assertThat(HostJvm.run(Hoarder.class, List.of("-XX:+DisableExplicitGC"), List.of()))
                .singleElement()
                .asString()
                .contains("Close the frames");
    }

    /** Keeps frames until there is no room, and prints the error. */
    static final class Hoarder {
        private Hoarder() {}

        public static void main(String[] unused) {
            List<DataFrame> frames = new ArrayList<>();
            try (Firepanda fp = Firepanda.builder().memoryLimit(10_000_000).open()) {
                while (true) {
                    frames.add(fp.range(0, 100_000).collect());
                }
            } catch (MemoryLimitException e) {
                System.out.println(e.getMessage());
            }
        }
    }
}
