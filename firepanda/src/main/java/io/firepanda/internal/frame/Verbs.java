package io.firepanda.internal.frame;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.LimitExceededException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.plan.SetOpKind;
import io.firepanda.internal.plan.unbound.Ordering;
import io.firepanda.internal.plan.unbound.Relation;
import io.firepanda.internal.plan.unbound.Select;
import io.firepanda.internal.plan.unbound.SqlText;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.internal.values.FromJava;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** The verbs on one frame, as the SELECT that each stands for. */
public record Verbs(Query query) {
    /** The most columns that the data in one column may turn into. */
    static final int MAX_SPREAD = 10_000;

    /** An aggregation if the items read columns only through aggregates; otherwise their aggregates are over all rows. */
    public Query select(List<Unbound> items, Dependencies uses) {
        Aggregations aggregations = new Aggregations(query);
        return aggregations.reduceToOneRow(items)
                ? aggregations.aggregate(List.of(List.of()), items, uses)
                : project(items, uses);
    }

    Query project(List<Unbound> items, Dependencies uses) {
        WindowPlanner order =
                new WindowPlanner(query, Unbound.mapAll(items, item -> broadcast(item, uses)), WindowPlanner.Use.ROWS);
        List<Unbound> prepared = order.items(items);
        return query.then(input -> order.select(prepared, input), uses);
    }

    /** A column of the same name is replaced where it stands, and the others are added at the end. */
    public Query withColumns(List<Unbound> items, Dependencies uses) {
        if (onlyAdds(items)) {
            return query.then(input -> new Relation.Extended(input, items), uses);
        }
        Map<String, Unbound> columns = columnsByName();
        items.forEach(item -> columns.put(Identifiers.fold(nameOf(item)), item));
        return project(List.copyOf(columns.values()), uses);
    }

    /** Whether the items have new names and no window, so that the input's columns need not be resolved one by one. */
    private boolean onlyAdds(List<Unbound> items) {
        Set<String> names = new HashSet<>();
        return !items.isEmpty()
                && items.stream()
                        .allMatch(item -> item instanceof Unbound.Aliased aliased
                                && names.add(Identifiers.fold(aliased.name()))
                                && !query.hasColumn(aliased.name())
                                && !item.anyMatch(
                                        part -> WindowScopes.isAggregate(part) || WindowScopes.isWindow(part)));
    }

    /** In a verb that makes no groups, an aggregate has a value for each row. */
    private Unbound broadcast(Unbound expression, Dependencies uses) {
        return expression.anyMatch(WindowScopes::isAggregate)
                ? WindowScopes.broadcast(expression, List.of(), call -> query.isLocal(call, uses))
                : expression;
    }

    /** With no names, fills the columns whose type holds the value. A named column whose type does not is widened. */
    public Query fillNull(Value value, List<String> names) {
        names.forEach(query::requireColumn);
        List<String> columns = query.names();
        List<Unbound> items = new ArrayList<>();
        for (int index = 0; index < columns.size(); index++) {
            String name = columns.get(index);
            Value fitted = FromJava.fitted(value, query.schema().field(index).type());
            if (names.isEmpty() ? fitted != null : names.stream().anyMatch(name::equalsIgnoreCase)) {
                Unbound filler = new Unbound.Literal(fitted == null ? value : fitted);
                items.add(new Unbound.Aliased(Unbound.call("coalesce", Unbound.name(name), filler), name));
            }
        }
        return withColumns(items, Dependencies.NONE);
    }

    /** The name of the column that an item makes. */
    public static String nameOf(Unbound item) {
        return item instanceof Unbound.Aliased aliased
                ? aliased.name()
                : item instanceof Unbound.Name column ? column.last() : SqlText.of(item);
    }

    public Query drop(List<String> names) {
        Map<String, Unbound> columns = columnsByName();
        names.forEach(query::requireColumn);
        names.forEach(name -> columns.remove(Identifiers.fold(name)));
        return project(List.copyOf(columns.values()), Dependencies.NONE);
    }

    public Query rename(String from, String to) {
        query.requireColumn(from);
        Map<String, Unbound> columns = columnsByName();
        if (!from.equalsIgnoreCase(to)) {
            query.requireNoColumn(to);
        }
        columns.put(Identifiers.fold(from), new Unbound.Aliased(Unbound.name(from), to));
        return project(List.copyOf(columns.values()), Dependencies.NONE);
    }

