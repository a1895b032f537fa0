package io.firepanda.internal.exec.spill;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.memory.Faults;
import io.firepanda.internal.exec.TestEngine;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each operator that spills gives the rows that it gives in memory, with even and with skewed keys. */
class SpillingOperatorsTest {
    private static final long SMALL_BUDGET = 150_000;

    /** {@code even} has 9,001 values, {@code skewed} is 7 in two rows of three, and every column has NULLs. */
    private static final String TABLE = """
            SELECT range AS id, nullif(range * 7919 % 9001, 5) AS even,
                CASE WHEN range % 3 > 0 THEN 7 ELSE nullif(range % 5003, 9) END AS skewed,
                nullif('name ' || range * 31 % 1009 || repeat('x', range % 13), 'name 0') AS text,
                nullif(range % 977, 3) / 8 AS real, nullif(range % 89, 1)::HUGEINT * 10000000000000000000 AS wide,
                CASE WHEN range % 11 > 0 THEN [{'a': range % 7, 'b': ['k' || range % 5, NULL]}, NULL] END AS nested
            FROM range(16000)""";

    private final AtomicInteger writes = new AtomicInteger();
    private final TestEngine roomy = engine();
    private final TestEngine tight = engine();

    SpillingOperatorsTest() {
        tight.memory().capBudgets(SMALL_BUDGET);
    }

    private TestEngine engine() {
        TestEngine engine = new TestEngine()
                .withTable("t", TABLE)
                .withTable("few", "SELECT nullif(range, 12) AS k, range * 1000 AS v FROM range(40)");
        engine.memory().inject(point -> writes.addAndGet(point == Faults.Point.SPILL_WRITE ? 1 : 0));
        return engine;
    }

    @AfterEach
    void close() {
        roomy.close();
        tight.close();
    }

    private static List<String> rows(TestEngine engine, String sql) {
        List<String> rows = engine.rows(sql);
        return sql.matches(".*FROM t ORDER BY.*")
                ? rows
                : rows.stream().sorted().toList();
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
    void anOperatorThatSpillsGivesTheSameRows(String sql) {
        List<String> expected = rows(roomy, sql);
        assertThat(expected).isNotEmpty();
        assertThat(writes).hasValue(0);
        assertThat(rows(tight, sql)).isEqualTo(expected);
        assertThat(writes).hasPositiveValue();
        writes.set(0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"INNER", "LEFT", "RIGHT", "FULL", "SEMI", "ANTI"})
    void aKeyWithMoreRowsThanFitIsJoinedInBlocks(String kind) {
        anOperatorThatSpillsGivesTheSameRows("FROM few " + kind + " JOIN t ON k = skewed AND id % 9000 < v");
        anOperatorThatSpillsGivesTheSameRows("FROM few " + kind + " JOIN t ON k = skewed AND id < v - 7000");
    }

    @Test
    void aScalarSubqueryWithManyRowsIsAnErrorInBlocksToo() {
        assertThatThrownBy(() ->
                        tight.rows("SELECT (SELECT b.id FROM t b WHERE greatest(b.id, 9000) = a.id + 9000) FROM t a"))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("more than one row");
    }

    @Test
    void distinctOnKeepsTheOrderOfItsInput() {
        String sql = "SELECT DISTINCT ON (even) id FROM t";
        assertThat(tight.rows(sql)).isEqualTo(roomy.rows(sql));
    }
}
