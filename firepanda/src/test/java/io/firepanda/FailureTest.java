package io.firepanda;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.CancelledException;
import io.firepanda.errors.DataException;
import io.firepanda.errors.FileAccessException;
import io.firepanda.errors.FirepandaException;
import io.firepanda.errors.LimitExceededException;
import io.firepanda.errors.MemoryLimitException;
import io.firepanda.errors.SyntaxException;
import io.firepanda.errors.UnsupportedFeatureException;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Every failure is typed, leaves no memory behind, and leaves the instance usable. Closing one throws on a leak. */
class FailureTest {
    private static final String ENDLESS =
            "SELECT count(*) FROM range(3000000000) a, range(100000) b WHERE a.range * 2 < b.range - a.range % 7";

    static Stream<Arguments> failures() {
        return Stream.of(
                Arguments.of("SELECT 1\nFROM range(3) WHERE WHERE", SyntaxException.class, "^"),
                Arguments.of("SELECT rang FROM range(3)", BindingException.class, "Nearest names: \"range\""),
                Arguments.of(
                        "SELECT range + DATE '2020-01-01'::TIMESTAMP FROM range(3)", BindingException.class, "BIGINT"),
                Arguments.of(
                        "SELECT range::VARCHAR, (range * 5000)::INTEGER FROM range(500000)",
                        DataException.class,
                        "INTEGER"),
                Arguments.of(
                        "SELECT sum(a.range * 18446744073710) FROM range(600000) a JOIN range(600000) b USING (range) GROUP BY b.range",
                        DataException.class,
                        "Overflow"),
                Arguments.of("FROM read_csv('absent.csv')", FileAccessException.class, "absent.csv"),
                Arguments.of("SELECT 1::BIT", UnsupportedFeatureException.class, "BIT"),
                Arguments.of(
                        "SELECT " + "(".repeat(5000) + "1" + ")".repeat(5000), LimitExceededException.class, "nested"),
                Arguments.of("SELECT mad(range) FROM range(9000000)", MemoryLimitException.class, "the hash aggregate"),
                Arguments.of("SELECT range * 3000000000 FROM range(20000000)", MemoryLimitException.class, "a frame"));
    }

    @ParameterizedTest
    @MethodSource("failures")
    void aFailureIsTypedAndClean(String sql, Class<? extends FirepandaException> type, String words) {
        try (Firepanda fp =
                Firepanda.builder().threads(3).memoryLimit(60_000_000).open()) {
            assertThatThrownBy(() -> fp.query(sql).collect()).isInstanceOf(type).hasMessageContaining(words);
            assertThat(fp.memoryInUse()).isZero();
            assertThat(fp.query("SELECT 1").collect().toList(Integer.class)).containsExactly(1);
        }
    }

    @Test
    void aTimeoutStopsAQuery() {
        try (Firepanda fp =
                Firepanda.builder().queryTimeout(Duration.ofMillis(50)).open()) {
            assertThatThrownBy(() -> fp.query(ENDLESS).collect())
                    .isInstanceOf(CancelledException.class)
                    .hasMessageContaining("timeout");
            assertThat(fp.memoryInUse()).isZero();
        }
    }

    @Test
    void closingTheInstanceStopsItsQueriesAndItsThreads() {
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        Firepanda fp = Firepanda.builder().threads(3).open();
        CompletableFuture<DataFrame> running = CompletableFuture.supplyAsync(fp.query(ENDLESS)::collect);
        while (fp.memoryInUse() == 0 && !running.isDone()) {
            Thread.onSpinWait();
        }
        fp.close();
        assertThatThrownBy(running::join).hasCauseInstanceOf(CancelledException.class);
        assertThat(Thread.getAllStackTraces().keySet())
                .filteredOn(thread -> !before.contains(thread))
                .noneMatch(thread -> thread.getName().startsWith("firepanda"));
    }

    @Test
    void aNameKeepsItsRowsAfterTheFrameIsClosed() {
        try (Firepanda fp = Firepanda.open()) {
            DataFrame frame = fp.range(0, 5).collect();
            fp.register("t", frame);
            frame.close();
            assertThatThrownBy(() -> frame.column("range").toList()).isInstanceOf(IllegalStateException.class);
            try (DataFrame total = fp.query("SELECT sum(range) FROM t").collect()) {
                assertThat(total.toList(long.class)).containsExactly(10L);
            }
            fp.execute("DROP TABLE t");
            assertThat(fp.memoryInUse()).isZero();
        }
    }

    @Test
    void framesThatNobodyClosesDoNotUseUpTheLimit() {
        try (Firepanda fp = Firepanda.builder().memoryLimit(20_000_000).open()) {
            long rows = 0;
            for (int round = 0; round < 40; round++) {
                rows += fp.range(0, 500_000).collect().rowCount();
            }
            assertThat(rows).isEqualTo(20_000_000);
        }
    }

    @Test
    void untrustedSqlCannotLoosenTheHostsLimits() {
        try (Firepanda fp =
                Firepanda.builder().fileAccess(false).memoryLimit(1 << 20).open()) {
            assertThatThrownBy(() -> fp.query("FROM 'absent.csv'"))
                    .isInstanceOf(FileAccessException.class)
                    .hasMessageContaining("turned off");
            assertThatThrownBy(() -> fp.execute("SET file_access = true")).isInstanceOf(BindingException.class);
            assertThatThrownBy(() -> fp.execute("SET memory_limit = '1GB'")).isInstanceOf(BindingException.class);
            assertThatThrownBy(() -> fp.execute("SET disabled_passes = 'joins'"))
                    .hasMessageContaining("join_order");
        }
    }
}
