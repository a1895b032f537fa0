package io.firepanda.internal.exec;

import io.firepanda.internal.exec.operator.Stages;
import io.firepanda.internal.exec.pipeline.Execution;
import io.firepanda.internal.exec.pipeline.Flow;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.ColumnId;
import io.firepanda.internal.plan.ExprArena;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The columns that an operator takes from its input: some only carried along, and some computed. */
final class Slots {
    private final ExprArena exprs;
    private final List<Slot> slots = new ArrayList<>();
    private final Map<BoundExpr, Integer> positions = new HashMap<>();

    /** A column of the input if {@code computed} is null. */
    private record Slot(BoundExpr value, @Nullable ExprId computed) {}

    Slots(ExprArena exprs) {
        this.exprs = exprs;
    }

    /** The next column, for an expression. */
    int add(ExprId expression) {
        BoundExpr value = exprs.get(expression);
        return add(new Slot(value, value instanceof BoundExpr.ColumnRef ? null : expression));
    }

    /** The next columns, for columns of the input. */
    void carry(List<Column> columns) {
        columns.forEach(column -> add(new Slot(new BoundExpr.ColumnRef(column.id(), column.type()), null)));
    }

    /** The column that has an expression, added if there is none. A volatile one always gets its own. */
    int share(ExprId expression) {
        Integer known = positions.get(exprs.get(expression));
        return known != null && !exprs.isVolatile(expression) ? known : add(expression);
    }

    private int add(Slot slot) {
        positions.putIfAbsent(slot.value(), slots.size());
        slots.add(slot);
        return slots.size() - 1;
    }

    int size() {
        return slots.size();
    }

    List<DataType> types() {
        return slots.stream().map(slot -> slot.value().type()).toList();
    }

    /** Opens the input with these columns, passing on the filters of {@code demand}. */
    Flow open(PhysicalPlanner planner, NodeId input, Demand demand) {
        Set<ColumnId> carried = new HashSet<>();
        for (Slot slot : slots) {
            if (slot.value() instanceof BoundExpr.ColumnRef ref) {
                carried.add(ref.column());
            }
        }
        return project(
                planner.open(input, new Demand(carried, demand.filters()).plus(computed(), exprs)),
                planner.execution());
    }

    private List<ExprId> computed() {
        return slots.stream().map(Slot::computed).filter(Objects::nonNull).toList();
    }

    /** These columns, of an input that is open and has all that they read. */
    Flow project(Opened opened, Execution execution) {
        int[] sources = slots.stream()
                .mapToInt(slot -> slot.value() instanceof BoundExpr.ColumnRef ref
                        ? opened.layout().position(ref.column())
                        : -1)
                .toArray();
        return opened.flow().then(Stages.project(sources, computed(), opened.layout(), execution));
    }
}
