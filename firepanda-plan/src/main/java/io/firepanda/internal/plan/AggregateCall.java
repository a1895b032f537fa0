package io.firepanda.internal.plan;

import io.firepanda.internal.core.Lists;
import io.firepanda.types.DataType;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A call of an aggregate or window function, by its canonical name. {@code count(*)} is {@code count} of nothing. */
public record AggregateCall(
        String function,
        List<ExprId> arguments,
        DataType type,
        boolean distinct,
        @Nullable ExprId filter,
        List<SortKey> order) {
    /** A call without DISTINCT, FILTER or ORDER BY. */
    public static AggregateCall plain(String function, List<ExprId> arguments, DataType type) {
        return new AggregateCall(function, arguments, type, false, null, List.of());
    }

    public AggregateCall mapExpressions(UnaryOperator<ExprId> rewrite) {
        return new AggregateCall(
                function,
                Lists.map(arguments, rewrite),
                type,
                distinct,
                filter == null ? null : rewrite.apply(filter),
                SortKey.map(order, rewrite));
    }

    public AggregateCall withArguments(List<ExprId> others) {
        return new AggregateCall(function, List.copyOf(others), type, distinct, filter, order);
    }
}
