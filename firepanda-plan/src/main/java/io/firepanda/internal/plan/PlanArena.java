package io.firepanda.internal.plan;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.core.Checkpoint;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.plan.guard.DeepStack;
import io.firepanda.internal.plan.guard.Limits;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A query's nodes, append-only, with its expressions and its bindings. One thread builds it; many may then read it. */
public final class PlanArena {
    /** A node and its lists, without their items. */
    private static final int BYTES_PER_NODE = 96;

    private final List<PlanNode> nodes = new ArrayList<>();
    private final ExprArena exprs = new ExprArena();
    private final Extents extents = new Extents();
    private final Checkpoint checkpoint = new Checkpoint();
    private int bindings;

    public ExprArena exprs() {
        return exprs;
    }

    public NodeId add(PlanNode node) {
        checkpoint.step();
        measure(node);
        nodes.add(node);
        return new NodeId(nodes.size() - 1);
    }

    private void measure(PlanNode node) {
        Limits.checkFields(node.schema().size());
        int height = node instanceof PlanNode.Get get && get.source() instanceof Source.Shared shared
                ? extents.height(shared.definition().index())
                : 0;
        boolean sharesSchema = false;
        for (NodeId input : node.inputs()) {
            height = Math.max(height, extents.height(input.index()));
            sharesSchema |= schema(input) == node.schema();
        }
        long slots = (sharesSchema ? 0 : node.schema().size())
                + (node instanceof PlanNode.Values values
                        ? (long) values.rows().size() * node.schema().size()
                        : 0);
        extents.add(height + 1, 1, BYTES_PER_NODE + Integer.BYTES * slots);
    }

    /** Does work that recurses through this arena's plans, on a stack that is deep enough for the tallest. */
    public <T> T walk(Supplier<T> work) {
        return DeepStack.call(extents.tallest() + exprs.tallest(), work);
    }

    /** How many nodes have been added. */
    public int size() {
        return nodes.size();
    }

    public PlanNode node(NodeId id) {
        checkpoint.step();
        return nodes.get(id.index());
    }

    public List<Column> schema(NodeId id) {
        return node(id).schema();
    }

    /** The ids of a node's columns, in order. */
    public Set<ColumnId> columnIds(NodeId id) {
        return new LinkedHashSet<>(ids(schema(id)));
    }

    /** How many bindings have been given out. */
    public int bindings() {
        return bindings;
    }

    public int newBinding() {
        return bindings++;
    }

    /** Keeps a binding that was made elsewhere from being given out again. */
    public void reserveBinding(int binding) {
        bindings = Math.max(bindings, binding + 1);
    }

    /** Columns of a new binding. */
    public List<Column> newColumns(List<Field> fields) {
        int binding = newBinding();
        return IntStream.range(0, fields.size())
                .mapToObj(index -> new Column(
                        new ColumnId(binding, index),
                        fields.get(index).name(),
                        fields.get(index).type()))
                .toList();
    }

    public Column newColumn(String label, DataType type) {
        return new Column(new ColumnId(newBinding(), 0), label, type);
    }

    /** Columns of a new binding with the labels and types of the given ones. */
    public List<Column> newColumnsLike(List<Column> columns) {
        return newColumns(columns.stream()
                .map(column -> new Field(column.label(), column.type()))
                .toList());
    }

    /** Reads all of a source, whose columns {@code schema} gives new ids. */
    public NodeId get(Source source, List<Column> schema) {
        return add(new PlanNode.Get(
                schema, source, IntStream.range(0, schema.size()).boxed().toList(), List.of()));
    }

    /** Reads all of a shared definition, under new ids. */
    public NodeId getShared(NodeId definition) {
        return get(new Source.Shared(definition), newColumnsLike(schema(definition)));
    }

    /** A Filter, or the input itself if there are no conjuncts. */
    public NodeId filter(NodeId input, List<ExprId> conjuncts) {
        return conjuncts.isEmpty() ? input : add(new PlanNode.Filter(schema(input), input, List.copyOf(conjuncts)));
    }

    public NodeId projection(NodeId input, List<Column> schema, List<ExprId> expressions) {
        return add(new PlanNode.Projection(List.copyOf(schema), input, List.copyOf(expressions)));
    }

    /** A node with exactly these of the input's columns, in this order, under the same ids. */
    public NodeId select(NodeId input, List<Column> columns) {
        return schema(input).equals(columns) || ids(schema(input)).equals(ids(columns))
                ? input
                : projection(input, columns, exprs.columns(columns));
    }

