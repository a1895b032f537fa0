package io.firepanda.internal.exec.join;

import io.firepanda.internal.exec.expression.Layout;
import io.firepanda.internal.exec.pipeline.Flow;
import io.firepanda.internal.plan.JoinKind;

/** A way to join a flow to a build side that is in memory. */
@FunctionalInterface
public interface JoinMethod {
    /** The batches of a join of the given kind, which need not be that of the plan's node. */
    Flow apply(JoinKind kind, Flow probe, Layout probeLayout, BuildSide build);
}
