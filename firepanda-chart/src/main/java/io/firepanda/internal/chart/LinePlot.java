package io.firepanda.internal.chart;

import static io.firepanda.Exprs.col;
import static io.firepanda.Exprs.lit;
import static io.firepanda.Exprs.when;

import io.firepanda.Expr;
import io.firepanda.LazyFrame;
import io.firepanda.Row;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lines. Of the rows in each column of pixels it keeps the first, the last, the lowest and the highest, which draw the same picture
 * as all would, spikes included.
 */
public record LinePlot(Variable x, List<Variable> ys) implements Plot {
    @Override
    public Figure figure(ChartData data, @Nullable Variable by, Page page) {
        Series series = Series.of(data, ys, by);
        Slots slots = x.isContinuous()
                ? Slots.bins(x, data.extent(x), page.width())
                : Slots.categories(data, x, Slots.MAX_SLOTS);
        List<List<double[]>> points = Stream.<List<double[]>>generate(ArrayList::new)
                .limit(series.size())
                .toList();
        for (int value = 0; value < ys.size(); value++) {
            List<Row> rows = new ArrayList<>(
                    extremes(series.select(data, slots, value, (slots.isBinned() ? x.position() : lit(0.0)).as("x"))));
            rows.sort(Comparator.comparingInt(row -> slots.indexOf(row, "slot")));
            for (Row row : rows) {
                points.get(series.indexOf(value, row)).addAll(pointsOf(row, slots));
            }
        }
        List<Mark> lines = series.marks(Mark.Style.LINE, 1);
        List<Mark> dots = series.marks(Mark.Style.DOTS, 1);
        for (int index = 0; index < series.size(); index++) {
            connect(points.get(index), lines.get(index), dots.get(index));
        }
        List<Mark> marks = Stream.concat(lines.stream(), dots.stream()).toList();
        return new Figure(slots.axis(data, x).padded(), NumberAxis.around(marks), marks, series.legend());
    }

    private static List<Row> extremes(LazyFrame rows) {
        Expr x = col("x");
        Expr y = col("y");
        return ChartData.aggregate(
                rows.filter(x.isNotNull())
                        .withColumns(when(y.isNotNull()).then(x).otherwise(null).as("x")),
                List.of(),
                x.min().as("x0"),
                y.minBy(x).as("y0"),
                x.minBy(y).as("x1"),
                y.min().as("y1"),
                x.maxBy(y).as("x2"),
                y.max().as("y2"),
                x.max().as("x3"),
                y.maxBy(x).as("y3"));
    }

    /** A slot's different points from left to right; or a gap, if it has only NULLs. */
    private static List<double[]> pointsOf(Row row, Slots slots) {
        double middle = slots.position(slots.indexOf(row, "slot") + 0.5);
        if (row.isNull("y1")) {
            return List.of(new double[] {middle, Double.NaN});
        }
        return IntStream.range(0, 4)
                .mapToObj(index ->
                        List.of(slots.isBinned() ? row.getDouble("x" + index) : middle, row.getDouble("y" + index)))
                .distinct()
                .map(point -> new double[] {point.get(0), point.get(1)})
                .sorted(Comparator.comparingDouble(point -> point[0]))
                .toList();
    }

    /** A value between two gaps has no line to be seen in, and gets a dot. */
    private static void connect(List<double[]> points, Mark line, Mark dots) {
        for (int index = 0; index < points.size(); index++) {
            double[] point = points.get(index);
            if (isGap(points, index)) {
                line.end();
            } else {
                (isGap(points, index - 1) && isGap(points, index + 1) ? dots : line).point(point[0], point[1]);
            }
        }
    }

    private static boolean isGap(List<double[]> points, int index) {
        return index < 0 || index >= points.size() || Double.isNaN(points.get(index)[1]);
    }
}
