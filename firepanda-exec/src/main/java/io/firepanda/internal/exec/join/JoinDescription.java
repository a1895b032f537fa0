package io.firepanda.internal.exec.join;

import io.firepanda.internal.exec.expression.Layout;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.JoinKind;
import io.firepanda.types.DataType;
import java.util.List;
import java.util.Map;

/**
 * All that is known of a join before it runs.
 *
 * @param buildTypes those of the build's layout, and after them those of the keys that are not plain columns
 * @param buildPositions the build column that holds each of the method's keys
 * @param filteredKeys the numbers of the keys whose values the probe side wants a {@link KeyFilter} of
 */
public record JoinDescription(
        JoinKind kind,
        JoinMethod method,
        JoinCondition condition,
        Layout probeLayout,
        Layout buildLayout,
        List<DataType> buildTypes,
        Map<ExprId, Integer> buildPositions,
        List<Integer> filteredKeys) {
    /** Whether this is an uncorrelated subquery that is used as a value. */
    public boolean needsAtMostOneRow() {
        return kind == JoinKind.SINGLE
                && condition.buildKeys().isEmpty()
                && condition.residual().isEmpty();
    }
}
