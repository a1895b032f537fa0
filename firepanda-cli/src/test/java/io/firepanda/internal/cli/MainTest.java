package io.firepanda.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MainTest {
    private static final String QUERY = "SELECT 1.50 AS n, 'a,\"b|' AS s, NULL::DATE AS d, [{'x': ''}] AS l";

    private record Run(int status, String out, String err) {}

    private static Run run(String input, String... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int status = Main.run(arguments, new ByteArrayInputStream(input.getBytes(StandardCharsets.UTF_8)), out, err);
        return new Run(status, out.toString(StandardCharsets.UTF_8), err.toString(StandardCharsets.UTF_8));
    }

    @Test
    void printsATableWithWideCharactersAligned() {
        assertThat(run("", "-c", "SELECT * FROM (VALUES (1, '熊猫'), (200, NULL)) t(n, name)")
                        .out())
                .isEqualTo("""
                ┌─────────┬─────────┐
                │       n │ name    │
                │ INTEGER │ VARCHAR │
                ├─────────┼─────────┤
                │       1 │ 熊猫    │
                │     200 │ NULL    │
                └─────────┴─────────┘
                2 rows, 2 columns
                """);
    }

    @Test
    void eachFormatEscapesItsOwnSyntax() {
        assertThat(run("", "--format", "csv", "-c", QUERY).out())
                .isEqualTo("n,s,d,l\n1.50,\"a,\"\"b|\",,[{'x': ''}]\n");
        assertThat(run("", "--format", "json", "-c", QUERY).out())
                .isEqualTo("[{\"n\":1.50,\"s\":\"a,\\\"b|\",\"d\":null,\"l\":[{\"x\":\"\"}]}]\n");
        assertThat(run("", "--format", "markdown", "-c", QUERY).out())
                .contains("|--:|---|---|---|\n| 1.50 | a,\"b\\| | NULL |");
    }

    @Test
    void csvHasQuotesOnlyWhereAReaderOfCommasNeedsThem() {
        String rows = """
                FROM (VALUES ('a;b|#', 1), ('', 2), (NULL, NULL), (chr(9) || 'x', 3), ('x' || chr(8195), 4),
                    ('x' || chr(9) || 'é', 5), ('x' || chr(10) || 'y', 6)) t("a,b", "#")""";
        assertThat(run("", "--format", "csv", "-c", rows).out())
                .isEqualTo("\"a,b\",#\na;b|#,1\n\"\",2\n,\n\"\tx\",3\n\"x\u2003\",4\nx\té,5\n\"x\ny\",6\n");
    }

    @Test
    void jsonIsStandardAndMarkdownStaysReadable() {
        assertThat(run(
                                "",
                                "--format",
                                "json",
                                "-c",
                                "SELECT ['inf'::DOUBLE] a, (range, 0.5::DECIMAL(1,1)) a FROM range(2)")
                        .out())
                .isEqualTo("[{\"a\":[\"inf\"],\"a_1\":[0,0.5]},{\"a\":[\"inf\"],\"a_1\":[1,0.5]}]\n");
        assertThat(run("", "--format", "markdown", "-c", "SELECT '[*]<' AS a").out())
                .endsWith("| [*]&lt; |\n");
    }

    @Test
    void queriesTheExampleFile() {
        Run run = run(
                "",
                "--format",
                "csv",
                "-c",
                "SELECT region, sum(units) AS units FROM '../examples/sales.csv' GROUP BY ALL ORDER BY units DESC");
        assertThat(run.out()).isEqualTo("region,units\nSouth,15\nNorth,9\nWest,2\n");
    }

    @Test
    void runsStandardInputUpToTheFirstFailure() {
        Run run = run("CREATE TABLE t AS SELECT 7 AS x; FROM t; FROM u; SELECT 8;", "--format", "csv");
        assertThat(run.out()).isEqualTo("x\n7\n");
        assertThat(run.status()).isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            SELEC 1                                | Syntax error
            SELECT nme FROM (SELECT 1 AS name)     | Binding error: There is no column named "nme". Nearest names: "name"
            SELECT DATE '2020-01-01' * true        | Binding error
            SELECT 2147483647 + 1                  | Data error: Overflow
            FROM 'absent.csv'                      | File access error
            LOAD spatial                           | Unsupported feature error
            """)
    void anErrorIsAMessageWithoutAStackTrace(String sql, String start) {
        Run run = run("", "-c", sql);
        assertThat(run.err()).startsWith(start).doesNotContain("\tat ");
        assertThat(run.out()).isEmpty();
        assertThat(run.status()).isEqualTo(1);
    }

    @Test
    void bisectionNamesTheFirstPassThatChangesTheAnswer() {
        for (int culprit = 0; culprit < 7; culprit++) {
            int faulty = culprit;
            assertThat(BisectCommand.firstChange(7, enabled -> enabled > faulty))
                    .hasValue(culprit);
        }
        assertThat(run("", "bisect", "-c", "CREATE TABLE t AS FROM range(9); SELECT sum(range) FROM t WHERE range > 2")
                        .out())
                .contains("does not change");
    }

    @Test
    void bisectionFindsAPassThatRemovesAnError() {
        Run run = run("", "bisect", "-c", "FROM (SELECT range AS x, 1 // range AS y FROM range(3)) WHERE x > 0");
        assertThat(run.out()).contains("filter_pushdown");
    }

    @Test
    void takesDuckDbsFlagsAndSeveralScripts() {
        assertThat(run("", "-csv", "-c", "CREATE TABLE t AS SELECT 1 AS a", "-c", "FROM t")
                        .out())
                .isEqualTo("a\n1\n");
        assertThat(run("", "-noheader", "-list", "-c", "SELECT 1, NULL, 'a,b'").out())
                .isEqualToNormalizingNewlines("1|NULL|a,b\n");
        assertThat(run("", "-json", "-c", "SELECT 1 AS a").out()).isEqualToIgnoringNewLines("[{\"a\":1}]");
        assertThat(run("", "-markdown", "-c", "SELECT 1 AS a").out()).startsWith("| a");
        assertThat(run("", "-version").out()).startsWith("firepanda ");
    }

    @Test
    void readsAndWritesTheStandardStreams() {
        Run run = run(
                "a;b\n1;x\n2;y\n",
                "-csv",
                "-c",
                "SELECT sum(a) AS n FROM read_csv('/dev/stdin'); COPY (FROM read_csv('/dev/stdin')) TO '/dev/stdout'; SELECT 4 AS m");
        assertThat(run.err()).isEmpty();
        assertThat(run.out()).isEqualTo("n\n3\na,b\n1,x\n2,y\nm\n4\n");
    }

    @Test
    void scriptsHaveDotCommands(@TempDir Path folder) throws IOException {
        Path inner = Files.writeString(folder.resolve("inner.sql"), "CREATE TABLE t (a INT PRIMARY KEY);\n.mode csv\n");
        Path result = folder.resolve("result.csv");
        Run run = run(".read " + inner + "\n.output '" + result
                + "'\nSELECT\n.5 + 1 AS a;\nSELECT 2 AS b;\n.output\n.schema t\n.quit\nSELECT 3");
        assertThat(run.err()).isEmpty();
        assertThat(result).hasContent("a\n1.5\nb\n2\n");
        assertThat(run.out()).isEqualToIgnoringNewLines("CREATE TABLE t(a INTEGER PRIMARY KEY);");
        Files.writeString(inner, ".read " + inner);
        assertThat(run("", "-f", inner.toString()).err()).startsWith("Limit exceeded error");
    }
}
