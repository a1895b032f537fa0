package io.firepanda.internal.frame;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.plan.unbound.GroupBy;
import io.firepanda.internal.plan.unbound.Ordering;
import io.firepanda.internal.plan.unbound.Over;
import io.firepanda.internal.plan.unbound.Relation;
import io.firepanda.internal.plan.unbound.Select;
import io.firepanda.internal.plan.unbound.SqlText;
import io.firepanda.internal.plan.unbound.Unbound;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The verbs that make groups. Their expressions have two levels: what is inside an aggregate is computed over the rows of one group,
 * and what is outside, windows included, over the groups.
 */
public record Aggregations(Query query) {
    private static final Set<String> GROUPING_FUNCTIONS = Set.of("grouping", "grouping_id");

    /** The keys, each once, and then the aggregates. */
    public Query aggregate(List<List<Unbound>> sets, List<Unbound> written, Dependencies uses) {
        List<Unbound> keys = sets.stream().flatMap(List::stream).distinct().toList();
        if (keys.stream().anyMatch(key -> key.anyMatch(WindowScopes::isWindow))) {
            return aggregateByWindows(sets, keys, written, uses);
        }
        GroupBy grouping = sets.equals(List.of(List.of()))
                ? GroupBy.NONE
                : GroupBy.ofSets(sets.stream()
                        .map(set -> Unbound.mapAll(set, Unbound::unaliased))
                        .toList());
        List<Unbound> items = Unbound.mapAll(written, this::restoreGroupAggregates);
        List<Unbound.Call> windows =
                items.stream().flatMap(Aggregations::windowsOverGroups).toList();
        for (Unbound.Call window : windows) {
            if (!keys.isEmpty() && WindowPlanner.followsRowOrder(window)) {
                throw new BindingException("Groups have no order for " + SqlText.of(window)
                        + " to follow. Sort them first, or give over() an order.");
            }
        }
        if (windows.stream().anyMatch(window -> windowsOverGroups(window).count() > 1)) {
            return aggregateThenSelect(sets, keys, items, uses);
        }
        List<Unbound> confined = Unbound.mapAll(items, item -> confineToGroups(item, grouping.keys(), uses));
        if (sets.size() > 1 && confined.stream().anyMatch(WindowScopes::hasNestedWindow)) {
            throw new UnsupportedFeatureException(
                    "A window or an aggregate inside an aggregate of grouping sets is not supported");
        }
        WindowPlanner order = new WindowPlanner(query, confined, WindowPlanner.Use.GROUPS);
        List<Unbound> columns = Lists.concat(keys, order.items(items));
        return query.then(input -> order.select(columns, input).withGroupBy(grouping), uses);
    }

    /** SQL groups by no window, so a key such as {@code x.qcut(4)} becomes a hidden column first. */
    private Query aggregateByWindows(
            List<List<Unbound>> sets, List<Unbound> keys, List<Unbound> written, Dependencies uses) {
        List<Unbound> hidden = new ArrayList<>();
        Map<Unbound, Unbound> columns = new HashMap<>();
        for (Unbound key : keys) {
            if (key.anyMatch(WindowScopes::isWindow)) {
                String name = query.freeName("__key" + hidden.size());
                hidden.add(new Unbound.Aliased(key.unaliased(), name));
                columns.put(key, new Unbound.Aliased(Unbound.name(name), Verbs.nameOf(key)));
            }
        }
        return new Aggregations(new Verbs(query).withColumns(hidden, uses))
                .aggregate(
                        Lists.map(sets, set -> Lists.map(set, key -> columns.getOrDefault(key, key))), written, uses);
    }

    /** With no values, the pivot has a column for each that occurs now. */
    public Query pivot(
            String column, List<Unbound> values, List<Unbound> aggregates, List<String> groups, Dependencies uses) {
        List<Relation.Entry> entries = values.stream()
                .map(value -> new Relation.Entry(List.of(value), null))
                .toList();
        Relation.Axis axis = new Relation.Axis(List.of(Unbound.name(column)), entries, null);
        List<Unbound> cell = Lists.map(Lists.concat(groups, List.of(column)), Unbound::name);
        WindowPlanner order = new WindowPlanner(
                query, Unbound.mapAll(aggregates, item -> confineToGroups(item, cell, uses)), WindowPlanner.Use.GROUPS);
        // A pivot of one aggregate puts its name in the column names only if it has an alias.
        List<Unbound> prepared = aggregates.size() == 1 ? order.expressions() : order.items(aggregates);
        UnaryOperator<Relation> verb = input -> new Relation.Pivot(order.input(input), List.of(axis), prepared, groups);
        return values.isEmpty() ? query.thenReading(verb, uses) : query.then(verb, uses);
    }

    /** Each combination of values with its number of rows: the commonest first, and ties in the order of the values. */
    public Query valueCounts(List<String> names) {
        List<Unbound> keys = names.isEmpty() ? query.columns() : Lists.map(names, Unbound::name);
        boolean isTaken =
                keys.stream().anyMatch(key -> ((Unbound.Name) key).last().equalsIgnoreCase("count"));
        String count = isTaken ? query.freeName("count") : "count";
        List<Unbound> items = Lists.concat(keys, List.of(new Unbound.Aliased(Unbound.call("count"), count)));
        List<Ordering> order = Lists.concat(
                List.of(new Ordering(Unbound.name(count), true, false)), Lists.map(keys, Ordering::ascending));
        return query.then(
                input -> Select.of(items, input).withGroupBy(GroupBy.of(keys)).withOrder(order), Dependencies.NONE);
    }

