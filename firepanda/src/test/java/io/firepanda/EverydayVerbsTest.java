package io.firepanda;

import static io.firepanda.Exprs.col;
import static io.firepanda.Exprs.count;
import static io.firepanda.Exprs.list;
import static io.firepanda.Exprs.lit;
import static io.firepanda.Exprs.rowIndex;
import static io.firepanda.Exprs.struct;
import static io.firepanda.Exprs.whenever;
import static io.firepanda.VerbTesting.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.firepanda.errors.BindingException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Choosing, naming, recoding and reshaping columns. */
class EverydayVerbsTest {
    private final Firepanda fp = Firepanda.open();
    private final DataFrame frame = fp.query(
                    "FROM (VALUES ('a', 1, 10.0::DOUBLE), ('a', 3, NULL), ('b', 3, 'NaN'), (NULL, NULL, 40)) t(key, n, x)")
            .collect();

    @AfterEach
    void close() {
        fp.close();
    }

    @Test
    void namesExpressionsAndSelectorsMix() {
        assertThat(rows(frame.select("key", col("n").plus(1).alias("m"), ColumnSelector.endsWith("X"))
                        .head(1)))
                .containsExactly("[a, 2, 10.0]");
        assertThat(frame.select(List.of("x", "key")).schema().names()).containsExactly("x", "key");
        assertThat(rows(frame.select("n", col("n").sum()))).containsExactly("[1, 7]", "[3, 7]", "[3, 7]", "[null, 7]");
        assertThat(frame.withColumns(ColumnSelector.numeric(), Expr::abs, "_abs")
                        .schema()
                        .names())
                .containsExactly("key", "n", "x", "n_abs", "x_abs");
        assertThat(frame.select(ColumnSelector.startsWith("k"), Expr::max, "_max")
                        .schema()
                        .names())
                .containsExactly("key_max");
        assertThat(rows(frame.groupBy("key", col("n").gt(1).as("large"))
                        .count()
                        .sort("key", col("large").desc())
                        .drop(List.of("count"))))
                .containsExactly("[a, true]", "[a, false]", "[b, true]", "[null, null]");
        assertThat(rows(frame.sort(List.of(col("n").desc(), "key")).select("key")))
                .containsExactly("[a]", "[b]", "[a]", "[null]");
        assertThatThrownBy(() -> frame.select("key", 1)).isInstanceOf(BindingException.class);
    }

    @Test
    void groupsAreCountedAndAggregatedInSeveralWays() {
        assertThat(rows(frame.groupBy(List.of("key")).count().sort("key").select("key", "count")))
                .containsExactly("[a, 2]", "[b, 1]", "[null, 1]");
        assertThat(frame.rename("key", "Count")
                        .groupBy("count")
                        .count()
                        .schema()
                        .names())
                .containsExactly("Count", "count_");
        DataFrame several = frame.groupBy("key")
                .agg(
                        ColumnSelector.all(),
                        Expr::min,
                        Expr::mean,
                        x -> x.quantile(1).as("top"))
                .sort("key");
        assertThat(several.schema().names())
                .containsExactly("key", "n_min", "n_mean", "n_top", "x_min", "x_mean", "x_top");
        assertThat(rows(several.head(1))).containsExactly("[a, 1, 2.0, 3.0, 10.0, 10.0, 10.0]");
        assertThatThrownBy(() -> frame.groupBy("key").agg(ColumnSelector.all(), x -> x.quantile(0), x -> x.quantile(1)))
                .isInstanceOf(BindingException.class)
                .hasMessageContaining("as()");
    }

