package io.firepanda.internal.optimizer.pass;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.optimizer.analysis.Nulls;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.ColumnId;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.JoinKind;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanNode;
import java.util.List;
import java.util.Set;

/**
 * Turns {@code a LEFT JOIN b ON a.x = b.y WHERE b.y IS NULL} into an anti join, with NULLs for the columns of {@code b}. That
 * builds only the keys, and has a better estimate.
 *
 * <p>Valid because no row with a match passes the filter. Not for a column that can be NULL in such a row, as {@code b.z} can.
 * Runs after pushdown, which has put the filter right above the join.
 */
final class AntiJoinRecognition extends Pass {
    private final Nulls nulls = new Nulls(arena);

    AntiJoinRecognition(PassContext context) {
        super(context);
    }

    @Override
    NodeId rewrite(NodeId tree) {
        return arena.transformUp(tree, this::recognize);
    }

    private NodeId recognize(NodeId id) {
        if (!(arena.node(id) instanceof PlanNode.Filter filter)
                || !(arena.node(filter.input()) instanceof PlanNode.Join join)
                || (join.kind() != JoinKind.LEFT && join.kind() != JoinKind.RIGHT)
                // An anti join stops at a row's first match, and tests other pairs than a left join does.
                || !context.areMovable(join.conditions())) {
            return id;
        }
        NodeId kept = join.kind() == JoinKind.LEFT ? join.left() : join.right();
        NodeId padded = join.kind() == JoinKind.LEFT ? join.right() : join.left();
        List<ExprId> others = filter.conjuncts().stream()
                .filter(conjunct -> !dropsMatches(conjunct, padded, join.conditions()))
                .toList();
        if (others.size() == filter.conjuncts().size()) {
            return id;
        }
        Set<ColumnId> missing = arena.columnIds(padded);
        List<ExprId> values = Lists.map(
                join.schema(),
                column -> missing.contains(column.id())
                        ? exprs.constant(Value.nullOf(column.type()))
                        : exprs.column(column));
        NodeId unmatched = arena.join(JoinKind.ANTI, kept, padded, join.conditions());
        return arena.filter(arena.projection(unmatched, join.schema(), values), others);
    }

    /** Whether a conjunct says that a column of the padded side is NULL, which it is in no match. */
    private boolean dropsMatches(ExprId conjunct, NodeId padded, List<ExprId> conditions) {
        if (!(exprs.get(conjunct) instanceof BoundExpr.IsNull test) || test.negated()) {
            return false;
        }
        ColumnId column = exprs.columnId(test.input());
        return column != null
                && arena.columnIds(padded).contains(column)
                && (nulls.rejects(conditions, Set.of(column)) || !nulls.canBeNull(padded, test.input()));
    }
}
