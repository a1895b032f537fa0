package io.firepanda.internal.plan;

import io.firepanda.internal.plan.function.WindowFunction;
import java.util.List;
import java.util.function.UnaryOperator;

/** A function over a window. */
public record WindowCall(
        AggregateCall call, boolean ignoreNulls, List<ExprId> partition, List<SortKey> order, WindowFrame frame) {
    public WindowCall mapExpressions(UnaryOperator<ExprId> rewrite) {
        return new WindowCall(
                call.mapExpressions(rewrite),
                ignoreNulls,
                partition.stream().map(rewrite).toList(),
                SortKey.map(order, rewrite),
                new WindowFrame(
                        frame.unit(), frame.start().map(rewrite), frame.end().map(rewrite), frame.exclusion()));
    }

    /** The call without the arguments that are options, and so need no column. */
    public WindowCall withoutOptions() {
        List<ExprId> read = call.arguments().stream()
                .limit(WindowFunction.rowArgumentsOf(call.function()))
                .toList();
        return new WindowCall(call.withArguments(read), ignoreNulls, partition, order, frame);
    }
}
