package io.firepanda.internal.plan.lower;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.ErrorAnalysis;
import io.firepanda.internal.plan.ExprArena;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.JoinKind;
import io.firepanda.internal.plan.JoinSides;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanArena;
import io.firepanda.internal.plan.PlanNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Gives each comma join under a filter the equalities that its two sides cover, in written order. A key that can raise
 * takes the earlier conjuncts on its side with it, since they may be its guard.
 *
 * <p>Conjuncts that do not need a correlated subquery also go below it, which keeps its domain small.
 */
final class CommaJoins {
    private final PlanArena arena;
    private final ExprArena exprs;
    private final Map<NodeId, JoinSides> knownSides = new HashMap<>();

    private enum Place {
        ABOVE,
        KEY,
        LEFT,
        RIGHT
    }

    private CommaJoins(PlanArena arena) {
        this.arena = arena;
        this.exprs = arena.exprs();
    }

    static LogicalPlan apply(LogicalPlan plan) {
        return plan.rewriteTrees(tree -> new CommaJoins(plan.arena()).rewrite(tree, List.of()));
    }

    /** The subtree, rewritten, and filtered by the conjuncts. */
    private NodeId rewrite(NodeId id, List<ExprId> conjuncts) {
        PlanNode node = arena.node(id);
        if (node instanceof PlanNode.Filter filter
                && (conjuncts.isEmpty() || arena.node(filter.input()) instanceof PlanNode.Join)) {
            return rewrite(filter.input(), Lists.concat(filter.conjuncts(), conjuncts));
        }
        if (!(node instanceof PlanNode.Join join) || conjuncts.isEmpty()) {
            return arena.filter(arena.mapInputs(id, input -> rewrite(input, List.of())), conjuncts);
        }
        List<Place> places = places(id, join, conjuncts);
        NodeId left = rewrite(join.left(), at(Place.LEFT, places, conjuncts));
        NodeId right = rewrite(join.right(), at(Place.RIGHT, places, conjuncts));
        List<ExprId> conditions = Lists.concat(join.conditions(), at(Place.KEY, places, conjuncts));
        return arena.filter(arena.rejoin(join, left, right, conditions), at(Place.ABOVE, places, conjuncts));
    }

    private List<Place> places(NodeId id, PlanNode.Join join, List<ExprId> conjuncts) {
        JoinSides sides = sides(id, join);
        List<Place> places = new ArrayList<>();
        for (ExprId conjunct : conjuncts) {
            Place place = exprs.isVolatile(conjunct) ? Place.ABOVE : placeOfKey(id, conjunct);
            if (place != Place.ABOVE) {
                takeGuards(conjunct, sides, join, places, conjuncts);
            } else if (!join.outerColumns().isEmpty() && staysLeft(conjunct, join, sides)) {
                boolean isSafe = !ErrorAnalysis.canRaise(exprs, conjunct)
                        || (!places.contains(Place.ABOVE) && keepsEveryLeftRow(join.kind()));
                place = isSafe && !exprs.isVolatile(conjunct) ? Place.LEFT : Place.ABOVE;
            }
            places.add(place);
        }
        return places;
    }

    /** Where a conjunct must go to become the key of this join or of one below it. */
    private Place placeOfKey(NodeId id, ExprId conjunct) {
        if (!(exprs.get(conjunct) instanceof BoundExpr.Comparison comparison)
                || !comparison.op().isEquality()) {
            return Place.ABOVE;
        }
        if (arena.node(id) instanceof PlanNode.Filter filter) {
            return placeOfKey(filter.input(), conjunct);
        }
        if (!(arena.node(id) instanceof PlanNode.Join join)) {
            return Place.ABOVE;
        }
        JoinSides sides = sides(id, join);
        if (staysLeft(conjunct, join, sides)) {
            return placeOfKey(join.left(), conjunct) == Place.ABOVE ? Place.ABOVE : Place.LEFT;
        }
        if (staysRight(conjunct, join, sides)) {
            return placeOfKey(join.right(), conjunct) == Place.ABOVE ? Place.ABOVE : Place.RIGHT;
        }
        boolean isComma = join.kind() == JoinKind.INNER && join.conditions().isEmpty();
        return isComma && sides.key(conjunct) != null ? Place.KEY : Place.ABOVE;
    }

    private void takeGuards(ExprId key, JoinSides sides, PlanNode.Join join, List<Place> places, List<ExprId> all) {
        for (ExprId operand : exprs.get(key).children()) {
            if (!ErrorAnalysis.canRaise(exprs, operand)) {
                continue;
            }
            for (int index = 0; index < places.size(); index++) {
                ExprId earlier = all.get(index);
                if (places.get(index) != Place.ABOVE || exprs.isVolatile(earlier)) {
                    continue;
                }
                if (sides.readsLeft(operand) && staysLeft(earlier, join, sides)) {
                    places.set(index, Place.LEFT);
                } else if (sides.readsRight(operand) && staysRight(earlier, join, sides)) {
                    places.set(index, Place.RIGHT);
                }
            }
        }
    }

    private boolean staysLeft(ExprId conjunct, PlanNode.Join join, JoinSides sides) {
        Column mark = join.mark();
        return join.kind().outputsLeft()
                && !join.kind().padsLeft()
                && !sides.readsRight(conjunct)
                && (mark == null || !exprs.readsAny(conjunct, Set.of(mark.id())));
    }

    private static boolean staysRight(ExprId conjunct, PlanNode.Join join, JoinSides sides) {
        return join.kind() == JoinKind.INNER && !sides.readsLeft(conjunct);
    }

    private static boolean keepsEveryLeftRow(JoinKind kind) {
        return kind.padsRight() || kind == JoinKind.MARK;
    }

    private JoinSides sides(NodeId id, PlanNode.Join join) {
        return knownSides.computeIfAbsent(id, key -> new JoinSides(arena, join.left(), join.right()));
    }

    private static List<ExprId> at(Place place, List<Place> places, List<ExprId> conjuncts) {
        return IntStream.range(0, conjuncts.size())
                .filter(index -> places.get(index) == place)
                .mapToObj(conjuncts::get)
                .toList();
    }
}
