package io.firepanda.internal.frame;

import static io.firepanda.internal.frame.Syntax.as;
import static io.firepanda.internal.frame.Syntax.cast;
import static io.firepanda.internal.frame.Syntax.literal;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.core.text.TextFormatter;
import io.firepanda.internal.plan.function.CompareOp;
import io.firepanda.internal.plan.unbound.GroupBy;
import io.firepanda.internal.plan.unbound.Ordering;
import io.firepanda.internal.plan.unbound.Select;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The verbs that prepare columns for a model. */
public record Features(Query query) {
    /** One aggregation finds each pair's correlation once, and its one row is then unnested into the matrix. */
    public Query correlations(List<String> columns) {
        List<Field> fields = columns.stream().map(query::field).distinct().toList();
        if (fields.isEmpty()) {
            throw new BindingException("A correlation matrix needs at least one numeric column");
        }
        List<String> names = Lists.map(fields, Field::name);
        String label = free("column", new HashSet<>(Lists.map(names, Identifiers::fold)));
        List<Unbound> items = new ArrayList<>(List.of(as(Unbound.call("unnest", literal(names)), label)));
        for (int column = 0; column < names.size(); column++) {
            List<Unbound> cells = new ArrayList<>();
            for (int row = 0; row < names.size(); row++) {
                cells.add(Unbound.call(
                        "corr", number(fields.get(Math.min(row, column))), number(fields.get(Math.max(row, column)))));
            }
            items.add(as(Unbound.call("unnest", Unbound.call("list_value", cells)), names.get(column)));
        }
        return query.then(input -> Select.of(items, input), Dependencies.NONE);
    }

    private Unbound number(Field column) {
        if (!column.type().isNumeric() && !column.type().equals(DataType.BOOLEAN)) {
            throw new BindingException(
                    "A correlation needs numbers, and " + Identifiers.quote(column.name()) + " is " + column.type());
        }
        return cast(query.column(column.name()), DataType.DOUBLE);
    }

    public Query dummies(List<String> columns) {
        Map<String, List<Value>> values = new LinkedHashMap<>();
        columns.forEach(name -> values.computeIfAbsent(query.field(name).name(), this::distinctValues));
        return dummies(values);
    }

    public Query dummies(String column, List<Value> values) {
        return dummies(Map.of(query.field(column).name(), values));
    }

    private Query dummies(Map<String, List<Value>> values) {
        Set<String> taken = new HashSet<>(Lists.map(query.names(), Identifiers::fold));
        Map<String, List<Unbound>> items = new HashMap<>();
        values.forEach((column, own) -> items.put(column, Lists.map(own, value -> {
            Unbound matches =
                    new Unbound.Compare(CompareOp.NOT_DISTINCT, Unbound.name(column), new Unbound.Literal(value));
            String text = value.isNull() ? "null" : TextFormatter.format(value, ZoneOffset.UTC);
            return as(cast(matches, DataType.TINYINT), free(column + "_" + text, taken));
        })));
        return new Verbs(query).spread(items);
    }

    private List<Value> distinctValues(String column) {
        List<Unbound> key = List.of(Unbound.name(column));
        Query sorted = query.then(
                input -> Select.of(key, input)
                        .withGroupBy(GroupBy.of(key))
                        .withOrder(Lists.map(key, Ordering::ascending)),
                Dependencies.NONE);
        List<Value> values = new Verbs(sorted).slice(0, Verbs.MAX_SPREAD + 1).firstColumn();
        Verbs.checkSpread(column, values.size());
        return values;
    }

    /** Takes a name. Names match in any letter case, so values that differ only in theirs get underscores. */
    private static String free(String wanted, Set<String> taken) {
        String name = wanted;
        while (!taken.add(Identifiers.fold(name))) {
            name += "_";
        }
        return name;
    }
}
