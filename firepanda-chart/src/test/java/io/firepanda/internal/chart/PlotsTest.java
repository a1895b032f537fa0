package io.firepanda.internal.chart;

import static org.assertj.core.api.Assertions.assertThat;

import io.firepanda.Firepanda;
import io.firepanda.Frame;
import io.firepanda.LazyFrame;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What each kind of chart makes of its rows, in the units of the data. */
class PlotsTest {
    private static final Page PAGE = new Page(800, 500, "", "", "");

    private final Firepanda fp = Firepanda.builder().timeZone("Europe/Oslo").open();

    @AfterEach
    void close() {
        fp.close();
    }

    private static Variable of(Frame<?> frame, String name) {
        return Variable.of(frame, name);
    }

    private static Figure line(Frame<?> frame) {
        return new LinePlot(of(frame, "x"), List.of(of(frame, "y"))).figure(new ChartData(frame), null, PAGE);
    }

    private static List<String> labels(Axis axis, int most) {
        return axis.ticks(most).stream().map(Axis.Tick::label).toList();
    }

    /** The top of each rectangle, which has five corners and an end. */
    private static double[] tops(Mark mark) {
        double[] ys = mark.ys();
        return IntStream.range(0, ys.length / 6)
                .mapToDouble(index -> ys[6 * index + 1])
                .toArray();
    }

    @Test
    void aLongLineIsReducedAndKeepsItsSpikesAndEnds() {
        Mark line = line(fp.query(
                        "SELECT range AS x, CASE range WHEN 123457 THEN 99 WHEN 123458 THEN -99 ELSE range % 7 END AS y FROM range(1000000)"))
                .marks()
                .get(0);
        assertThat(line.xs())
                .hasSizeLessThanOrEqualTo(4 * PAGE.width())
                .isSorted()
                .startsWith(0)
                .endsWith(999_999)
                .contains(123_457, 123_458);
        assertThat(line.ys()).containsSequence(99, -99);
    }

    @Test
    void aNullBreaksALineAndALoneValueIsADot() {
        Figure figure = line(
                fp.query("FROM (VALUES (5, 7), (1, 1), (2, 2), (3, NULL), (4, 'inf'::DOUBLE), (NULL, 9)) t(x, y)"));
        assertThat(figure.marks().get(0).ys()).containsExactly(1, 2, Double.NaN, Double.NaN);
        assertThat(figure.marks().get(1).xs()).containsExactly(5);
    }

    @Test
    void aScatterIsReducedAndKeepsAnOutlier() {
        LazyFrame frame =
                fp.query("SELECT range % 1000 AS x, if(range = 777, 5000, range % 13) AS y FROM range(300000)");
        Mark dots = new ScatterPlot(of(frame, "x"), List.of(of(frame, "y")))
                .figure(new ChartData(frame), null, PAGE)
                .marks()
                .get(0);
        assertThat(dots.xs()).hasSizeBetween(200, 300);
        assertThat(dots.xs()[Arrays.stream(dots.ys()).boxed().toList().indexOf(5000.0)])
                .isEqualTo(777);
    }

    @Test
    void barsSumEachCategoryAndSeriesInTheFramesOrder() {
        LazyFrame frame = fp.query(
                "FROM (VALUES ('z', 'b', 1), ('a', 'b', -2), ('z', 'b', 3), (NULL, NULL, 5), ('a', NULL, NULL)) t(c, s, v)");
        Figure figure =
                new BarPlot(of(frame, "c"), List.of(of(frame, "v"))).figure(new ChartData(frame), of(frame, "s"), PAGE);
        assertThat(labels(figure.x(), 9)).containsExactly("z", "a", "NULL");
        assertThat(figure.legend()).isEqualTo(new Figure.Names("s", List.of("b", "NULL")));
        assertThat(tops(figure.marks().get(0))).containsExactly(-2, 4);
        assertThat((int) figure.marks().get(0).xs()[0]).isEqualTo(1);
        assertThat(tops(figure.marks().get(1))).containsExactly(5);
    }

