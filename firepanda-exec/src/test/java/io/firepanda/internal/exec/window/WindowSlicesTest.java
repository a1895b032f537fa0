package io.firepanda.internal.exec.window;

import static org.assertj.core.api.Assertions.assertThat;

import io.firepanda.internal.exec.TestEngine;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A window gives the same rows whether its partitions are computed whole or in slices. */
class WindowSlicesTest {
    /** One partition has most rows, and {@code k} has peer groups both shorter and longer than a slice. */
    private static final String TABLE = """
            SELECT range AS id, CASE WHEN range % 5 > 0 THEN 3 ELSE nullif(range % 35 // 5, 6) END AS g,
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
    @ValueSource(strings = {"", ", lag(id, 7) OVER w"})
    void seriesCarryOnAcrossSlices(String neighbour) {
        try (TestEngine whole = new TestEngine().withTable("t", TABLE);
                TestEngine sliced = new TestEngine().withTable("t", TABLE)) {
            sliced.memory().capBudgets(10_000);
            for (String window : WINDOWS) {
                String sql =
                        "SELECT id, ewm_mean(x, 0.1) OVER w, ewm_var(x, 0.3, false) OVER w, interpolate_linear(x) OVER w, "
                                + "interpolate_linear(x, k) OVER w, quantile_bin(x, [0.2, 0.5, 0.9]) OVER w" + neighbour
                                + ", time_grid(DATE '2026-01-01' + k::INTEGER, INTERVAL 3 DAY) OVER w"
                                + " FROM t WINDOW w AS (" + window + ") ORDER BY id";
                assertThat(sliced.rows(sql)).as(sql).isEqualTo(whole.rows(sql));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "row_number() OVER w, rank() OVER w, dense_rank() OVER w, percent_rank() OVER w, cume_dist() OVER w, ntile(7) OVER w",
                "sum(x) OVER w, count(*) FILTER (x > 5) OVER w, min(text) OVER w, first(id) OVER w, lag(id, 7, -1) OVER w, lead(x) OVER w",
                "first_value(x) OVER w, last_value(x) OVER w, first_value(x IGNORE NULLS) OVER w, last_value(x IGNORE NULLS) OVER w",
                "median(x) OVER w, nth_value(x, 2) OVER w, count(DISTINCT x) OVER w"
            })
    void slicesAgreeWithWholePartitions(String calls) {
        try (TestEngine whole = new TestEngine().withTable("t", TABLE);
                TestEngine sliced = new TestEngine().withTable("t", TABLE)) {
            sliced.memory().capBudgets(10_000);
            for (String window : WINDOWS) {
                for (String frame : FRAMES) {
                    String sql =
                            "SELECT id, " + calls + " FROM t WINDOW w AS (" + window + " " + frame + ") ORDER BY id";
                    assertThat(sliced.rows(sql)).as(sql).isEqualTo(whole.rows(sql));
                }
            }
        }
    }
}
