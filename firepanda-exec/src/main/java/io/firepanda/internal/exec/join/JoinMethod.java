package io.firepanda.internal.exec.join;

import io.firepanda.internal.exec.expression.Layout;
import io.firepanda.internal.exec.pipeline.Execution;
import io.firepanda.internal.exec.pipeline.Flow;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.JoinKind;
import io.firepanda.internal.plan.JoinSides;
import io.firepanda.internal.plan.PlanNode;
import java.util.List;
import java.util.function.UnaryOperator;

/** A way to join a flow to a build side that is in memory. */
public sealed interface JoinMethod permits HashJoin, AsOfJoin, MembershipJoin {
    /** The method that a join needs. */
    static JoinMethod of(PlanNode.Join join, JoinSides sides) {
        if (join.comparison() == null) {
            return new HashJoin(JoinCondition.split(join.conditions(), sides));
        }
        return join.kind().outputsRight() ? new AsOfJoin(join, sides) : new MembershipJoin(join, sides);
    }

    /** The expressions that the build side must hold. */
    List<ExprId> buildKeys();

    /**
     * Indexes a build side.
     *
     * @param kind need not be that of the plan's node, in a round of a spilled join
     * @return turns a probe flow into the join's
     */
    UnaryOperator<Flow> index(JoinKind kind, Layout probeLayout, BuildSide build, Execution execution);
}
