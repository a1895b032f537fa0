package io.firepanda.internal.chart;

import static io.firepanda.Exprs.count;

import io.firepanda.Row;
import io.firepanda.errors.BindingException;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Counts of rows in bins, with the series stacked.
 *
 * @param bins how many, or null for bins of a round width
 */
public record HistogramPlot(Variable column, @Nullable Integer bins) implements Plot {
    private static final double SECONDS_PER_DAY = 86_400;

    public HistogramPlot {
        if (bins != null && (bins < 1 || bins > Slots.MAX_SLOTS)) {
            throw new BindingException("A histogram has from 1 to " + Slots.MAX_SLOTS + " bins, not " + bins);
        }
    }

    @Override
    public Figure figure(ChartData data, @Nullable Variable by, Page page) {
        Series series = Series.of(data, List.of(Variable.ONE), by);
        ChartData.Extent extent = data.extent(column);
        Slots slots = bins != null || extent.min() == extent.max()
                ? Slots.bins(column, extent, Objects.requireNonNullElse(bins, 1))
                : roundBins(extent);
        List<Mark> marks = series.marks(Mark.Style.AREA, 1);
        List<Row> rows = new ArrayList<>(
                ChartData.aggregate(series.select(data, slots, 0).dropNulls("slot"), List.of(), count().as("rows")));
        rows.sort(Comparator.comparingInt(row -> series.indexOf(0, row)));
        long[] heights = new long[slots.size()];
        for (Row row : rows) {
            int slot = slots.indexOf(row, "slot");
            long bottom = heights[slot];
            heights[slot] += row.getLong("rows");
            marks.get(series.indexOf(0, row))
                    .rectangle(slots.position(slot + 0.03), bottom, slots.position(slot + 0.97), heights[slot]);
        }
        return new Figure(slots.axis(data, column).padded(), NumberAxis.fromZero(marks, true), marks, series.legend());
    }

    /** About as many as Rice's rule gives. Bins of integers or dates each cover equally many of them, or the bars would alternate. */
    private Slots roundBins(ChartData.Extent extent) {
        double unit = column.type().equals(DataType.DATE) ? SECONDS_PER_DAY : 1;
        boolean isDiscrete = column.type().isInteger() || column.type().equals(DataType.DATE);
        double wanted = Math.max(10, Math.min(100, 2 * Math.cbrt((double) extent.count())));
        double round = NumberAxis.roundStep(NumberAxis.span(extent.min(), extent.max()) / unit / wanted)
                .doubleValue();
        double width = unit * (isDiscrete ? Math.max(1, round) : round);
        double start = Math.floor(extent.min() / width) * width - (isDiscrete ? unit / 2 : 0);
        return Slots.bins(column, start, width, (int) Math.floor((extent.max() - start) / width) + 1);
    }
}
