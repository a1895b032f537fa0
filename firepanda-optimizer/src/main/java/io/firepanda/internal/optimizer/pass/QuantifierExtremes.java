package io.firepanda.internal.optimizer.pass;

import io.firepanda.internal.plan.AggregateCall;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.JoinSides;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import java.util.List;

/**
 * Compares with the least or the greatest value alone, for {@code < ANY}, {@code > ALL} and an EXISTS on one inequality.
 *
 * <p>Valid because some value is above {@code x} exactly if the greatest is. The values are grouped by whether they are NULL, so
 * the join still sees whether there is a NULL, and whether there is any row. Not with a second condition, which another row than
 * the greatest may be the one to pass.
 */
final class QuantifierExtremes extends Pass {
    /** The executor tests fewer rows as quickly as it would find their extreme. */
    private static final double MIN_ROWS = 8;

    QuantifierExtremes(PassContext context) {
        super(context);
    }

    @Override
    NodeId rewrite(NodeId tree) {
        return arena.transformUp(tree, this::reduce);
    }

    private NodeId reduce(NodeId id) {
        if (!(arena.node(id) instanceof PlanNode.Join join) || join.kind().outputsRight()) {
            return id;
        }
        List<ExprId> tests = arena.expressions(join);
        BoundExpr.Comparison test =
                tests.size() == 1 ? new JoinSides(arena, join.left(), join.right()).across(tests.get(0)) : null;
        if (test == null
                || test.op().holds(-1) == test.op().holds(1)
                || exprs.type(test.right()).isNested()
                || !context.areMovable(tests)
                || context.estimates().rows(join.right()) < MIN_ROWS) {
            return id;
        }
        String function = test.op().holds(-1) ? "max" : "min";
        DataType type = exprs.type(test.right());
        List<Column> columns =
                arena.newColumns(List.of(new Field("is_null", DataType.BOOLEAN), new Field(function, type)));
        NodeId extremes = arena.add(new PlanNode.Aggregate(
                columns,
                join.right(),
                List.of(exprs.add(new BoundExpr.IsNull(test.right(), false))),
                List.of(AggregateCall.plain(function, List.of(test.right()), type)),
                List.of()));
        ExprId reduced = exprs.compare(test.op(), test.left(), exprs.column(columns.get(1)));
        return arena.add(new PlanNode.Join(
                join.schema(),
                join.kind(),
                join.left(),
                extremes,
                join.comparison() == null ? List.of(reduced) : List.of(),
                join.comparison() == null ? null : reduced,
                List.of()));
    }
}
