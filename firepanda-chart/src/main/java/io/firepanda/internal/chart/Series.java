package io.firepanda.internal.chart;

import io.firepanda.Expr;
import io.firepanda.LazyFrame;
import io.firepanda.Row;
import io.firepanda.errors.LimitExceededException;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The series of a chart: one for each column of values and each value of the column {@code by}. */
record Series(List<Variable> values, @Nullable Variable by, Slots groups) {
    static Series of(ChartData data, List<Variable> values, @Nullable Variable by) {
        if (values.size() > Palette.MAX_SERIES) {
            throw new LimitExceededException(
                    "A chart can show " + Palette.MAX_SERIES + " series, not " + values.size());
        }
        return new Series(
                values,
                by,
                by == null ? Slots.single() : Slots.categories(data, by, Palette.MAX_SERIES / values.size()));
    }

    int size() {
        return values.size() * groups.size();
    }

    /** The columns {@code slot}, {@code series} and {@code y} for one column of values, and any others. */
    LazyFrame select(ChartData data, Slots slots, int value, Expr... others) {
        Stream<Expr> own = Stream.of(
                slots.key().as("slot"),
                groups.key().as("series"),
                values.get(value).position().as("y"));
        return data.rows().select(Stream.concat(own, Stream.of(others)).toArray(Expr[]::new));
    }

    int indexOf(int value, Row row) {
        return value * groups.size() + groups.indexOf(row, "series");
    }

    /** An empty mark for each series. */
    List<Mark> marks(Mark.Style style, double opacity) {
        return IntStream.range(0, size())
                .mapToObj(index -> new Mark(style, Palette.translucent(Palette.series(index), opacity)))
                .toList();
    }

    /** Where a series starts within a slot that all share side by side, as a fraction of the slot. A fifth is left between slots. */
    double offset(double series) {
        return 0.1 + 0.8 * series / size();
    }

    Figure.Legend legend() {
        if (by == null) {
            return new Figure.Names(
                    "",
                    values.size() == 1
                            ? List.of()
                            : values.stream().map(Variable::name).toList());
        }
        return new Figure.Names(
                by.name(),
                values.stream()
                        .flatMap(value -> groups.labels().stream()
                                .map(label -> values.size() == 1 ? label : value.name() + ", " + label))
                        .toList());
    }
}