    /** All of the input's columns, and then those of the given ones that it lacks. */
    public NodeId extend(NodeId input, List<Column> columns, List<ExprId> expressions) {
        Set<ColumnId> present = columnIds(input);
        List<Column> schema = new ArrayList<>(schema(input));
        List<ExprId> values = new ArrayList<>(exprs.columns(schema));
        for (int index = 0; index < columns.size(); index++) {
            if (!present.contains(columns.get(index).id())) {
                schema.add(columns.get(index));
                values.add(expressions.get(index));
            }
        }
        return schema.size() == present.size() ? input : projection(input, schema, values);
    }

    /** The label of the input's column that an expression only reads, or else {@code otherwise}. */
    public String label(NodeId input, ExprId expression, String otherwise) {
        ColumnId column = exprs.columnId(expression);
        int position = indexOf(schema(input), column);
        return position < 0 ? otherwise : schema(input).get(position).label();
    }

    /** The same kind of join over other inputs and conditions. */
    public NodeId rejoin(PlanNode.Join join, NodeId left, NodeId right, List<ExprId> conditions) {
        return add(new PlanNode.Join(
                joinSchema(join.kind(), left, right, join.mark()),
                join.kind(),
                left,
                right,
                List.copyOf(conditions),
                join.comparison(),
                join.outerColumns()));
    }

    /** A join of any kind but MARK, with no comparison, that is not dependent. */
    public NodeId join(JoinKind kind, NodeId left, NodeId right, List<ExprId> conditions) {
        return add(new PlanNode.Join(
                joinSchema(kind, left, right, null), kind, left, right, List.copyOf(conditions), null, List.of()));
    }

    /** The schema of a join. Only MARK has a {@code mark}. */
    public List<Column> joinSchema(JoinKind kind, NodeId left, NodeId right, @Nullable Column mark) {
        List<Column> extra =
                kind == JoinKind.MARK ? List.of(requireNonNull(mark)) : kind.outputsRight() ? schema(right) : List.of();
        return Lists.concat(kind.outputsLeft() ? schema(left) : List.of(), extra);
    }

    /** The node with each input rewritten, and the schema that follows. An input read by position keeps its columns. */
    public NodeId mapInputs(NodeId id, UnaryOperator<NodeId> rewrite) {
        PlanNode node = node(id);
        boolean isPositional = node instanceof PlanNode.SetOp || node instanceof PlanNode.RecursiveCte;
        return replaceInputs(
                id,
                Lists.map(
                        node.inputs(),
                        input -> isPositional ? select(rewrite.apply(input), schema(input)) : rewrite.apply(input)));
    }

    /** The node over other inputs, taken as they are, and with the schema that follows. */
    public NodeId replaceInputs(NodeId id, List<NodeId> inputs) {
        PlanNode node = node(id);
        return inputs.equals(node.inputs())
                ? id
                : add(node.accept(new NodeCopy(this, inputs, UnaryOperator.identity())));
    }

    /** The node with each of its own expressions rewritten to one of the same type. */
    public NodeId mapExpressions(NodeId id, UnaryOperator<ExprId> rewrite) {
        PlanNode node = node(id);
        PlanNode copy = node.accept(new NodeCopy(this, node.inputs(), rewrite));
        return copy.equals(node) ? id : add(copy);
    }

    /** A node's own expressions. */
    public List<ExprId> expressions(NodeId id) {
        return expressions(node(id));
    }

    public List<ExprId> expressions(PlanNode node) {
        List<ExprId> found = new ArrayList<>();
        node.accept(new NodeCopy(this, node.inputs(), expr -> {
            found.add(expr);
            return expr;
        }));
        return found;
    }

    /** Rewrites a tree from its leaves up. It does not enter shared definitions. */
    public NodeId transformUp(NodeId id, UnaryOperator<NodeId> rewrite) {
        return rewrite.apply(mapInputs(id, input -> transformUp(input, rewrite)));
    }

    /** Visits a tree from its leaves up. It does not enter shared definitions. */
    public void forEachNode(NodeId id, Consumer<NodeId> action) {
        for (NodeId input : node(id).inputs()) {
            forEachNode(input, action);
        }
        action.accept(id);
    }

    /** Whether any node of a tree passes a test. It does not enter shared definitions. */
    public boolean anyNode(NodeId id, Predicate<PlanNode> test) {
        for (NodeId input : node(id).inputs()) {
            if (anyNode(input, test)) {
                return true;
            }
        }
        return test.test(node(id));
    }

    public static List<ColumnId> ids(List<Column> columns) {
        return Lists.map(columns, Column::id);
    }

    /** Where a schema has a column; -1 if it does not, or if that is null. */
    public static int indexOf(List<Column> schema, @Nullable ColumnId column) {
        return column == null ? -1 : ids(schema).indexOf(column);
    }

    List<PlanNode> nodes() {
        return nodes;
    }
}
