package io.firepanda.internal.exec.physical;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.source.FieldSelection;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.ColumnId;
import io.firepanda.internal.plan.ExprArena;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanArena;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.function.StructFunctions;
import java.util.HashMap;
import java.util.Map;

/** Finds the columns that a plan reads only through {@code struct_extract}, and which of their fields it then reads. */
final class FieldUse {
    private final PlanArena arena;
    private final ExprArena exprs;
    private final Map<ColumnId, FieldSelection> read = new HashMap<>();

    FieldUse(LogicalPlan plan) {
        arena = plan.arena();
        exprs = arena.exprs();
        for (NodeId tree : plan.trees()) {
            readWhole(tree);
            visit(tree);
        }
    }

    FieldSelection of(ColumnId column) {
        return read.getOrDefault(column, FieldSelection.WHOLE);
    }

    /** From the root down, so that all readers of a projection's column are known when the projection is. */
    private void visit(NodeId id) {
        PlanNode node = arena.node(id);
        if (node instanceof PlanNode.Projection projection) {
            for (int index = 0; index < node.schema().size(); index++) {
                add(
                        projection.expressions().get(index),
                        of(node.schema().get(index).id()));
            }
        } else {
            arena.expressions(node).forEach(expression -> add(expression, FieldSelection.WHOLE));
        }
        // These take their inputs' columns by position, with no expression for them.
        if (node instanceof PlanNode.SetOp || node instanceof PlanNode.RecursiveCte) {
            node.inputs().forEach(this::readWhole);
        }
        node.inputs().forEach(this::visit);
    }

    private void readWhole(NodeId id) {
        arena.schema(id).forEach(column -> read.put(column.id(), FieldSelection.WHOLE));
    }

    /** Notes that so much of an expression's value is read. */
    private void add(ExprId id, FieldSelection wanted) {
        ColumnId column = exprs.columnId(id);
        if (column != null) {
            read.merge(column, wanted, FieldSelection::union);
        } else if (exprs.get(id) instanceof BoundExpr.Call call
                && call.function().equals("struct_extract")
                && exprs.constantValue(call.arguments().get(1)) != null) {
            ExprId struct = call.arguments().get(0);
            Value key = requireNonNull(exprs.constantValue(call.arguments().get(1)));
            add(struct, wanted.asField(StructFunctions.fieldIndex(exprs.type(struct), key)));
        } else {
            exprs.get(id).children().forEach(child -> add(child, FieldSelection.WHOLE));
        }
    }
}
