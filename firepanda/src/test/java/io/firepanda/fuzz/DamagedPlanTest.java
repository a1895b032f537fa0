package io.firepanda.fuzz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.firepanda.Firepanda;
import io.firepanda.errors.BindingException;
import io.firepanda.errors.SyntaxException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Damage that leaves a plan's JSON well formed, and that a kernel would otherwise be the first to meet. */
class DamagedPlanTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            SELECT unnest([range]) FROM range(2)                       | "lists":[       | "lists":["0.0","0.0",  | a column for each
            SELECT list_transform([range], lambda x: x) FROM range(2)  | list_transform  | list_concat            | takes no lambda
            SELECT [range] FROM range(2)                               | list_value      | flatten                | No function flatten
            SELECT sum(range * 0.5) OVER () FROM range(2)              | DECIMAL(38,1)   | DECIMAL(9,1)           | No function sum
            SELECT first_value(range) OVER () FROM range(2)            | first_value     | fill                   | one ORDER BY key
            SELECT count(range) OVER () FROM range(2)                  | "unit"          | "ignoreNulls":true,"unit" | IGNORE NULLS
            """)
    void isRefusedWhenLoaded(String sql, String from, String to, String problem) {
        try (Firepanda fp = Firepanda.open()) {
            String json = fp.query(sql).plan().toJson();
            assertThat(fp.planFromJson(json).collect().rowCount()).isEqualTo(2);
            assertThatThrownBy(() -> fp.planFromJson(json.replace(from, to)))
                    .isInstanceOfAny(SyntaxException.class, BindingException.class)
                    .hasMessageContaining(problem);
        }
    }

    /** An operator that has lost all of its keys, calls or lists, and so only passes on its input's columns. */
    @ParameterizedTest
    @ValueSource(strings = {"Filter", "Window", "Order", "Unnest"})
    void anOperatorWithNothingToDoIsRefusedOrKeepsEveryRow(String operator) {
        try (Firepanda fp = Firepanda.open()) {
            String json =
                    fp.query("SELECT * FROM range(5) WHERE range > 1").plan().toJson();
            Matcher filter = Pattern.compile("\"Filter\"(,\"inputs\":\\[\\d+]),\"conjuncts\"")
                    .matcher(json);
            assertThat(filter.find()).isTrue();
            String damaged = filter.replaceFirst("\"" + operator + "\"$1,\"unread\"");
            try {
                assertThat(fp.planFromJson(damaged).collect().rowCount()).isEqualTo(5);
            } catch (SyntaxException | BindingException refused) {
                assertThat(refused).hasMessageContaining("In " + operator);
            }
        }
    }
}
