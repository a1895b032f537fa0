package io.firepanda.internal.plan;

import io.firepanda.internal.core.Lists;
import java.util.List;
import java.util.function.UnaryOperator;

/** One key of an order. */
public record SortKey(ExprId expression, boolean descending, boolean nullsFirst) {
    public static List<SortKey> map(List<SortKey> keys, UnaryOperator<ExprId> rewrite) {
        return Lists.map(keys, key -> new SortKey(rewrite.apply(key.expression), key.descending, key.nullsFirst));
    }
}
