package io.firepanda.internal.exec.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import io.firepanda.internal.exec.TestEngine;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Sets that merge finer ones give what a GROUP BY for each set gives. */
class RollupAggregateTest {
    private static final String CALLS =
            "count(*), sum(x) FILTER (x > 5), avg(x), min(text), median(x), bool_and(x > 0), max(x, 2)";

    @ParameterizedTest
    @CsvSource({"0, false", "9000, false", "9000, true"})
    void aCubeIsTheUnionOfItsSets(int rows, boolean spills) {
        try (TestEngine engine = new TestEngine()
                .withTable(
                        "t",
                        "SELECT nullif(range % 701, 3) AS a, nullif('k' || range % 3, 'k1') AS b, nullif(range % 53, 9) AS x, 't' || range % 97 AS text FROM range("
                                + rows + ")")) {
            List<String> expected = engine.rows(Stream.of(
                            "a, b, 0, $ FROM t GROUP BY a, b",
                            "a, NULL, 1, $ FROM t GROUP BY a",
                            "NULL, b, 2, $ FROM t GROUP BY b",
                            "NULL, NULL, 3, $ FROM t")
                    .map(set -> "SELECT " + set.replace("$", CALLS))
                    .collect(Collectors.joining(" UNION ALL ")));
            if (spills) {
                engine.memory().capBudgets(50_000);
            }
            assertThat(engine.rows("SELECT a, b, grouping(a, b), " + CALLS + " FROM t GROUP BY CUBE (a, b)").stream()
                            .sorted())
                    .containsExactlyElementsOf(expected.stream().sorted().toList());
        }
    }

    @Test
    void firstAndLastInOrderAreTheEndsOfTheSortedList() {
        try (TestEngine engine = new TestEngine()
                .withTable(
                        "t",
                        "SELECT range % 7 AS g, nullif(range % 11, 0) AS x, nullif(range * 31 % 17, 4) AS k, range AS id FROM range(500)")) {
            for (String order : List.of("k", "k DESC NULLS FIRST", "k % 2, id DESC")) {
                assertThat(engine.rows(
                                "SELECT first(x ORDER BY $), last(x ORDER BY $), any_value(x ORDER BY $) FROM t GROUP BY g ORDER BY g"
                                        .replace("$", order)))
                        .isEqualTo(engine.rows(
                                "SELECT list(x ORDER BY $)[1], list(x ORDER BY $)[-1], (list(x ORDER BY $) FILTER (x IS NOT NULL))[1] FROM t GROUP BY g ORDER BY g"
                                        .replace("$", order)));
            }
        }
    }
}
