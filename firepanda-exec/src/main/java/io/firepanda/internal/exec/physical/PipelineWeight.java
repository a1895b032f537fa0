package io.firepanda.internal.exec.physical;

import io.firepanda.internal.core.vector.Lane;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.ExprArena;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanArena;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.Source;
import io.firepanda.types.DataType;
import java.util.List;

/** Judges whether one worker runs a pipeline sooner than all workers would store its rows and read them back. */
record PipelineWeight(PlanArena arena) {
    /** For the pipeline through a node with this input and these ancestors, the nearest first. */
    boolean isLight(NodeId input, List<PlanNode> ancestors) {
        return givesLightly(arena.node(input)) && takeLightly(ancestors);
    }

    /** Whether a node is a scan of a file, which decodes no more of the rows that are dropped than a light filter reads. */
    boolean skipsLightly(NodeId input) {
        return arena.node(input) instanceof PlanNode.Get get
                && get.source() instanceof Source.Stored
                && !get.source().isInMemory()
                && computesLittle(get);
    }

    private boolean givesLightly(PlanNode node) {
        if (node instanceof PlanNode.Get get) {
            return get.source().isInMemory() && computesLittle(node);
        } else if (node instanceof PlanNode.Projection || node instanceof PlanNode.Filter) {
            return computesLittle(node) && givesLightly(arena.node(node.inputs().get(0)));
        }
        return node instanceof PlanNode.TableFunction || node instanceof PlanNode.Values || storesRows(node);
    }

    private boolean takeLightly(List<PlanNode> ancestors) {
        for (PlanNode node : ancestors) {
            if (!computesLittle(node)) {
                return false;
            } else if (!(node instanceof PlanNode.Projection || node instanceof PlanNode.Filter)) {
                return storesRows(node)
                        || node instanceof PlanNode.Window
                        || node instanceof PlanNode.Get
                        || (node instanceof PlanNode.Aggregate aggregate && aggregate.isUngrouped());
            }
        }
        return true;
    }

    private static boolean storesRows(PlanNode node) {
        return node instanceof PlanNode.Order || node instanceof PlanNode.Limit;
    }

    /** Whether a node calls no function, and makes no cast, that takes or gives text or a nested value. */
    private boolean computesLittle(PlanNode node) {
        ExprArena exprs = arena.exprs();
        return arena.expressions(node).stream()
                .noneMatch(expression -> exprs.anyMatch(
                        expression,
                        part -> (part instanceof BoundExpr.Call || part instanceof BoundExpr.Cast)
                                && (variesInLength(part.type())
                                        || part.children().stream()
                                                .map(exprs::type)
                                                .anyMatch(PipelineWeight::variesInLength))));
    }

    private static boolean variesInLength(DataType type) {
        return !Lane.of(type).isFixedWidth();
    }
}
