package io.firepanda.chart;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.firepanda.DataFrame;
import io.firepanda.Firepanda;
import io.firepanda.Frame;
import io.firepanda.LazyFrame;
import io.firepanda.errors.BindingException;
import io.firepanda.errors.FileAccessException;
import io.firepanda.errors.FirepandaException;
import io.firepanda.errors.LimitExceededException;
import io.firepanda.errors.UnsupportedFeatureException;
import java.awt.Color;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.NodeList;

/** Charts as their users get them: files, texts and errors. */
class ChartsTest {
    @TempDir
    Path folder;

    private final Firepanda fp = Firepanda.builder().timeZone("Europe/Oslo").open();

    @AfterEach
    void close() {
        fp.close();
    }

    private static List<String> texts(Chart chart, String element) throws Exception {
        NodeList nodes = DocumentBuilderFactory.newDefaultInstance()
                .newDocumentBuilder()
                .parse(new ByteArrayInputStream(chart.toSvg().getBytes(StandardCharsets.UTF_8)))
                .getElementsByTagName(element);
        return IntStream.range(0, nodes.getLength())
                .mapToObj(index -> nodes.item(index).getFirstChild().getNodeValue())
                .toList();
    }

    private static List<Chart> ofEachKind(Frame<?> frame) {
        return List.of(
                Charts.line(frame, "x", "y").by("series"),
                Charts.scatter(frame, "x", "y").by("series"),
                Charts.bar(frame, "x", "y").by("series"),
                Charts.bar(frame, "x"),
                Charts.histogram(frame, "y").by("series"),
                Charts.histogram(frame, "y", 3),
                Charts.box(frame, "x", "y").by("series"),
                Charts.box(frame, "y"),
                Charts.heatMap(frame, "x", "series", "y"),
                Charts.heatMap(frame, "x", "y"),
                Charts.heatMap(frame.select("x", "y")));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "range",
                "range / 3",
                "range * 1e200",
                "range * 1e-200",
                "7",
                "range::DECIMAL(30,2)",
                "range % 2 = 0",
                "'v' || range",
                "DATE '0001-01-01' + range::INT * 99999",
                "TIME '10:00' + to_minutes(range)",
                "TIMESTAMP '2026-01-01' + to_microseconds(range)",
                "to_timestamp(range * 1e6)"
            })
    void eachKindDrawsEachTypeOfX(String x) throws Exception {
        DataFrame frame = fp.query("SELECT if(range <> 2, " + x
                        + ", NULL) AS x, nullif(range, 4) AS y, nullif(range % 3, 0) AS series FROM range(9)")
                .collect();
        for (Chart chart : ofEachKind(frame)) {
            assertThat(texts(chart, "text")).isNotEmpty().doesNotContain("No data");
        }
    }

    @Test
    void aFrameWithoutValuesSaysSo() throws Exception {
        for (Chart chart : ofEachKind(fp.query("SELECT current_date AS x, 1 AS y, 'a' AS series LIMIT 0"))) {
            assertThat(texts(chart, "text")).contains("No data");
        }
        assertThat(texts(Charts.line(fp.query("SELECT 1 AS x, NULL AS y"), "x", "y"), "text"))
                .contains("No data");
    }

    @Test
    void usersTextStaysText() throws Exception {
        List<String> labels = List.of("<b>&amp;\"", "$x^2$", "東京", "ضفة", "]]>");
        DataFrame frame = fp.newFrame()
                .column("<c>", labels)
                .column("it's", new int[] {1, 2, 3, 4, 5})
                .build();
        Chart chart = Charts.bar(frame, "<c>", "it's").by("<c>").title("</text><script>\n\0\uD800");
        assertThat(texts(chart, "text")).containsAll(labels).contains("<c>", "it's", "</text><script>  \uFFFD");
        assertThat(texts(chart, "script")).isEmpty();
    }

    @Test
    void aLongLabelLosesItsMiddleAndKeepsItAsATooltip() throws Exception {
        String label = "Start " + "of a long label ".repeat(20) + "end";
        Chart chart = Charts.bar(fp.newFrame().column("c", List.of(label)).build(), "c");
        assertThat(texts(chart, "text")).anyMatch(text -> text.matches("Start .{1,20}….{1,10}end"));
        assertThat(texts(chart, "title")).containsExactly(label);
    }

    @Test
    void aMatrixKeepsItsOrderAndPrintsItsValues() throws Exception {
        Chart chart = Charts.heatMap(fp.query("FROM (VALUES ('z', NULL, 0.125), ('a', -7.5, 1)) t(name, x, value)"));
        assertThat(texts(chart, "text")).startsWith("x", "value", "a", "z").contains("0.125", "-7.5");
    }

    @Test
    void whatCannotBeDrawnIsRefused() {
        LazyFrame frame = fp.query("SELECT range AS n, 'a' AS s, 1e308 AS huge FROM range(2000)");
        assertThatThrownBy(() -> Charts.line(frame, "n", "m")).isInstanceOf(BindingException.class);
        assertThatThrownBy(() -> Charts.line(frame, "n")).isInstanceOf(BindingException.class);
        assertThatThrownBy(() -> Charts.line(frame, "n", "s"))
                .isInstanceOf(BindingException.class)
                .hasMessageContaining("VARCHAR");
        assertThatThrownBy(() -> Charts.histogram(frame, "n", 0)).isInstanceOf(BindingException.class);
        assertThatThrownBy(() -> Charts.box(frame, "n").size(10, 500)).isInstanceOf(BindingException.class);
        assertThatThrownBy(() -> Charts.heatMap(frame, "n", "s").by("s"))
                .isInstanceOf(UnsupportedFeatureException.class);
        assertThatThrownBy(() -> Charts.bar(frame, "n").toSvg())
                .isInstanceOf(LimitExceededException.class)
                .hasMessageContaining("\"n\"");
        assertThatThrownBy(() -> Charts.line(frame, "n", "n").by("n").toSvg())
                .isInstanceOf(LimitExceededException.class);
        assertThatThrownBy(() -> Charts.bar(frame, "s", "huge").toSvg()).isInstanceOf(FirepandaException.class);
    }

    @Test
    void theFilesNameChoosesTheFormat() {
        Chart chart = Charts.histogram(fp.range(0, 9), "range");
        chart.save(folder.resolve("a.SVG"));
        assertThat(folder.resolve("a.SVG")).hasContent(chart.toSvg());
        assertThatThrownBy(() -> chart.save(folder.resolve("a.pdf"))).isInstanceOf(UnsupportedFeatureException.class);
        assertThatThrownBy(() -> chart.save(folder.resolve("missing/a.svg"))).isInstanceOf(FileAccessException.class);
        try (Firepanda closedOff = Firepanda.builder().fileAccess(false).open()) {
            assertThatThrownBy(() ->
                            Charts.histogram(closedOff.range(0, 9), "range").save(folder.resolve("b.svg")))
                    .isInstanceOf(FileAccessException.class);
        }
    }

    @Test
    void aPngHasTheChartsSizeAndItsBar() throws IOException {
        Chart chart = Charts.bar(fp.query("SELECT 'a' AS c"), "c").size(400, 300);
        try {
            chart.save(folder.resolve("a.png"));
        } catch (UnsupportedFeatureException noFonts) {
            assertThat(noFonts).hasMessageContaining("SVG");
            Assumptions.abort(noFonts.getMessage());
        }
        BufferedImage image = ImageIO.read(folder.resolve("a.png").toFile());
        assertThat(List.of(image.getWidth(), image.getHeight())).containsExactly(400, 300);
        assertThat(new Color(image.getRGB(200, 150))).isEqualTo(new Color(0x2B6CB0));
    }

    @Test
    void aPngIsRefusedRatherThanShowEmptyBoxes() {
        String unassigned = Character.toString(0x7FFF0);
        assertThatThrownBy(() -> Charts.histogram(fp.range(0, 9), "range")
                        .title(unassigned)
                        .toPng())
                .isInstanceOf(UnsupportedFeatureException.class)
                .hasMessageContaining("SVG");
    }
}
