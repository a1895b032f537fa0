package io.firepanda;

import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.frame.Aggregations;
import io.firepanda.internal.frame.Dependencies;
import io.firepanda.internal.frame.Verbs;
import io.firepanda.internal.plan.unbound.Unbound;
import java.util.ArrayList;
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
    private final List<List<Unbound>> sets;
    private final Dependencies dependencies;

    Grouping(Frame<F> frame, List<List<Unbound>> sets, Dependencies dependencies) {
        this.frame = frame;
        this.sets = sets;
        this.dependencies = dependencies;
    }

    /**
     * A row for each group: its keys, and then these expressions over its rows. Windows and aggregates inside an aggregate see the
     * rows of one group. A window outside the aggregates, as in {@code x.sum().rank()}, is over the groups.
     */
    public F agg(Expr... aggregates) {
        List<Expr> all = List.of(aggregates);
        return frame.finish(new Aggregations(frame.query())
                .aggregate(sets, Expr.trees(all), dependencies.plus(Expr.dependencies(all))));
    }

    /** A row for each group: its keys, and then an aggregate of each chosen column that is no key, under that column's name. */
    public F agg(ColumnSelector columns, UnaryOperator<Expr> aggregate) {
        Set<String> keys = sets.stream()
                .flatMap(List::stream)
                .map(key -> Identifiers.fold(Verbs.nameOf(key)))
                .collect(Collectors.toSet());
        ColumnSelector others = ColumnSelector.where(field -> !keys.contains(Identifiers.fold(field.name())));
        return agg(columns.and(others).map(frame.schema(), aggregate));
    }

    /** A row for each group, with a column for each aggregate and each of the given values of {@code column}. */
    public F pivot(String column, List<?> values, Expr... aggregates) {
        List<String> keys = new ArrayList<>();
        sets.get(0).forEach(key -> keys.add(key instanceof Unbound.Name name ? name.last() : ""));
        if (sets.size() > 1 || keys.isEmpty() || keys.contains("")) {
            throw new UnsupportedFeatureException("A pivot on anything but a groupBy of columns is not supported");
        }
        List<Expr> all = List.of(aggregates);
        List<Expr> entries = Expr.all(values.toArray());
        return frame.finish(new Aggregations(frame.query())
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
}
