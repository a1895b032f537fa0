package io.firepanda.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import io.firepanda.DataFrame;
import io.firepanda.Exprs;
import io.firepanda.Firepanda;
import io.firepanda.JoinSpec;
import io.firepanda.JoinType;
import io.firepanda.LazyFrame;
import io.firepanda.errors.FirepandaException;
import io.firepanda.internal.plan.function.AggregateFunction;
import io.firepanda.internal.plan.function.FunctionRegistry;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each way to distribute an operator: that it is taken, and that it gives the rows of one JVM. */
class StagesTest {
    private final Firepanda fp = Firepanda.open();

    @BeforeEach
    void createTables() {
        fp.execute("""
                CREATE TABLE facts AS SELECT range AS id, nullif(range % 1000, 7) AS k, 'text ' || range % 11 AS s FROM range(20000);
                CREATE TABLE keys AS SELECT range * 50 AS k, 'name ' || range AS name FROM range(30)""");
    }

    @AfterEach
    void close() {
        fp.close();
    }

    private String check(SparkRunner runner, String sql) {
        LocalSpark.assertSameRows(runner, fp.query(sql));
        return runner.explain(fp.query(sql));
    }

    @Test
    void anAggregateIsPartialAndThenFinal() {
        assertThat(check(LocalSpark.DIVIDED, "SELECT s, sum(id) AS total FROM facts GROUP BY s"))
                .isEqualTo("""
                STAGE 1: 3 tasks, by hash of s into 3 partitions
                  Aggregate partial.sum(id) AS "sum(id)" BY s
                    Get facts [id, s]  -- partitioned by the driver
                STAGE 2: 3 tasks, the result
                  Aggregate merge.sum("sum(id)") AS "sum(id)" BY s
                    Get stage_1 [s, "sum(id)"]""");
    }

    @Test
    void everyAggregateFunctionGivesTheAnswerOfOneJvm() {
        FunctionRegistry registry = FunctionRegistry.builtIn();
        List<String> calls = registry.names().stream()
                .filter(name -> registry.find(name) instanceof AggregateFunction function
                        && function.name().equals(name))
                .filter(name -> !Set.of("approx_quantile", "reservoir_quantile", "approx_top_k")
                        .contains(name))
                .sorted()
                .flatMap(name -> Stream.of("k", "s", "k, id", "s, id", "k, 0.5", "k > 5", "(k / 4)::DECIMAL(30,2)")
                        .map(arguments -> name + "(" + arguments + ")"))
                .filter(call -> answers("SELECT " + call + " FROM facts WHERE id < 40 GROUP BY id % 4"))
                .toList();
        Map<Boolean, List<String>> bySplit = calls.stream()
                .collect(Collectors.partitioningBy(call -> LocalSpark.DIVIDED
                        .explain(fp.query("SELECT " + call + " FROM facts"))
                        .contains("partial.")));
        assertThat(bySplit.get(true)).hasSizeGreaterThan(80).contains("avg(k)", "first(s)", "approx_count_distinct(s)");
        assertThat(bySplit.get(false)).contains("median(k)", "list(s)");
        for (List<String> group : bySplit.values()) {
            String items = String.join(", ", group);
            check(
                    LocalSpark.DIVIDED,
                    "WITH few AS MATERIALIZED (FROM facts WHERE id % 997 < 3) SELECT id % 4, " + items
                            + " FROM few GROUP BY 1");
        }
    }

    private boolean answers(String sql) {
        try (DataFrame rows = fp.query(sql).collect()) {
            return rows.rowCount() > 0;
        } catch (FirepandaException e) {
            return false;
        }
    }

    @Test
    void groupingSetsAreSplitTooAndKeepTheirTotalOfNoRows() {
        assertThat(check(
                        LocalSpark.DIVIDED,
                        "SELECT s, k % 3, count(*), grouping(s) FROM facts GROUP BY ROLLUP (s, k % 3)"))
                .contains("partial.count");
        check(LocalSpark.DIVIDED, "SELECT s, count(*) FROM facts WHERE s LIKE '%none%' GROUP BY ROLLUP (s)");
    }

    @Test
    void aSmallSideIsBroadcast() {
        assertThat(check(LocalSpark.DIVIDED, "FROM facts LEFT JOIN keys USING (k)"))
                .contains("-- broadcast")
                .doesNotContain("by hash");
        assertThat(check(LocalSpark.RUNNER, "FROM facts JOIN keys USING (k)"))
                .contains("broadcast from the driver")
                .doesNotContain("STAGE 2");
    }

    @Test
    void aPartitioningThatFitsIsUsedAgain() {
        String plan = check(
                LocalSpark.SHUFFLING, "SELECT facts.k, name, median(id) FROM facts JOIN keys USING (k) GROUP BY ALL");
        assertThat(plan.lines().filter(line -> line.contains("by hash"))).hasSize(2);
    }