    @Test
    void aHistogramCountsEachValueOnce() {
        LazyFrame frame = fp.query("SELECT nullif(range, 5) AS n, range / 10 AS tenth, range % 2 AS s FROM range(11)");
        ChartData data = new ChartData(frame);
        assertThat(tops(new HistogramPlot(of(frame, "n"), 2)
                        .figure(data, null, PAGE)
                        .marks()
                        .get(0)))
                .containsExactly(5, 5);
        assertThat(tops(new HistogramPlot(of(frame, "tenth"), null)
                        .figure(data, null, PAGE)
                        .marks()
                        .get(0)))
                .hasSize(11)
                .containsOnly(1);
        List<Mark> stacked = new HistogramPlot(of(frame, "n"), 1)
                .figure(data, of(frame, "s"), PAGE)
                .marks();
        assertThat(stacked.get(1).ys()).startsWith(6, 10);
    }

    @Test
    void aBoxHasQuartilesWhiskersAndOutliers() {
        LazyFrame frame = fp.query("SELECT NULL::VARCHAR AS c, unnest([-50, 1, 2, 3, 4, 5, 6, 7, 100, NULL]) AS v");
        List<Mark> marks = new BoxPlot(of(frame, "c"), of(frame, "v"))
                .figure(new ChartData(frame), null, PAGE)
                .marks();
        assertThat(marks.get(0).ys()).startsWith(2, 6);
        assertThat(DoubleStream.of(marks.get(1).ys()).filter(Double::isFinite).distinct())
                .containsExactlyInAnyOrder(1.0, 2.0, 4.0, 6.0, 7.0);
        assertThat(marks.get(2).ys()).containsExactly(-50, 100);
    }

    @Test
    void aHeatMapHasMeansOrCountsAndBinsManyNumbers() {
        LazyFrame frame = fp.query("FROM (VALUES (2, 'p', 1), (2, 'p', 4), (1, 'q', 7), (1, 'p', NULL)) t(x, y, v)");
        Figure means = new HeatMapPlot(of(frame, "x"), of(frame, "y"), of(frame, "v"))
                .figure(new ChartData(frame), null, PAGE);
        assertThat(means.cells())
                .extracting(cell -> List.of(cell.x(), cell.y(), cell.value()))
                .containsExactly(List.of(0.5, 0.5, 7.0), List.of(1.5, 1.5, 2.5));
        assertThat(labels(means.y(), 9)).containsExactly("q", "p");
        LazyFrame many = fp.query("SELECT range AS x, 'all' AS y FROM range(6000)");
        assertThat(new HeatMapPlot(of(many, "x"), of(many, "y"), Variable.ONE)
                        .figure(new ChartData(many), null, PAGE)
                        .legend())
                .isEqualTo(new Figure.Scale("count", 100, 100));
    }

    @Test
    void datesHaveTicksOnTheCalendar() {
        Axis axis = line(fp.query("SELECT DATE '2025-11-20' + range::INT AS x, 1 AS y FROM range(110)"))
                .x();
        assertThat(labels(axis, 5)).containsExactly("Dec 2025", "Jan 2026", "Feb 2026", "Mar 2026");
        assertThat(axis.ticks(5).get(3).position())
                .isEqualTo(Instant.parse("2026-03-01T00:00:00Z").getEpochSecond());
    }

    @Test
    void instantsFollowTheClockOfTheInstancesZone() {
        Axis axis = line(fp.query("SELECT TIMESTAMPTZ '2026-03-28 23:00' + to_hours(range) AS x, 1 AS y FROM range(5)"))
                .x();
        assertThat(labels(axis, 5)).containsExactly("28 Mar 2026 23:00", "29 Mar 00:00", "01:00", "03:00", "04:00");
    }

    @Test
    void numbersHaveRoundTicks() {
        assertThat(labels(new NumberAxis(0.05, 0.35, false), 4)).containsExactly("0.1", "0.2", "0.3");
        assertThat(labels(new NumberAxis(2023.9, 2026.1, true), 10)).containsExactly("2024", "2025", "2026");
        assertThat(labels(new NumberAxis(-10_000, 20_000, false), 3))
                .containsExactly("-10,000", "0", "10,000", "20,000");
    }
}
