package io.firepanda;

import static io.firepanda.Exprs.col;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import java.util.function.LongUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Order across several morsels, on two threads. */
class FrameOrderTest {
    private static final int ROWS = 300_000;
    private static final int KEYS = 7;

    private final Firepanda fp = Firepanda.builder().threads(2).open();
    private final LazyFrame frame = fp.query("""
                    SELECT range AS i, range % 7 AS k, CASE WHEN range % 50000 < 7 THEN range END AS sparse
                    FROM range(300000)""").collect().lazy();

    @AfterEach
    void close() {
        fp.close();
    }

    private static long[] longs(LazyFrame query, String column) {
        return query.collect().column(column).toLongArray();
    }

    private static long[] expected(LongUnaryOperator value) {
        return LongStream.range(0, ROWS).map(value).toArray();
    }

    @Test
    void windowsOfSeveralPartitioningsAllSeeAndKeepTheOrder() {
        DataFrame result = frame.withColumns(
                        col("i").shift(1).fillNull(-1).as("before"),
                        col("i").diff().over("k").fillNull(KEYS).as("step"),
                        col("i").count().cumulative().over("k").as("seen"),
                        col("i").desc().rank().as("place"),
                        col("i").first().overKeepingOrder("k").as("first"))
                .collect();
        assertThat(result.column("i").toLongArray()).isEqualTo(expected(i -> i));
        assertThat(result.column("before").toLongArray()).isEqualTo(expected(i -> i - 1));
        assertThat(result.column("step").toLongArray()).isEqualTo(expected(i -> KEYS));
        assertThat(result.column("seen").toLongArray()).isEqualTo(expected(i -> i / KEYS + 1));
        assertThat(result.column("place").toLongArray()).isEqualTo(expected(i -> ROWS - i));
        assertThat(result.column("first").toLongArray()).isEqualTo(expected(i -> i % KEYS));
    }

    @Test
    void verbsAfterASortFollowIt() {
        LazyFrame reversed = frame.sort(col("i").desc());
        assertThat(longs(reversed.withRowIndex("n").filter(col("n").mod(2).eq(0)), "n"))
                .isEqualTo(LongStream.range(0, ROWS / 2).map(n -> 2 * n).toArray());
        assertThat(longs(reversed.withRowIndex("n").sort("i"), "n")).isEqualTo(expected(i -> ROWS - 1 - i));
        assertThat(longs(reversed.tail(3), "i")).containsExactly(2, 1, 0);
        assertThat(longs(reversed.fillNullBackward("sparse").sort("i"), "sparse"))
                .isEqualTo(expected(i -> i - i % 50_000 + Math.min(i % 50_000, 6)));
        assertThat(longs(reversed.distinctOn(List.of("k")).sort("i").limit(1), "i"))
                .containsExactly(ROWS - KEYS);
        assertThat(longs(reversed.groupBy("k").agg(col("i").last().as("i")).sort("k"), "i"))
                .containsExactly(0, 1, 2, 3, 4, 5, 6);
    }

    @Test
    void rowsPassThroughInOrder() {
        assertThat(longs(frame.fillNullForward(), "sparse"))
                .isEqualTo(expected(i -> i - i % 50_000 + Math.min(i % 50_000, 6)));
        assertThat(longs(frame.filter(col("i").ge(col("i").min().overKeepingOrder("k"))), "i"))
                .isEqualTo(expected(i -> i));
        assertThat(longs(frame.select(Exprs.sql("[2 * i, 2 * i + 1] AS l")).explode("l"), "l"))
                .isEqualTo(LongStream.range(0, 2L * ROWS).toArray());
        assertThat(longs(frame.concatByName(frame.select(col("i").plus(ROWS).as("i"))), "i"))
                .isEqualTo(LongStream.range(0, 2L * ROWS).toArray());
    }

    @Test
    void aJoinKeepsOrderWhicheverSideIsSmaller() {
        LazyFrame keys = fp.range(0, KEYS).sort(col("range").desc());
        assertThat(longs(frame.join(keys, JoinSpec.onPair("k", "range").keepOrder()), "i"))
                .isEqualTo(expected(i -> i));
        assertThat(longs(
                        keys.join(
                                frame,
                                JoinSpec.onPair("range", "k")
                                        .type(JoinType.LEFT)
                                        .keepOrder()),
                        "i"))
                .isEqualTo(longs(frame.sort(col("k").desc()), "i"));
        assertThat(longs(frame.joinAsOf(frame.limit(100).select("i", "k"), "i", "k"), "i"))
                .isEqualTo(expected(i -> i));
    }

    @Test
    void aSeedDrawsTheSameEvenSampleOnAnyNumberOfThreads() {
        long[] drawn = longs(frame.sample(10_000, 42), "i");
        assertThat(drawn).hasSize(10_000).isSorted();
        for (LongUnaryOperator tenth : List.<LongUnaryOperator>of(i -> i % 10, i -> i * 10 / ROWS)) {
            assertThat(LongStream.of(drawn)
                            .map(tenth)
                            .boxed()
                            .collect(Collectors.groupingBy(n -> n, Collectors.counting())))
                    .hasSize(10)
                    .allSatisfy((part, count) -> assertThat(count).isBetween(880L, 1120L));
        }
        Set<Long> other =
                LongStream.of(longs(frame.sample(10_000, 43), "i")).boxed().collect(Collectors.toSet());
        assertThat(LongStream.of(drawn).filter(other::contains).count()).isBetween(250L, 420L);
        assertThat(longs(frame.sampleFraction(0.1, 1), "i")).isSorted().hasSizeBetween(29_300, 30_700);
        assertThat(longs(frame.sampleFraction(1, 1), "i")).hasSize(ROWS);
        fp.execute("SET threads = 1");
        assertThat(longs(frame.sample(10_000, 42), "i")).isEqualTo(drawn);
    }
}
