package io.firepanda.internal.optimizer.pass;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanNode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Moves a bound on {@code row_number} or {@code rank} from a filter into the window below it, which can then drop most rows
 * before it sorts them.
 *
 * <p>Valid because a row's rank depends only on the rows before it. Not for {@code dense_rank}, which any number of rows may
 * precede, nor beside another call, which may need the dropped rows. Runs after projection_pushdown has removed the calls
 * that nothing reads.
 */
final class RankLimit extends Pass {
    RankLimit(PassContext context) {
        super(context);
    }

    @Override
    NodeId rewrite(NodeId tree) {
        return arena.transformUp(
                tree,
                id -> arena.node(id) instanceof PlanNode.Filter filter
                                && arena.node(filter.input()) instanceof PlanNode.Window window
                                && window.isRanking()
                                && window.limit() == PlanNode.NO_LIMIT
                        ? limit(id, filter, window)
                        : id);
    }

    private NodeId limit(NodeId id, PlanNode.Filter filter, PlanNode.Window window) {
        ExprId rank = exprs.column(window.schema().get(window.schema().size() - 1));
        long limit = Long.MAX_VALUE;
        List<ExprId> rest = new ArrayList<>();
        for (ExprId conjunct : filter.conjuncts()) {
            BoundExpr.Comparison bound = upperBound(conjunct, rank);
            if (bound != null) {
                long value = Math.max(
                        0, requireNonNull(exprs.constantValue(bound.right())).asLong());
                limit = Math.min(limit, bound.op().holds(0) ? value : Math.max(0, value - 1));
            }
            if (bound == null || !bound.op().holds(-1)) {
                rest.add(conjunct);
            }
        }
        if (limit == Long.MAX_VALUE) {
            return id;
        }
        return arena.filter(
                arena.add(new PlanNode.Window(window.schema(), window.input(), window.calls(), limit)), rest);
    }

    /** The conjunct with the rank on its left, if it is {@code <}, {@code <=} or {@code =} a constant. */
    private BoundExpr.@Nullable Comparison upperBound(ExprId conjunct, ExprId rank) {
        if (!(exprs.get(conjunct) instanceof BoundExpr.Comparison written)) {
            return null;
        }
        BoundExpr.Comparison comparison = written.left().equals(rank) ? written : written.flipped();
        Value value = exprs.constantValue(comparison.right());
        return comparison.left().equals(rank) && !comparison.op().holds(1) && value != null && !value.isNull()
                ? comparison
                : null;
    }
}
