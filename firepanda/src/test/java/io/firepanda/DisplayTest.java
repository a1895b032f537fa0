package io.firepanda;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.firepanda.errors.BindingException;
import io.firepanda.types.DataType;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Frames as text, and the words in which they differ. */
class DisplayTest {
    private final Firepanda fp = Firepanda.open();

    @AfterEach
    void close() {
        fp.close();
    }

    private DataFrame texts(String... values) {
        return fp.newFrame().column("s", Arrays.asList(values)).build().withRowIndex("n");
    }

    @Test
    void aTableAlignsWideCharactersAndEscapesControls() {
        assertThat(texts("日本✅", "a\n\033" + (char) 0x202E, "left out", "left out", null)
                        .toText(3, 20))
                .isEqualTo("""
                ┌────────┬───────────────┐
                │      n │ s             │
                │ BIGINT │ VARCHAR       │
                ├────────┼───────────────┤
                │      0 │ 日本✅        │
                │      1 │ a\\n\\x1B\\u202E │
                │      … │ …             │
                │      4 │ NULL          │
                └────────┴───────────────┘
                5 rows, 2 columns""");
    }

    @Test
    void noCellIsTakenForMarkup() {
        DataFrame frame =
                texts("<b>\"a\"&'b'", "a\\|*b* snake_case _c_\n", null).rename("s", "<s>");
        assertThat(frame.toMarkdown()).isEqualTo("""
                | n | &lt;s> |
                |--:|---|
                | 0 | &lt;b>"a"\\&'b' |
                | 1 | a\\\\\\|\\*b\\* snake_case \\_c\\_\\n |
                | 2 | NULL |
                """);
        assertThat(frame.toHtml())
                .contains(
                        "<caption>3 rows, 2 columns</caption>",
                        "<th>&lt;s&gt;</th>",
                        "<td>VARCHAR</td>",
                        "<td>&lt;b&gt;&quot;a&quot;&amp;&#39;b&#39;</td>",
                        "<td><i>NULL</i></td>");
    }

    @Test
    void aComparisonShowsTheFirstDifference() {
        FrameComparison exact = FrameComparison.exact();
        assertThatThrownBy(() -> exact.assertEqual(texts("a", "NULL", "c"), texts("a", null, "d")))
                .isInstanceOf(AssertionError.class)
                .hasMessage("""
                        The frames differ at row 1, column "s": expected 'NULL' but was NULL
                        expected: (1, 'NULL')
                          actual: (1, NULL)""");
        assertThat(exact.firstDifference(texts("a"), texts("a", "b"))).contains("""
                The frames differ from row 1 on; the row count should be 1 but was 2
                expected: no row
                  actual: (1, 'b')""");
        assertThat(exact.firstDifference(fp.query("SELECT 1 AS a"), fp.query("SELECT 1::BIGINT AS a"))
                        .orElseThrow())
                .startsWith("The frames differ in column 0: expected a INTEGER but was a BIGINT");
        assertThat(exact.firstDifference(
                        fp.query("SELECT INTERVAL 1 MONTH AS a"), fp.query("SELECT INTERVAL 30 DAY AS a")))
                .isPresent();
    }

    @Test
    void aComparisonCanOverlookOrderAndRounding() {
        LazyFrame expected = fp.query("FROM (VALUES (0.3::DOUBLE, 1, [0.3::DOUBLE]), ('nan', 2, NULL)) v(x, k, l)");
        LazyFrame actual = fp.query(
                "FROM (VALUES ('nan'::DOUBLE, 2, NULL), (0.1::DOUBLE + 0.2, 1, [0.1::DOUBLE + 0.2])) v(x, k, l)");
        FrameComparison exact = FrameComparison.exact();
        assertThat(exact.ignoringRowOrder().firstDifference(expected, actual)).isPresent();
        assertThat(exact.withTolerance(1e-12).firstDifference(expected, actual)).isPresent();
        assertThat(exact.withTolerance(1e-12).ignoringRowOrder().firstDifference(expected, actual))
                .isEmpty();
        assertThat(exact.firstDifference(fp.range(0, 300_000), fp.range(0, 1001).concat(fp.range(1001, 300_000))))
                .isEmpty();
    }

