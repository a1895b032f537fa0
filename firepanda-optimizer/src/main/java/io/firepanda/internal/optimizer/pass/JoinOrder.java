package io.firepanda.internal.optimizer.pass;

import io.firepanda.internal.optimizer.join.JoinGraph;
import io.firepanda.internal.optimizer.join.JoinRegion;
import io.firepanda.internal.optimizer.join.JoinSearch;
import io.firepanda.internal.plan.NodeId;

/**
 * Rebuilds each region of joins in its cheapest order. Equalities are transitive here, so two tables may be joined that
 * no written predicate links. Semi, anti, mark and left joins are placed too.
 */
final class JoinOrder extends Pass {
    JoinOrder(PassContext context) {
        super(context);
    }

    @Override
    NodeId rewrite(NodeId id) {
        JoinRegion region = JoinRegion.at(arena, id, context::isMovable, this::rewrite);
        if (region == null) {
            return arena.mapInputs(id, this::rewrite);
        }
        JoinGraph graph = new JoinGraph(arena, region, context.estimates(), context.fingerprints());
        return graph.toPlan(new JoinSearch(graph, context.estimates(), exprs, id).cheapest());
    }
}
