package io.firepanda;

import static io.firepanda.Exprs.call;
import static io.firepanda.Exprs.col;
import static io.firepanda.Exprs.count;
import static io.firepanda.Exprs.exists;
import static io.firepanda.Exprs.lit;
import static io.firepanda.Exprs.rowNumber;
import static io.firepanda.Exprs.scalar;
import static io.firepanda.Exprs.window;
import static org.assertj.core.api.Assertions.assertThat;

import io.firepanda.internal.plan.JoinKind;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.lower.Lowering;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** No node has only a SQL constructor. */
class BothDoorsTest {
    /** Only the optimizer makes these, by swapping a join's sides. */
    private static final Set<JoinKind> MIRRORED = EnumSet.of(JoinKind.RIGHT_SEMI, JoinKind.RIGHT_ANTI);

    private final Firepanda fp = Firepanda.open();
    private final Map<String, LazyFrame> pairs = new LinkedHashMap<>();

    @BeforeEach
    void makePairs() {
        fp.execute("""
                CREATE TABLE t AS FROM (VALUES (1, 10, [1, 2]), (2, 10, []), (3, NULL, NULL), (4, 30, [3])) v(a, b, l);
                CREATE TABLE u AS FROM (VALUES (1, 5), (3, 7), (NULL, 9)) v(c, d)""");
        addSingleInputOperators(fp.table("t"));
        addJoins(fp.table("t"), fp.table("u"));
        addSubqueries(fp.table("t"), fp.table("u"));
        addSetOperations(fp.table("t").select("a"), fp.table("u").select("c"));
    }

    @AfterEach
    void close() {
        fp.close();
    }

    private void addSingleInputOperators(LazyFrame t) {
        pairs.put("FROM range(2, 9, 3)", fp.range(2, 9, 3));
        pairs.put(
                "FROM (VALUES (1, 'x'), (2, NULL)) v(n, s)",
                fp.values(List.of("n", "s"), List.of(List.of(1, "x"), Arrays.asList(2, null))));
        pairs.put(
                "SELECT a + 1 AS a, b, l, a * b AS p FROM t WHERE a > 1",
                t.filter(col("a").gt(1))
                        .withColumns(
                                col("a").plus(1).as("a"),
                                col("a").times(col("b")).as("p")));
        pairs.put(
                "FROM t ORDER BY b DESC NULLS FIRST, a LIMIT 2 OFFSET 1",
                t.sort(col("b").desc().nullsFirst(), col("a")).slice(1, 2));
        pairs.put(
                "SELECT b, count(DISTINCT a) FILTER (a > 1) AS n, list(a ORDER BY a DESC) AS s FROM t GROUP BY b",
                t.groupBy("b")
                        .agg(
                                col("a").countDistinct().filter(col("a").gt(1)).as("n"),
                                call("list", col("a")).orderBy(col("a").desc()).as("s")));
        pairs.put(
                "SELECT a, b, grouping(a) AS g FROM t GROUP BY ROLLUP (a, b)",
                t.rollup("a", "b").agg(call("grouping", col("a")).as("g")));
        pairs.put(
                "SELECT a, b, count(*) AS n FROM t GROUP BY CUBE (a, b)",
                t.cube("a", "b").agg(count().as("n")));
        pairs.put(
                "SELECT a, b, count(*) AS n FROM t GROUP BY GROUPING SETS ((a), (b))",
                t.groupingSets(List.of(List.of("a"), List.of("b"))).agg(count().as("n")));
        pairs.put(
                "PIVOT t ON b IN (10, 30) USING count(*) GROUP BY a",
                t.groupBy("a").pivot("b", List.of(10, 30), count()));
        pairs.put("PIVOT t ON b USING sum(a) GROUP BY l", t.groupBy("l").pivot("b", col("a").sum()));
        pairs.put("UNPIVOT t ON a, b INTO NAME k VALUE v", t.unpivot(List.of("a", "b"), "k", "v"));
        pairs.put(
                "SELECT *, sum(a) OVER (PARTITION BY b ORDER BY a ROWS BETWEEN 1 PRECEDING AND CURRENT ROW) AS s FROM t",
                t.withColumns(col("a").sum()
                        .over(window().partitionBy("b").orderBy(col("a")).rowsBetween(-1, 0))
                        .as("s")));
        pairs.put(
                "FROM t QUALIFY row_number() OVER (ORDER BY a) = 2",
                t.filter(rowNumber().over(window().orderBy(col("a"))).eq(2)));
        pairs.put(
                "SELECT *, sum(a) OVER (PARTITION BY b) AS s FROM t",
                t.withColumns(col("a").sum().over("b").as("s")));
        pairs.put("SELECT DISTINCT b FROM t", t.select("b").distinct());
        pairs.put("SELECT DISTINCT ON (b) * FROM t ORDER BY a DESC", t.distinctOn(List.of("b"), col("a").desc()));
        pairs.put("SELECT a, b, unnest(l) AS l FROM t", t.explode("l"));
    }

