package io.firepanda.internal.optimizer.analysis;

import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanArena;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.Source;
import io.firepanda.internal.plan.explain.Explain;
import java.util.HashMap;
import java.util.Map;

/**
 * Hashes subtrees and expressions by what they compute, and not by their ids or the order in which they were written.
 * The hashes are the same on every run, so they can break ties.
 */
public final class Fingerprints {
    private static final long ODD_MULTIPLIER = 0x9E3779B97F4A7C15L;

    private final PlanArena arena;
    private final Lineage lineage;
    private final Map<NodeId, Long> known = new HashMap<>();

    public Fingerprints(PlanArena arena, Lineage lineage) {
        this.arena = arena;
        this.lineage = lineage;
    }

    public long of(NodeId id) {
        Long hash = known.get(id);
        if (hash == null) {
            PlanNode node = arena.node(id);
            long parts = Explain.operator(node).hashCode();
            if (node instanceof PlanNode.Get get && get.source() instanceof Source.Stored stored) {
                parts += mix(stored.data().schema().names().hashCode())
                        + stored.data().rowCount();
            }
            for (NodeId input : node.inputs()) {
                parts += of(input);
            }
            for (ExprId expression : arena.expressions(node)) {
                parts += of(expression);
            }
            hash = mix(parts);
            known.put(id, hash);
        }
        return hash;
    }

    public long of(ExprId id) {
        BoundExpr expr = arena.exprs().get(id);
        long hash = expr.getClass().getSimpleName().hashCode();
        Lineage.Origin origin = lineage.origin(id);
        if (origin != null) {
            hash += origin.source().schema().field(origin.position()).name().hashCode();
        } else if (expr instanceof BoundExpr.Constant constant) {
            hash += String.valueOf(constant.value().payload()).hashCode();
        } else if (expr instanceof BoundExpr.Call call) {
            hash += call.function().hashCode();
        }
        boolean isSymmetric = expr instanceof BoundExpr.Comparison;
        for (ExprId child : expr.children()) {
            hash = (isSymmetric ? hash : mix(hash)) + of(child);
        }
        return mix(hash);
    }

    private static long mix(long value) {
        long product = value * ODD_MULTIPLIER;
        return product ^ (product >>> Integer.SIZE);
    }
}
