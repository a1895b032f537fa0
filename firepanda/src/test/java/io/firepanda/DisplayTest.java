package io.firepanda;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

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
}