    @Test
    void aWideTableDropsItsMiddleColumns() {
        DataFrame frame = fp.query("SELECT 1 AS a, 2 AS b, 3 AS c, 4 AS d, NULL::INT AS e")
                .collect();
        assertThat(frame.toText(5, 20, 40)).isEqualTo("""
            ┌─────────┬─────────┬───┬─────────┐
            │       a │       b │ … │       e │
            │ INTEGER │ INTEGER │ … │ INTEGER │
            ├─────────┼─────────┼───┼─────────┤
            │       1 │       2 │ … │    NULL │
            └─────────┴─────────┴───┴─────────┘
            1 row, 5 columns (3 shown)""");
        assertThat(frame.toText(5, 20, 51)).isEqualTo(frame.toText(5, 20)).doesNotContain("…");
        assertThat(frame.head(0).toText(5, 20, 1)).contains("a │ … │").endsWith("0 rows, 5 columns (1 shown)");
        assertThat(fp.range(0, 500).collect().transpose().toString().lines())
                .allMatch(line -> line.length() <= 120)
                .anyMatch(line -> line.contains("column_499"));
    }

    @Test
    void aColumnPrintsItsValues() {
        DataFrame frame = texts("a", null);
        FrameColumn column = frame.column("s");
        assertThat(column).hasToString(frame.select("s").toString());
        frame.close();
        assertThat(column.toString()).endsWith("closed");
    }

    @Test
    void showPrintsEitherKindOfFrame() {
        PrintStream original = System.out;
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        System.setOut(new PrintStream(printed, true, StandardCharsets.UTF_8));
        try {
            texts("a").show();
            fp.range(0, 2).show(2);
            fp.range(7, Long.MAX_VALUE).show(1);
        } finally {
            System.setOut(original);
        }
        assertThat(printed.toString(StandardCharsets.UTF_8))
                .startsWith(texts("a").toString())
                .containsSubsequence("2 rows, 1 column", " 7 │", "more than 1 row, 1 column")
                .doesNotContain(" 8 │");
    }

    @Test
    void aComparisonCanIgnoreTheWidthOfIntegers() {
        FrameComparison loose = FrameComparison.exact().ignoringIntegerWidth();
        LazyFrame narrow = fp.query("SELECT 1::TINYINT AS n, NULL::INT AS z, [{'a': 2}] AS l");
        LazyFrame wide = fp.query("SELECT 1::HUGEINT AS n, NULL::BIGINT AS z, [{'a': 2::BIGINT}] AS l");
        assertThat(FrameComparison.exact().firstDifference(narrow, wide)).isPresent();
        assertThat(loose.ignoringRowOrder().firstDifference(narrow, wide)).isEmpty();
        assertThat(loose.firstDifference(narrow.head(0), wide.head(0))).isEmpty();
        assertThat(loose.firstDifference(narrow, wide.fillNull(0, "z")).orElseThrow())
                .contains("expected NULL but was 0");
        assertThat(loose.firstDifference(narrow, wide.cast("n", DataType.DOUBLE)))
                .isPresent();
    }

    @Test
    void anAbsoluteToleranceServesNearZero() {
        LazyFrame expected = fp.query("SELECT 0e0 AS x, [1e9] AS l");
        LazyFrame actual = fp.query("SELECT 1e-12 AS x, [1e9 + 0.01] AS l");
        FrameComparison relative = FrameComparison.exact().withTolerance(1e-9);
        assertThat(relative.firstDifference(expected, actual)).isPresent();
        assertThat(FrameComparison.exact().withAbsoluteTolerance(1e-9).firstDifference(expected, actual))
                .isPresent();
        assertThat(relative.withAbsoluteTolerance(1e-9).firstDifference(expected, actual))
                .isEmpty();
        assertThatThrownBy(() -> relative.withAbsoluteTolerance(-1)).isInstanceOf(BindingException.class);
    }
}