    /** Replaces some columns, each by any number of items where it stands. */
    Query spread(Map<String, List<Unbound>> replacements) {
        Map<String, List<Unbound>> items = new LinkedHashMap<>();
        columnsByName().forEach((name, column) -> items.put(name, List.of(column)));
        replacements.forEach((name, several) -> items.put(Identifiers.fold(name), several));
        return project(items.values().stream().flatMap(List::stream).toList(), Dependencies.NONE);
    }

    static void checkSpread(String column, long count) {
        if (count > MAX_SPREAD) {
            throw new LimitExceededException("The column " + Identifiers.quote(column) + " would turn into more than "
                    + MAX_SPREAD + " columns");
        }
    }

    public Query explode(List<String> names) {
        names.forEach(query::requireColumn);
        return withColumns(
                names.stream()
                        .<Unbound>map(name -> new Unbound.Aliased(Unbound.call("unnest", Unbound.name(name)), name))
                        .toList(),
                Dependencies.NONE);
    }

    /** A condition on a window function is a QUALIFY. */
    public Query filter(Unbound condition, Dependencies uses) {
        WindowPlanner order = new WindowPlanner(query, List.of(broadcast(condition, uses)), WindowPlanner.Use.ROWS);
        Unbound prepared = order.expressions().get(0);
        return query.then(
                input -> prepared.anyMatch(WindowScopes::isWindow)
                        ? order.selectAll(input).withQualify(prepared)
                        : order.selectAll(input).withWhere(prepared),
                uses);
    }

    public Query sort(List<Ordering> keys, Dependencies uses) {
        return sorted(keys, UnaryOperator.identity(), uses);
    }

    private Query sorted(List<Ordering> keys, UnaryOperator<Select> change, Dependencies uses) {
        WindowPlanner order =
                new WindowPlanner(query, Lists.map(keys, key -> broadcast(key.key(), uses)), WindowPlanner.Use.SORT);
        List<Ordering> prepared = IntStream.range(0, keys.size())
                .mapToObj(index -> keys.get(index).withKey(order.expressions().get(index)))
                .toList();
        return query.then(
                input -> {
                    Select rows = order.selectAll(input);
                    return change.apply(rows.withOrder(Lists.concat(prepared, rows.order())));
                },
                uses);
    }

    public Query slice(long offset, long length) {
        if (offset < 0 || length < 0) {
            throw new BindingException("A limit or an offset cannot be negative");
        }
        Unbound skipped = offset == 0 ? null : new Unbound.Literal(Value.bigint(offset));
        return query.then(
                input -> new Relation.Limit(input, new Unbound.Literal(Value.bigint(length)), false, skipped),
                Dependencies.NONE);
    }

    public Query distinct(List<Unbound> keys, List<Ordering> order, Dependencies uses) {
        return sorted(order, rows -> rows.withDistinctOn(keys), uses);
    }

    public Query unpivot(List<String> columns, String nameColumn, String valueColumn, boolean keepNulls) {
        List<Relation.Entry> entries = columns.stream()
                .map(name -> new Relation.Entry(List.of(Unbound.name(name)), null))
                .toList();
        return query.then(
                input -> new Relation.Unpivot(input, entries, nameColumn, List.of(valueColumn), keepNulls),
                Dependencies.NONE);
    }

    public Query setOp(SetOpKind kind, boolean all, boolean byName, Query other) {
        return query.then(
                input -> new Relation.SetOp(kind, all, byName, List.of(input, other.relation()), List.of()),
                other.dependencies());
    }

    /** The query as the anchor of a recursion, whose step is made of the last round's rows. */
    public Query recurse(UnaryOperator<Query> makeStep, boolean all) {
        String name = "recursion " + query.tag();
        Relation working = new Relation.Named(List.of(name));
        Query step = makeStep.apply(
                Query.of(query.session(), working, query.schema(), Dependencies.workingTable(name, query.schema())));
        return query.then(
                anchor -> {
                    Relation union = new Relation.SetOp(
                            SetOpKind.UNION, all, false, List.of(anchor, step.relation()), List.of());
                    return new Relation.With(
                            List.of(new Relation.Cte(name, List.of(), union, false, true, List.of())), working);
                },
                step.dependencies().binding(name));
    }

    Map<String, Unbound> columnsByName() {
        Map<String, Unbound> columns = new LinkedHashMap<>();
        query.names().forEach(name -> columns.put(Identifiers.fold(name), Unbound.name(name)));
        return columns;
    }
}
