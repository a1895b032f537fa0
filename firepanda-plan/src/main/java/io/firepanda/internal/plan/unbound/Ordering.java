package io.firepanda.internal.plan.unbound;

import java.util.List;
import java.util.function.UnaryOperator;

/** One key of an ORDER BY. */
public record Ordering(Unbound key, boolean descending, boolean nullsFirst) {
    public static Ordering ascending(Unbound key) {
        return new Ordering(key, false, false);
    }

    public Ordering withKey(Unbound other) {
        return new Ordering(other, descending, nullsFirst);
    }

    static List<Ordering> map(List<Ordering> order, UnaryOperator<Unbound> rewrite) {
        return order.stream().map(each -> each.withKey(rewrite.apply(each.key))).toList();
    }
}
