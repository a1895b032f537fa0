package io.firepanda.internal.io.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.firepanda.errors.DataException;
import io.firepanda.internal.io.text.TextTable;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonReaderTest {
    private static TextTable read(String singleQuoted) {
        return TextTable.read("json", singleQuoted.replace('\'', '"'), Map.of());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'a':1,'s':{'d':'2031-03-15'}}\n{'l':[1,null],'a':2.5}\n",
                "\uFEFF\r\n{'a': 1,\r\n 's': {'d': '2031-03-15'}\r\n}\r\n\r\n{'l': [1, null], 'a': 2.5, 's': null}",
                " [{'a':1,'s':{'d':'2031-03-15'}},\n{'l':[1,null],'a':2.5}]\n"
            })
    void recordsBecomeRowsHoweverTheyAreFramed(String text) {
        assertThat(read(text).shown())
                .isEqualTo(
                        "(a DOUBLE, s STRUCT(d DATE), l BIGINT[]) (1.0, {'d': 2031-03-15}, NULL) (2.5, NULL, [1, NULL])");
    }

    @Test
    void valuesThatNoTypeHoldsStayJsonText() {
        TextTable table = read("{'v':1}\n{'v': 'é 1'}\n{'v': [1, {'k': 'a b'}]}\n{'v':null}\n");
        assertThat(table.column("v")).containsExactly("1", "\"é 1\"", "[1,{\"k\":\"a b\"}]", null);
        assertThat(table.warnings()).singleElement().asString().contains("\"v\"");
        assertThat(read("{'h':18446744073709551615,'x':9007199254740993}\n{'x':0.5}")
                        .shown())
                .isEqualTo("(h HUGEINT, x VARCHAR) (18446744073709551615, 9007199254740993) (NULL, 0.5)");
    }

    @Test
    void recordsThatAreNoObjectsMakeOneColumn() {
        assertThat(read("[1,2]").column("json")).containsExactly(1L, 2L);
        assertThat(read("").rowCount()).isZero();
    }

    @Test
    void brokenTextIsAnErrorWithItsLine() {
        Map.of(
                        "{'a':1}\n{'a':}\n{'a':3}\n",
                        "line 2",
                        "{'a':1}\n\n{'a':1,'a':2}\n",
                        "line 3: an object has the key \"a\" twice",
                        "[{'a':1},\n{'a':2}",
                        "line 2",
                        "[1]\n[2]",
                        "newline_delimited",
                        "{'a':'x'}\n{'a':'\\ud800'}",
                        "line 2: a string holds half",
                        "[".repeat(500),
                        "nesting depth")
                .forEach((text, message) -> assertThatThrownBy(() -> read(text))
                        .isInstanceOf(DataException.class)
                        .hasMessageContaining(message));
    }
}
