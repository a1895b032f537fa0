package io.firepanda.internal.chart;

import static io.firepanda.Exprs.col;
import static io.firepanda.Exprs.lit;

import io.firepanda.LazyFrame;
import io.firepanda.Row;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Dots. Of the rows in each square that is smaller than a dot it keeps one, so no outlier is lost. */
public record ScatterPlot(Variable x, List<Variable> ys) implements Plot {
    /** The side of a square, in pixels of the page. */
    static final int SQUARE = 3;

    @Override
    public Figure figure(ChartData data, @Nullable Variable by, Page page) {
        Series series = Series.of(data, ys, by);
        Slots slots = x.isContinuous()
                ? Slots.bins(x, data.extent(x), page.width() / SQUARE)
                : Slots.categories(data, x, Slots.MAX_SLOTS);
        List<Mark> marks = series.marks(Mark.Style.DOTS, 0.7);
        for (int value = 0; value < ys.size(); value++) {
            Slots levels = Slots.bins(ys.get(value), data.extent(ys.get(value)), page.height() / SQUARE);
            LazyFrame rows = series.select(
                            data,
                            slots,
                            value,
                            (slots.isBinned() ? x.position() : lit(0.0)).as("x"),
                            levels.key().as("level"))
                    .dropNulls("x", "y");
            for (Row row : ChartData.aggregate(
                    rows,
                    List.of("level"),
                    col("x").maxBy(col("y")).as("x"),
                    col("y").max().as("y"))) {
                double across =
                        slots.isBinned() ? row.getDouble("x") : slots.position(slots.indexOf(row, "slot") + 0.5);
                marks.get(series.indexOf(value, row)).point(across, row.getDouble("y"));
            }
        }
        return new Figure(slots.axis(data, x).padded(), NumberAxis.around(marks), marks, series.legend());
    }
}
