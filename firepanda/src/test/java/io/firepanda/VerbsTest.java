package io.firepanda;

import static io.firepanda.Exprs.call;
import static io.firepanda.Exprs.col;
import static io.firepanda.Exprs.sql;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.types.DataType;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAmount;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class VerbsTest {
    private final Firepanda fp = Firepanda.open();
    private final DataFrame t = fp.query("""
            FROM (VALUES ('b', 10, 1.5::DOUBLE, 'x'), ('a', NULL, NULL, NULL), ('b', 30, 2.5, 'y'), ('a', 5, NULL, 'x'),
                         ('b', NULL, 4.0, NULL)) v(k, n, d, s)""").collect();

    @AfterEach
    void close() {
        fp.close();
    }

    private static String rows(DataFrame frame) {
        return frame.rows().map(Row::toString).collect(Collectors.joining(" "));
    }

    private String values(Expr expression) {
        return t.select(expression.as("v")).column("v").toList().toString();
    }

    @Test
    void selectorsChooseByNamePatternAndType() {
        assertThat(t.select(ColumnSelector.numeric()).schema().names()).containsExactly("n", "d");
        assertThat(t.drop(ColumnSelector.matching("^[kd]$")).schema().names()).containsExactly("n", "s");
        assertThat(ColumnSelector.ofType(DataType.VARCHAR)
                        .except("K")
                        .or(ColumnSelector.named("d"))
                        .names(t.schema()))
                .containsExactly("d", "s");
        assertThat(rows(t.select(ColumnSelector.numeric(), Expr::max))).isEqualTo("[30, 4.0]");
        assertThat(rows(t.groupBy("k").agg(ColumnSelector.all(), Expr::count).sort("k")))
                .isEqualTo("[a, 1, 0, 1] [b, 2, 3, 2]");
        assertThatThrownBy(() -> t.select(ColumnSelector.all().except("nope"))).isInstanceOf(BindingException.class);
    }

    @Test
    void nullsAreFilledOrDropped() {
        assertThat(rows(t.fillNull(0).slice(1, 1))).isEqualTo("[a, 0, 0.0, null]");
        assertThat(t.fillNull(0).schema()).isEqualTo(t.schema());
        assertThat(rows(t.fillNull("?").slice(1, 1))).isEqualTo("[a, null, null, ?]");
        assertThat(rows(t.fillNull(col("k"), "s").slice(1, 1))).isEqualTo("[a, null, null, a]");
        assertThat(rows(t.fillNullForward().select("n", "s"))).isEqualTo("[10, x] [10, x] [30, y] [5, x] [5, x]");
        assertThat(t.fillNullBackward("n").column("n").toList()).containsExactly(10, 30, 30, 5, null);
        assertThat(values(col("n").fillNullForward().over("k"))).isEqualTo("[10, null, 30, 5, 30]");
        assertThat(t.dropNulls().rowCount()).isEqualTo(2);
        assertThat(t.dropNulls("n").rowCount()).isEqualTo(3);
    }

    @Test
    void fillingAllColumnsChangesNoType() {
        DataFrame nulls = fp.query(
                        "SELECT NULL::BIGINT AS i, NULL::DECIMAL(4,2) AS m, NULL::FLOAT AS f, NULL::DOUBLE AS d")
                .collect();
        Map.<Object, String>of(
                        0.0,
                        "[0, 0.00, 0.0, 0.0]",
                        0.1,
                        "[null, 0.10, 0.1, 0.1]",
                        100,
                        "[100, null, 100.0, 100.0]",
                        Double.NaN,
                        "[null, null, NaN, NaN]",
                        "1",
                        "[null, null, null, null]")
                .forEach((value, row) -> {
                    assertThat(nulls.fillNull(value).schema()).isEqualTo(nulls.schema());
                    assertThat(rows(nulls.fillNull(value))).isEqualTo(row);
                });
        assertThat(rows(nulls.fillNull(0.5, "i").select("i"))).isEqualTo("[0.5]");
    }

    @Test
    void anAggregateWithoutGroupsIsOverAllRows() {
        assertThat(t.withColumns(col("n").minus(col("n").avg()).as("n"))
                        .column("n")
                        .toList())
                .containsExactly(-5.0, null, 15.0, -10.0, null);
        assertThat(t.withColumns(col("n").max()).column("max(n)").toIntArray()).containsExactly(30, 30, 30, 30, 30);
        assertThat(t.filter(col("n").lt(col("n").avg())).column("n").toIntArray())
                .containsExactly(10, 5);
        assertThat(values(col("n").minus(col("n").avg()).cumSum().over("k"))).isEqualTo("[-10.0, null, 0.0, 0.0, 0.0]");
        assertThat(rows(t.groupBy("k").agg(col("n").sum().sum().over()).sort("k")))
                .isEqualTo("[a, 45] [b, 45]");
        assertThatThrownBy(() -> t.withColumns(Exprs.rowNumber().as("i"), call("rank")))
                .hasMessageContaining("OVER");
    }

    @Test
    void framesAreCountedCastAndDescribed() {
        assertThat(rows(t.valueCounts("s"))).isEqualTo("[x, 2] [null, 2] [y, 1]");
        assertThat(t.valueCounts("s").valueCounts("count").schema().names()).containsExactly("count", "count_");
        assertThat(t.cast("n", DataType.VARCHAR).column("n").toList()).startsWith("10");
        assertThat(rows(t.describe().select("column_name", "min", "max")))
                .isEqualTo("[k, a, b] [n, 5, 30] [d, 1.5, 4.0] [s, x, y]");
        assertThatThrownBy(() -> t.withRowIndex("K")).hasMessageContaining("already");
        assertThat(t.tail(9).rowCount()).isEqualTo(5);
        assertThatThrownBy(() -> t.tail(-1)).isInstanceOf(BindingException.class);
    }

    @Test
    void sequencesFollowTheFrameAndNest() {
        assertThat(values(col("n").shift(-1))).isEqualTo("[null, 30, 5, null, null]");
        assertThat(values(col("n").diff().over("k"))).isEqualTo("[null, null, 20, null, null]");
        assertThat(values(col("n").cumSum().over("k"))).isEqualTo("[10, null, 40, 5, 40]");
        assertThat(values(col("n").fillNullForward().diff().cumSum().over("k")))
                .isEqualTo("[null, null, 20, null, 20]");
        assertThat(values(col("n").minus(col("n").avg()).overKeepingOrder("k")))
                .isEqualTo("[-10.0, null, 10.0, 0.0, null]");
        assertThat(values(col("n").max().rolling(2))).isEqualTo("[10, 10, 30, 30, 5]");
        assertThat(values(col("n").last().overKeepingOrder("k"))).isEqualTo("[null, 5, null, 5, null]");
        assertThat(values(col("n").desc().rank())).isEqualTo("[2, null, 1, 3, null]");
        assertThat(values(col("s").denseRank().over("k"))).isEqualTo("[1, null, 2, 1, null]");
        assertThat(values(col("d").diff().max())).isEqualTo("[null]");
        assertThat(values(col("n").shift(1).over(Exprs.window().orderBy(col("d").desc()))))
                .isEqualTo("[30, 10, null, null, null]");
        assertThat(rows(t.groupBy("k").agg(col("d").diff().collectList()).sort("k")))
                .isEqualTo("[a, [null, null]] [b, [null, 1.0, 1.5]]");
        assertThat(rows(t.filter(col("n").eq(col("n").max().overKeepingOrder("k")))))
                .isEqualTo("[b, 30, 2.5, y] [a, 5, null, x]");
        assertThat(rows(t.sort(col("n").sum().over("k")).select("n"))).isEqualTo("[null] [5] [10] [30] [null]");
        assertThat(t.select(sql("*"), t.col("n").shift(1).over("k").as("before"))
                        .schema()
                        .names())
                .containsExactly("k", "n", "d", "s", "before");
    }

    @Test
    void aSequenceWithNoOrderToFollowIsRefused() {
        assertThatThrownBy(() -> t.groupBy("k").agg(col("n").sum().cumSum())).hasMessageContaining("no order");
        assertThatThrownBy(() -> t.rollup("k").agg(col("n").diff().max()))
                .isInstanceOf(UnsupportedFeatureException.class);
        assertThatThrownBy(() -> t.select(sql("COLUMNS('.*')").shift(1).over("k")))
                .isInstanceOf(UnsupportedFeatureException.class);
        assertThatThrownBy(() -> col("n").rolling(3)).hasMessageContaining("follows an aggregate");
    }

    @Test
    void aRollingTimeWindowLeavesOutItsStart() {
        DataFrame days = fp.query(
                        "SELECT DATE '2026-03-01' + n AS day, 1 << n AS bit FROM (VALUES (3), (0), (1), (2), (9)) v(n)")
                .collect();
        for (TemporalAmount length : List.of(Duration.ofDays(2), Period.ofDays(2))) {
            assertThat(days.select(col("bit").sum().rolling(col("day"), length)).toList(int.class))
                    .containsExactly(12, 1, 3, 6, 512);
        }
        assertThatThrownBy(() -> col("bit").sum().rolling(col("day"), Duration.ZERO))
                .isInstanceOf(BindingException.class);
    }

    @Test
    void joinsTakePairsSuffixesAndOrder() {
        DataFrame names = fp.query("FROM (VALUES ('c', 'C'), ('a', 'A2'), ('a', 'A1')) v(code, s)")
                .collect();
        JoinSpec spec = JoinSpec.onPair("k", "code").suffix("_name").keepOrder();
        assertThat(rows(t.join(names, spec.type(JoinType.FULL)).select("n", "s_name")))
                .isEqualTo("[10, null] [null, A2] [null, A1] [30, null] [5, A2] [5, A1] [null, null] [null, C]");
        assertThat(rows(t.join(names, spec.type(JoinType.ANTI)).select("d"))).isEqualTo("[1.5] [2.5] [4.0]");
        assertThat(t.join(t, JoinSpec.onPair("n", "n")).rowCount()).isEqualTo(3);
        DataFrame steps = fp.query("FROM (VALUES ('b', 20, 'high'), ('b', 0, 'low')) v(k, n, level)")
                .collect();
        assertThat(t.joinAsOf(steps, "n", "k").column("level").toList())
                .containsExactly("low", null, "high", null, null);
        assertThat(rows(t.join(
                                steps,
                                JoinSpec.onPair("n", "n").type(JoinType.AS_OF).keepOrder())
                        .select("level")))
                .isEqualTo("[low] [high] [low]");
        assertThatThrownBy(() -> JoinSpec.onPairs(List.of("a"), List.of())).isInstanceOf(BindingException.class);
    }

    @Test
    void theFamiliesAreSqlsFunctions() {
        LazyFrame row = fp.query("""
                SELECT ' Ab,cé,12 ' AS s, '31/01/2026' AS day, TIMESTAMP '2026-02-15 10:47:09' AS t, [3, NULL, 1, 3] AS l,
                       2 AS element, -2.55::DOUBLE AS x, {'a': 1} AS r""");
        Map<Expr, String> expected = new LinkedHashMap<>();
        StringOps s = col("s").str();
        expected.put(s.trim().str().upper().str().split(","), "[AB, CÉ, 12]");
        expected.put(s.trim(" A2").str().lower().str().padStart(8, "*").str().padEnd(9, "!"), "**b,cé,1!");
        expected.put(s.length().plus(s.position("c")), "15");
        expected.put(
                s.contains("cé").and(s.startsWith(" A")).and(s.endsWith("2 ")).and(s.containsRegex("\\d")), "true");
        expected.put(s.matches("\\d+"), "false");
        expected.put(s.substring(2, 2).str().concat(s.left(2)).str().concat(s.right(2)), "Ab A2 ");
        expected.put(s.replace(",", "").str().replaceRegex("(\\d)", "<\\1>"), " Abcé<1><2> ");
        expected.put(s.extract("(\\d)(\\d)", 2), "2");
        expected.put(s.extractAll("\\d", 0), "[1, 2]");
        expected.put(col("day").str().toDate("%d/%m/%Y"), "2026-01-31");
        expected.put(s.tryToDate("%d/%m/%Y"), "null");
        DateTimeOps time = col("t").dt();
        expected.put(
                call(
                        "list_value",
                        time.year(),
                        time.quarter(),
                        time.month(),
                        time.week(),
                        time.day(),
                        time.dayOfWeek(),
                        time.dayOfYear(),
                        time.hour(),
                        time.minute(),
                        time.second()),
                "[2026, 1, 2, 7, 15, 7, 46, 10, 47, 9]");
        expected.put(time.truncate(ChronoUnit.WEEKS), "2026-02-09T00:00");
        expected.put(time.bucket(Duration.ofMinutes(15)), "2026-02-15T10:45");
        expected.put(time.date().dt().bucket(Period.ofMonths(3)), "2026-01-01");
        expected.put(time.until(LocalDateTime.of(2026, 2, 17, 10, 0), ChronoUnit.DAYS), "1");
        expected.put(time.atZone(ZoneId.of("Asia/Tokyo")), "2026-02-15T01:47:09Z");
        expected.put(time.atZone(ZoneOffset.UTC).dt().epochMillis(), "1771152429000");

        expected.put(time.format("%d.%m."), "15.02.");
        ListOps l = col("l").list();
        expected.put(
                call("list_value", l.length(), l.first(), l.last(), l.elementAt(3), l.min(), l.max()),
                "[4, 3, 3, 1, 1, 3]");
        expected.put(l.sum().plus(l.slice(3, 4).list().avg()), "9.0");
        expected.put(
                l.distinct().list().sort().list().concat(l.reverse()).list().join("-"), "1-3-3-1-3");
        expected.put(l.contains(1), "true");
        expected.put(l.transform(each -> each.times(col("element"))), "[6, null, 2, 6]");
        expected.put(
                l.transform(outer -> l.filter(inner -> inner.lt(outer)).list().length()), "[1, 0, 0, 1]");
        Expr x = col("x");
        expected.put(
                call("list_value", x.abs(), x.round(0), x.floor(), x.ceil(), x.clip(-1, 1), x.nullIf(x)),
                "[2.55, -3.0, -3.0, -2.0, -1.0, null]");
        expected.put(
                col("element").pow(4).sqrt().plus(col("element").minus(2).exp().ln()), "4.0");
        expected.put(x.sqrt().isNaN(), "true");
        expected.put(col("r").field("a"), "1");
        expected.forEach(
                (expression, value) -> assertThat(rows(row.select(expression).collect()))
                        .as("%s", expression)
                        .isEqualTo("[" + value + "]"));
        Expr n = col("n");
        assertThat(rows(t.select(
                        n.median(),
                        n.quantile(0.25),
                        n.variance(),
                        n.stddev().round(2),
                        n.first(),
                        col("s").minBy(n),
                        col("s").maxBy(n))))
                .isEqualTo("[10.0, 7.5, 175.0, 13.23, 10, x, y]");
    }

    @Test
    void aVerbIsTheSqlThatItStandsFor() {
        fp.register("t", t);
        LazyFrame table = fp.table("t");
        Map.of(
                        "SELECT row_number() OVER () - 1::BIGINT AS i, * FROM t", table.withRowIndex("i"),
                        "SELECT * REPLACE (coalesce(n, 0) AS n) FROM t", table.fillNull(0, "n"),
                        "FROM t WHERE n IS NOT NULL AND s IS NOT NULL", table.dropNulls("n", "s"),
                        "SELECT k, count(*) AS count FROM t GROUP BY k ORDER BY count DESC, k", table.valueCounts("k"),
                        "SELECT n - lag(n, 1::BIGINT) OVER () AS x FROM t",
                                table.select(col("n").diff().as("x")),
                        "SELECT avg(n) OVER (ROWS 6 PRECEDING) AS x FROM t",
                                table.select(col("n").avg().rolling(7).as("x")))
                .forEach((sql, frame) ->
                        assertThat(frame.plan()).isEqualTo(fp.query(sql).plan()));
    }
}
