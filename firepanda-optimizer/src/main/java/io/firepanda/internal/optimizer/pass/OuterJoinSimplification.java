package io.firepanda.internal.optimizer.pass;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.optimizer.analysis.Nulls;
import io.firepanda.internal.optimizer.analysis.Uniqueness;
import io.firepanda.internal.plan.ColumnId;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.JoinKind;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanNode;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Turns an outer join into an inner one when a predicate above it rejects the NULL-extended rows, and a single join
 * into a left or inner one when its right input cannot have two matches.
 *
 * <p>Valid because those rows are all that the joins differ in. Not under {@code coalesce(b.x, 0) = 0}, which accepts
 * them. Runs before pushdown and join ordering, which it unblocks.
 */
final class OuterJoinSimplification extends Pass {
    private final Nulls nulls = new Nulls(arena);
    private final Uniqueness uniqueness = new Uniqueness(arena);

    OuterJoinSimplification(PassContext context) {
        super(context);
    }

    @Override
    NodeId rewrite(NodeId tree) {
        boolean hasOuterJoin = arena.anyNode(
                tree,
                node -> node instanceof PlanNode.Join join
                        && (join.kind().padsLeft() || join.kind().padsRight()));
        return hasOuterJoin ? rewrite(tree, List.of()) : tree;
    }

    /** @param demands predicates that a row must pass to have any effect on the result */
    private NodeId rewrite(NodeId id, List<ExprId> demands) {
        PlanNode node = arena.node(id);
        if (node instanceof PlanNode.Join join) {
            return join(join, demands);
        }
        List<ExprId> below = node instanceof PlanNode.Filter filter
                ? Lists.concat(filter.conjuncts(), demands)
                : node instanceof PlanNode.Projection projection ? through(projection, demands) : List.of();
        return arena.mapInputs(id, input -> rewrite(input, below));
    }

    private List<ExprId> through(PlanNode.Projection projection, List<ExprId> demands) {
        Map<ColumnId, ExprId> values = definitions(projection.schema(), projection.expressions());
        return demands.stream()
                .map(demand -> inlined(demand, values))
                .filter(Objects::nonNull)
                .toList();
    }

    private NodeId join(PlanNode.Join join, List<ExprId> demands) {
        JoinKind kind = simplestKind(join, demands);
        List<ExprId> both = Lists.concat(join.conditions(), demands);
        List<ExprId> onLeft = switch (kind) {
            case INNER, SEMI -> both;
            case RIGHT, RIGHT_SEMI, RIGHT_ANTI -> join.conditions();
            case FULL -> List.of();
            default -> demands;
        };
        List<ExprId> onRight = switch (kind) {
            case INNER, RIGHT_SEMI -> both;
            case RIGHT, RIGHT_ANTI -> demands;
            case FULL -> List.of();
            default -> join.conditions();
        };
        NodeId left = rewrite(join.left(), onLeft);
        NodeId right = rewrite(join.right(), onRight);
        return kind == join.kind()
                ? arena.rejoin(join, left, right, join.conditions())
                : arena.join(kind, left, right, join.conditions());
    }

    private JoinKind simplestKind(PlanNode.Join join, List<ExprId> demands) {
        JoinKind kind =
                join.kind() == JoinKind.SINGLE && uniqueness.matchesAtMostOne(join) ? JoinKind.LEFT : join.kind();
        if (kind != JoinKind.LEFT && !kind.padsLeft()) {
            return kind;
        }
        boolean alwaysMatches = join.conditions().isEmpty() && uniqueness.hasExactlyOneRow(join.right());
        boolean padsRight =
                kind.padsRight() && !alwaysMatches && !nulls.rejects(demands, arena.columnIds(join.right()));
        boolean padsLeft = kind.padsLeft() && !nulls.rejects(demands, arena.columnIds(join.left()));
        if (padsLeft) {
            return padsRight ? JoinKind.FULL : JoinKind.RIGHT;
        }
        return padsRight ? JoinKind.LEFT : JoinKind.INNER;
    }
}
