package io.firepanda.internal.plan.lower;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.plan.AggregateCall;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.ExprArena;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.JoinKind;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanArena;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.function.FunctionRegistry;
import java.util.ArrayList;
import java.util.List;

/** An ungrouped aggregate gives a row even for no input. Once it groups by the outer values, a left join restores it. */
final class EmptyGroups {
    private final PlanArena arena;
    private final List<Column> results;
    private final PlanNode.Aggregate renamed;

    EmptyGroups(PlanArena arena, PlanNode.Aggregate ungrouped) {
        this.arena = arena;
        this.results = ungrouped.schema();
        this.renamed = new PlanNode.Aggregate(
                arena.newColumnsLike(results), ungrouped.input(), List.of(), ungrouped.calls(), List.of());
    }

    /** The aggregate under new ids, since the original ones go to the restored values. */
    PlanNode.Aggregate renamed() {
        return renamed;
    }

    /** Joins each left row to its group, and gives the calls their values on no rows where it has none. */
    NodeId restore(NodeId left, NodeId groups, List<ExprId> conditions) {
        ExprArena exprs = arena.exprs();
        List<ExprId> values = new ArrayList<>();
        for (AggregateCall call : renamed.calls()) {
            ExprId value = exprs.column(renamed.schema().get(values.size()));
            Value empty = FunctionRegistry.builtIn().aggregate(call.function()).emptyValue(call.type());
            values.add(
                    empty.isNull()
                            ? value
                            : exprs.add(new BoundExpr.Coalesce(List.of(value, exprs.constant(empty)), call.type())));
        }
        return arena.projection(
                arena.join(JoinKind.LEFT, left, groups, conditions),
                Lists.concat(arena.schema(left), results),
                Lists.concat(exprs.columns(arena.schema(left)), values));
    }
}
