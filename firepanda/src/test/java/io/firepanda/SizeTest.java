package io.firepanda;

import static io.firepanda.Exprs.col;
import static io.firepanda.Exprs.sql;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.firepanda.errors.LimitExceededException;
import io.firepanda.internal.plan.guard.Limits;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What programs generate: long lists, wide rows and tall plans. Past the limits, the error is typed. */
class SizeTest {
    private final Firepanda fp = Firepanda.builder().threads(2).open();

    @BeforeEach
    void createTable() {
        fp.execute("CREATE TABLE t AS SELECT range AS a, range % 7 AS b FROM range(3000)");
    }

    @AfterEach
    void close() {
        fp.close();
    }

    private static String joined(int count, String separator, IntFunction<String> item) {
        return IntStream.range(0, count).mapToObj(item).collect(Collectors.joining(separator));
    }

    private long number(String sql) {
        return fp.query(sql).collect().toList(Long.class).get(0);
    }

    @Test
    void anInListOfFiftyThousand() {
        assertThat(number("SELECT count(*) FROM t WHERE a IN (" + joined(50_000, ",", i -> "" + 3 * i) + ")"))
                .isEqualTo(1000);
        assertThat(number("SELECT count(*) FROM t WHERE a::VARCHAR NOT IN ("
                        + joined(50_000, ",", i -> "'" + 3 * i + "'") + ")"))
                .isEqualTo(2000);
    }

    @Test
    void twoThousandTerms() {
        assertThat(number("SELECT count(*) FROM t WHERE " + joined(2000, " OR ", i -> "(a = " + i + " AND b = 0)")))
                .isEqualTo(286);
        assertThat(number("SELECT min(a) FROM t WHERE " + joined(2000, " AND ", i -> "a <> " + i)))
                .isEqualTo(2000);
    }

    @Test
    void aThousandBranches() {
        assertThat(number("SELECT sum(a) FROM (" + joined(1000, " UNION ALL ", i -> "SELECT a FROM t WHERE a = " + i)
                        + ")"))
                .isEqualTo(499_500);
    }

    @Test
    void aJoinOfThirtyTables() {
        String joins = joined(29, " ", i -> "JOIN t t" + (i + 1) + " ON t" + i + ".a + 1 = t" + (i + 1) + ".a");
        assertThat(number("SELECT sum(t29.a - t0.a) FROM t t0 " + joins)).isEqualTo(29 * (3000 - 29));
    }

    @Test
    void fiveThousandColumns() {
        String names = joined(5000, ",", i -> "c" + i);
        fp.execute("CREATE TABLE wide (" + joined(5000, ",", i -> "c" + i + " INTEGER") + ")");
        fp.execute("INSERT INTO wide (" + names + ") SELECT " + joined(5000, ",", i -> "a + " + i)
                + " FROM t WHERE a < 3");
        DataFrame sorted = fp.query("SELECT " + names + " FROM wide GROUP BY ALL ORDER BY " + names)
                .collect();
        assertThat(sorted.schema().size()).isEqualTo(5000);
        assertThat(sorted.select("c4999").toList(Integer.class)).containsExactly(4999, 5000, 5001);
    }

