package io.firepanda.internal.exec.join;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.firepanda.errors.DataException;
import io.firepanda.internal.exec.TestEngine;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A join that an index narrows gives the rows of the same join with its condition hidden in a CASE, which no index sees into. */
class CandidateIndexTest {
    private static final String ROWS = """
        SELECT range AS id, nullif(range * %d %% 101, 7) AS x, nullif(range * 13 %% 97 + range %% 9, 11) AS y, nullif(range %% 4, 3) AS g,
            CASE range %% 50 WHEN 0 THEN 'nan'::DOUBLE WHEN 1 THEN -0.0 ELSE range %% 31 - 15 END AS real,
            'a long prefix' [1:range %% 14] || range %% 23 AS text, (range %% 41 - 20)::HUGEINT * 1000000000000000000 AS wide,
            to_hours(range * 7 %% 100) AS pause, [-9223372036854775808, 0, 9223372036854775807][1 + range %% 3] AS edge
        FROM range(%d)""";

    private final TestEngine engine =
            new TestEngine().withTable("a", ROWS.formatted(37, 150)).withTable("b", ROWS.formatted(53, 260));

    @AfterEach
    void close() {
        engine.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a.x < b.x",
                "a.x >= b.y + 90",
                "a.x BETWEEN b.x AND b.y",
                "a.x BETWEEN b.x - 2 AND b.x + 1",
                "a.x < b.y AND b.x < a.y",
                "a.x > b.x AND a.y > b.y AND a.id > b.id",
                "a.g = b.g AND a.x BETWEEN b.x AND b.y",
                "a.g IS NOT DISTINCT FROM b.g AND a.x > b.y",
                "a.real > b.real",
                "a.real <= b.real AND a.real >= b.real",
                "a.text < b.text AND a.wide >= b.wide",
                "a.wide < b.wide",
                "a.pause > b.pause",
                "a.edge < b.edge",
                "a.edge > b.edge AND a.x <= b.x",
                "b.x <> 0 AND a.x < 1000 // b.x",
                "a.x <> 0 AND 1000 // a.x < b.x",
                "a.x = b.x OR a.y = b.y",
                "a.x = b.x OR a.x = b.y OR (a.text = b.text AND a.id < b.id)",
                "a.real = b.real OR a.g = b.g",
                "a.x = b.x OR a.y < b.y"
            })
    void everyKindOfJoinAgreesWithTheNestedLoop(String condition) {
        for (String kind : List.of("INNER", "FULL", "SEMI", "ANTI")) {
            String join = "SELECT count(*), sum(a.id * " + (kind.equals("SEMI") || kind.equals("ANTI") ? "a" : "b")
                    + ".id) FROM a " + kind + " JOIN b ON ";
            assertThat(engine.rows(join + condition))
                    .as(kind)
                    .isEqualTo(engine.rows(join + "CASE WHEN " + condition + " THEN true END"));
        }
    }

    @Test
    void aFilterAboveTheJoinIsAHint() {
        String join = "SELECT count(*), sum(a.id * b.id) FROM a CROSS JOIN b WHERE ";
        String band = "a.x BETWEEN b.x - 2 AND b.x + 1";
        assertThat(engine.rows(join + band)).isEqualTo(engine.rows(join + "CASE WHEN " + band + " THEN true END"));
    }

    @Test
    void anErrorThatAPairReachesIsRaised() {
        assertThatThrownBy(() -> engine.rows("FROM a JOIN b ON a.x < 1000 // b.x"))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("Division by zero");
    }

    @Test
    void allAndAnyKeepTheirThreeValues() {
        assertThat(
                        engine.rows(
                                "SELECT x > ALL (SELECT x FROM b), x < ANY (SELECT x FROM b) FROM (VALUES (100), (101), (5), (NULL)) v(x)"))
                .containsExactly("false NULL", "NULL NULL", "false true", "NULL NULL");
    }
}
