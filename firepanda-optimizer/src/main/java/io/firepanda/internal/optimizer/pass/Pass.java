package io.firepanda.internal.optimizer.pass;

import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.ColumnId;
import io.firepanda.internal.plan.ExprArena;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanArena;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.types.DataType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One run of a rewrite over one plan. */
abstract class Pass {
    private static final int MAX_INLINED_SIZE = 200;

    /** In a long chain of steps that each compute and filter, every filter repeats the work of up to this many steps. */
    private static final int MAX_INLINED_HEIGHT = 32;

    final PassContext context;
    final PlanArena arena;
    final ExprArena exprs;

    Pass(PassContext context) {
        this.context = context;
        this.arena = context.arena();
        this.exprs = arena.exprs();
    }

    /** Rewrites the shared definitions, and then the main tree. */
    LogicalPlan apply(LogicalPlan plan) {
        return plan.rewriteTrees(this::rewrite);
    }

    /** An equivalent of a tree, with at least its columns. */
    abstract NodeId rewrite(NodeId tree);

    final NodeId empty(List<Column> schema) {
        return arena.add(new PlanNode.Values(schema, List.of()));
    }

    /** Maps each of the first columns of a schema to an expression. */
    static Map<ColumnId, ExprId> definitions(List<Column> schema, List<ExprId> values) {
        Map<ColumnId, ExprId> definitions = new HashMap<>();
        for (int index = 0; index < values.size(); index++) {
            definitions.put(schema.get(index).id(), values.get(index));
        }
        return definitions;
    }

    /**
     * An expression over a projection, as one over its input; or null if that would be volatile or much larger. Through a
     * chain of projections that each read a column twice, it would double at every step.
     */
    final @Nullable ExprId inlined(ExprId expression, Map<ColumnId, ExprId> definitions) {
        ExprId inlined = exprs.substitute(expression, definitions);
        return exprs.isVolatile(inlined)
                        || exprs.size(inlined) > Math.max(MAX_INLINED_SIZE, exprs.size(expression))
                        || exprs.height(inlined) > Math.max(MAX_INLINED_HEIGHT, exprs.height(expression))
                ? null
                : inlined;
    }

    /** Whether no function can tell two equal values of a type apart, as one can 0.0 from -0.0, and a month from 30 days. */
    static boolean equalMeansSame(DataType type) {
        return !type.isFloatingPoint() && !type.isNested() && !type.equals(DataType.INTERVAL);
    }
}
