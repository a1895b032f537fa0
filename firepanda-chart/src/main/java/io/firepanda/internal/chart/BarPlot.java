package io.firepanda.internal.chart;

import static io.firepanda.Exprs.col;

import io.firepanda.Row;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Bars of sums, with the series side by side. */
public record BarPlot(Variable category, List<Variable> values) implements Plot {
    @Override
    public Figure figure(ChartData data, @Nullable Variable by, Page page) {
        Series series = Series.of(data, values, by);
        Slots slots = Slots.categories(data, category, Slots.MAX_SLOTS);
        List<Mark> marks = series.marks(Mark.Style.AREA, 1);
        for (int value = 0; value < values.size(); value++) {
            for (Row row : ChartData.aggregate(
                    series.select(data, slots, value).dropNulls("y"),
                    List.of(),
                    col("y").sum().as("sum"))) {
                int slot = slots.indexOf(row, "slot");
                int index = series.indexOf(value, row);
                marks.get(index)
                        .rectangle(
                                slot + series.offset(index), 0, slot + series.offset(index + 1), row.getDouble("sum"));
            }
        }
        boolean isWhole = values.stream().allMatch(value -> value.type().isInteger());
        return new Figure(slots.axis(data, category), NumberAxis.fromZero(marks, isWhole), marks, series.legend());
    }
}
