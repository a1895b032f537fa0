package io.firepanda.internal.exec.physical;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.exec.expression.Layout;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.ExprArena;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.JoinKind;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanArena;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.WindowCall;
import io.firepanda.internal.plan.function.CompareOp;
import io.firepanda.types.DataType;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Plans what POSITIONAL JOIN is built as: a full join of two inputs on their row numbers, sorted by those. The
 * rows can be paired as they come, with no index and no sort.
 */
record PositionalPlanner(PhysicalPlanner planner, NodeId id) {
    /** An input without its row numbers. */
    private record Side(NodeId rows, Column number) {}

    /** Null if the sort is not of that kind. */
    @Nullable
    Operator plan(PlanNode.Order order) {
        PlanArena arena = planner.arena();
        ExprArena exprs = planner.exprs();
        if (order.limit() != PlanNode.NO_LIMIT
                || order.keys().size() != 1
                || order.keys().get(0).descending()
                || !(exprs.get(order.keys().get(0).expression()) instanceof BoundExpr.Coalesce key)
                || !(belowSelections(order.input()) instanceof PlanNode.Join join)
                || join.kind() != JoinKind.FULL
                || join.conditions().size() != 1
                || !(exprs.get(join.conditions().get(0)) instanceof BoundExpr.Comparison condition)
                || condition.op() != CompareOp.EQUAL) {
            return null;
        }
        Side left = numbered(join.left());
        Side right = numbered(join.right());
        if (left == null || right == null) {
            return null;
        }
        Set<ExprId> numbers = Set.copyOf(exprs.columns(List.of(left.number, right.number)));
        if (!Set.copyOf(key.operands()).equals(numbers)
                || !Set.copyOf(condition.children()).equals(numbers)) {
            return null;
        }

        int kept = planner.addPipeline(
                () -> planner.plan(right.rows, PushedFilters.NONE), new Breaker.Sequence(id, types(right)));
        Operator pairs =
                new Operator.Zip(id, planner.plan(left.rows, PushedFilters.NONE), types(left), kept, types(right));
        List<Column> columns = Stream.of(left, right)
                .flatMap(side -> Lists.concat(arena.schema(side.rows), List.of(side.number)).stream())
                .toList();
        Layout layout = new Layout(columns);
        return PhysicalPlanner.reorder(id, pairs, Lists.map(order.schema(), column -> layout.position(column.id())));
    }

    private List<DataType> types(Side side) {
        return Lists.map(planner.arena().schema(side.rows), Column::type);
    }

    private @Nullable Side numbered(NodeId input) {
        if (!(belowSelections(input) instanceof PlanNode.Window window)
                || !window.isRanking()
                || window.limit() != PlanNode.NO_LIMIT) {
            return null;
        }
        WindowCall call = window.calls().get(0);
        return call.call().function().equals("row_number")
                        && call.partition().isEmpty()
                        && call.order().isEmpty()
                ? new Side(window.input(), window.schema().get(window.schema().size() - 1))
                : null;
    }

    /** Looks through projections that only pick columns. */
    private PlanNode belowSelections(NodeId tree) {
        PlanNode node = planner.arena().node(tree);
        return node instanceof PlanNode.Projection projection
                        && projection.expressions().equals(planner.exprs().columns(node.schema()))
                ? belowSelections(projection.input())
                : node;
    }
}