    @Test
    void aThousandVerbsThatEachAddAColumn() {
        LazyFrame frame = fp.query("SELECT a AS c0 FROM t WHERE a < 2");
        for (int step = 1; step <= 1000; step++) {
            frame = frame.withColumns(sql("c" + (step - 1) + " + 1").as("c" + step));
        }
        assertThat(frame.collect().select("c1000").toList(Long.class)).containsExactly(1000L, 1001L);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "c1 + 1 AS x; x + C2 AS y",
                "c7 AS x",
                "0 AS c3; c3 + 1 AS x",
                "c1 AS x; c2 AS X",
                "sum(c1) AS x",
                "row_number() OVER (ORDER BY c0 DESC) AS x",
                "(SELECT max(a) FROM t WHERE a < c9) AS x",
                "unnest([c1, c2]) AS x",
                "unnest({p: c1, q: c2}) AS x"
            })
    void aVerbAtTheEndOfALongChainDoesWhatItDoesInAShortOne(String items) {
        LazyFrame chain = fp.query("SELECT a AS c0, b AS c0 FROM t WHERE a < 3");
        for (int step = 1; step <= 120; step++) {
            chain = chain.withColumns(sql("c" + (step - 1) + " + 1").as("c" + step));
        }
        LazyFrame flat = fp.query("SELECT a AS c0, b AS c0_1, "
                + joined(120, ",", i -> "a + " + (i + 1) + " AS c" + (i + 1)) + " FROM t WHERE a < 3");
        Expr[] columns = Stream.of(items.split("; "))
                .map(item -> sql(item.split(" AS ")[0]).as(item.split(" AS ")[1]))
                .toArray(Expr[]::new);
        LazyFrame actual =
                chain.withColumns(columns).filter(col("c110").gt(110)).sort("c0", "c119");
        LazyFrame expected =
                flat.withColumns(columns).filter(col("c110").gt(110)).sort("c0", "c119");
        assertThat(actual.schema()).isEqualTo(expected.schema());
        String rows = "SELECT self::VARCHAR FROM self ORDER BY ALL";
        assertThat(actual.query(rows).collect().toList(String.class))
                .isNotEmpty()
                .isEqualTo(expected.query(rows).collect().toList(String.class));
        assertThat(fp.planFromJson(actual.plan().toJson()).plan()).isEqualTo(actual.plan());
    }

    /** A chain of CTEs over {@code t}, in whose steps {@code @} is the one before. */
    private static String chainOfCtes(int length, String step) {
        return "WITH c0 AS (FROM t WHERE a < 3), "
                + joined(length, ", ", i -> "c" + (i + 1) + " AS (" + step.replace("@", "c" + i) + ")")
                + " SELECT max(a) FROM c" + length;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            FROM @                                          | 2
            SELECT a + 1 AS a FROM @ WHERE a >= 0           | 1002
            SELECT max(a) + 1 AS a, b FROM @ GROUP BY b     | 1002
            SELECT a FROM t WHERE a IN (SELECT a + 1 FROM @) | 1002
            """)
    void aThousandCtesRunFromASmallStack(String step, long expected) throws Exception {
        FutureTask<Long> task = new FutureTask<>(() -> number(chainOfCtes(1000, step)));
        new Thread(null, task, "small stack", 512 << 10).start();
        assertThat(task.get()).isEqualTo(expected);
    }

    @Test
    void aChainOfViews() {
        fp.execute("CREATE VIEW v0 AS SELECT 0 AS a; "
                + joined(150, "; ", i -> "CREATE VIEW v" + (i + 1) + " AS SELECT a + 1 AS a FROM v" + i));
        assertThat(number("SELECT a::BIGINT FROM v150")).isEqualTo(150);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "all"})
    void aTallPlanIsRunPrintedAndStoredFromASmallStack(String disabledPasses) throws Exception {
        fp.execute("SET disabled_passes = ?", disabledPasses);
        FutureTask<List<Long>> task = new FutureTask<>(() -> {
            LazyFrame frame = fp.table("t").filter(col("a").lt(3));
            for (int step = 0; step < 1000; step++) {
                frame = frame.withColumns(sql("a + b").as("a"));
            }
            assertThat(frame.plan().toString().lines()).hasSizeGreaterThan(1000);
            assertThat(frame.explainAnalyze()).contains("actual 3");
            LazyFrame loaded = fp.planFromJson(frame.plan().toJson());
            assertThat(loaded.plan()).isEqualTo(frame.plan());
            return loaded.select("a").collect().toList(Long.class);
        });
        new Thread(null, task, "small stack", 256 << 10).start();
        assertThat(task.get()).containsExactly(0L, 1001L, 2002L);
    }

    static Stream<Arguments> tooLarge() {
        return Stream.of(
                Arguments.of("SELECT " + "1 + ".repeat(50_000) + "1", "256 levels"),
                Arguments.of("SELECT " + "+-".repeat(500_000) + "1", "256 levels"),
                Arguments.of("SELECT NULL::INTEGER" + "[]".repeat(50_000), "256 levels"),
                Arguments.of("FROM (".repeat(5000) + "FROM t" + ")".repeat(5000), "256 levels"),
                Arguments.of(
                        "SELECT 1 FROM t GROUP BY CUBE (" + joined(40, ",", i -> "a + " + i) + ")", "grouping sets"),
                Arguments.of("SELECT {a: x, b: x} AS x FROM (".repeat(40) + "SELECT 1 AS x" + ")".repeat(40), "fields"),
                Arguments.of("SELECT " + "nullif(".repeat(50) + "a" + ", 1)".repeat(50) + " FROM t", "parts"),
                Arguments.of(
                        "SELECT a AS x0, " + joined(60, ",", i -> "x" + i + " + x" + i + " AS x" + (i + 1)) + " FROM t",
                        "parts"),
                Arguments.of(
                        "SELECT a AS x0, " + joined(2000, ",", i -> "x" + i + " + 1 AS x" + (i + 1)) + " FROM t",
                        "256 levels"),
                Arguments.of(
                        "SELECT [a].apply(lambda v: v)[1] AS x0, "
                                + joined(60, ",", i -> "x" + i + " + x" + i + " AS x" + (i + 1)) + " FROM t",
                        "parts"),
                Arguments.of(chainOfCtes(20_000, "FROM @"), "10000 levels"),
                Arguments.of(chainOfCtes(200, "FROM (".repeat(60) + "FROM @" + ")".repeat(60)), "10000 levels"),
                Arguments.of(chainOfCtes(3000, "SELECT {a: a} AS a FROM @"), "256 levels"),
                Arguments.of("SELECT repeat('ab', 2000000000)", "MiB"),
                Arguments.of("SELECT range(2000000000)", "elements"));
    }

    @ParameterizedTest(name = "{index}: {1}")
    @MethodSource("tooLarge")
    void pastALimitTheErrorNamesIt(String sql, String limit) {
        assertThatThrownBy(() -> fp.query(sql).collect())
                .isInstanceOf(LimitExceededException.class)
                .hasMessageContaining(limit)
                .hasNoCause();
    }

    @Test
    void aChainOfVerbsHasALimit() {
        LazyFrame frame = fp.range(0, 1);
        for (int step = 0; step <= Limits.MAX_HEIGHT; step++) {
            frame = frame.limit(1);
        }
        assertThatThrownBy(frame::collect)
                .isInstanceOf(LimitExceededException.class)
                .hasMessageContaining("10000 levels");
    }

    @Test
    void planJsonHasALimitOfDepth() {
        assertThatThrownBy(() -> fp.planFromJson("[".repeat(100_000))).isInstanceOf(LimitExceededException.class);
    }
}
