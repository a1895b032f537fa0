package io.firepanda.internal.exec.aggregate;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.plan.AggregateCall;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.SortKey;
import io.firepanda.internal.plan.function.AggregatePhase;
import java.util.List;
import java.util.function.ToIntFunction;

/**
 * An aggregate call, and where a batch has what it reads.
 *
 * @param columns those of its arguments, followed by those of its ORDER BY keys
 * @param filter the column of its FILTER, or -1
 */
public record MeasureInputs(AggregateCall call, List<Integer> columns, int filter) {
    /** {@code position} gives the column that holds an expression. */
    public static MeasureInputs of(AggregateCall call, ToIntFunction<ExprId> position) {
        return new MeasureInputs(
                call,
                Lists.map(expressions(call), position::applyAsInt),
                call.filter() == null ? -1 : position.applyAsInt(call.filter()));
    }

    static List<ExprId> expressions(AggregateCall call) {
        return Lists.concat(
                AggregatePhase.argumentsRead(call.function(), call.arguments()),
                Lists.map(call.order(), SortKey::expression));
    }
}
