package io.firepanda.sql;

import static org.assertj.core.api.Assertions.assertThat;

import io.firepanda.Firepanda;
import io.firepanda.internal.access.Internals;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A window gives the same rows whether its partitions are computed whole or in slices, and with late ranks dropped. */
class WindowPiecesTest {
    /** One partition has most rows, and {@code k} has peer groups both shorter and longer than a slice. */
    private static final String TABLE = """
            CREATE TABLE t AS SELECT range AS id, CASE WHEN range % 5 > 0 THEN 3 ELSE nullif(range % 35 // 5, 6) END AS g,
                CASE WHEN range % 3 = 0 THEN 20 ELSE nullif(range * 37 % 53, 4) END AS k,
                CASE WHEN range // 40 % 3 > 0 THEN nullif(range * 11 % 17, 2) END AS x, 'the same start ' || range * 7 % 23 AS text
            FROM range(300)""";

    private static final List<String> WINDOWS =
            List.of("", "PARTITION BY g", "ORDER BY k DESC", "PARTITION BY g ORDER BY k, id");

    private static final List<String> FRAMES = List.of(
            "",
            "ROWS UNBOUNDED PRECEDING",
            "ROWS BETWEEN 5 PRECEDING AND 2 FOLLOWING",
            "ROWS BETWEEN 3 FOLLOWING AND 9 FOLLOWING",
            "ROWS BETWEEN UNBOUNDED PRECEDING AND 4 PRECEDING",
            "ROWS BETWEEN 6 FOLLOWING AND UNBOUNDED FOLLOWING",
            "RANGE BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING",
            "RANGE BETWEEN CURRENT ROW AND CURRENT ROW",
            "ROWS BETWEEN 2 PRECEDING AND 2 FOLLOWING EXCLUDE GROUP");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "row_number() OVER w, rank() OVER w, dense_rank() OVER w, percent_rank() OVER w, cume_dist() OVER w, ntile(7) OVER w",
                "sum(x) OVER w, count(*) FILTER (x > 5) OVER w, min(text) OVER w, first(id) OVER w, lag(id, 7, -1) OVER w, lead(x) OVER w",
                "first_value(x) OVER w, last_value(x) OVER w, first_value(x IGNORE NULLS) OVER w, last_value(x IGNORE NULLS) OVER w",
                "median(x) OVER w, nth_value(x, 2) OVER w, count(DISTINCT x) OVER w"
            })
    void slicesAgreeWithWholePartitions(String calls) {
        try (Firepanda whole = open();
                Firepanda sliced = open()) {
            Internals.session(sliced).memory().capBudgets(10_000);
            for (String window : WINDOWS) {
                for (String frame : FRAMES) {
                    assertSame(
                            "SELECT id, " + calls + " FROM t WINDOW w AS (" + window + " " + frame + ")",
                            sliced,
                            whole);
                }
            }
        }
    }

    @Test
    void aPartitionMayBeLargerThanTheLimit() {
        try (Firepanda instance =
                Firepanda.builder().threads(2).memoryLimit(8_000_000).open()) {
            String sql =
                    "SELECT count(*) FROM (SELECT range, row_number() OVER w AS n, sum(range) OVER w AS total, lag(range) OVER w AS before"
                            + " FROM range(1, 600001) WINDOW w AS (ORDER BY range)) WHERE n = range AND 2 * total = n * (n + 1) AND before = n - 1";
            assertThat(instance.query(sql).collect().toList(long.class)).containsExactly(599_999L);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"k", "k DESC NULLS FIRST", "text DESC, x", "x / 4 NULLS FIRST, id", "x::HUGEINT DESC"})
    void droppingLateRanksChangesNothing(String order) {
        try (Firepanda dropping = open();
                Firepanda plain = open()) {
            plain.execute("SET disabled_passes = 'all'");
            for (String test : List.of("n <= 3", "n = 1", "r < 5", "2 >= r AND x > 3", "n > 2")) {
                assertSame(
                        "SELECT id, row_number() OVER w AS n, rank() OVER w AS r FROM t WINDOW w AS (PARTITION BY g ORDER BY "
                                + order + ") QUALIFY " + test,
                        dropping,
                        plain);
                assertSame(
                        "SELECT id, count(*) OVER w, row_number() OVER w AS n, rank() OVER w AS r FROM t WINDOW w AS (ORDER BY "
                                + order + " ROWS 5 PRECEDING) QUALIFY " + test,
                        dropping,
                        plain);
            }
            String best = "FROM t QUALIFY rank() OVER (PARTITION BY g ORDER BY " + order + ") <= 2";
            assertSame(best, dropping, plain);
        }
    }

    private static Firepanda open() {
        Firepanda instance = Firepanda.builder().threads(2).open();
        instance.execute(TABLE);
        return instance;
    }

    private static void assertSame(String sql, Firepanda actual, Firepanda reference) {
        Reply expected = Reply.of(reference, sql);
        assertThat(expected.isError()).as(sql).isFalse();
        assertThat(Reply.of(actual, sql).lines()).as(sql).isEqualTo(expected.lines());
    }
}
