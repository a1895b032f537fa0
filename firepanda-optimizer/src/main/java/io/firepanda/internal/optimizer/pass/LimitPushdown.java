package io.firepanda.internal.optimizer.pass;

import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.SetOpKind;

/**
 * Moves a limit below projections, merges it with another, and copies it onto each branch of a UNION ALL, so that scans
 * stop early. It is also copied below a window that only numbers the rows as they come. It passes no filter or join.
 */
final class LimitPushdown extends Pass {
    LimitPushdown(PassContext context) {
        super(context);
    }

    @Override
    NodeId rewrite(NodeId tree) {
        return arena.transformUp(
                tree,
                id -> arena.node(id) instanceof PlanNode.Limit node
                        ? limit(node.input(), node.limit(), node.offset())
                        : id);
    }

    private NodeId limit(NodeId input, long limit, long offset) {
        PlanNode node = arena.node(input);
        if (limit == 0) {
            return empty(node.schema());
        } else if (limit == PlanNode.NO_LIMIT && offset == 0) {
            return input;
        } else if (node instanceof PlanNode.Projection) {
            return arena.mapInputs(input, below -> limit(below, limit, offset));
        } else if (node instanceof PlanNode.Limit inner && offset <= Long.MAX_VALUE - inner.offset()) {
            long left = inner.limit() == PlanNode.NO_LIMIT ? limit : Math.max(0, inner.limit() - offset);
            return limit(
                    inner.input(), limit == PlanNode.NO_LIMIT ? left : Math.min(limit, left), inner.offset() + offset);
        }
        PlanNode.Limit here = new PlanNode.Limit(node.schema(), input, limit, offset);
        return here.end() != PlanNode.NO_LIMIT && needsOnlyFirstRows(node)
                ? arena.mapInputs(
                        arena.add(here), below -> arena.mapInputs(below, branch -> limit(branch, here.end(), 0)))
                : arena.add(here);
    }

    /** Whether a node's first rows follow from as many of each of its inputs. */
    private static boolean needsOnlyFirstRows(PlanNode node) {
        if (node instanceof PlanNode.Window window) {
            return window.calls().stream()
                    .allMatch(call -> call.call().function().equals("row_number")
                            && call.call().order().isEmpty()
                            && call.partition().isEmpty()
                            && call.order().isEmpty());
        }
        return node instanceof PlanNode.SetOp union && union.kind() == SetOpKind.UNION && union.all();
    }
}
