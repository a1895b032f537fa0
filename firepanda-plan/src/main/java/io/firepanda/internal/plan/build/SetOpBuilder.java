package io.firepanda.internal.plan.build;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.Identifiers;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.SetOpKind;
import io.firepanda.internal.plan.function.Coercion;
import io.firepanda.internal.plan.unbound.Ordering;
import io.firepanda.internal.plan.unbound.Relation;
import io.firepanda.internal.plan.unbound.Select;
import io.firepanda.internal.plan.unbound.SqlText;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** Builds UNION, INTERSECT and EXCEPT. */
final class SetOpBuilder {
    private final Context context;

    SetOpBuilder(Context context) {
        this.context = context;
    }

    LogicalPlan build(Relation.SetOp operation, Scope outer) {
        List<LogicalPlan> inputs = new ArrayList<>();
        for (Relation input : operation.inputs()) {
            inputs.add(context.queries().build(input, outer));
        }
        LogicalPlan result =
                combine(operation.kind(), operation.all(), operation.byName() ? alignByName(inputs) : inputs);
        if (operation.order().isEmpty()) {
            return result;
        }
        List<Ordering> order = operation.order().stream()
                .map(key -> key.withKey(sortKey(key.key(), operation, result)))
                .toList();
        LogicalPlan sorted = new SelectBuilder(
                        context, Select.all(operation).withOrder(order), Rows.of("set_operation", result), outer)
                .build();
        return new LogicalPlan(context.arena, sorted.root(), result.names());
    }

    /** A sort key may name a column of the result as any of the inputs names or writes it. */
    private static Unbound sortKey(Unbound key, Relation.SetOp operation, LogicalPlan result) {
        if (key instanceof Unbound.Literal
                || (key instanceof Unbound.Name name
                        && name.parts().size() == 1
                        && result.schema().indexOf(name.last()) >= 0)) {
            return key;
        }
        Set<Integer> positions = new TreeSet<>();
        if (!operation.byName()) {
            findItem(key, operation, positions);
        }
        if (positions.size() > 1) {
            throw new BindingException("The sort key " + SqlText.of(key) + " is ambiguous");
        } else if (positions.isEmpty()
                && key instanceof Unbound.Name name
                && result.schema().indexOf(name.parts().get(0)) < 0) {
            return Unbound.name(name.last());
        }
        return positions.isEmpty()
                ? key
                : new Unbound.Positional(positions.iterator().next() + 1);
    }

    private static void findItem(Unbound key, Relation query, Set<Integer> positions) {
        if (query instanceof Relation.SetOp operation && !operation.byName()) {
            operation.inputs().forEach(input -> findItem(key, input, positions));
        } else if (query instanceof Relation.Limit limit) {
            findItem(key, limit.input(), positions);
        } else if (query instanceof Select select) {
            List<Unbound> items = select.items().stream()
                    .takeWhile(item ->
                            !item.anyMatch(part -> part instanceof Unbound.Star || part instanceof Unbound.Columns))
                    .toList();
            IntStream.range(0, items.size())
                    .filter(index -> isItem(key, items.get(index)))
                    .findFirst()
                    .ifPresent(positions::add);
        }
    }

    private static boolean isItem(Unbound key, Unbound item) {
        if (key instanceof Unbound.Name name) {
            return (item instanceof Unbound.Aliased aliased && aliased.name().equalsIgnoreCase(name.last()))
                    || (item.unaliased() instanceof Unbound.Name column
                            && column.last().equalsIgnoreCase(name.last()));
        }
        return key.equals(item.unaliased());
    }

    /** Gives every input all the names that any has, with NULL for those that it lacks. */
    private List<LogicalPlan> alignByName(List<LogicalPlan> inputs) {
        Map<String, String> all = new LinkedHashMap<>();
        for (LogicalPlan input : inputs) {
            if (!ColumnNames.unique(input.names()).equals(input.names())) {
                throw new BindingException("An input of UNION BY NAME has two columns of the same name");
            }
            input.names().forEach(name -> all.putIfAbsent(Identifiers.fold(name), name));
        }
        List<String> names = List.copyOf(all.values());
        ExprId missing = context.exprs.constant(Value.nullOf(DataType.NULL));
        List<LogicalPlan> aligned = new ArrayList<>();
        for (LogicalPlan input : inputs) {
            List<ExprId> columns = context.outputs(input);
            aligned.add(context.project(
                    input.root(),
                    names.stream()
                            .map(input.schema()::indexOf)
                            .map(index -> index < 0 ? missing : columns.get(index))
                            .toList(),
                    names));
        }
        return aligned;
    }

    /** Combines inputs by position, in the types where their columns meet. */
    LogicalPlan combine(SetOpKind kind, boolean all, List<LogicalPlan> inputs) {
        LogicalPlan first = inputs.get(0);
        List<DataType> types = new ArrayList<>(first.schema().types());
        for (LogicalPlan input : inputs) {
            requireWidth(input, types.size());
            List<DataType> more = input.schema().types();
            IntStream.range(0, types.size())
                    .forEach(index -> types.set(index, Coercion.setOpType(types.get(index), more.get(index))));
        }
        List<NodeId> nodes = new ArrayList<>();
        for (LogicalPlan input : inputs) {
            NodeId node = cast(input, types);
            boolean flattens = kind == SetOpKind.UNION
                    && context.arena.node(node) instanceof PlanNode.SetOp inner
                    && inner.kind() == kind
                    && inner.all() == all;
            nodes.addAll(flattens ? context.arena.node(node).inputs() : List.of(node));
        }
        NodeId root = nodes.size() == 1
                ? nodes.get(0)
                : context.arena.add(
                        new PlanNode.SetOp(context.columns(first.names(), types), kind, all, List.copyOf(nodes)));
        return new LogicalPlan(context.arena, root, first.names());
    }

    NodeId cast(LogicalPlan input, List<DataType> types) {
        requireWidth(input, types.size());
        List<ExprId> columns = context.outputs(input);
        return context.project(
                        input.root(),
                        IntStream.range(0, types.size())
                                .mapToObj(index -> context.operations.cast(columns.get(index), types.get(index)))
                                .toList(),
                        input.names())
                .root();
    }

    private static void requireWidth(LogicalPlan input, int width) {
        if (input.names().size() != width) {
            throw new BindingException("The inputs of a set operation must have equally many columns, not " + width
                    + " and " + input.names().size());
        }
    }
}
