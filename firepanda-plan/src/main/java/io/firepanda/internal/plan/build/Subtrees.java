package io.firepanda.internal.plan.build;

import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanArena;
import java.util.HashMap;
import java.util.Map;

/** What decides whether a CTE is shared. Each node is looked at once, although every CTE of a chain holds those before it. */
final class Subtrees {
    /** A tree's operators, and whether any has a volatile expression, without the shared definitions that it reads. */
    record Summary(long nodes, boolean isVolatile) {}

    private final PlanArena arena;
    private final Map<NodeId, Summary> known = new HashMap<>();

    Subtrees(PlanArena arena) {
        this.arena = arena;
    }

    Summary of(NodeId tree) {
        return arena.walk(() -> summarize(tree));
    }

    private Summary summarize(NodeId id) {
        Summary summary = known.get(id);
        if (summary == null) {
            long nodes = 1;
            boolean isVolatile = arena.expressions(id).stream().anyMatch(arena.exprs()::isVolatile);
            for (NodeId input : arena.node(id).inputs()) {
                Summary below = summarize(input);
                nodes += below.nodes();
                isVolatile |= below.isVolatile();
            }
            summary = new Summary(nodes, isVolatile);
            known.put(id, summary);
        }
        return summary;
    }
}
