package io.firepanda.internal.chart;

import static io.firepanda.Exprs.call;
import static io.firepanda.Exprs.col;
import static io.firepanda.Exprs.lit;

import io.firepanda.Expr;
import io.firepanda.Frame;
import io.firepanda.LazyFrame;
import io.firepanda.Row;
import java.awt.Color;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Cells coloured by the mean of a value, or with {@link Variable#ONE} by their number of rows. */
public record HeatMapPlot(Variable x, Variable y, Variable value) implements Plot {
    private static final int MAX_UNBINNED = 100;
    private static final int MAX_CATEGORIES = 250;
    private static final int BINS = 60;

    /** A matrix as rows of {@code x}, {@code y} and {@code value}, column after column, so that both keep their order. */
    public static LazyFrame cellsOf(Variable labels, List<Variable> columns, Frame<?> matrix) {
        List<String> names = columns.stream().map(Variable::name).toList();
        Object[] values = columns.stream().map(Variable::position).toArray();
        return matrix.aliased()
                .select(
                        lit(names).as("x"),
                        labels.column().as("y"),
                        call("list_value", values).as("value"))
                .explode("x", "value");
    }

    @Override
    public Figure figure(ChartData data, @Nullable Variable by, Page page) {
        Slots across = slots(data, x);
        Slots down = slots(data, y);
        LazyFrame input = data.rows()
                .select(
                        across.key().as("slot"),
                        down.key().as("series"),
                        value.position().as("y"))
                .dropNulls("y");
        Expr heat = value == Variable.ONE ? col("y").sum() : col("y").avg();
        List<Row> rows = ChartData.aggregate(input, List.of(), heat.as("heat")).stream()
                .filter(row -> across.indexOf(row, "slot") >= 0 && down.indexOf(row, "series") >= 0)
                .toList();
        DoubleSummaryStatistics range =
                rows.stream().mapToDouble(row -> row.getDouble("heat")).summaryStatistics();
        Map<Color, Mark> marks = new LinkedHashMap<>();
        List<Figure.Cell> cells = new ArrayList<>();
        for (Row row : rows) {
            int column = across.indexOf(row, "slot");
            // Categories read from the top down, and bins rise.
            int line = down.isBinned() ? down.indexOf(row, "series") : down.size() - 1 - down.indexOf(row, "series");
            Color color = Palette.heat(row.getDouble("heat"), range.getMin(), range.getMax());
            marks.computeIfAbsent(color, key -> new Mark(Mark.Style.AREA, key))
                    .rectangle(
                            across.position(column),
                            down.position(line),
                            across.position(column + 1),
                            down.position(line + 1));
            cells.add(new Figure.Cell(
                    across.position(column + 0.5), down.position(line + 0.5), row.getDouble("heat"), color));
        }
        Axis vertical = down.axis(data, y);
        return new Figure(
                across.axis(data, x),
                vertical instanceof CategoryAxis categories ? categories.reversed() : vertical,
                List.copyOf(marks.values()),
                rows.isEmpty()
                        ? new Figure.Names("", List.of())
                        : new Figure.Scale(value.name(), range.getMin(), range.getMax()),
                across.isBinned() || down.isBinned() ? List.of() : cells);
    }

    private static Slots slots(ChartData data, Variable variable) {
        if (!variable.isContinuous()) {
            return Slots.categories(data, variable, MAX_CATEGORIES);
        }
        List<@Nullable String> few = data.categories(variable, MAX_UNBINNED);
        return few != null ? Slots.categories(variable, few) : Slots.bins(variable, data.extent(variable), BINS);
    }
}