    @Test
    void rowsThatAnOuterJoinPadsAreNotTakenToBePartitioned() {
        for (String kind : List.of("LEFT", "RIGHT", "FULL")) {
            for (String key : List.of("facts.k", "keys.k")) {
                check(
                        LocalSpark.SHUFFLING,
                        "SELECT " + key + ", median(id), count(*) FROM facts " + kind
                                + " JOIN keys ON facts.k = keys.k GROUP BY 1");
            }
        }
    }

    @Test
    void aJoinsKeysFilterTheRowsBeforeTheyMove() {
        String sql =
                "SELECT count(*) FROM (SELECT k, median(id) AS middle FROM facts GROUP BY k) JOIN keys USING (k) WHERE middle > 0";
        assertThat(check(LocalSpark.DIVIDED, sql)).contains("KEYS_OF_STAGE_");
        Matcher moved = Pattern.compile("by hash of \\S+ into 3 partitions  -- (\\d+) rows")
                .matcher(LocalSpark.DIVIDED.explainAnalyze(fp.query(sql)));
        assertThat(moved.find()).isTrue();
        assertThat(Integer.parseInt(moved.group(1))).isBetween(400, 2000);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT k FROM keys",
                "SELECT nullif(k, 100) FROM keys",
                "SELECT k FROM keys WHERE name LIKE '%none%'",
                "SELECT k FROM keys WHERE name LIKE '%29'"
            })
    void membershipKeepsItsThreeValues(String subquery) {
        assertThat(check(LocalSpark.SHUFFLING, "SELECT id, k IN (" + subquery + ") FROM facts WHERE id < 1200"))
                .contains("by hash");
        check(LocalSpark.SHUFFLING, "SELECT id FROM facts WHERE id < 1200 AND k NOT IN (" + subquery + ")");
    }

    @Test
    void aHotKeyIsSpreadOverSeveralTasks() {
        LazyFrame join = fp.query("""
                SELECT count(*), sum(weight) FROM (SELECT CASE WHEN range % 10 > 0 THEN 5 ELSE range % 5000 END AS k FROM range(600000))
                LEFT JOIN (SELECT range AS k, range + 1 AS weight FROM range(3000)) USING (k)""");
        assertThat(LocalSpark.SHUFFLING.explainAnalyze(join)).contains("with hot keys spread");
        LocalSpark.assertSameRows(LocalSpark.SHUFFLING, join);
    }

    @Test
    void aSortIsPartitionedByRangeAndStable() {
        LazyFrame sorted = fp.table("facts").sort(Exprs.col("k").desc(), Exprs.col("s"));
        assertThat(LocalSpark.DIVIDED.explain(sorted)).contains("by range of");
        LocalSpark.assertSameOrder(LocalSpark.DIVIDED, sorted);
        LocalSpark.assertSameOrder(LocalSpark.DIVIDED, sorted.head(2500));
        LocalSpark.assertSameOrder(LocalSpark.DIVIDED, fp.query("FROM facts ORDER BY k % 5 NULLS FIRST OFFSET 19000"));
    }

    @Test
    void verbsKeepTheOrderThatTheyPromise() {
        LazyFrame facts = fp.table("facts");
        LazyFrame keys = fp.table("keys");
        List<LazyFrame> frames = List.of(
                facts.filter(Exprs.col("k").gt(3)).concat(facts.head(9000)),
                facts.withColumns(Exprs.col("id").sum().overKeepingOrder("s").as("total")),
                facts.withColumns(Exprs.col("id").shift(1).as("before")),
                facts.join(keys, JoinSpec.on("k").type(JoinType.LEFT).keepOrder()),
                facts.joinAsOf(facts.filter(Exprs.col("k").lt(20)), "id", "s"));
        frames.forEach(frame -> LocalSpark.assertSameOrder(LocalSpark.SHUFFLING, frame));
        assertThat(LocalSpark.SHUFFLING.explain(frames.get(1))).doesNotContain("in one task");
    }

    @Test
    void windowsGoByTheirPartitionsAndRanksOfAllRowsAreShifted() {
        assertThat(
                        check(
                                LocalSpark.DIVIDED,
                                "SELECT id, sum(id) OVER (PARTITION BY k ORDER BY id), max(id) OVER (PARTITION BY s) FROM facts"))
                .doesNotContain("in one task");
        assertThat(check(LocalSpark.DIVIDED, "SELECT id, rank() OVER (ORDER BY k % 40 DESC) FROM facts"))
                .doesNotContain("in one task");
        check(LocalSpark.DIVIDED, "FROM facts QUALIFY row_number() OVER (PARTITION BY s ORDER BY k, id) <= 3");
    }

    @Test
    void whatRunsInOneTaskSaysWhy() {
        assertThat(check(LocalSpark.DIVIDED, "SELECT id, lag(k) OVER (ORDER BY id) FROM facts"))
                .contains("in one task, since a window has no PARTITION BY");
        assertThat(check(
                        LocalSpark.DIVIDED,
                        "WITH RECURSIVE r(n) AS (SELECT 0 UNION SELECT k + 50 FROM r JOIN keys ON k = n) FROM r"))
                .contains("in one task, since a recursion");
        assertThat(check(LocalSpark.DIVIDED, "FROM keys a FULL JOIN keys b ON a.k < b.k - 1000"))
                .contains("in one task, since the join has no equality");
    }

    @Test
    void aLimitEndsAnEndlessSeries() {
        LocalSpark.assertSameOrder(
                LocalSpark.DIVIDED, fp.query("FROM range(9000000000000000000, -9000000000000000000, -7) LIMIT 5"));
    }

    /** Joins of every kind in a row, under an aggregate, a window or a set operation, on keys with NULLs and repeats. */
    @Test
    void randomQueriesGiveTheRowsOfOneJvm() {
        Random random = new Random(Long.getLong("seed", 1));
        for (String table : List.of("a", "b", "c")) {
            fp.execute(
                    "CREATE TABLE %s AS SELECT nullif(hash(range, %d) %% 9, 0)::INTEGER AS x, nullif(hash(range, %d) %% %d, 0)::BIGINT AS y FROM range(%d)"
                            .formatted(
                                    table,
                                    random.nextInt(),
                                    random.nextInt(),
                                    3 + random.nextInt(30),
                                    5 + random.nextInt(25)));
        }
        for (int count = Integer.getInteger("queries", 12); count > 0; count--) {
            String sql = relation(random, 3);
            SparkRunner runner = List.of(
                            LocalSpark.DIVIDED, LocalSpark.SHUFFLING, LocalSpark.RUNNER.broadcastLimit(200))
                    .get(count % 3);
            assertThatCode(() -> LocalSpark.assertSameRows(runner, fp.query(sql)))
                    .as(sql)
                    .doesNotThrowAnyException();
        }
    }

    /** A query of the columns x and y. */
    private static String relation(Random random, int depth) {
        if (depth == 0) {
            return "SELECT x, y FROM " + pick(random, "a", "b", "c") + pick(random, "", "", " WHERE y % 3 = 1");
        }
        String left = "(" + relation(random, depth - 1) + ") l";
        String right = "(" + relation(random, random.nextInt(depth)) + ") r";
        String on = pick(
                random,
                "l.x = r.x",
                "l.y = r.y",
                "l.x = r.y",
                "l.x = r.x AND l.y = r.y",
                "l.x IS NOT DISTINCT FROM r.x AND l.y <> r.y",
                "l.y > r.y + 9");
        return pick(
                random,
                "SELECT %s AS x, %s AS y FROM %s %s JOIN %s ON %s"
                        .formatted(
                                pick(random, "l.x", "r.x"),
                                pick(random, "l.y", "r.y"),
                                left,
                                pick(random, "INNER", "LEFT", "RIGHT", "FULL"),
                                right,
                                on),
                "SELECT l.x, r.y FROM %s JOIN %s ON %s".formatted(left, right, on),
                "SELECT x, y FROM %s %s JOIN %s ON %s".formatted(left, pick(random, "SEMI", "ANTI"), right, on),
                "SELECT x, y FROM %s WHERE %s (SELECT r.y FROM %s%s)"
                        .formatted(
                                left,
                                pick(random, "y IN", "y NOT IN", "y > ALL", "x = 1 OR y NOT IN"),
                                right,
                                pick(random, "", " WHERE l.x = r.x")),
                "SELECT x, (SELECT %s FROM %s WHERE %s) AS y FROM %s"
                        .formatted(pick(random, "count(*)", "max(r.y)"), right, on, left),
                "SELECT x, %s AS y FROM %s GROUP BY %s"
                        .formatted(
                                pick(random, "count(*)", "min(y)", "count(DISTINCT y)"),
                                left,
                                pick(random, "x", "ROLLUP (x)", "x, y")),
                "SELECT x, %s OVER (%s ORDER BY y) AS y FROM %s"
                        .formatted(pick(random, "rank()", "count(y)"), pick(random, "PARTITION BY x", ""), left),
                "SELECT DISTINCT x, y FROM " + left,
                "FROM " + left + " ORDER BY y, x LIMIT 9",
                "FROM %s %s FROM %s"
                        .formatted(left, pick(random, "UNION", "UNION ALL", "INTERSECT", "EXCEPT ALL"), right));
    }

    private static String pick(Random random, String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
