package io.firepanda.chart;

import io.firepanda.Frame;
import io.firepanda.errors.BindingException;
import io.firepanda.internal.chart.BarPlot;
import io.firepanda.internal.chart.BoxPlot;
import io.firepanda.internal.chart.HeatMapPlot;
import io.firepanda.internal.chart.HistogramPlot;
import io.firepanda.internal.chart.LinePlot;
import io.firepanda.internal.chart.ScatterPlot;
import io.firepanda.internal.chart.Variable;
import java.util.List;
import java.util.stream.Stream;

/**
 * Makes charts of frames. Names and types are checked at once. The frame is read when the chart is saved, and is reduced in the engine
 * to what the picture can show, so it may have any number of rows.
 *
 * <pre>{@code
 * Charts.line(prices, "day", "price").by("ticker").title("Closing prices").save(Path.of("prices.svg"));
 * }</pre>
 *
 * <p>NaN and infinity count as NULL. A NULL value is not drawn, and a NULL category or series is labelled {@code NULL}. Categories of
 * text are in the order of the frame, and others ascend.
 */
public final class Charts {
    private Charts() {}

    /** A line for each column {@code y}, over numbers, dates, times or categories. A NULL leaves a gap. */
    public static Chart line(Frame<?> frame, String x, String... y) {
        return new Chart(new LinePlot(Variable.of(frame, x), values(frame, y)), frame, x, valueLabel(y));
    }

    /** A dot for each row and each column {@code y}. */
    public static Chart scatter(Frame<?> frame, String x, String... y) {
        return new Chart(new ScatterPlot(Variable.of(frame, x), values(frame, y)), frame, x, valueLabel(y));
    }

    /** For each category, a bar for the sum of each column of values; without any, for the number of rows. */
    public static Chart bar(Frame<?> frame, String category, String... values) {
        return values.length == 0
                ? new Chart(new BarPlot(Variable.of(frame, category), List.of(Variable.ONE)), frame, category, "count")
                : new Chart(
                        new BarPlot(Variable.of(frame, category), values(frame, values)),
                        frame,
                        category,
                        valueLabel(values));
    }

    /** The number of rows in bins of a round width, over numbers, dates or times. Series are stacked. */
    public static Chart histogram(Frame<?> frame, String column) {
        return new Chart(new HistogramPlot(Variable.continuous(frame, column), null), frame, column, "count");
    }

    /** As {@link #histogram(Frame, String)}, with from 1 to 1,000 equal bins between the least and the greatest value. */
    public static Chart histogram(Frame<?> frame, String column, int bins) {
        return new Chart(new HistogramPlot(Variable.continuous(frame, column), bins), frame, column, "count");
    }

    /** A box of the quartiles, whiskers to the last values within 1.5 times its height, and a dot for each value beyond. */
    public static Chart box(Frame<?> frame, String value) {
        return new Chart(new BoxPlot(null, Variable.number(frame, value)), frame, "", value);
    }

    /** As {@link #box(Frame, String)}, for each category. */
    public static Chart box(Frame<?> frame, String category, String value) {
        return new Chart(
                new BoxPlot(Variable.of(frame, category), Variable.number(frame, value)), frame, category, value);
    }

    /** A cell for each x and y, coloured by the mean of its values. Over 100 different numbers, dates or times go into bins. */
    public static Chart heatMap(Frame<?> frame, String x, String y, String value) {
        return new Chart(
                new HeatMapPlot(Variable.of(frame, x), Variable.of(frame, y), Variable.number(frame, value)),
                frame,
                x,
                y);
    }

    /** As {@link #heatMap(Frame, String, String, String)}, coloured by the number of rows. */
    public static Chart heatMap(Frame<?> frame, String x, String y) {
        return new Chart(new HeatMapPlot(Variable.of(frame, x), Variable.of(frame, y), Variable.ONE), frame, x, y);
    }

    /** A heat map of a matrix, such as a pivot or correlations. The first column labels the rows, and the others hold numbers. */
    public static Chart heatMap(Frame<?> matrix) {
        List<String> names = matrix.schema().names();
        List<Variable> columns = values(matrix, names.stream().skip(1).toArray(String[]::new));
        return heatMap(HeatMapPlot.cellsOf(Variable.of(matrix, names.get(0)), columns, matrix), "x", "y", "value")
                .xLabel("")
                .yLabel("");
    }

    private static List<Variable> values(Frame<?> frame, String[] names) {
        if (names.length == 0) {
            throw new BindingException("A chart needs at least one column of values");
        }
        return Stream.of(names).map(name -> Variable.number(frame, name)).toList();
    }

    /** Several columns are named in the legend instead. */
    private static String valueLabel(String[] names) {
        return names.length == 1 ? names[0] : "";
    }
}
