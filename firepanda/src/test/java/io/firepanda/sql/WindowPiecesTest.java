package io.firepanda.sql;

import static org.assertj.core.api.Assertions.assertThat;

import io.firepanda.Firepanda;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A window gives the same rows under a memory limit, and with late ranks dropped. */
class WindowPiecesTest {
    /** One partition has most rows, and {@code k} has peer groups  of very different sizes. */
    private static final String TABLE = """
            CREATE TABLE t AS SELECT range AS id, CASE WHEN range % 5 > 0 THEN 3 ELSE nullif(range % 35 // 5, 6) END AS g,
                CASE WHEN range % 3 = 0 THEN 20 ELSE nullif(range * 37 % 53, 4) END AS k,
                CASE WHEN range // 40 % 3 > 0 THEN nullif(range * 11 % 17, 2) END AS x, 'the same start ' || range * 7 % 23 AS text
            FROM range(300)""";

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
