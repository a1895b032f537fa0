package io.firepanda;

import io.firepanda.internal.frame.Dependencies;
import io.firepanda.internal.frame.WindowScopes;
import io.firepanda.internal.plan.unbound.Ordering;
import io.firepanda.internal.plan.unbound.Over;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** An expression with a direction, from {@link Expr#asc} or {@link Expr#desc}. NULLs come last unless asked for first. */
public final class SortOrder implements Sortable {
    private final Expr key;
    private final boolean descending;
    private final boolean nullsFirst;

    SortOrder(Expr key, boolean descending, boolean nullsFirst) {
        this.key = key;
        this.descending = descending;
        this.nullsFirst = nullsFirst;
    }

    /** The same order with NULLs at the start. */
    public SortOrder nullsFirst() {
        return new SortOrder(key, descending, true);
    }

    /**
     * The place of each row in this order, from 1. Ties share the lowest place, and NULL has none. {@link Expr#over(String...)}
     * ranks within each partition.
     */
    public Expr rank() {
        return ranking("rank");
    }

    /** As {@link #rank}, with no gap after a tie. */
    public Expr denseRank() {
        return ranking("dense_rank");
    }

    /** As {@link #rank()}, with ties settled by a method. */
    public Expr rank(RankMethod method) {
        return switch (method) {
            case MIN -> rank();

            case MAX -> lastPlace();
            case AVERAGE -> rank().plus(lastPlace()).div(2);
            case DENSE -> denseRank();
            case ORDINAL -> ranking("row_number");
        };
    }

    /** The number of rows up to the last peer. The frame is written out, so that a later {@code over} cannot supply another. */
    private Expr lastPlace() {
        return ranking("count", Window.ALL_ROWS.rangeBetween(Window.UNBOUNDED_PRECEDING, 0));
    }

    private Expr ranking(String function) {
        return ranking(function, Window.ALL_ROWS);
    }

    private Expr ranking(String function, Window frame) {
        Over order = frame.orderBy(new SortOrder(key, descending, false)).over();
        Expr place = new Expr(WindowScopes.call(function, List.of(), order, false), key.dependencies());
        return Exprs.when(key.isNotNull()).then(place).otherwise(null);
    }

    /** Keys that are given as orders, as columns, or as collections of those. */
    static Sortable[] keys(Collection<?> keys) {
        return keys.stream()
                .flatMap(key -> {
                    if (key instanceof Collection<?> several) {
                        return Stream.of(keys(several));
                    }
                    return Stream.of(key instanceof SortOrder order ? order : Expr.column(key));
                })
                .toArray(Sortable[]::new);
    }

    static List<Ordering> orderings(Sortable[] keys) {
        return orders(keys)
                .map(order -> new Ordering(order.key.operand(), order.descending, order.nullsFirst))
                .toList();
    }

    static Dependencies dependencies(Sortable[] keys) {
        return Expr.dependencies(orders(keys).map(order -> order.key).toList());
    }

    private static Stream<SortOrder> orders(Sortable[] keys) {
        return Stream.of(keys).map(key -> key instanceof Expr expression ? expression.asc() : (SortOrder) key);
    }
}
