package io.firepanda.internal.optimizer.analysis;

import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.ColumnId;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.JoinSides;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanArena;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.Source;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Proves, from a plan's shape and its frames' unique columns, that no two rows agree on some columns. */
public record Uniqueness(PlanArena arena) {
    /** Whether at most one row has each combination of these columns' values. With none, at most one row in all. */
    public boolean isUnique(NodeId id, Set<ColumnId> columns) {
        PlanNode node = arena.node(id);
        if (node instanceof PlanNode.Aggregate aggregate) {
            return aggregate.groupingSets().isEmpty()
                    && columns.containsAll(PlanArena.ids(
                            node.schema().subList(0, aggregate.keys().size())));
        } else if (node instanceof PlanNode.Projection projection) {
            Set<ColumnId> passed = new HashSet<>();
            for (int index = 0; index < node.schema().size(); index++) {
                ColumnId source =
                        arena.exprs().columnId(projection.expressions().get(index));
                if (source != null && columns.contains(node.schema().get(index).id())) {
                    passed.add(source);
                }
            }
            return isUnique(projection.input(), passed);
        } else if (node instanceof PlanNode.Get get && get.source() instanceof Source.Stored stored) {
            return IntStream.range(0, get.columns().size())
                    .filter(index -> columns.contains(get.schema().get(index).id()))
                    .map(get.columns()::get)
                    .anyMatch(position -> position == PlanNode.Get.ROW_ID
                            || (position >= 0 && stored.data().isUnique(position)));
        } else if (node instanceof PlanNode.Values values) {
            return values.rows().size() <= 1;
        } else if (node instanceof PlanNode.Join join) {
            return !join.kind().outputsRight() && isUnique(join.left(), columns);
        }
        return limitsToOne(node, columns)
                || (node.inputs().size() == 1
                        && !(node instanceof PlanNode.Unnest)
                        && isUnique(node.inputs().get(0), columns));
    }

    private boolean limitsToOne(PlanNode node, Set<ColumnId> columns) {
        return (node instanceof PlanNode.Limit limit && limit.limit() == 1)
                || (node instanceof PlanNode.Order order && order.limit() == 1)
                || (node instanceof PlanNode.Distinct distinct
                        && distinct.keys().stream()
                                .allMatch(key -> columns.contains(arena.exprs().columnId(key))));
    }

    /** Whether a left row can have at most one match. */
    public boolean matchesAtMostOne(PlanNode.Join join) {
        return matchesAtMostOne(join.left(), join.right(), join.conditions());
    }

    public boolean matchesAtMostOne(NodeId left, NodeId right, List<ExprId> conditions) {
        JoinSides sides = new JoinSides(arena, left, right);
        Set<ColumnId> fixed = new HashSet<>();
        for (ExprId condition : conditions) {
            BoundExpr.Comparison key = sides.key(condition);
            ColumnId column = key == null ? null : arena.exprs().columnId(key.right());
            if (column != null) {
                fixed.add(column);
            }
        }
        return isUnique(right, fixed);
    }

    public boolean hasExactlyOneRow(NodeId id) {
        PlanNode node = arena.node(id);
        return (node instanceof PlanNode.Projection projection && hasExactlyOneRow(projection.input()))
                || (node instanceof PlanNode.Values values && values.rows().size() == 1)
                || (node instanceof PlanNode.Aggregate aggregate && aggregate.isUngrouped());
    }
}
