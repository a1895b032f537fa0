package io.firepanda.internal.plan.unbound;

import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What may follow the arguments of an aggregate or a window function. */
public record Modifiers(
        boolean distinct,
        List<Ordering> order,
        @Nullable Unbound filter,
        boolean ignoreNulls,
        @Nullable Over over) {
    public static final Modifiers NONE = new Modifiers(false, List.of(), null, false, null);

    public Modifiers withOrder(List<Ordering> value) {
        return new Modifiers(distinct, value, filter, ignoreNulls, over);
    }

    public Modifiers withFilter(@Nullable Unbound value) {
        return new Modifiers(distinct, order, value, ignoreNulls, over);
    }

    public Modifiers withOver(@Nullable Over value) {
        return new Modifiers(distinct, order, filter, ignoreNulls, value);
    }

    Modifiers map(UnaryOperator<Unbound> rewrite) {
        return new Modifiers(
                distinct,
                Ordering.map(order, rewrite),
                Unbound.mapOptional(filter, rewrite),
                ignoreNulls,
                over == null ? null : over.map(rewrite));
    }
}
