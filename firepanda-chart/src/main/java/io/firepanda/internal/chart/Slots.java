package io.firepanda.internal.chart;

import static io.firepanda.Exprs.lit;
import static io.firepanda.Exprs.when;

import io.firepanda.Expr;
import io.firepanda.Row;
import io.firepanda.errors.DataException;
import io.firepanda.errors.LimitExceededException;
import io.firepanda.types.DataType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Divides an axis into equal slots, one for each category or bin, and says which slot a row is in. */
final class Slots {
    static final int MAX_SLOTS = 1_000;

    /** So that 0.3 is in the bin that starts there, although 0.3 / 0.1 is less than 3. */
    private static final double ROUNDING = 1e-9;

    private final Expr key;
    private final double start;
    private final double width;
    private final int size;
    /** Null for bins, whose keys are their numbers. */
    private final @Nullable List<@Nullable String> categories;

    private final Map<@Nullable String, Integer> indexes = new HashMap<>();

    private Slots(Expr key, double start, double width, int size, @Nullable List<@Nullable String> categories) {
        this.key = key;
        this.start = start;
        this.width = width;
        this.size = size;
        this.categories = categories;
        for (int index = 0; index < size; index++) {
            indexes.put(categories == null ? Integer.toString(index) : categories.get(index), index);
        }
    }

    /** One slot with no label, for all rows. */
    static Slots single() {
        return new Slots(lit(""), 0, 1, 1, List.of(""));
    }

    static Slots categories(ChartData data, Variable variable, int limit) {
        List<@Nullable String> found = data.categories(variable, limit);
        if (found == null) {
            throw new LimitExceededException("This chart can show " + limit + " different values of the column \""
                    + variable.name() + "\", which has more. Filter or group the frame first.");
        }
        return categories(variable, found);
    }

    static Slots categories(Variable variable, List<@Nullable String> values) {
        return new Slots(variable.key(), 0, 1, values.size(), values);
    }

    /** Each bin has its lower edge, and the last its upper one too. The key of a NULL is NULL. */
    static Slots bins(Variable variable, double start, double width, int size) {
        Expr number = variable.position().minus(start).div(width).plus(ROUNDING).floor();
        Expr key = when(number.lt(0))
                .then(0)
                .when(number.ge(size))
                .then(size - 1)
                .otherwise(number.cast(DataType.INTEGER));
        return new Slots(key, start, width, size, null);
    }

    /** Equal bins from the least value to the greatest, or one bin around a lone value. */
    static Slots bins(Variable variable, ChartData.Extent extent, int size) {
        double span = NumberAxis.span(extent.min(), extent.max());
        double lone = Math.max(1, Math.abs(extent.min()) * ROUNDING);
        return span / size == 0
                ? bins(variable, extent.min() - lone / 2, lone, 1)
                : bins(variable, extent.min(), span / size, size);
    }

    Expr key() {
        return key;
    }

    int size() {
        return size;
    }

    boolean isBinned() {
        return categories == null;
    }

    /** The slot of a row that has the {@link #key} as text in a column, or -1 if it is in no bin. */
    int indexOf(Row row, String column) {
        String text = row.getString(column);
        Integer index = indexes.get(text);
        if (index == null && !isBinned()) {
            throw new DataException("The frame gave other rows when the chart read it again. Collect it first.");
        }
        return index == null ? -1 : index;
    }

    /** The place on the axis of a slot's start, or with a fraction of a place within it. */
    double position(double slot) {
        return start + slot * width;
    }

    List<String> labels() {
        return Objects.requireNonNull(categories).stream()
                .map(value -> value == null ? "NULL" : value)
                .toList();
    }

    /** An axis that the slots fill. */
    Axis axis(ChartData data, Variable variable) {
        return isBinned() ? data.axis(variable, start, position(size)) : new CategoryAxis(labels());
    }
}
