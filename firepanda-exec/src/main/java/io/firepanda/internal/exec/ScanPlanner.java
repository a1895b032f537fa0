package io.firepanda.internal.exec;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.scan.FileSource;
import io.firepanda.internal.core.scan.ScanFailure;
import io.firepanda.internal.core.scan.ScanPredicate;
import io.firepanda.internal.exec.expression.Layout;
import io.firepanda.internal.exec.expression.Selector;
import io.firepanda.internal.exec.join.KeyFilter;
import io.firepanda.internal.exec.operator.Stages;
import io.firepanda.internal.exec.pipeline.Execution;
import io.firepanda.internal.exec.pipeline.Flow;
import io.firepanda.internal.exec.pipeline.Stage;
import io.firepanda.internal.exec.rows.Collector;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.ColumnId;
import io.firepanda.internal.plan.CompareOp;
import io.firepanda.internal.plan.ExprArena;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.PlanArena;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.Source;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Opens a Get: the scan, and one filter for its own conjuncts and for the key filters that joins have sent down. */
record ScanPlanner(PhysicalPlanner planner, PlanNode.Get node, Demand demand) {
    Opened open() {
        Execution execution = planner.execution();
        Layout layout = new Layout(node.schema())
                .retain(demand.plus(node.filters(), execution.exprs()).columns());
        int[] columns = layout.columns().stream()
                .mapToInt(column -> sourcePosition(column.id()))
                .toArray();
        Flow flow;
        if (node.source() instanceof Source.Stored stored) {
            flow = Flow.of(() -> stored.data().open(columns, predicates(), execution.context()));
            flow = stored.data() instanceof FileSource ? flow.then(unwrappingFailures()) : flow;
        } else {
            Flow rows = node.source() instanceof Source.Shared shared
                    ? planner.sharedRows(shared.definition())
                    : Collector.flow(planner.workingRows((Source.Working) node.source()));
            flow = rows.then(Stages.reorder(columns));
        }
        Opened scan = new Opened(flow, layout);
        return node.filters().isEmpty() && demand.filters().isEmpty()
                ? scan
                : scan.then(Stages.filter(
                        layout.types(), () -> execution.compiler(layout).selector(node.filters(), hints(layout))));
    }

    private static Stage unwrappingFailures() {
        return next -> batch -> {
            try {
                return next.accept(batch);
            } catch (ScanFailure e) {
                throw e.fault();
            }
        };
    }

    private int sourcePosition(ColumnId column) {
        return node.columns().get(PlanArena.ids(node.schema()).indexOf(column));
    }

    private List<Selector> hints(Layout layout) {
        List<Selector> hints = new ArrayList<>();
        for (Column column : layout.columns()) {
            demand.filtersOf(column.id())
                    .forEach(filter -> hints.add(filter.selector(layout.position(column.id()), column.type())));
        }
        return hints;
    }

    /** The ranges that the source may skip by. */
    private List<ScanPredicate> predicates() {
        List<ScanPredicate> predicates = new ArrayList<>();
        for (ExprId conjunct : node.filters()) {
            BoundExpr expr = planner.arena().exprs().get(conjunct);
            if (expr instanceof BoundExpr.Comparison comparison) {
                addRange(comparison.op(), comparison.left(), List.of(comparison.right()), predicates);
                addRange(comparison.op().flipped(), comparison.right(), List.of(comparison.left()), predicates);
            } else if (expr instanceof BoundExpr.InList in) {
                addRange(CompareOp.EQUAL, in.input(), in.items(), predicates);
            }
        }
        for (Column column : node.schema()) {
            for (KeyFilter filter : demand.filtersOf(column.id())) {
                predicates.add(new ScanPredicate(
                        sourcePosition(column.id()),
                        new Value(column.type(), filter.min()),
                        new Value(column.type(), filter.max())));
            }
        }
        predicates.removeIf(predicate -> predicate.column() == PlanNode.Get.ROW_ID);
        return predicates;
    }

    private void addRange(CompareOp op, ExprId operand, List<ExprId> bounds, List<ScanPredicate> predicates) {
        ExprArena exprs = planner.arena().exprs();
        List<Value> values = bounds.stream()
                .map(exprs::constantValue)
                .filter(value -> value != null && !value.isNull())
                .toList();
        if (exprs.get(operand) instanceof BoundExpr.ColumnRef ref
                && values.size() == bounds.size()
                && !(op.holds(-1) && op.holds(1))) {
            predicates.add(new ScanPredicate(
                    sourcePosition(ref.column()),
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
