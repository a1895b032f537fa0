package io.firepanda;

import static io.firepanda.Exprs.col;
import static org.assertj.core.api.Assertions.assertThat;

import io.firepanda.types.DataType;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The families {@code json()}, {@code map()} and {@code struct()}. */
class NestedOpsTest {
    private static List<String> values(Expr... expressions) {
        try (Firepanda fp = Firepanda.open()) {
            Row row = fp.query("""
        SELECT '{"a": [1, {"b": "x"}], "n": null}' AS doc, MAP {'k': 1, 'l': 2} AS m, {p: 1, q: 'y'} AS s""")
                    .select(IntStream.range(0, expressions.length)
                            .mapToObj(index ->
                                    expressions[index].cast(DataType.VARCHAR).as("c" + index))
                            .toArray(Expr[]::new))
                    .collect()
                    .rows()
                    .findFirst()
                    .orElseThrow();
            return IntStream.range(0, expressions.length)
                    .mapToObj(index -> (String) row.get(index))
                    .toList();
        }
    }

    @Test
    void json() {
        JsonOps doc = col("doc").json();
        assertThat(values(
                        doc.get("a").json().get(1),
                        doc.getString("$.a[1].b"),
                        doc.exists("n"),
                        doc.contains("{\"b\": \"x\"}"),
                        doc.keys(),
                        doc.get("a").json().arrayLength(),
                        doc.type(),
                        doc.isValid(),
                        doc.get("$.a[0]").json().decode(DataType.DOUBLE),
                        col("s").json().encode()))
                .containsExactly(
                        "{\"b\":\"x\"}",
                        "x",
                        "true",
                        "true",
                        "[a, n]",
                        "2",
                        "OBJECT",
                        "true",
                        "1.0",
                        "{\"p\":1,\"q\":\"y\"}");
    }

    @Test
    void map() {
        MapOps map = col("m").map();
        assertThat(values(
                        map.get("l"),
                        map.get("z"),
                        map.containsKey("k"),
                        map.containsValue(3),
                        map.keys(),
                        map.values(),
                        map.entries(),
                        map.size(),
                        map.concat(col("m"))))
                .containsExactly(
                        "2",
                        null,
                        "true",
                        "false",
                        "[k, l]",
                        "[1, 2]",
                        "[{'key': k, 'value': 1}, {'key': l, 'value': 2}]",
                        "2",
                        "{k=1, l=2}");
    }

    @Test
    void struct() {
        StructOps struct = col("s").struct();
        assertThat(values(
                        struct.field("q"), struct.withField("p", 5), struct.withField("r", true), struct.fieldNames()))
                .containsExactly("y", "{'p': 5, 'q': y}", "{'p': 1, 'q': y, 'r': true}", "[p, q]");
    }
}
