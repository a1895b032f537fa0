package io.firepanda.internal.optimizer.pass;

import io.firepanda.internal.plan.JoinKind;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.Source;

/** Swaps a join's inputs, mirroring its kind, when the left has fewer rows: the executor always builds on the right. */
final class BuildSide extends Pass {
    /** A mirrored kind must mark the build rows that match and scan them afterwards, so it has to save this much. */
    private static final double MIRROR_ADVANTAGE = 1.5;

    BuildSide(PassContext context) {
        super(context);
    }

    @Override
    NodeId rewrite(NodeId tree) {
        return arena.transformUp(tree, this::choose);
    }

    private NodeId choose(NodeId id) {
        if (!(arena.node(id) instanceof PlanNode.Join join)) {
            return id;
        }
        JoinKind mirrored = join.kind().mirrored();
        if (mirrored == null) {
            return id;
        }
        // In a recursive step, a table of the side that stays the same is built once for all rounds.
        if (mirrored == JoinKind.INNER && changesByRound(join.left()) != changesByRound(join.right())) {
            return changesByRound(join.right()) ? swapped(join, mirrored) : id;
        }
        double left = context.estimates().rows(join.left()) * overhead(mirrored);
        double right = context.estimates().rows(join.right()) * overhead(join.kind());
        return left < right ? swapped(join, mirrored) : id;
    }

    private NodeId swapped(PlanNode.Join join, JoinKind mirrored) {
        return arena.join(mirrored, join.right(), join.left(), join.conditions());
    }

    private boolean changesByRound(NodeId side) {
        return arena.anyNode(side, node -> node instanceof PlanNode.Get get && get.source() instanceof Source.Working);
    }

    private static double overhead(JoinKind kind) {
        return kind.padsLeft() || !kind.outputsLeft() ? MIRROR_ADVANTAGE : 1;
    }
}
