package io.firepanda.internal.optimizer.pass;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.ColumnId;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.JoinKind;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.Source;
import io.firepanda.internal.plan.WindowCall;
import io.firepanda.internal.plan.WindowFrame;
import io.firepanda.internal.plan.function.AggregateFunction;
import io.firepanda.internal.plan.function.FunctionRegistry;
import io.firepanda.types.Field;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Computes aggregates over whole partitions, such as {@code avg(x) OVER (PARTITION BY k)}, by a GROUP BY whose groups are
 * joined back, so that nothing is sorted.
 *
 * <p>Only if every call of the window is such a one, since any other needs its sort anyway, and only for many rows in far fewer
 * partitions. A frame is read twice, and any other input is computed once.
 */
final class WindowAggregation extends Pass {
    private static final double MIN_ROWS = 1 << 15;
    private static final double MIN_ROWS_PER_PARTITION = 4;

    WindowAggregation(PassContext context) {
        super(context);
    }

    @Override
    NodeId rewrite(NodeId tree) {
        return arena.transformUp(
                tree, id -> arena.node(id) instanceof PlanNode.Window node && pays(node) ? joined(node) : id);
    }

    private boolean pays(PlanNode.Window node) {
        if (!node.calls().stream().allMatch(WindowAggregation::isOfWholePartition)
                || node.calls().stream().allMatch(call -> call.partition().isEmpty())
                || arena.expressions(node).stream().anyMatch(exprs::isVolatile)
                || arena.anyNode(
                        node.input(),
                        below -> below instanceof PlanNode.Get get && get.source() instanceof Source.Working)) {
            return false;
        }
        double rows = context.estimates().rows(node.input());
        return rows >= MIN_ROWS
                && node.calls().stream()
                        .allMatch(call ->
                                MIN_ROWS_PER_PARTITION * context.estimates().groups(node.input(), call.partition())
                                        <= rows);
    }

    private static boolean isOfWholePartition(WindowCall call) {
        WindowFrame frame = call.frame();
        return FunctionRegistry.builtIn().find(call.call().function()) instanceof AggregateFunction
                && !call.ignoreNulls()
                && call.order().isEmpty()
                && frame.exclusion() == WindowFrame.Exclusion.NONE
                && frame.start().edge() == WindowFrame.Edge.UNBOUNDED_PRECEDING
                && (frame.end().edge() == WindowFrame.Edge.UNBOUNDED_FOLLOWING || frame.equals(WindowFrame.DEFAULT));
    }

    private NodeId joined(PlanNode.Window node) {
        // A key is computed once, so that a row is sure to find its group.
        Map<ExprId, Column> keys = new LinkedHashMap<>();
        Map<List<ExprId>, List<Integer>> callsByPartition = new LinkedHashMap<>();
        for (int index = 0; index < node.calls().size(); index++) {
            List<ExprId> partition = Lists.map(
                    node.calls().get(index).partition(),
                    key -> exprs.columnId(key) != null
                            ? key
                            : exprs.column(keys.computeIfAbsent(
                                    key, absent -> arena.newColumn("partition_key", exprs.type(key)))));
            callsByPartition
                    .computeIfAbsent(partition, absent -> new ArrayList<>())
                    .add(index);
        }
        PlanNode.Get rows =
                readable(arena.extend(node.input(), List.copyOf(keys.values()), List.copyOf(keys.keySet())));
        NodeId result = arena.add(rows);
        for (Map.Entry<List<ExprId>, List<Integer>> calls : callsByPartition.entrySet()) {
            List<ExprId> partition = calls.getKey();
            NodeId groups = groups(node, rows, partition, calls.getValue());
            List<ExprId> groupKeys = exprs.columns(arena.schema(groups).subList(0, partition.size()));
            result = arena.join(JoinKind.INNER, result, groups, exprs.notDistinct(partition, groupKeys));
        }
        return arena.select(result, node.schema());
    }

    /** A Get of the input's rows, under their own ids, whose source may be read again. */
    private PlanNode.Get readable(NodeId input) {
        return arena.node(input) instanceof PlanNode.Get get
                        && get.filters().isEmpty()
                        && get.source().isInMemory()
                ? get
                : (PlanNode.Get) arena.node(arena.get(new Source.Shared(input), arena.schema(input)));
    }

    /** The keys of each partition, and then some of the window's own columns. */
    private NodeId groups(PlanNode.Window node, PlanNode.Get rows, List<ExprId> partition, List<Integer> calls) {
        List<Column> copies = arena.newColumnsLike(rows.schema());
        NodeId input = arena.add(new PlanNode.Get(copies, rows.source(), rows.columns(), List.of()));
        Map<ColumnId, ExprId> copyOf = definitions(rows.schema(), exprs.columns(copies));
        List<ExprId> keys = exprs.substitute(partition, copyOf);
        int firstCall = node.schema().size() - node.calls().size();
        return arena.add(new PlanNode.Aggregate(
                Lists.concat(
                        arena.newColumns(
                                Lists.map(keys, key -> new Field(arena.label(input, key, "key"), exprs.type(key)))),
                        Lists.map(calls, call -> node.schema().get(firstCall + call))),
                input,
                keys,
                Lists.map(
                        calls,
                        call -> node.calls().get(call).call().mapExpressions(part -> exprs.substitute(part, copyOf))),
                List.of()));
    }
}
