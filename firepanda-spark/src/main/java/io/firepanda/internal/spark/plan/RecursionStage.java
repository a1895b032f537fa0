package io.firepanda.internal.spark.plan;

import io.firepanda.internal.plan.ErrorAnalysis;
import io.firepanda.internal.plan.FreeColumns;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanArena;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.Source;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Runs all rounds of a recursive CTE in one task. Its anchor and the tables that its step reads are still scanned by many. */
final class RecursionStage {
    private static final String REASON = "a recursion needs all rows of each round";

    private final StagePlanner planner;
    private final PlanArena arena;
    private final FreeColumns free;
    private final Map<NodeId, NodeId> definitions = new HashMap<>();

    RecursionStage(StagePlanner planner) {
        this.planner = planner;
        this.arena = planner.arena();
        this.free = new FreeColumns(arena);
    }

    Distributed plan(NodeId id, PlanNode.RecursiveCte node) {
        return Distributed.of(arena.replaceInputs(id, List.of(gathered(node.anchor()), local(node.step()))), 1, 0);
    }

    private NodeId gathered(NodeId tree) {
        return planner.exchanges().inOneTask(planner.planWhole(tree), REASON).root();
    }

    /** A tree of the step, with an input in place of each table. */
    private NodeId local(NodeId tree) {
        return arena.transformUp(tree, id -> arena.node(id) instanceof PlanNode.Get get ? leaf(id, get) : id);
    }

    private NodeId leaf(NodeId id, PlanNode.Get get) {
        if (get.source() instanceof Source.Working) {
            return id;
        } else if (get.source() instanceof Source.Shared shared
                && !free.of(shared.definition()).isEmpty()) {
            NodeId definition = definitions.get(shared.definition());
            if (definition == null) {
                definition = local(shared.definition());
                definitions.put(shared.definition(), definition);
            }
            return arena.add(
                    new PlanNode.Get(get.schema(), new Source.Shared(definition), get.columns(), get.filters()));
        }
        // No round may need the rows, and each draws its own random numbers.
        boolean mustWait = get.filters().stream()
                .anyMatch(filter -> arena.exprs().isVolatile(filter) || ErrorAnalysis.canRaise(arena.exprs(), filter));
        return mustWait
                ? arena.filter(
                        gathered(arena.add(new PlanNode.Get(get.schema(), get.source(), get.columns(), List.of()))),
                        get.filters())
                : gathered(id);
    }
}
