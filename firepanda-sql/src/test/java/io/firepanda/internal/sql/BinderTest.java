package io.firepanda.internal.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.LimitExceededException;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.plan.CanonicalForm;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.explain.Explain;
import io.firepanda.internal.plan.guard.Nesting;
import io.firepanda.internal.sql.command.Command;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BinderTest {
    private final TestCatalog catalog = new TestCatalog("""
            CREATE TABLE t (a INTEGER PRIMARY KEY, b INTEGER DEFAULT 7, c VARCHAR);
            CREATE TABLE u (a BIGINT, d INTEGER);
            CREATE VIEW v (x) AS SELECT a, a FROM t""");

    @ParameterizedTest
    @CsvSource(delimiterString = " ==> ", quoteCharacter = '`', textBlock = """
            SELECT A, a + 1, count(*) FROM t GROUP BY ALL ==> (a INTEGER, "(a + 1)" INTEGER, "count_star()" BIGINT)
            FROM t JOIN u USING (a) ==> (a INTEGER, b INTEGER, c VARCHAR, d INTEGER)
            FROM t NATURAL FULL JOIN u ==> (a BIGINT, b INTEGER, c VARCHAR, d INTEGER)
            SELECT u.* FROM t ASOF JOIN u USING (a) ==> (a BIGINT, d INTEGER)
            FROM t ANTI JOIN u ON b = d ==> (a INTEGER, b INTEGER, c VARCHAR)
            SELECT * EXCLUDE (b) REPLACE (a > 1 AS a) RENAME (c AS e) FROM t ==> (a BOOLEAN, e VARCHAR)
            SELECT max(COLUMNS('^([ab])')) AS "top_\\1" FROM t ==> (top_a INTEGER, top_b INTEGER)
            FROM v ==> (x INTEGER, a_1 INTEGER)
            SELECT a, c FROM t UNION BY NAME FROM u ==> (a BIGINT, c VARCHAR, d INTEGER)
            SELECT (SELECT sum(t.a)) AS s FROM t ==> (s HUGEINT)
            FROM t PIVOT (sum(b) FOR c IN (x, 'y' AS z)) ==> (a INTEGER, x HUGEINT, z HUGEINT)
            WITH RECURSIVE r(n) AS (SELECT 1 UNION SELECT n::BIGINT FROM r) FROM r ==> (n INTEGER)
            SELECT g, generate_series FROM generate_series(3) g ==> (g BIGINT, generate_series BIGINT)
            SELECT d FROM t LEFT JOIN u ON d IN (SELECT x FROM v WHERE x = b + d) ==> (d INTEGER)
            """)
    void namesAndTypesTheResult(String sql, String schema) {
        assertThat(catalog.plan(sql).schema()).hasToString(schema);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " ==> ", quoteCharacter = '`', textBlock = """
            SELECT a, b AS x, c FROM t ==> FROM t
            SELECT count(*), a FROM t GROUP BY 2 ==> SELECT n, a FROM (SELECT a, count(*) AS n FROM t GROUP BY a)
            FROM t WHERE a > 1 AND (b > 2 AND b < 5) ==> FROM t WHERE (a > 1 AND b > 2) AND b < 5
            FROM t UNION ALL (FROM t UNION ALL FROM t) ==> FROM t UNION ALL FROM t UNION ALL FROM t
            WITH w AS (FROM t WHERE a > 1) FROM w ==> FROM t WHERE a > 1
            SELECT a + 1 AS x FROM t WHERE x > 2 ORDER BY x ==> SELECT a + 1 FROM t WHERE a + 1 > 2 ORDER BY a + 1
            FROM t WHERE b IN (SELECT x FROM v) ==> FROM t SEMI JOIN (SELECT x FROM v) ON b = x
            SELECT a, b FROM t GROUP BY ROLLUP (a, b) ==> SELECT a, b FROM t GROUP BY GROUPING SETS ((), a, (a, b))
            """)
    void givesOnePlanHoweverTheQueryIsPut(String first, String second) {
        assertThat(CanonicalForm.of(unnamed(first))).isEqualTo(CanonicalForm.of(unnamed(second)));
    }

    private LogicalPlan unnamed(String sql) {
        LogicalPlan plan = catalog.plan(sql);
        return new LogicalPlan(
                plan.arena(), plan.root(), Collections.nCopies(plan.names().size(), "x"));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " ==> ", quoteCharacter = '`', textBlock = """
            SELECT a FROM t, u ==> "a" is ambiguous
            SELECT b FROM t GROUP BY a ==> "b" must be in the GROUP BY
            SELECT (SELECT b) FROM t GROUP BY a ==> "b" must be in the GROUP BY
            FROM t WHERE sum(a) > 1 ==> An aggregate cannot appear in WHERE
            SELECT sum(sum(a)) FROM t ==> An aggregate cannot appear in an aggregate's arguments
            SELECT x + 1, a AS x FROM t ==> before it is defined
            SELECT a FROM t ORDER BY 2 ==> out of range
            SELECT (FROM u) ==> gives 2 columns
            FROM t WHERE a < c ==> Cannot mix INTEGER and VARCHAR
            SELECT summ(a) FROM t ==> Nearest names: "sum"
            FROM t RIGHT JOIN (SELECT b) ON true ==> cannot read the left's columns
            FROM t LIMIT -1 ==> cannot be negative
            INSERT INTO t VALUES (1) ==> 1 values for 3 columns
            """)
    void saysWhatIsWrong(String sql, String message) {
        assertThatThrownBy(() -> catalog.bind(sql))
                .isInstanceOf(BindingException.class)
                .hasMessageContaining(message);
    }

    @Test
    void aBindingErrorShowsItsPlace() {
        assertThatThrownBy(() -> catalog.bind("SELECT a + bb FROM t"))
                .hasMessage(
                        "There is no column named \"bb\". Nearest names: \"b\", \"a\", \"c\".\n\nLINE 1: SELECT a + bb FROM t\n                   ^");
    }

    @Test
    void anInsertHasItsTablesShape() {
        LogicalPlan plan = ((Command.Write) catalog.bind("INSERT INTO t (c, a) SELECT d, a FROM u")).plan();
        assertThat(plan.schema().types())
                .isEqualTo(catalog.table(List.of("t")).data().schema().types());
        assertThat(Explain.text(plan)).contains("7");
    }

    @Test
    void aParameterIsATypedValue() {
        assertThat(catalog.plan("SELECT $2 AS x, $1 AS y", Value.bigint(1), Value.varchar("'"))
                        .schema())
                .hasToString("(x VARCHAR, y BIGINT)");
    }

    @Test
    void longChainsAreFlat() {
        int terms = 20_000;
        catalog.bind(
                "FROM t WHERE a = 0" + " OR a = 1 AND b = 2".repeat(terms) + " OR a IN (0" + ", 1".repeat(terms) + ")");
        LogicalPlan union = ((Command.Query) catalog.bind("SELECT 1" + " UNION ALL SELECT 2".repeat(terms))).plan();
        assertThat(union.arena().node(union.root()).inputs()).hasSize(terms + 1);
    }

    @Test
    void doublingCtesDoNotDoubleThePlan() {
        String ctes = IntStream.range(0, 40)
                .mapToObj(n -> ", c" + (n + 1) + " AS (FROM c" + n + " UNION FROM c" + n + " WHERE a > 0)")
                .collect(Collectors.joining());
        assertThat(Explain.text(catalog.plan("WITH c0 AS (FROM t)" + ctes + " FROM c40"))
                        .lines()
                        .count())
                .isLessThan(20_000);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            SELECT | ( | 1 | )
            SELECT | `` | 1 | + 1
            SELECT | `NOT ` | true | ``
            SELECT | `coalesce(1, ` | 1 | )
            SELECT | `(SELECT ` | 1 | )
            SELECT | `EXISTS (FROM t WHERE ` | true | )
            FROM | `(FROM ` | t | )
            SELECT 1 FROM | `` | t | , t
            SELECT | `` | 1 | ` EXCEPT SELECT 1`
            """)
    void nestingBindsUpToALimitAndIsRefusedBeyondIt(String start, String open, String core, String close) {
        IntFunction<String> nested = depth -> start + " " + open.repeat(depth) + core + close.repeat(depth);
        assertThat(catalog.bind(nested.apply(Nesting.MAX_DEPTH / 5))).isInstanceOf(Command.Query.class);
        for (int depth : List.of(Nesting.MAX_DEPTH + 1, 20_000)) {
            assertThatThrownBy(() -> catalog.bind(nested.apply(depth))).isInstanceOf(LimitExceededException.class);
        }
    }
}
