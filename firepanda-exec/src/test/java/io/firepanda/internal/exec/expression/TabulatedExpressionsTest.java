package io.firepanda.internal.exec.expression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.firepanda.errors.DataException;
import io.firepanda.internal.exec.TestEngine;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An expression that runs once for each value of its column gives what it gives row by row, where it reads a second column. */
class TabulatedExpressionsTest {
    private final TestEngine engine = new TestEngine().withTable("t", """
        SELECT range AS id, DATE '1969-11-01' + nullif(range * 7 % 400, 9)::INTEGER + (range // 125000 * 900)::INTEGER AS d,
            2 * nullif(range % 40, 3) - 41 AS odd, nullif(['12', 'x', '7'][1 + range % 3], '7') AS text
        FROM range(130000)""");

    @AfterEach
    void close() {
        engine.close();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            quoteCharacter = '"',
            value = {
                "d; strftime($, '%d %b %Y')",
                "d; week($)",
                "d; coalesce(monthname($), 'none')",
                "d; last_day($)",
                "odd; 1000 // $",
                "odd; CASE WHEN $ > 0 THEN sqrt($) END",
                "odd; $ IN (1, 3, NULL)",
                "odd; $::VARCHAR",
                "text; nullif(upper($), 'X')",
                "text; TRY_CAST($ AS INTEGER)"
            })
    void aLookupAgreesWithEachRow(String column, String expression) {
        String byRow = expression.replace("$", "(CASE WHEN id >= 0 THEN " + column + " END)");
        assertThat(engine.rows(
                        "SELECT count(*) FILTER (a IS DISTINCT FROM b), count(DISTINCT a::VARCHAR) > 0 FROM (SELECT "
                                + expression.replace("$", column) + " AS a, " + byRow + " AS b FROM t)"))
                .containsExactly("0 true");
    }

    @Test
    void onlyAnEntryThatARowHasRaises() {
        assertThat(engine.rows("SELECT sum(text::INTEGER) FROM t WHERE id % 3 = 0"))
                .containsExactly("520008");
        assertThatThrownBy(() -> engine.rows("SELECT sum(text::INTEGER) FROM t"))
                .isInstanceOf(DataException.class);
    }
}
