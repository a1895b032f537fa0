package io.firepanda.internal.chart;

import java.awt.Color;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;

/** Lines, areas or dots of one colour, in the units of the data. A NaN ends a line or an area. */
final class Mark {
    enum Style {
        LINE,
        AREA,
        DOTS
    }

    private final Style style;
    private final Color color;
    private final List<double[]> points = new ArrayList<>();

    Mark(Style style, Color color) {
        this.style = style;
        this.color = color;
    }

    Mark point(double x, double y) {
        points.add(new double[] {x, y});
        return this;
    }

    Mark end() {
        return points.isEmpty() ? this : point(points.get(0)[0], Double.NaN);
    }

    Mark segment(double x1, double y1, double x2, double y2) {
        return point(x1, y1).point(x2, y2).end();
    }

    Mark rectangle(double left, double bottom, double right, double top) {
        return point(left, bottom)
                .point(left, top)
                .point(right, top)
                .point(right, bottom)
                .point(left, bottom)
                .end();
    }

    Style style() {
        return style;
    }

    Color color() {
        return color;
    }

    boolean isEmpty() {
        return points.isEmpty();
    }

    double[] xs() {
        return points.stream().mapToDouble(point -> point[0]).toArray();
    }

    double[] ys() {
        return points.stream().mapToDouble(point -> point[1]).toArray();
    }

    static DoubleSummaryStatistics heights(List<Mark> marks) {
        return marks.stream()
                .flatMapToDouble(mark -> DoubleStream.of(mark.ys()))
                .filter(y -> !Double.isNaN(y))
                .summaryStatistics();
    }
}
