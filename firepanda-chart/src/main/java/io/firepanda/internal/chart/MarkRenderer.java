package io.firepanda.internal.chart;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.geom.Rectangle2D;
import java.util.List;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.XYSeries;
import org.knowm.xchart.style.Styler;
import org.knowm.xchart.style.XYStyler;
import org.knowm.xchart.style.lines.SeriesLines;
import org.knowm.xchart.style.markers.SeriesMarkers;

/**
 * Has XChart draw a figure's marks. Its own axes and legend are off: it turns all text into outlines of local fonts, reads
 * {@code $…$} in a label as TeX, and steps through months 30 days at a time.
 */
final class MarkRenderer {
    private static final Color NONE = new Color(0, true);
    private static final BasicStroke LINE = new BasicStroke(1.6f);
    private static final int DOT_SIZE = 5;

    private MarkRenderer() {}

    static List<Picture.Layer> render(Figure figure, Rectangle2D plot) {
        XYChart chart = new XYChart((int) plot.getWidth(), (int) plot.getHeight());
        showOnlyMarks(chart.getStyler());
        chart.getStyler()
                .setXAxisMin(figure.x().min())
                .setXAxisMax(figure.x().max())
                .setYAxisMin(figure.y().min())
                .setYAxisMax(figure.y().max());
        for (Mark mark : figure.marks()) {
            if (!mark.isEmpty()) {
                style(chart.addSeries("mark " + chart.getSeriesCollection().size(), mark.xs(), mark.ys()), mark);
            }
        }
        ShapeRecorder recorder = new ShapeRecorder();
        recorder.translate(plot.getX(), plot.getY());
        chart.paint(recorder, chart.getWidth(), chart.getHeight());
        return recorder.layers();
    }

    private static void showOnlyMarks(XYStyler styler) {
        styler.setLegendVisible(false)
                .setLegendPosition(Styler.LegendPosition.InsideNE)
                .setChartTitleVisible(false)
                .setChartPadding(0);
        styler.setChartBackgroundColor(NONE)
                .setPlotBackgroundColor(NONE)
                .setPlotBorderVisible(false)
                .setPlotContentSize(1)
                .setMarkerSize(DOT_SIZE);
        styler.setAxisTitlesVisible(false)
                .setAxisTicksVisible(false)
                .setPlotGridLinesVisible(false)
                .setPlotTicksMarksVisible(false)
                .setPlotMargin(0);
        // With no room for a tick, it measures no label, and so loads no font.
        styler.setXAxisTickMarkSpacingHint(Integer.MAX_VALUE).setYAxisTickMarkSpacingHint(Integer.MAX_VALUE);
    }

    private static void style(XYSeries series, Mark mark) {
        series.setXYSeriesRenderStyle(
                switch (mark.style()) {
                    case LINE -> XYSeries.XYSeriesRenderStyle.Line;
                    case AREA -> XYSeries.XYSeriesRenderStyle.PolygonArea;
                    case DOTS -> XYSeries.XYSeriesRenderStyle.Scatter;
                });
        series.setLineStyle(mark.style() == Mark.Style.LINE ? LINE : SeriesLines.NONE);
        series.setMarker(mark.style() == Mark.Style.DOTS ? SeriesMarkers.CIRCLE : SeriesMarkers.NONE);
        series.setLineColor(mark.color());
        series.setFillColor(mark.color());
        series.setMarkerColor(mark.color());
    }
}