    /** Whether the items of a select hold an aggregate, and read no column outside their aggregates. */
    boolean reduceToOneRow(List<Unbound> items) {
        if (items.stream().noneMatch(item -> item.anyMatch(WindowScopes::isAggregate))) {
            return false;
        }
        List<String> aliases = new ArrayList<>();
        for (Unbound item : items) {
            if (readsRows(item, aliases)) {
                return false;
            } else if (item instanceof Unbound.Aliased aliased && item.anyMatch(WindowScopes::isAggregate)) {
                aliases.add(aliased.name());
            }
        }
        return true;
    }

    /** Whether an expression names an input column outside its aggregates. Aliases and lambda parameters shadow columns. */
    private boolean readsRows(Unbound expression, List<String> shadowed) {
        if (expression instanceof Unbound.Name name) {
            String column = name.parts().get(0);
            return query.hasColumn(column) && shadowed.stream().noneMatch(column::equalsIgnoreCase);
        }
        List<String> inScope =
                expression instanceof Unbound.Lambda lambda ? Lists.concat(shadowed, lambda.parameters()) : shadowed;
        return !WindowScopes.isAggregate(expression)
                && expression.children().stream().anyMatch(part -> readsRows(part, inScope));
    }

    /** Partitions by the keys all the windows and aggregates that are inside the group's own aggregates. */
    private Unbound confineToGroups(Unbound expression, List<Unbound> keys, Dependencies uses) {
        if (!WindowScopes.isAggregate(expression)) {
            return expression.map(part -> confineToGroups(part, keys, uses));
        }
        Over group = new Over(null, keys, List.of(), null);
        return expression.map(part ->
                WindowScopes.broadcast(WindowScopes.confine(part, group), keys, call -> query.isLocal(call, uses)));
    }

    /**
     * In {@code x.sum().diff().over(w)}, {@code over} gave its window to both sums, not knowing the verb. Here they are the group's
     * sums. Such a call is recognized by being the operand of a window call with the same partition. An aggregate of nothing but
     * aggregates keeps its window, as in SQL.
     */
    private Unbound restoreGroupAggregates(Unbound item) {
        Map<Unbound, List<Unbound>> partitions = new HashMap<>();
        windowsOverGroups(item)
                .forEach(outer -> windowsOverGroups(outer)
                        .skip(1)
                        .filter(inner -> isGroupAggregate(inner, WindowScopes.windowOf(outer)))
                        .forEach(inner -> partitions.put(
                                WindowScopes.withWindow(inner, null),
                                WindowScopes.windowOf(inner).partition())));
        return partitions.isEmpty() ? item : withoutWindows(item, partitions);
    }

    private boolean isGroupAggregate(Unbound.Call call, Over enclosing) {
        Over window = WindowScopes.windowOf(call);
        Unbound plain = WindowScopes.withWindow(call, null);
        return WindowScopes.isOpen(call)
                && WindowScopes.isAggregate(plain)
                && window.frame() == null
                && window.partition().equals(enclosing.partition())
                && (plain.children().stream().anyMatch(part -> readsRows(part, List.of()))
                        || plain.children().stream().noneMatch(part -> part.anyMatch(WindowScopes::isAggregate)));
    }

    private static Unbound withoutWindows(Unbound expression, Map<Unbound, List<Unbound>> partitions) {
        if (expression instanceof Unbound.Call call && WindowScopes.isWindow(call)) {
            Unbound plain = WindowScopes.withWindow(call, null);
            if (WindowScopes.windowOf(call).partition().equals(partitions.get(plain))) {
                return plain;
            }
        }
        return WindowScopes.isAggregate(expression)
                ? expression
                : expression.map(part -> withoutWindows(part, partitions));
    }

    /** The window calls that are inside no aggregate, each before those in its operands. */
    private static Stream<Unbound.Call> windowsOverGroups(Unbound expression) {
        if (WindowScopes.isAggregate(expression)) {
            return Stream.empty();
        }
        List<Unbound.Call> windows = new ArrayList<>();
        if (expression instanceof Unbound.Call call && WindowScopes.isWindow(call)) {
            windows.add(call);
        }
        for (Unbound part : expression.children()) {
            windowsOverGroups(part).forEach(windows::add);
        }
        return windows.stream();
    }

    /** Windows over the groups that nest need SELECTs of their own, above one that has each aggregate as a column. */
    private Query aggregateThenSelect(
            List<List<Unbound>> sets, List<Unbound> keys, List<Unbound> items, Dependencies uses) {
        Set<Unbound> found = new LinkedHashSet<>();
        items.forEach(item -> collectAggregates(item, found));
        List<Unbound> hidden = new ArrayList<>();
        found.forEach(call -> hidden.add(new Unbound.Aliased(call, query.freeName("__aggregate" + hidden.size()))));
        Query groups = aggregate(sets, hidden, uses);
        List<Unbound> computed = Lists.concat(keys, hidden);
        List<Unbound> names = groups.columns();
        Map<Unbound, Unbound> columns = new HashMap<>();
        for (int index = 0; index < computed.size(); index++) {
            columns.put(computed.get(index).unaliased(), names.get(index));
        }
        List<Unbound> above = Lists.map(items, item -> WindowPlanner.namedAs(item, replace(item, columns)));
        return new Verbs(groups).select(Lists.concat(names.subList(0, keys.size()), above), uses.binding(query));
    }

    private static void collectAggregates(Unbound expression, Set<Unbound> found) {
        if (WindowScopes.isAggregate(expression)
                || (expression instanceof Unbound.Call call && GROUPING_FUNCTIONS.contains(call.function()))) {
            found.add(expression);
        } else {
            expression.children().forEach(part -> collectAggregates(part, found));
        }
    }

    private static Unbound replace(Unbound expression, Map<Unbound, Unbound> columns) {
        Unbound column = columns.get(expression);
        return column != null ? column : expression.map(part -> replace(part, columns));
    }
}
