package io.firepanda.internal.exec.join;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.RowRanges;
import io.firepanda.internal.exec.expression.Layout;
import io.firepanda.internal.exec.pipeline.Execution;
import io.firepanda.internal.exec.pipeline.Flow;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.JoinKind;
import java.util.List;
import java.util.function.UnaryOperator;

/** Every join kind but the as-of ones and the three-valued IN. */
public record HashJoin(JoinCondition condition) implements JoinMethod {
    static DataException tooManyRows() {
        return new DataException("A subquery that is used as a value returned more than one row");
    }

    @Override
    public List<ExprId> buildKeys() {
        return condition.buildKeys();
    }

    @Override
    public UnaryOperator<Flow> index(JoinKind kind, Layout probeLayout, BuildSide build, Execution execution) {
        KeyFilter ofOnlyKey = buildKeys().size() == 1 ? build.keyFilters().get(0) : null;
        Matcher.Scope everyRow = new Matcher.Scope(null, ofOnlyKey, RowRanges.parallel(execution.context()));
        Matcher matcher = new Matcher(condition, probeLayout, build, everyRow, execution);
        return probe -> new HashProbe(kind, matcher, probeLayout, build).apply(probe);
    }
}