    @Test
    void aggregatesAreMethods() {
        Expr large = col("n").gt(1);
        List<Expr> aggregates = List.of(
                col("n").mode(),
                col("key").str().join("|"),
                large.any(),
                large.all(),
                large.avg().round(2),
                col("n").nullCount(),
                col("n").product());
        assertThat(rows(frame.select(aggregates))).containsExactly("[3, a|a|b, true, false, 0.67, 1, 9.0]");
        assertThat(rows(frame.head(0).select(aggregates))).containsExactly("[null, null, null, null, null, 0, null]");
        assertThat(rows(frame.select(large.mean().overKeepingOrder("key"))))
                .containsExactly("[0.5]", "[0.5]", "[1.0]", "[null]");
        assertThat(rows(frame.reverse().select(col("x").mode()))).containsExactly("[40.0]");
        assertThat(frame.select(col("n").avg()).schema().names()).containsExactly("avg(n)");
        assertThat(rows(fp.range(0, 5)
                        .select(
                                col("range").skewness(),
                                col("range").kurtosis().round(6),
                                col("range").cov(col("range")))))
                .containsExactly("[0.0, -1.2, 2.5]");
    }

    @Test
    void columnsAreRenamedTogether() {
        assertThat(frame.rename(name -> name + "1").schema().names()).containsExactly("key1", "n1", "x1");
        assertThat(rows(frame.rename(Map.of("N", "x", "x", "n")).select("x").head(1)))
                .containsExactly("[1]");
        List<String> messy =
                List.of(" Unit Price ($) ", "unitPrice", "HTTPStatus", "Größe (m²)", "%", "2024 Q1", "userIDs", "名前");
        assertThat(fp.values(messy, List.of(messy)).cleanNames().schema().names())
                .containsExactly(
                        "unit_price", "unit_price_1", "http_status", "größe_m²", "column", "2024_q1", "user_ids", "名前");
        assertThatThrownBy(() -> frame.rename(name -> "same"))
                .isInstanceOf(BindingException.class)
                .hasMessageContaining("both");
        assertThatThrownBy(() -> frame.rename(Map.of("nope", "x"))).isInstanceOf(BindingException.class);
    }

    @Test
    void valuesAreReplacedFromAMap() {
        Map<String, String> names = new HashMap<>(Map.of("a", "b", "b", "c"));
        assertThat(rows(frame.select(
                        col("key").replace(names),
                        col("n").replace(Map.of(1, "one"), "many"),
                        col("n").replace(Map.of()))))
                .containsExactly("[b, one, 1]", "[b, many, 3]", "[c, many, 3]", "[null, many, null]");
        Expr size = col("n").cut(List.of(2), List.of("low", "high"));
        assertThat(rows(frame.head(2)
                        .select(
                                size.replace(Map.of("low", "L", "other", "O")),
                                size.str().upper())))
                .containsExactly("[L, LOW]", "[high, HIGH]");
        names.put(null, "none");
        names.put("a", null);
        assertThat(rows(frame.select(col("key").replace(names)))).containsExactly("[null]", "[null]", "[c]", "[none]");
        assertThat(rows(frame.select(
                        col("x").fillNaN(0),
                        col("x").isFinite(),
                        whenever(col("n").eq(1))
                                .then(1)
                                .whenever(col("n").eq(3))
                                .then(2)
                                .otherwise(3))))
                .containsExactly("[10.0, true, 1]", "[null, null, 2]", "[0.0, false, 2]", "[40.0, true, 3]");
        Map<Long, Long> squares =
                LongStream.range(0, 3000).boxed().collect(Collectors.toMap(key -> key, key -> key * key));
        assertThat(fp.range(0, 4000)
                        .select(col("range").replace(squares))
                        .collect()
                        .toList(Long.class))
                .isEqualTo(LongStream.range(0, 4000)
                        .mapToObj(key -> squares.getOrDefault(key, key))
                        .toList());
    }

