package io.firepanda;

import static io.firepanda.Exprs.col;
import static io.firepanda.Exprs.sql;
import static io.firepanda.Exprs.window;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.firepanda.errors.UnsupportedFeatureException;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class NestedAggregatesTest {
    private static final Expr X = col("x");
    private static final Expr DEVIATION = X.minus(X.avg()).abs();

    private final Firepanda fp = Firepanda.open();
    private final DataFrame t = fp.query(
                    "FROM (VALUES ('a', 1, 0), ('a', 3, 1), ('b', 100, 0), ('b', 300, 0)) v(k, x, j)")
            .collect();

    @AfterEach
    void close() {
        fp.close();
    }

    private static String rows(DataFrame frame) {
        return frame.rows().map(Row::toString).collect(Collectors.joining(" "));
    }

    private String values(Expr expression) {
        return t.withColumns(expression.as("v")).sort("x").column("v").toList().toString();
    }

    @Test
    void anAggregateInsideAnotherSeesOnlyItsPartition() {
        assertThat(values(DEVIATION.avg().overKeepingOrder("k"))).isEqualTo("[1.0, 1.0, 100.0, 100.0]");
        assertThat(values(DEVIATION.avg().over("k"))).isEqualTo("[1.0, 1.0, 100.0, 100.0]");
        assertThat(values(DEVIATION.avg().over(window().partitionBy("k")))).isEqualTo("[1.0, 1.0, 100.0, 100.0]");
        assertThat(values(sql("avg(abs(x - avg(x))) OVER (PARTITION BY k)"))).isEqualTo("[1.0, 1.0, 100.0, 100.0]");
        assertThat(values(DEVIATION.cumSum().max().over("k"))).isEqualTo("[2.0, 2.0, 200.0, 200.0]");
        assertThat(values(DEVIATION.shift(1).sum().over("k"))).isEqualTo("[1.0, 1.0, 100.0, 100.0]");
        assertThat(values(DEVIATION.avg())).isEqualTo("[99.5, 99.5, 99.5, 99.5]");
    }

    @Test
    void anInnerOverDividesThePartitionFurther() {
        assertThat(values(X.sum().over("j").over("k"))).isEqualTo("[1, 3, 400, 400]");
        assertThat(values(X.sum().over("j").max().over("k"))).isEqualTo("[3, 3, 400, 400]");
        assertThat(values(X.sum().over(window().orderBy(X)).over("k"))).isEqualTo("[1, 4, 100, 400]");
    }

    @Test
    void everyVerbTakesThem() {
        assertThat(rows(t.groupBy("k").agg(DEVIATION.avg()).sort("k"))).isEqualTo("[a, 1.0] [b, 100.0]");
        assertThat(rows(t.filter(DEVIATION.avg().over("k").lt(50)).select("x").sort("x")))
                .isEqualTo("[1] [3]");
        assertThat(rows(t.select(DEVIATION.avg()))).isEqualTo("[99.5]");
        assertThat(rows(t.select(DEVIATION))).isEqualTo("[100.0] [98.0] [1.0] [199.0]");
        assertThat(rows(t.sort(DEVIATION).select("x"))).isEqualTo("[100] [3] [1] [300]");
        assertThat(rows(t.groupBy("k").pivot("j", List.of(0), DEVIATION.max()).sort("k")))
                .isEqualTo("[a, 0.0] [b, 100.0]");
        assertThatThrownBy(() -> t.rollup("k").agg(DEVIATION.avg())).isInstanceOf(UnsupportedFeatureException.class);
    }

    @Test
    void aWindowAroundTheAggregatesOfAGroupingIsOverTheGroups() {
        Expr step = X.sum().diff().over(window().orderBy(col("k")));
        Expr share = X.sum().div(X.sum().sum().over());
        assertThat(rows(t.groupBy("k").agg(step, share.desc().rank()).sort("k")))
                .isEqualTo("[a, null, 2] [b, 396, 1]");
        assertThat(t.groupBy("k").agg(X.sum().sum().over()).schema().names())
                .containsExactly("k", "sum(sum(x)) OVER ()");
    }

    @Test
    void lastFollowsTheFrameBesideAWindowThatSortsIt() {
        Expr sorting =
                X.count().over(window().partitionBy("j").orderBy(X.desc())).times(0);
        assertThat(values(sorting.plus(X.last().over()))).isEqualTo("[300, 300, 300, 300]");
        assertThat(values(sorting.plus(X.last().over("k")))).isEqualTo("[3, 3, 300, 300]");
    }

    @Test
    void aSortByAWindowIsStable() {
        assertThat(rows(t.sort(X.count().over("x", "j").plus(X.count().over("k")), col("k").desc())
                        .select("x")))
                .isEqualTo("[100] [300] [1] [3]");
        assertThat(rows(t.sort(X.desc()).sort(X.count().over("k")).select("x"))).isEqualTo("[300] [100] [3] [1]");
    }
}
