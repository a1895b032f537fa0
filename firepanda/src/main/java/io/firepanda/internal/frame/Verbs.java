package io.firepanda.internal.frame;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.Identifiers;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.plan.PlanArena;
import io.firepanda.internal.plan.SetOpKind;
import io.firepanda.internal.plan.unbound.GroupBy;
import io.firepanda.internal.plan.unbound.Ordering;
import io.firepanda.internal.plan.unbound.Relation;
import io.firepanda.internal.plan.unbound.Select;
import io.firepanda.internal.plan.unbound.SqlText;
import io.firepanda.internal.plan.unbound.Unbound;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/** The verbs on one frame, as the SELECT that each stands for. */
public record Verbs(Query query) {
    public Query select(List<Unbound> items, Links uses) {
        return query.then(input -> Select.of(items, input), uses);
    }

    /** A column of the same name is replaced where it stands, and the others are added at the end. */
    public Query withColumns(List<Unbound> items, Links uses) {
        Map<String, Unbound> columns = columnsByName();
        for (Unbound item : items) {
            String name = item instanceof Unbound.Aliased aliased
                    ? aliased.name()
                    : item instanceof Unbound.Name column ? column.last() : SqlText.of(item);
            columns.put(Identifiers.fold(name), item);
        }
        return select(List.copyOf(columns.values()), uses);
    }

    public Query drop(List<String> names) {
        Map<String, Unbound> columns = columnsByName();
        names.forEach(query::requireColumn);
        names.forEach(name -> columns.remove(Identifiers.fold(name)));
        return select(List.copyOf(columns.values()), Links.NONE);
    }

    public Query rename(String from, String to) {
        query.requireColumn(from);
        Map<String, Unbound> columns = columnsByName();
        if (!from.equalsIgnoreCase(to) && columns.containsKey(Identifiers.fold(to))) {
            throw new BindingException("There is already a column named " + Identifiers.quote(to));
        }
        columns.put(Identifiers.fold(from), new Unbound.Aliased(Unbound.name(from), to));
        return select(List.copyOf(columns.values()), Links.NONE);
    }

    public Query explode(List<String> names) {
        names.forEach(query::requireColumn);
        return withColumns(
                names.stream()
                        .<Unbound>map(name -> new Unbound.Aliased(Unbound.call("unnest", Unbound.name(name)), name))
                        .toList(),
                Links.NONE);
    }

    /** A condition on a window function is a QUALIFY. */
    public Query filter(Unbound condition, Links uses) {
        boolean windowed = condition.anyMatch(
                part -> part instanceof Unbound.Call call && call.modifiers().over() != null);
        return query.then(
                input -> windowed
                        ? Select.all(input).withQualify(condition)
                        : Select.all(input).withWhere(condition),
                uses);
    }

    public Query sort(List<Ordering> order, Links uses) {
        return query.then(input -> Select.all(input).withOrder(order), uses);
    }

    public Query slice(long offset, long length) {
        if (offset < 0 || length < 0) {
            throw new BindingException("A limit or an offset cannot be negative");
        }
        Unbound skipped = offset == 0 ? null : new Unbound.Literal(Value.bigint(offset));
        return query.then(
                input -> new Relation.Limit(input, new Unbound.Literal(Value.bigint(length)), false, skipped),
                Links.NONE);
    }

    public Query distinct(List<Unbound> keys, List<Ordering> order, Links uses) {
        return query.then(input -> Select.all(input).withDistinctOn(keys).withOrder(order), uses);
    }

    /** The keys, each once, and then the aggregates. */
    public Query aggregate(List<List<Unbound>> sets, List<Unbound> aggregates, Links uses) {
        List<Unbound> items =
                PlanArena.concat(sets.stream().flatMap(List::stream).distinct().toList(), aggregates);
        GroupBy grouping = sets.equals(List.of(List.of()))
                ? GroupBy.NONE
                : GroupBy.ofSets(sets.stream()
                        .map(set -> Unbound.mapAll(set, Unbound::unaliased))
                        .toList());
        return query.then(input -> Select.of(items, input).withGroupBy(grouping), uses);
    }

    /** With no values, the pivot has a column for each that occurs now. */
    public Query pivot(String column, List<Unbound> values, List<Unbound> aggregates, List<String> groups, Links uses) {
        List<Relation.Entry> entries = values.stream()
                .map(value -> new Relation.Entry(List.of(value), null))
                .toList();
        Relation.Axis axis = new Relation.Axis(List.of(Unbound.name(column)), entries, null);
        UnaryOperator<Relation> verb = input -> new Relation.Pivot(input, List.of(axis), aggregates, groups);
        return values.isEmpty() ? query.thenReading(verb, uses) : query.then(verb, uses);
    }

    public Query unpivot(List<String> columns, String nameColumn, String valueColumn) {
        List<Relation.Entry> entries = columns.stream()
                .map(name -> new Relation.Entry(List.of(Unbound.name(name)), null))
                .toList();
        return query.then(
                input -> new Relation.Unpivot(input, entries, nameColumn, List.of(valueColumn), false), Links.NONE);
    }

    public Query setOp(SetOpKind kind, boolean all, boolean byName, Query other) {
        return query.then(
                input -> new Relation.SetOp(kind, all, byName, List.of(input, other.relation()), List.of()),
                other.links());
    }

    /** The query as the anchor of a recursion, whose step is made of the last round's rows. */
    public Query recurse(UnaryOperator<Query> makeStep, boolean all) {
        String name = "recursion " + query.tag();
        Relation working = new Relation.Named(List.of(name));
        Query step = makeStep.apply(Query.of(
                query.session(),
                working,
                query.schema(),
                new Links(Set.of(), Set.of(), Map.of(name, query.schema()), Set.of())));
        return query.then(
                anchor -> {
                    Relation union = new Relation.SetOp(
                            SetOpKind.UNION, all, false, List.of(anchor, step.relation()), List.of());
                    return new Relation.With(
                            List.of(new Relation.Cte(name, List.of(), union, false, true, List.of())), working);
                },
                step.links().binding(name));
    }

    private Map<String, Unbound> columnsByName() {
        Map<String, Unbound> columns = new LinkedHashMap<>();
        query.names().forEach(name -> columns.put(Identifiers.fold(name), Unbound.name(name)));
        return columns;
    }
}
