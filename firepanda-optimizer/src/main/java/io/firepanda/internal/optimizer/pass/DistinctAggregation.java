package io.firepanda.internal.optimizer.pass;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.plan.AggregateCall;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.types.Field;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Computes {@code count(DISTINCT x)} and its like in two stages: group by the keys and {@code x}, and then aggregate
 * those groups plainly. Both are ordinary hash aggregates, with no set of values for each group.
 *
 * <p>Only when every call is DISTINCT over the same arguments, since a plain call needs the rows that the first drops.
 */
final class DistinctAggregation extends Pass {
    DistinctAggregation(PassContext context) {
        super(context);
    }

    @Override
    NodeId rewrite(NodeId tree) {
        return arena.transformUp(
                tree, id -> arena.node(id) instanceof PlanNode.Aggregate node && canSplit(node) ? split(node) : id);
    }

    private boolean canSplit(PlanNode.Aggregate node) {
        List<AggregateCall> calls = node.calls();
        for (AggregateCall call : calls) {
            if (!call.distinct()
                    || call.filter() != null
                    || !call.order().isEmpty()
                    || call.arguments().size() != 1
                    || !call.arguments().equals(calls.get(0).arguments())) {
                return false;
            }
        }
        return !calls.isEmpty()
                && node.groupingSets().isEmpty()
                && !node.isOrderSensitive()
                && arena.expressions(node).stream().noneMatch(exprs::isVolatile);
    }

    private NodeId split(PlanNode.Aggregate node) {
        List<ExprId> values = Lists.concat(node.keys(), node.calls().get(0).arguments()).stream()
                .distinct()
                .toList();
        List<Column> columns = arena.newColumns(Lists.map(
                values, value -> new Field(arena.label(node.input(), value, "distinct_key"), exprs.type(value))));
        NodeId distinct = arena.add(new PlanNode.Aggregate(columns, node.input(), values, List.of(), List.of()));
        UnaryOperator<ExprId> grouped = value -> exprs.column(columns.get(values.indexOf(value)));
        List<AggregateCall> calls = Lists.map(
                node.calls(),
                call -> AggregateCall.plain(call.function(), Lists.map(call.arguments(), grouped), call.type()));
        return arena.add(
                new PlanNode.Aggregate(node.schema(), distinct, Lists.map(node.keys(), grouped), calls, List.of()));
    }
}