    private void addJoins(LazyFrame t, LazyFrame u) {
        for (JoinType type :
                List.of(JoinType.INNER, JoinType.LEFT, JoinType.RIGHT, JoinType.FULL, JoinType.SEMI, JoinType.ANTI)) {
            pairs.put(
                    "FROM t " + type + " JOIN u ON a = c AND b > d",
                    t.join(u, type, t.col("a").eq(u.col("c")).and(col("b").gt(col("d")))));
        }
        pairs.put(
                "FROM t FULL JOIN (SELECT c AS a, d FROM u) USING (a)", t.join(u.rename("c", "a"), JoinType.FULL, "a"));
        pairs.put("FROM t, u", t.crossJoin(u));
        pairs.put("FROM t POSITIONAL JOIN u", t.positionalJoin(u));
        pairs.put("FROM t ASOF JOIN u ON a >= c", t.join(u, JoinType.AS_OF, col("a").ge(col("c"))));
        pairs.put("FROM t ASOF LEFT JOIN u ON a < c", t.join(u, JoinType.AS_OF_LEFT, col("a").lt(col("c"))));
        pairs.put(
                "FROM t LEFT JOIN LATERAL (FROM u WHERE c <= a ORDER BY d DESC LIMIT 1) ON true",
                t.lateralJoin(
                        u.filter(col("c").le(t.col("a"))).sort(col("d").desc()).limit(1), JoinType.LEFT));
    }

    private void addSubqueries(LazyFrame t, LazyFrame u) {
        pairs.put("FROM t WHERE EXISTS (FROM u WHERE c = a)", t.filter(exists(u.filter(col("c").eq(t.col("a"))))));
        pairs.put(
                "FROM t WHERE a NOT IN (SELECT c FROM u)",
                t.filter(col("a").isIn(u.select("c")).not()));
        pairs.put(
                "SELECT a IN (SELECT c FROM u) AS found FROM t",
                t.select(col("a").isIn(u.select("c")).as("found")));
        pairs.put(
                "SELECT (SELECT d FROM u WHERE c = a) AS d FROM t",
                t.select(scalar(u.filter(col("c").eq(t.col("a"))).select("d")).as("d")));
        pairs.put(
                "SELECT (SELECT count(*) FROM t i WHERE i.a < t.a) AS n FROM t",
                t.select(scalar(t.filter(col("a").lt(t.col("a"))).select(count()))
                        .as("n")));
    }

    private void addSetOperations(LazyFrame a, LazyFrame c) {
        Map<String, LazyFrame> operations = Map.of(
                "UNION ALL",
                a.concat(c),
                "UNION",
                a.union(c),
                "UNION ALL BY NAME",
                a.concatByName(c),
                "INTERSECT",
                a.intersect(c),
                "INTERSECT ALL",
                a.intersectAll(c),
                "EXCEPT",
                a.except(c),
                "EXCEPT ALL",
                a.exceptAll(c));
        operations.forEach((operator, frame) -> pairs.put("SELECT a FROM t " + operator + " SELECT c FROM u", frame));
        pairs.put(
                "SELECT a FROM t UNION ALL SELECT c FROM u UNION ALL SELECT a FROM t",
                a.concat(c).concat(a));
        pairs.put(
                "WITH RECURSIVE r AS (SELECT a FROM t UNION ALL SELECT a * 2 FROM r WHERE a < 9) FROM r",
                a.recurse(last -> last.filter(col("a").lt(9)).select(col("a").times(2))));
        pairs.put(
                "WITH RECURSIVE r AS (SELECT a FROM t UNION SELECT 1 + c FROM u JOIN r ON a = c) FROM r",
                a.recurseDistinct(
                        last -> fp.table("u").join(last, col("a").eq(col("c"))).select(lit(1).plus(col("c")))));
    }

    private static List<String> rows(LazyFrame frame) {
        return frame.collect().rows().map(Row::toString).sorted().toList();
    }

    @Test
    void eachPairHasOnePlanAndOneAnswer() {
        assertThat(pairs).allSatisfy((sql, frame) -> {
            assertThat(frame.plan()).as(sql).isEqualTo(fp.query(sql).plan());
            assertThat(rows(frame)).as(sql).isEqualTo(rows(fp.query(sql)));
            assertThat(fp.planFromJson(frame.plan().toJson()).plan()).as(sql).isEqualTo(frame.plan());
        });
    }

    @Test
    void thePairsCoverEveryOperatorAndJoinKind() {
        Set<Class<?>> operators = new HashSet<>();
        Set<JoinKind> kinds = EnumSet.copyOf(MIRRORED);
        for (LazyFrame frame : pairs.values()) {
            LogicalPlan plan = frame.query().run((operation, built) -> Lowering.apply(built));
            plan.trees()
                    .forEach(tree -> plan.arena().forEachNode(tree, id -> {
                        operators.add(plan.arena().node(id).getClass());
                        if (plan.arena().node(id) instanceof PlanNode.Join join) {
                            kinds.add(join.kind());
                        }
                    }));
        }
        assertThat(operators)
                .containsExactlyInAnyOrder(PlanNode.class.getPermittedSubclasses())
                .hasSize(14);
        assertThat(kinds).containsExactlyInAnyOrder(JoinKind.values());
    }
}
