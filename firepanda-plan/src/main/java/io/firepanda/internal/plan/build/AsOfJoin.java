package io.firepanda.internal.plan.build;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.ColumnId;
import io.firepanda.internal.plan.ExprArena;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.JoinKind;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.function.CompareOp;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Builds an ASOF join of any kind from the plan's two, inner and left.
 *
 * <p>To keep the right rows that were nearest to none, the right side is numbered and shared: the as-of join finds the
 * number of each left row's match, and an ordinary outer join on that number brings in the right side's columns.
 */
final class AsOfJoin {
    private final Context context;
    private final ExprArena exprs;
    private final JoinKind kind;
    private final BoundRelation right;
    private final @Nullable NodeId numbered;

    AsOfJoin(Context context, JoinKind kind, BoundRelation written) {
        this.context = context;
        this.exprs = context.exprs;
        this.kind = kind;
        if (!kind.padsLeft()) {
            this.numbered = null;
            this.right = written;
        } else if (context.freeColumns(written.node()).isEmpty()) {
            this.numbered = context.overAllRows(
                    written.node(), "row_number", context.arena.newColumn("row_number", DataType.BIGINT));
            NodeId copy = context.arena.getShared(numbered);
            this.right = new BoundRelation(copy, written.names().mapValues(renaming(numbered, copy)));
        } else {
            throw new UnsupportedFeatureException(
                    "A RIGHT or FULL ASOF join that reads an outer query is not supported");
        }
    }

    /** The right side, as the condition and the query above are to see it. */
    BoundRelation right() {
        return right;
    }

    NodeId join(NodeId left, NodeId rightInput, List<ExprId> conditions) {
        if (numbered == null) {
            return nearest(left, rightInput, conditions);
        } else if (!rightInput.equals(right.node())) {
            throw new UnsupportedFeatureException(
                    "A subquery on the right side of a RIGHT or FULL ASOF join is not supported");
        }
        NodeId candidates = context.arena.getShared(numbered);
        NodeId matched = nearest(
                left,
                candidates,
                conditions.stream().map(renaming(rightInput, candidates)).toList());
        return context.arena.join(
                kind,
                matched,
                rightInput,
                List.of(exprs.compare(CompareOp.EQUAL, number(candidates), number(rightInput))));
    }

    private ExprId number(NodeId node) {
        List<Column> schema = context.arena.schema(node);
        return exprs.column(schema.get(schema.size() - 1));
    }

    private UnaryOperator<ExprId> renaming(NodeId from, NodeId to) {
        List<Column> targets = context.arena.schema(to);
        Map<ColumnId, ExprId> replacements = new HashMap<>();
        context.arena
                .schema(from)
                .forEach(column -> replacements.put(column.id(), exprs.column(targets.get(replacements.size()))));
        return expression -> exprs.substitute(expression, replacements);
    }

    private NodeId nearest(NodeId left, NodeId candidates, List<ExprId> conditions) {
        List<ExprId> others = new ArrayList<>();
        List<ExprId> inequalities = new ArrayList<>();
        for (ExprId condition : conditions) {
            ExprId inequality = inequality(condition, left, candidates);
            if (inequality == null) {
                others.add(condition);
            } else {
                inequalities.add(inequality);
            }
        }
        if (inequalities.size() != 1) {
            throw new BindingException("An ASOF join needs exactly one inequality between its sides");
        } else if (!kind.outputsRight()) {
            // A row has a nearest match exactly when it has any.
            return context.arena.join(kind, left, candidates, conditions);
        }
        return context.join(
                kind.padsRight() ? JoinKind.ASOF_LEFT : JoinKind.ASOF,
                left,
                candidates,
                List.copyOf(others),
                inequalities.get(0),
                null);
    }

    /** A condition as an inequality from the left side to the right, if it is one. */
    private @Nullable ExprId inequality(ExprId condition, NodeId left, NodeId candidates) {
        if (exprs.get(condition) instanceof BoundExpr.Comparison test
                && test.op() != test.op().flipped()) {
            if (readsOnly(test.left(), left, candidates) && readsOnly(test.right(), candidates, left)) {
                return condition;
            } else if (readsOnly(test.right(), left, candidates) && readsOnly(test.left(), candidates, left)) {
                return exprs.compare(test.op().flipped(), test.right(), test.left());
            }
        }
        return null;
    }

    private boolean readsOnly(ExprId expression, NodeId side, NodeId other) {
        Set<ColumnId> used = exprs.columnsUsed(expression);
        return context.reads(used, side) && !context.reads(used, other);
    }
}
