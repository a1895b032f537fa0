package io.firepanda.internal.optimizer.join;

import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.JoinKind;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanArena;
import io.firepanda.internal.plan.PlanNode;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Adjacent joins that may be done in any order, taken apart into inputs and predicates.
 *
 * <p>A join or filter whose condition can raise or is volatile ends a region, since another order would evaluate it on
 * other rows. So do joins that pad their left input or check for a single match, but for an uncorrelated subquery, whose check does not depend on the left.
 */
public final class JoinRegion {
    /** A set of inputs is a bit mask. */
    private static final int MAX_INPUTS = Long.SIZE;

    private static final Set<JoinKind> ATTACHING =
            EnumSet.of(JoinKind.SEMI, JoinKind.ANTI, JoinKind.NULL_AWARE_ANTI, JoinKind.MARK, JoinKind.LEFT);

    private final PlanArena arena;
    private final Predicate<ExprId> isMovable;
    private final List<Input> inputs = new ArrayList<>();
    private final List<ExprId> predicates = new ArrayList<>();
    private int joins;

    /**
     * A relation of the region.
     *
     * @param attachedBy for the right input of a join that is not inner, that join. It stays the right input of such a
     *     join, which may go anywhere above the relations that its conditions read
     */
    record Input(NodeId node, PlanNode.@Nullable Join attachedBy) {}

    private JoinRegion(PlanArena arena, Predicate<ExprId> isMovable) {
        this.arena = arena;
        this.isMovable = isMovable;
    }

    /**
     * The largest region with this root, or null if the root belongs to none.
     *
     * @param rewriteInput is applied to each input, and must keep its columns
     */
    public static @Nullable JoinRegion at(
            PlanArena arena, NodeId root, Predicate<ExprId> isMovable, UnaryOperator<NodeId> rewriteInput) {
        JoinRegion region = new JoinRegion(arena, isMovable);
        if (!region.belongs(root)) {
            return null;
        }
        region.collect(root, rewriteInput);
        return region;
    }

    List<Input> inputs() {
        return inputs;
    }

    List<ExprId> predicates() {
        return predicates;
    }

    private boolean belongs(NodeId id) {
        PlanNode node = arena.node(id);
        boolean fits = node instanceof PlanNode.Filter filter
                ? belongs(filter.input())
                : node instanceof PlanNode.Join join
                        && (join.kind() == JoinKind.INNER
                                || ATTACHING.contains(join.kind())
                                || (join.kind() == JoinKind.SINGLE
                                        && join.conditions().isEmpty()))
                        && joins + 1 < MAX_INPUTS;
        return fits && arena.expressions(node).stream().allMatch(isMovable);
    }

    private void collect(NodeId id, UnaryOperator<NodeId> rewriteInput) {
        if (!belongs(id)) {
            inputs.add(new Input(rewriteInput.apply(id), null));
        } else if (arena.node(id) instanceof PlanNode.Filter filter) {
            collect(filter.input(), rewriteInput);
            predicates.addAll(filter.conjuncts());
        } else if (arena.node(id) instanceof PlanNode.Join join) {
            joins++;
            collect(join.left(), rewriteInput);
            if (join.kind() == JoinKind.INNER) {
                collect(join.right(), rewriteInput);
                predicates.addAll(join.conditions());
            } else {
                inputs.add(new Input(rewriteInput.apply(join.right()), join));
            }
        }
    }
}
