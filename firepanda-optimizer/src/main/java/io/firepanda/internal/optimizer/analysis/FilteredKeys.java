package io.firepanda.internal.optimizer.analysis;

import io.firepanda.internal.core.vector.Lane;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.ColumnId;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.JoinSides;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanArena;
import io.firepanda.internal.plan.PlanNode;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Finds the integer columns that the executor's join filters are likely to cut down to a small part of their values. A filter
 * goes down through renamings and group keys, but through nothing that computes, so a pass should leave these as they are.
 */
public final class FilteredKeys {
    /** A join that keeps more than this share of a key's values is not counted. */
    private static final double MAX_SHARE = 0.25;

    private final PlanArena arena;
    private final Estimates estimates;
    private final Set<ColumnId> filtered = new HashSet<>();

    private FilteredKeys(PlanArena arena, Estimates estimates) {
        this.arena = arena;
        this.estimates = estimates;
    }

    /** Those of a tree whose build sides have been chosen. */
    public static Set<ColumnId> of(NodeId tree, PlanArena arena, Estimates estimates) {
        FilteredKeys keys = new FilteredKeys(arena, estimates);
        keys.visit(tree);
        return keys.filtered;
    }

    private void visit(NodeId id) {
        PlanNode node = arena.node(id);
        if (node instanceof PlanNode.Join join) {
            join(join);
        } else if (node instanceof PlanNode.Projection projection) {
            passOn(node.schema(), projection.expressions());
        } else if (node instanceof PlanNode.Aggregate aggregate
                && aggregate.groupingSets().isEmpty()) {
            passOn(node.schema(), aggregate.keys());
        }
        node.inputs().forEach(this::visit);
    }

    private void join(PlanNode.Join join) {
        JoinSides sides = new JoinSides(arena, join.left(), join.right());
        for (ExprId condition : join.conditions()) {
            BoundExpr.Comparison key = sides.key(condition);
            if (key == null || key.op().isNullSafe() || !join.kind().dropsUnmatchedLeft()) {
                continue;
            }
            if (filtered.contains(arena.exprs().columnId(key.left()))) {
                add(key.right());
            }
            if (estimates.rows(join.right()) <= MAX_SHARE * estimates.domain(join.left(), key.left())) {
                add(key.left());
            }
        }
    }

    private void passOn(List<Column> schema, List<ExprId> definitions) {
        for (int index = 0; index < definitions.size(); index++) {
            if (filtered.contains(schema.get(index).id())) {
                add(definitions.get(index));
            }
        }
    }

    private void add(ExprId expression) {
        ColumnId column = arena.exprs().columnId(expression);
        if (column != null && Lane.of(arena.exprs().type(expression)) == Lane.LONG) {
            filtered.add(column);
        }
    }
}
