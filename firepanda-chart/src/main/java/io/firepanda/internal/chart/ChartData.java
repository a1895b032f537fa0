package io.firepanda.internal.chart;

import static io.firepanda.Exprs.col;

import io.firepanda.DataFrame;
import io.firepanda.Expr;
import io.firepanda.Frame;
import io.firepanda.LazyFrame;
import io.firepanda.Row;
import io.firepanda.types.DataType;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The queries that all kinds of chart ask of their frame. */
public final class ChartData {
    private final LazyFrame rows;

    public ChartData(Frame<?> frame) {
        this.rows = frame.aliased();
    }

    /** The least and greatest position of a column's values, and how many there are. Without any, the range is 0 to 1. */
    record Extent(double min, double max, long count) {}

    LazyFrame rows() {
        return rows;
    }

    /** A setting of the frame's instance. */
    public String setting(String name) {
        return String.valueOf(read(rows.query("SELECT current_setting('" + name + "')"))
                .get(0)
                .get(0));
    }

    Extent extent(Variable variable) {
        Row row = read(rows.select(variable.position().as("p"))
                        .select(
                                col("p").min().as("min"),
                                col("p").max().as("max"),
                                col("p").count().as("count")))
                .get(0);
        return row.isNull("min")
                ? new Extent(0, 1, 0)
                : new Extent(row.getDouble("min"), row.getDouble("max"), row.getLong("count"));
    }

    /** An axis between two positions of a column, which are moved apart if they are the same. */
    Axis axis(Variable variable, double min, double max) {
        if (!variable.isTemporal()) {
            return NumberAxis.between(min, max, variable.type().isInteger());
        }
        ZoneId zone = variable.type().equals(DataType.TIMESTAMPTZ) ? ZoneId.of(setting("timezone")) : ZoneOffset.UTC;
        return TimeAxis.between(min, max, variable.type(), zone);
    }

    /** The different values of a column as text, or null if there are over {@code limit}. Text keeps the frame's order. */
    @Nullable
    List<@Nullable String> categories(Variable variable, int limit) {
        LazyFrame keys = rows.select(variable.key().as("key"));
        LazyFrame ordered = variable.type().equals(DataType.VARCHAR)
                ? keys.withRowIndex("row")
                        .groupBy("key")
                        .agg(col("row").min().as("first"))
                        .sort("first")
                : keys.distinct().sort("key");
        List<Row> found = read(
                ordered.head(limit + 1).select(col("key").cast(DataType.VARCHAR).as("key")));
        return found.size() > limit
                ? null
                : found.stream()
                        .<@Nullable String>map(row -> row.getString("key"))
                        .toList();
    }

    /** Groups by the columns {@code slot} and {@code series} and any others. Those two come back as text, for {@link Slots#indexOf}. */
    static List<Row> aggregate(LazyFrame input, List<String> moreKeys, Expr... aggregates) {
        String[] keys =
                Stream.concat(Stream.of("slot", "series"), moreKeys.stream()).toArray(String[]::new);
        return read(input.groupBy(keys)
                .agg(aggregates)
                .sort(keys)
                .cast("slot", DataType.VARCHAR)
                .cast("series", DataType.VARCHAR));
    }

    private static List<Row> read(LazyFrame query) {
        try (DataFrame result = query.collect()) {
            return result.rows().toList();
        }
    }
}
