package io.firepanda.internal.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.firepanda.errors.SyntaxException;
import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.plan.unbound.SqlText;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.internal.sql.parse.ParsedStatement;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ParserTest {
    @ParameterizedTest
    @CsvSource(delimiterString = " ==> ", quoteCharacter = '`', textBlock = """
            a + b * c - d ==> ((a + (b * c)) - d)
            -2 ^ 2 ^ a ==> ((-2 ^ 2) ^ a)
            a*-1 ==> (a * -1)
            -a::INT ==> (-(CAST(a AS INTEGER)))
            1 + 2 || 3 ==> ((1 + 2) || 3)
            NOT a = b OR c AND d AND e ==> ((NOT (a = b)) OR (c AND d AND e))
            a = b IS NULL ==> ((a = b) IS NULL)
            a NOT BETWEEN 1 AND 2 AND b ==> ((NOT (a BETWEEN 1 AND 2)) AND b)
            a NOT LIKE 'x' ESCAPE '!' ==> (NOT like(a, 'x', '!'))
            a !~ 'x' ==> (NOT regexp_matches(a, 'x'))
            a > ALL (SELECT 1) ==> (NOT (a <= ANY(SELECT ...)))
            ((SELECT 1) + 1) ==> ((SELECT ...) + 1)
            a IN ((SELECT 1) UNION (SELECT 2)) ==> (a = ANY(SELECT ...))
            a IN b ==> contains(b, a)
            CASE a WHEN 1 THEN 2 END ==> CASE  WHEN ((a = 1)) THEN (2) ELSE NULL END
            t.a.lower().trim('x') ==> trim(lower(t.a), 'x')
            a[2:][1].b ==> struct_extract(array_extract(array_slice(a, 2, -1), 1), 'b')
            [x + 1 FOR x IN a IF x > 0] ==> list_transform(list_filter(a, (lambda x: (x > 0))), (lambda x: (x + 1)))
            {'k': 1, j: (1, 2,),} ==> struct_pack(k := 1, j := row(1, 2))
            substring(a FOR 2) ==> substring(a, 1, 2)
            trim(LEADING 'x' FROM a) ==> ltrim(a, 'x')
            INTERVAL '3' DAY ==> CAST('3 days' AS INTERVAL)
            TIMESTAMP WITH TIME ZONE 'x' ==> CAST('x' AS TIMESTAMP WITH TIME ZONE)
            a::STRUCT(b DEC(4,1)[])[] ==> CAST(a AS STRUCT(b DECIMAL(4,1)[])[])
            count(*) FILTER (a) OVER (PARTITION BY b) ==> count_star() FILTER (WHERE a) OVER (PARTITION BY b)
            1_000 /* a /* nested */ comment */ + $t$it's$t$ ==> (1000 + 'it''s')
            E'\\x41\\101\\'' ==> 'AA'''
            """)
    void readsAnExpression(String sql, String expected) {
        assertThat(SqlText.of(ParsedStatement.parseExpression(sql))).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " ==> ", textBlock = """
            2147483647 ==> INTEGER
            2147483648 ==> BIGINT
            -2147483648 ==> INTEGER
            9223372036854775808 ==> HUGEINT
            0.50 ==> DECIMAL(3,2)
            .5 ==> DECIMAL(1,1)
            1e3 ==> DOUBLE
            """)
    void typesANumberByItsDigits(String sql, String type) {
        assertThat(((Unbound.Literal) ParsedStatement.parseExpression(sql))
                        .value()
                        .type())
                .hasToString(type);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " ==> ", quoteCharacter = '`', textBlock = """
            SELECT 1::UHUGEINT ==> The type UHUGEINT
            SELECT a::UNION(b INT) ==> The type UNION
            SELECT a COLLATE de ==> The collation de
            ATTACH 'shop.db' ==> ATTACH of a database file
            CREATE UNIQUE INDEX i ON t (lower(a)) ==> A unique index of an expression
            CREATE TABLE t (a INT REFERENCES u) ==> A FOREIGN KEY (REFERENCES)
            CREATE TABLE t (a INT, b AS (a + 1)) ==> A generated column
            CREATE MATERIALIZED VIEW v AS FROM t ==> CREATE MATERIALIZED VIEW
            ALTER SEQUENCE s OWNED BY t ==> ALTER SEQUENCE
            PRAGMA storage_info('t') ==> PRAGMA storage_info
            LOAD spatial ==> The extension spatial
            """)
    void refusesValidSyntaxByName(String sql, String feature) {
        assertThatThrownBy(() -> SqlStatement.parse(sql))
                .isInstanceOf(UnsupportedFeatureException.class)
                .hasMessageContaining(feature + " ");
    }

    @Test
    void aSyntaxErrorShowsItsLineAndACaret() {
        assertThatThrownBy(() -> SqlStatement.parse("SELECT a,\n  b + FROM t"))
                .isInstanceOf(SyntaxException.class)
                .hasMessage(
                        "Syntax error at \"FROM\": expected an expression\n\nLINE 2:   b + FROM t\n              ^");
    }

    @Test
    void everyPrefixOfAStatementParsesOrGivesATypedError() {
        String sql =
                "WITH RECURSIVE r(x) USING KEY (x) AS (VALUES (1) UNION FROM r) SELECT DISTINCT ON (a) * EXCLUDE (b), #1, $1,"
                        + " e'\\n' /* c */, \"q\"[1:2:3], DATE 'x', x'41', sum(a) OVER (w ROWS 1 PRECEDING) FROM t ASOF JOIN f(a := 1) u USING (a)"
                        + " PIVOT (sum(a) FOR b IN (1)) GROUP BY CUBE (a, b) WINDOW w AS () ORDER BY ALL LIMIT 10% OFFSET 1";
        assertThat(SqlStatement.parse(sql)).hasSize(1);
        for (int length = 1; length < sql.length(); length++) {
            try {
                assertThat(SqlStatement.parse(sql.substring(0, length))).hasSize(1);
            } catch (SyntaxException error) {
                assertThat(error).hasMessageEndingWith("^");
            }
        }
    }

    @Test
    void splitsStatementsAndNumbersTheParametersOfEach() {
        List<SqlStatement> statements =
                SqlStatement.parse("; SELECT ?, ';', ? ; -- note\n SELECT $b, $A, $b; SELECT $3;");
        assertThat(statements)
                .extracting(SqlStatement::text)
                .containsExactly("SELECT ?, ';', ?", "SELECT $b, $A, $b", "SELECT $3");
        assertThat(statements)
                .extracting(SqlStatement::parameterNames)
                .containsExactly(List.of("1", "2"), List.of("b", "a"), List.of("1", "2", "3"));
    }
}
