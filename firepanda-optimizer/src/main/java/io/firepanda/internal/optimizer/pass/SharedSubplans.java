package io.firepanda.internal.optimizer.pass;

import io.firepanda.internal.plan.CanonicalForm;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.Source;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Computes once a join or an aggregate that a plan has twice, such as a view that a query and its subquery both read.
 *
 * <p>A shared result is stored, and no key filter from above reaches its scans, so it must be much smaller than what it
 * reads. Not below a limit, which might never have asked for the row on which it raises.
 */
final class SharedSubplans extends Pass {
    private static final double MIN_REDUCTION = 8;

    /** An aggregate or a window stores its rows whether or not it is shared. */
    private static final double MIN_REDUCTION_OF_BREAKER = 3;

    private final Map<Long, List<NodeId>> candidates = new HashMap<>();
    private final Map<NodeId, NodeId> twins = new HashMap<>();

    SharedSubplans(PassContext context) {
        super(context);
    }

    @Override
    NodeId rewrite(NodeId tree) {
        List<NodeId> breakers = new ArrayList<>();
        collect(tree, breakers, false);
        if (breakers.size() < 2) {
            return tree;
        }
        candidates.clear();
        breakers.forEach(id -> candidates
                .computeIfAbsent(context.fingerprints().of(id), key -> new ArrayList<>())
                .add(id));
        return share(tree);
    }

    private void collect(NodeId id, List<NodeId> breakers, boolean mayStopEarly) {
        PlanNode node = arena.node(id);
        boolean readsAll = node instanceof PlanNode.Aggregate || node instanceof PlanNode.Order;
        if (node instanceof PlanNode.Aggregate
                || ((node instanceof PlanNode.Join || node instanceof PlanNode.Window) && !mayStopEarly)) {
            breakers.add(id);
        }
        for (NodeId input : node.inputs()) {
            collect(input, breakers, node instanceof PlanNode.Limit || (mayStopEarly && !readsAll));
        }
    }

    private NodeId share(NodeId id) {
        if (!twins.containsKey(id)) {
            findTwins(id);
        }
        NodeId first = twins.get(id);
        if (first == null) {
            return arena.mapInputs(id, this::share);
        }
        return arena.get(new Source.Shared(first), arena.schema(id));
    }

    private void findTwins(NodeId id) {
        List<NodeId> alike = candidates.getOrDefault(context.fingerprints().of(id), List.of());
        if (alike.size() < 2 || !alike.contains(id) || !isWorthSharing(id)) {
            return;
        }
        CanonicalForm form = form(id);
        List<NodeId> equal = alike.stream()
                .filter(other -> !twins.containsKey(other)
                        && isSelfContained(other)
                        && form(other).equals(form))
                .toList();
        if (equal.size() > 1) {
            equal.forEach(twin -> twins.put(twin, id));
            // What is inside the copies is now computed once, and so no longer a twin of anything.
            equal.forEach(twin ->
                    arena.forEachNode(twin, inner -> candidates.values().forEach(ids -> ids.remove(inner))));
        }
    }

    private boolean isWorthSharing(NodeId id) {
        return isSelfContained(id)
                && rowsRead(id)
                        >= (arena.node(id) instanceof PlanNode.Join ? MIN_REDUCTION : MIN_REDUCTION_OF_BREAKER)
                                * context.estimates().rows(id);
    }

    private boolean isSelfContained(NodeId id) {
        return !arena.anyNode(
                id,
                node -> (node instanceof PlanNode.Get get && !(get.source() instanceof Source.Stored))
                        || arena.expressions(node).stream().anyMatch(exprs::isVolatile));
    }

    private double rowsRead(NodeId id) {
        PlanNode node = arena.node(id);
        if (node instanceof PlanNode.Get get && get.source() instanceof Source.Stored stored) {
            return (double) stored.data().rowCount();
        }
        return node.inputs().stream().mapToDouble(this::rowsRead).sum();
    }

    private CanonicalForm form(NodeId id) {
        return CanonicalForm.of(new LogicalPlan(arena, id, List.of()));
    }
}
