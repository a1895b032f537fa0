package io.firepanda.internal.exec.expression;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.ExprArena;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The columns that an operator takes from its input: some only carried along, and some computed. */
public final class Slots {
    private final ExprArena exprs;
    private final List<Slot> slots = new ArrayList<>();
    private final Map<BoundExpr, Integer> positions = new HashMap<>();

    /** A column of the input if {@code computed} is null. */
    private record Slot(BoundExpr value, @Nullable ExprId computed) {}

    public Slots(ExprArena exprs) {
        this.exprs = exprs;
    }

    /** The next column, for an expression. */
    public int add(ExprId expression) {
        BoundExpr value = exprs.get(expression);
        return add(new Slot(value, value instanceof BoundExpr.ColumnRef ? null : expression));
    }

    /** The next columns, for columns of the input. */
    public void carry(List<Column> columns) {
        columns.forEach(column -> add(new Slot(new BoundExpr.ColumnRef(column.id(), column.type()), null)));
    }

    /** The column that has an expression, added if there is none. A volatile one always gets its own. */
    public int share(ExprId expression) {
        Integer known = positions.get(exprs.get(expression));
        return known != null && !exprs.isVolatile(expression) ? known : add(expression);
    }

    private int add(Slot slot) {
        positions.putIfAbsent(slot.value(), slots.size());
        slots.add(slot);
        return slots.size() - 1;
    }

    public int size() {
        return slots.size();
    }

    public List<DataType> types() {
        return Lists.map(slots, slot -> slot.value().type());
    }

    /** For each column its position in the input, or -1 if it is the next of {@link #computed}. */
    public List<Integer> sources(Layout input) {
        return Lists.map(
                slots, slot -> slot.value() instanceof BoundExpr.ColumnRef ref ? input.position(ref.column()) : -1);
    }

    public List<ExprId> computed() {
        return slots.stream().map(Slot::computed).filter(Objects::nonNull).toList();
    }
}
