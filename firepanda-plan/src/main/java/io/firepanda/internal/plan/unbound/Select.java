package io.firepanda.internal.plan.unbound;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One SELECT block.
 *
 * @param from null for one row of no columns
 * @param windows the WINDOW clause, by folded name
 * @param distinctOn null without DISTINCT, and empty for DISTINCT on all the items
 * @param order in which a bare star is ORDER BY ALL
 */
public record Select(
        List<Unbound> items,
        @Nullable Relation from,
        @Nullable Unbound where,
        GroupBy groupBy,
        @Nullable Unbound having,
        Map<String, Over> windows,
        @Nullable Unbound qualify,
        @Nullable List<Unbound> distinctOn,
        List<Ordering> order)
        implements Relation {
    public static Select of(List<Unbound> items, @Nullable Relation from) {
        return new Select(items, from, null, GroupBy.NONE, null, Map.of(), null, null, List.of());
    }

    /** {@code SELECT * FROM from}. */
    public static Select all(Relation from) {
        return of(List.of(Unbound.Star.ALL), from);
    }

    public Select withWhere(@Nullable Unbound value) {
        return new Select(items, from, value, groupBy, having, windows, qualify, distinctOn, order);
    }

    public Select withGroupBy(GroupBy value) {
        return new Select(items, from, where, value, having, windows, qualify, distinctOn, order);
    }

    public Select withQualify(Unbound value) {
        return new Select(items, from, where, groupBy, having, windows, value, distinctOn, order);
    }

    public Select withDistinctOn(List<Unbound> value) {
        return new Select(items, from, where, groupBy, having, windows, qualify, value, order);
    }

    public Select withOrder(List<Ordering> value) {
        return new Select(items, from, where, groupBy, having, windows, qualify, distinctOn, value);
    }
}
