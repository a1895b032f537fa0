package io.firepanda.internal.sql.report;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.type.Family;
import io.firepanda.internal.core.type.TypeDescriptor;
import io.firepanda.internal.plan.unbound.Relation;
import io.firepanda.internal.plan.unbound.Select;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import io.firepanda.types.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** SUMMARIZE, as one pass of aggregates whose results are unnested into a row for each column. */
public final class Summary {
    private static final Unbound NO_TEXT = new Unbound.Literal(Value.nullOf(DataType.VARCHAR));

    private final List<Field> fields;
    private final List<Unbound> items = new ArrayList<>();

    private Summary(Schema schema) {
        this.fields = schema.fields();
    }

    public static Relation of(Relation subject) {
        return new Relation.Report(subject, (environment, plan) -> of(subject, plan.schema()));
    }

    private static Relation of(Relation subject, Schema schema) {
        Summary summary = new Summary(schema);
        summary.add("column_name", (column, field) -> Unbound.text(field.name()));
        summary.add("column_type", (column, field) -> Unbound.text(field.type().toString()));
        summary.add("min", (column, field) -> text(Unbound.call("min", column)));
        summary.add("max", (column, field) -> text(Unbound.call("max", column)));
        summary.add("approx_unique", (column, field) -> Unbound.call("approx_count_distinct", column));
        summary.add("avg", (column, field) -> hasQuantiles(field.type()) ? text(Unbound.call("avg", column)) : NO_TEXT);
        summary.add(
                "std", (column, field) -> field.type().isNumeric() ? text(Unbound.call("stddev", column)) : NO_TEXT);
        for (int percent : List.of(25, 50, 75)) {
            Unbound fraction = new Unbound.Literal(new Value(DataType.FLOAT, percent / 100.0));
            summary.add(
                    "q" + percent,
                    (column, field) -> hasQuantiles(field.type())
                            ? text(Unbound.call("approx_quantile", column, fraction))
                            : NO_TEXT);
        }
        summary.add("count", (column, field) -> Unbound.call("count"));
        summary.add("null_percentage", (column, field) -> nullPercentage(column));
        return Select.of(summary.items, Select.all(subject));
    }

    private void add(String name, BiFunction<Unbound, Field, Unbound> statistic) {
        List<Unbound> values = IntStream.range(0, fields.size())
                .mapToObj(index -> statistic.apply(new Unbound.Positional(index + 1), fields.get(index)))
                .toList();
        items.add(new Unbound.Aliased(Unbound.call("unnest", Unbound.call("list_value", values)), name));
    }

    private static boolean hasQuantiles(DataType type) {
        return type.isNumeric() || TypeDescriptor.of(type).family() == Family.TEMPORAL;
    }

    private static Unbound nullPercentage(Unbound column) {
        Unbound rows = Unbound.call("nullif", Unbound.call("count"), new Unbound.Literal(Value.integer(0)));
        Unbound share = Unbound.call("/", Unbound.call("-", rows, Unbound.call("count", column)), rows);
        return new Unbound.Cast(
                Unbound.call("*", share, new Unbound.Literal(Value.integer(100))), DataType.decimal(9, 2), false);
    }

    private static Unbound text(Unbound value) {
        return new Unbound.Cast(value, DataType.VARCHAR, false);
    }
}
