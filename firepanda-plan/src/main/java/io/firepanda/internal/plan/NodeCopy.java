package io.firepanda.internal.plan;

import io.firepanda.internal.core.Lists;
import java.util.List;
import java.util.function.UnaryOperator;

/** Copies a node onto other inputs, with its expressions rewritten. The columns that it defines keep their ids. */
record NodeCopy(PlanArena arena, List<NodeId> inputs, UnaryOperator<ExprId> rewrite)
        implements PlanNode.Visitor<PlanNode> {
    @Override
    public PlanNode get(PlanNode.Get node) {
        return new PlanNode.Get(node.schema(), node.source(), node.columns(), map(node.filters()));
    }

    @Override
    public PlanNode tableFunction(PlanNode.TableFunction node) {
        return new PlanNode.TableFunction(node.schema(), node.function(), map(node.arguments()));
    }

    @Override
    public PlanNode values(PlanNode.Values node) {
        return new PlanNode.Values(
                node.schema(), node.rows().stream().map(this::map).toList());
    }

    @Override
    public PlanNode projection(PlanNode.Projection node) {
        return new PlanNode.Projection(node.schema(), input(), map(node.expressions()));
    }

    @Override
    public PlanNode filter(PlanNode.Filter node) {
        return new PlanNode.Filter(inputSchema(), input(), map(node.conjuncts()));
    }

    @Override
    public PlanNode aggregate(PlanNode.Aggregate node) {
        List<ExprId> keys = map(node.keys());
        List<AggregateCall> calls = Lists.map(node.calls(), call -> call.mapExpressions(rewrite));
        return new PlanNode.Aggregate(node.schema(), input(), keys, calls, node.groupingSets());
    }

    @Override
    public PlanNode window(PlanNode.Window node) {
        List<WindowCall> calls =
                node.calls().stream().map(call -> call.mapExpressions(rewrite)).toList();
        return new PlanNode.Window(inputAndLast(node, calls.size()), input(), calls, node.limit());
    }

    @Override
    public PlanNode join(PlanNode.Join node) {
        NodeId left = inputs.get(0);
        NodeId right = inputs.get(1);

        List<ExprId> conditions = map(node.conditions());
        ExprId comparison = node.comparison() == null ? null : rewrite.apply(node.comparison());
        return new PlanNode.Join(
                arena.joinSchema(node.kind(), left, right, node.mark()),
                node.kind(),
                left,
                right,
                conditions,
                comparison,
                node.outerColumns());
    }

    @Override
    public PlanNode order(PlanNode.Order node) {
        return new PlanNode.Order(inputSchema(), input(), SortKey.map(node.keys(), rewrite), node.limit());
    }

    @Override
    public PlanNode limit(PlanNode.Limit node) {
        return new PlanNode.Limit(inputSchema(), input(), node.limit(), node.offset());
    }

    @Override
    public PlanNode distinct(PlanNode.Distinct node) {
        return new PlanNode.Distinct(inputSchema(), input(), map(node.keys()), SortKey.map(node.order(), rewrite));
    }

    @Override
    public PlanNode setOp(PlanNode.SetOp node) {

        return new PlanNode.SetOp(node.schema(), node.kind(), node.all(), inputs);
    }

    @Override
    public PlanNode unnest(PlanNode.Unnest node) {
        return new PlanNode.Unnest(inputAndLast(node, node.lists().size()), input(), map(node.lists()));
    }

    @Override
    public PlanNode recursiveCte(PlanNode.RecursiveCte node) {
        return new PlanNode.RecursiveCte(
                node.schema(), node.binding(), inputs.get(0), inputs.get(1), node.distinct(), node.keys());
    }

    private List<ExprId> map(List<ExprId> expressions) {
        return Lists.map(expressions, rewrite);
    }

    private NodeId input() {
        return inputs.get(0);
    }

    private List<Column> inputSchema() {
        return arena.schema(input());
    }

    private List<Column> inputAndLast(PlanNode node, int count) {
        List<Column> schema = node.schema();
        return Lists.concat(inputSchema(), schema.subList(schema.size() - count, schema.size()));
    }
}
