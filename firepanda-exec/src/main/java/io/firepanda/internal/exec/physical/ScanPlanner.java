package io.firepanda.internal.exec.physical;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.source.ScanPredicate;
import io.firepanda.internal.exec.expression.Layout;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.ExprArena;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanArena;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.Source;
import io.firepanda.internal.plan.function.CompareOp;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Plans a Get: the scan, and one filter for its own conjuncts and for the join filters that have come down to it. */
record ScanPlanner(PhysicalPlanner planner, NodeId id, PlanNode.Get node, PushedFilters filters) {
    Operator plan() {
        Operator scan = scan();
        if (node.filters().isEmpty() && filters.isEmpty()) {
            return scan;
        }
        return new Operator.Filter(
                id,
                scan,
                new Layout(node.schema()),
                node.filters(),
                filters.placed(node.schema(), index -> index),
                false);
    }

    private Operator scan() {
        if (node.source() instanceof Source.Stored stored) {
            List<JoinFilter.OnColumn> ranges = filters.placed(node.schema(), node.columns()::get).stream()
                    .filter(placed -> placed.position() != PlanNode.Get.ROW_ID)
                    .toList();
            return new Operator.TableScan(id, stored.data(), node.columns(), predicates(), ranges);
        }
        Operator rows = node.source() instanceof Source.Shared shared
                ? new Operator.ResultScan(id, planner.sharedPipeline(id, shared.definition()))
                : new Operator.WorkingTableScan(id, (Source.Working) node.source());
        return PhysicalPlanner.reorder(id, rows, node.columns());
    }

    /** The ranges that the source may skip by. */
    private List<ScanPredicate> predicates() {
        List<ScanPredicate> predicates = new ArrayList<>();
        for (ExprId conjunct : node.filters()) {
            BoundExpr expr = planner.exprs().get(conjunct);
            if (expr instanceof BoundExpr.Comparison comparison) {
                addRange(comparison.op(), comparison.left(), List.of(comparison.right()), predicates);
                addRange(comparison.op().flipped(), comparison.right(), List.of(comparison.left()), predicates);
            } else if (expr instanceof BoundExpr.InList in) {
                addRange(CompareOp.EQUAL, in.input(), in.items(), predicates);
            }
        }
        predicates.removeIf(predicate -> predicate.column() == PlanNode.Get.ROW_ID);
        return predicates;
    }

    private void addRange(CompareOp op, ExprId operand, List<ExprId> bounds, List<ScanPredicate> predicates) {
        ExprArena exprs = planner.exprs();
        List<Value> values = bounds.stream()
                .map(exprs::constantValue)
                .filter(value -> value != null && !value.isNull())
                .toList();
        if (exprs.get(operand) instanceof BoundExpr.ColumnRef ref
                && values.size() == bounds.size()
                && !(op.holds(-1) && op.holds(1))) {
            predicates.add(new ScanPredicate(
                    node.columns().get(PlanArena.ids(node.schema()).indexOf(ref.column())),
                    op.holds(-1) ? null : bound(op, Collections.min(values, Value::compareWith), 1),
                    op.holds(1) ? null : bound(op, Collections.max(values, Value::compareWith), -1)));
        }
    }

    /** A range includes its bounds, so a strict comparison of whole numbers starts one step further in. */
    private static Value bound(CompareOp op, Value value, int step) {
        return !op.holds(0)
                        && value.payload() instanceof Long number
                        && number > Long.MIN_VALUE
                        && number < Long.MAX_VALUE
                ? new Value(value.type(), number + step)
                : value;
    }
}
