package io.firepanda.internal.chart;

import static io.firepanda.Exprs.call;
import static io.firepanda.Exprs.col;
import static io.firepanda.Exprs.when;

import io.firepanda.Expr;
import io.firepanda.LazyFrame;
import io.firepanda.Row;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tukey's boxes, with exact quartiles. Outliers are thinned as a scatter's dots are. */
public record BoxPlot(@Nullable Variable category, Variable value) implements Plot {
    private static final double WHISKER_REACH = 1.5;
    private static final int MAX_BOXES = 200;
    /** The level of the values that are within the whiskers. */
    private static final int INSIDE = -1;

    @Override
    public Figure figure(ChartData data, @Nullable Variable by, Page page) {
        Series series = Series.of(data, List.of(value), by);
        Slots slots = category == null ? Slots.single() : Slots.categories(data, category, MAX_BOXES);
        Slots levels = Slots.bins(value, data.extent(value), page.height() / ScatterPlot.SQUARE);
        List<Mark> boxes = series.marks(Mark.Style.AREA, 0.3);
        List<Mark> lines = series.marks(Mark.Style.LINE, 1);
        List<Mark> outliers = series.marks(Mark.Style.DOTS, 0.7);
        for (Row row : summarize(
                series.select(data, slots, 0, levels.key().as("level")).dropNulls("y"))) {
            int index = series.indexOf(0, row);
            int slot = slots.indexOf(row, "slot");
            double left = slot + series.offset(index + 0.12);
            double right = slot + series.offset(index + 0.88);
            double middle = (left + right) / 2;
            double q1 = row.getDouble("q1");
            double q3 = row.getDouble("q3");
            if (row.getInt("level") != INSIDE) {
                outliers.get(index).point(middle, row.getDouble(row.getDouble("low") < q1 ? "low" : "high"));
                continue;
            }
            double low = Math.min(q1, row.getDouble("low"));
            double high = Math.max(q3, row.getDouble("high"));
            double cap = (right - left) / 4;
            boxes.get(index).rectangle(left, q1, right, q3);
            lines.get(index)
                    .rectangle(left, q1, right, q3)
                    .segment(left, row.getDouble("median"), right, row.getDouble("median"))
                    .segment(middle, q1, middle, low)
                    .segment(middle - cap, low, middle + cap, low)
                    .segment(middle, q3, middle, high)
                    .segment(middle - cap, high, middle + cap, high);
        }
        List<Mark> marks =
                Stream.of(boxes, lines, outliers).flatMap(List::stream).toList();
        return new Figure(new CategoryAxis(slots.labels()), NumberAxis.around(marks), marks, series.legend());
    }

    /** For each box, a row for the values within its whiskers, and one for each level that has outliers. */
    private static List<Row> summarize(LazyFrame rows) {
        Expr y = col("y");
        LazyFrame quartiles = rows.groupBy(
                        col("slot").as("its_slot"), col("series").as("its_series"))
                .agg(call("quantile_cont", y, List.of(0.25, 0.5, 0.75)).as("q"))
                .select(
                        col("its_slot"),
                        col("its_series"),
                        call("list_extract", col("q"), 1).as("q1"),
                        call("list_extract", col("q"), 2).as("median"),
                        call("list_extract", col("q"), 3).as("q3"));
        Expr reach = col("q3").minus(col("q1")).times(WHISKER_REACH);
        Expr level = when(y.between(col("q1").minus(reach), col("q3").plus(reach)))
                .then(INSIDE)
                .otherwise(col("level"));
        return ChartData.aggregate(
                rows.join(
                                quartiles,
                                col("slot")
                                        .eqNullSafe(col("its_slot"))
                                        .and(col("series").eqNullSafe(col("its_series"))))
                        .withColumns(level.as("level")),
                List.of("level"),
                y.min().as("low"),
                y.max().as("high"),
                col("q1").min().as("q1"),
                col("median").min().as("median"),
                col("q3").min().as("q3"));
    }
}
