package io.firepanda;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.frame.Aggregations;
import io.firepanda.internal.frame.Dependencies;
import io.firepanda.internal.frame.Query;
import io.firepanda.internal.frame.Verbs;
import io.firepanda.internal.frame.WindowScopes;
import io.firepanda.internal.plan.unbound.Ordering;
import io.firepanda.internal.plan.unbound.Unbound;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * A frame with its grouping, waiting for the aggregates.
 *
 * @param <F> the kind of frame
 */
public final class Grouping<F extends Frame<F>> {
    private final Frame<F> frame;
    private final Query rows;
    private final List<List<Unbound>> sets;
    private final Dependencies dependencies;
    private final boolean sortsByKeys;

    Grouping(Frame<F> frame, List<List<Unbound>> sets, Dependencies dependencies) {
        this(frame, frame.query(), sets, dependencies, false);
    }

    /** {@code rows} have the frame's columns, and any that only the keys read. */
    Grouping(Frame<F> frame, Query rows, List<List<Unbound>> sets, Dependencies dependencies, boolean sortsByKeys) {
        this.frame = frame;
        this.rows = rows;
        this.sets = sets;
        this.dependencies = dependencies;
        this.sortsByKeys = sortsByKeys;
    }

    /** A row for each group: its keys, and its number of rows as {@code count}. */
    public F count() {
        String name = "count";
        while (keyNames().contains(name)) {
            name += "_";
        }
        return agg(Exprs.count().as(name));
    }

    /**
     * A row for each group: its keys, and then these expressions over its rows. Windows and aggregates inside an aggregate see the
     * rows of one group. A window outside the aggregates, as in {@code x.sum().rank()}, is over the groups.
     */
    public F agg(Expr... aggregates) {
        List<Expr> all = List.of(aggregates);
        return finish(
                new Aggregations(rows).aggregate(sets, Expr.trees(all), dependencies.plus(Expr.dependencies(all))));
    }

    /** As {@link #agg(Expr...)}. */
    public F agg(List<Expr> aggregates) {
        return agg(aggregates.toArray(Expr[]::new));
    }

    /** A row for each group: its keys, and then an aggregate of each chosen column that is no key, under that column's name. */
    public F agg(ColumnSelector columns, UnaryOperator<Expr> aggregate) {
        return agg(columns, aggregate, "");
    }

    /** As {@link #agg(ColumnSelector, UnaryOperator)}, with a suffix to each name. */
    public F agg(ColumnSelector columns, UnaryOperator<Expr> aggregate, String suffix) {
        return agg(withoutKeys(columns).map(frame.schema(), aggregate, suffix));
    }

    /**
     * Several aggregates of each chosen column that is no key. Each is named by the column and its SQL function, as {@code price_min} is
     * for {@code Expr::min}, or by the column and its own name, as {@code price_p90} is for {@code x -> x.quantile(0.9).as("p90")}.
     */
    @SafeVarargs
    public final F agg(
            ColumnSelector columns,
            UnaryOperator<Expr> first,
            UnaryOperator<Expr> second,
            UnaryOperator<Expr>... more) {
        List<UnaryOperator<Expr>> aggregates = new ArrayList<>(List.of(first, second));
        for (UnaryOperator<Expr> aggregate : more) {
            aggregates.add(aggregate);
        }
        List<Expr> all = new ArrayList<>();
        for (String column : withoutKeys(columns).names(frame.schema())) {
            Set<String> labels = new HashSet<>();
            for (UnaryOperator<Expr> aggregate : aggregates) {
                Expr result = aggregate.apply(Exprs.col(column));
                String label = label(result.tree());
                if (label.isEmpty() || !labels.add(Identifiers.fold(label))) {
                    throw new BindingException(
                            "Name the aggregate " + result + " with as(), to tell it from the others");
                }
                all.add(result.as(column + "_" + label));
            }
        }
        return agg(all);
    }

    /** A row for each group, with a column for each aggregate and each of the given values of {@code column}. */
    public F pivot(String column, List<?> values, Expr... aggregates) {
        List<String> keys = Lists.map(sets.get(0), key -> key instanceof Unbound.Name name ? name.last() : "");
        if (sets.size() > 1 || keys.isEmpty() || keys.contains("")) {
            throw new UnsupportedFeatureException("A pivot on anything but a groupBy of columns is not supported");
        }
        List<Expr> all = List.of(aggregates);
        List<Expr> entries = Expr.all(values.toArray());
        return frame.finish(new Aggregations(rows)
                .pivot(
                        column,
                        Expr.trees(entries),
                        Expr.trees(all),
                        keys,
                        Expr.dependencies(all).plus(Expr.dependencies(entries))));
    }

    /** As {@link #pivot(String, List, Expr...)} with every value that occurs. Finding them runs the frame now. */
    public F pivot(String column, Expr... aggregates) {
        return pivot(column, List.of(), aggregates);
    }

    private F finish(Query groups) {
        if (!sortsByKeys) {
            return frame.finish(groups);
        }
        List<Ordering> order = Lists.map(sets.get(0), key -> Ordering.ascending(Unbound.name(Verbs.nameOf(key))));
        return frame.finish(new Verbs(groups).sort(order, Dependencies.NONE));
    }

    private Set<String> keyNames() {
        return sets.stream()
                .flatMap(List::stream)
                .map(key -> Identifiers.fold(Verbs.nameOf(key)))
                .collect(Collectors.toSet());
    }

    private ColumnSelector withoutKeys(ColumnSelector columns) {
        Set<String> keys = keyNames();
        return columns.and(ColumnSelector.where(field -> !keys.contains(Identifiers.fold(field.name()))));
    }

    /** An aggregate's own name, or that of its function; empty if it has neither. */
    private static String label(Unbound aggregate) {
        if (aggregate instanceof Unbound.Aliased aliased) {
            return aliased.name();
        }
        return aggregate instanceof Unbound.Call call
                        && WindowScopes.needsWindow(call)
                        && call.modifiers().filter() == null
                ? call.function() + (call.modifiers().distinct() ? "_distinct" : "")
                : "";
    }
}
