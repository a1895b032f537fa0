package io.firepanda.internal.exec.physical;

import io.firepanda.internal.core.Settings;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.source.FieldSelection;
import io.firepanda.internal.core.source.ScanHints;
import io.firepanda.internal.core.source.ScanPredicate;
import io.firepanda.internal.exec.expression.Layout;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.ColumnId;
import io.firepanda.internal.plan.ExprArena;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanArena;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.Source;
import io.firepanda.internal.plan.function.CompareOp;
import io.firepanda.types.DataType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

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
                    .filter(placed -> placed.position() >= 0)
                    .toList();
            return new Operator.TableScan(
                    id, stored.data(), node.columns(), new ScanHints(predicates(), fields()), ranges);
        }
        Operator rows = node.source() instanceof Source.Shared shared
                ? new Operator.ResultScan(id, planner.sharedPipeline(id, shared.definition()))
                : new Operator.WorkingTableScan(id, (Source.Working) node.source());
        return PhysicalPlanner.reorder(id, rows, node.columns());
    }

    private Map<Integer, FieldSelection> fields() {
        Map<Integer, FieldSelection> fields = new HashMap<>();
        for (int index = 0; index < node.schema().size(); index++) {
            Column column = node.schema().get(index);
            if (column.type().kind() == DataType.Kind.STRUCT
                    && planner.settings().isEnabled(Settings.FIELD_PRUNING)) {
                fields.merge(node.columns().get(index), planner.fieldUse().of(column.id()), FieldSelection::union);
            }
        }
        return fields;
    }

    /** The ranges that the source may skip by. */
    private List<ScanPredicate> predicates() {
        return node.filters().stream()
                .map(conjunct -> predicate(planner.exprs().get(conjunct)))
                .filter(Objects::nonNull)
                .toList();
    }

    /** For a test against constants of a stored column, or of a time that is truncated from one. */
    private @Nullable ScanPredicate predicate(BoundExpr written) {
        ExprArena exprs = planner.exprs();
        BoundExpr test =
                written instanceof BoundExpr.Comparison comparison && exprs.constantValue(comparison.left()) != null
                        ? comparison.flipped()
                        : written;
        ScanPredicate wanted = test.children().size() < 2 ? null : ofFirstOperand(test);
        if (wanted == null) {
            return null;
        }
        ExprId subject = test.children().get(0);
        int column = position(exprs.columnId(subject));
        if (column >= 0) {
            return wanted.on(column);
        }
        TimeRange.OnColumn range = TimeRange.beneath(subject, wanted.min(), wanted.max(), exprs);
        return range == null || position(range.column()) < 0
                ? null
                : new ScanPredicate(position(range.column()), range.min(), range.max());
    }

    /** In the source; negative for what is not stored there. */
    private int position(@Nullable ColumnId column) {
        int index = PlanArena.indexOf(node.schema(), column);
        return index < 0 ? -1 : node.columns().get(index);
    }

    /** The values of its first operand that a test wants, as a predicate on column 0. */
    private @Nullable ScanPredicate ofFirstOperand(BoundExpr test) {
        List<ExprId> operands = test.children();
        List<Value> values = operands.stream()
                .skip(1)
                .map(planner.exprs()::constantValue)
                .filter(value -> value != null && !value.isNull())
                .toList();
        if (values.size() < operands.size() - 1) {
            return null;
        } else if (test instanceof BoundExpr.InList) {
            return ScanPredicate.among(0, values);
        } else if (test instanceof BoundExpr.Call call && call.function().equals("starts_with")) {
            return new ScanPredicate(0, values.get(0), pastPrefix(values.get(0).asString()));
        } else if (test instanceof BoundExpr.Comparison comparison
                && !(comparison.op().holds(-1) && comparison.op().holds(1))) {
            CompareOp op = comparison.op();
            return new ScanPredicate(
                    0,
                    op.holds(-1) ? null : bound(op, values.get(0), 1),
                    op.holds(1) ? null : bound(op, values.get(0), -1));
        }
        return null;
    }

    /** A text that sorts after all with this prefix, if the prefix ends in a letter that has a plain successor. */
    private static @Nullable Value pastPrefix(String prefix) {
        int last = prefix.length() - 1;
        return last < 0 || prefix.charAt(last) + 1 >= Character.MIN_SURROGATE
                ? null
                : Value.varchar(prefix.substring(0, last) + (char) (prefix.charAt(last) + 1));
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