    @Test
    void structsAreBuiltAndFlattened() {
        DataFrame nested =
                frame.select("key", struct("key", col("n").plus(1).as("m")).as("s"), "x");
        assertThat(nested.unnest("s").schema().names()).containsExactly("key", "s_key", "m", "x");
        assertThat(rows(nested.unnest("s").head(1))).containsExactly("[a, a, 2, 10.0]");
        assertThat(nested.head(0).unnest("s", List.of("first")).schema().names())
                .containsExactly("key", "first", "x");
        assertThat(rows(fp.query("SELECT NULL::STRUCT(a INT) AS s, (1, 'x') AS t")
                        .unnest("s", "t")))
                .containsExactly("[null, 1, x]");
        assertThatThrownBy(() -> nested.unnest("key"))
                .isInstanceOf(BindingException.class)
                .hasMessageContaining("struct or a list");
        assertThatThrownBy(() -> nested.unnest("s", List.of("x"))).isInstanceOf(BindingException.class);
    }

    @Test
    void listsAreBuiltSpreadAndExploded() {
        assertThat(rows(frame.select(list(col("n"), 0, null)).head(1))).containsExactly("[[1, 0, null]]");
        LazyFrame lists = fp.query("FROM (VALUES (1, [7, 8]), (2, []), (3, NULL)) t(id, items)");
        assertThat(lists.unnest("items").schema().names()).containsExactly("id", "items_1", "items_2");
        assertThat(rows(lists.unnest("items"))).containsExactly("[1, 7, 8]", "[2, null, null]", "[3, null, null]");
        assertThat(rows(lists.unnest("items", List.of("a", "b", "c")).head(1))).containsExactly("[1, 7, 8, null]");
        assertThat(lists.head(0).unnest("items").schema().names()).containsExactly("id", "items_1");
        assertThat(rows(lists.explodeOuter("items"))).containsExactly("[1, 7]", "[1, 8]", "[2, null]", "[3, null]");
        assertThat(rows(lists.explodeOuter("items").select(count()))).containsExactly("[4]");
    }

    @Test
    void functionsOfTextListsAndNumbers() {
        StringOps text = lit(" é1-b22 ").str();
        assertThat(rows(frame.head(1)
                        .select(
                                text.trimStart(),
                                text.trimEnd(),
                                text.stripPrefix(" é"),
                                text.stripSuffix("22 "),
                                text.stripSuffix(""),
                                text.reverse(),
                                text.countMatches("[0-9]+"),
                                text.extractGroups("(.)-(.)", "left", "right").field("right"))))
                .containsExactly("[é1-b22 ,  é1-b22, 1-b22 ,  é1-b,  é1-b22 ,  22b-1é , 2, b]");
        ListOps items = list(1, 3, 5).list();
        assertThat(rows(frame.head(1)
                        .select(
                                items.median(),
                                items.stddev(),
                                items.position(3),
                                items.intersect(List.of(5, 6)),
                                list(list(1), list(2)).list().flatten(),
                                list(true, false).list().any(),
                                list(true, false).list().all(),
                                lit(-8).sign(),
                                lit(8).log(2),
                                lit(0).sin(),
                                lit(0).cos())))
                .containsExactly("[3.0, 2.0, 2, [5], [1, 2], true, false, -1, 3.0, 0.0, 1.0]");
    }

    @Test
    void unpivotMayKeepNulls() {
        assertThat(rows(frame.slice(1, 1).unpivot(List.of("n", "x"), "name", "value", true)))
                .containsExactly("[a, n, 3.0]", "[a, x, null]");
    }

    @Test
    void rowIndexServesTheFirstAndLastRowsOfGroups() {
        assertThat(rows(frame.filter(rowIndex().over("key").lt(1)).select("n")))
                .containsExactly("[1]", "[3]", "[null]");
        assertThat(rows(frame.distinctOn(List.of("key"), rowIndex().desc()).select("key", "n")))
                .containsExactly("[null, null]", "[b, 3]", "[a, 3]");
        assertThat(rows(frame.select(rowIndex().minBy(col("x"))))).containsExactly("[0]");
    }

    @Test
    void aMixedUnpivotNamesItsColumns() {
        assertThatThrownBy(() -> frame.unpivot(List.of("n", "key"), "name", "value"))
                .isInstanceOf(BindingException.class)
                .hasMessageContaining("n (INTEGER)")
                .hasMessageContaining("\"key\" (VARCHAR)");
    }
}
