package io.firepanda.internal.plan.build;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.name.Identifiers;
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
import io.firepanda.types.Schema;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Builds UNION, INTERSECT and EXCEPT. */
final class SetOpBuilder {
    private final Context context;

    SetOpBuilder(Context context) {
        this.context = context;
    }

    /** A plan, with all that each of its columns is called, or written as, in the inputs below it. */
    private record Combined(LogicalPlan plan, List<Set<Unbound>> synonyms) {}

    LogicalPlan build(Relation.SetOp operation, Scope outer) {
        return operation(operation, outer).plan();
    }

    private Combined operation(Relation.SetOp operation, Scope outer) {
        List<Combined> inputs = new ArrayList<>();
        for (Relation input : operation.inputs()) {
            inputs.add(
                    input instanceof Relation.SetOp nested
                            ? context.within(nested, () -> operation(nested, outer))
                            : leaf(input, outer));
        }
        List<LogicalPlan> plans = inputs.stream().map(Combined::plan).toList();
        LogicalPlan result =
                combine(operation.kind(), operation.all(), operation.byName() ? alignByName(plans) : plans);
        List<Set<Unbound>> synonyms = Stream.<Set<Unbound>>generate(HashSet::new)
                .limit(result.names().size())
                .toList();
        Schema schema = result.schema();
        for (Combined input : inputs) {
            for (int index = 0; index < input.synonyms().size(); index++) {
                synonyms.get(
                                operation.byName()
                                        ? schema.indexOf(input.plan().names().get(index))
                                        : index)
                        .addAll(input.synonyms().get(index));
            }
        }
        if (operation.order().isEmpty()) {
            return new Combined(result, synonyms);
        }
        List<Ordering> order = operation.order().stream()
                .map(key -> key.withKey(sortKey(key.key(), schema, synonyms, operation.byName())))
                .toList();
        LogicalPlan sorted = new SelectBuilder(
                        context,
                        Select.all(operation).withOrder(order),
                        BoundRelation.of("set_operation", result),
                        outer)
                .build();
        return new Combined(result.withRoot(sorted.root()), synonyms);
    }

    private Combined leaf(Relation input, Scope outer) {
        LogicalPlan plan = context.queries().build(input, outer);
        List<Unbound> items = input instanceof Select select
                        && select.items().size() == plan.names().size()
                ? select.items()
                : List.of();
        List<Set<Unbound>> synonyms = new ArrayList<>();
        for (int index = 0; index < plan.names().size(); index++) {
            Unbound name = synonym(Unbound.name(plan.names().get(index)));
            Unbound written = items.isEmpty() ? name : items.get(index).unaliased();
            synonyms.add(Set.copyOf(List.of(name, written, synonym(written))));
        }
        return new Combined(plan, synonyms);
    }

    private static Unbound synonym(Unbound written) {
        return written instanceof Unbound.Name name ? Unbound.name(Identifiers.fold(name.last())) : written;
    }

    /** A sort key may name a column of the result as any of the inputs names or writes it. */
    private static Unbound sortKey(Unbound key, Schema result, List<Set<Unbound>> synonyms, boolean byName) {
        if (key instanceof Unbound.Literal
                || key instanceof Unbound.Positional
                || key instanceof Unbound.Star
                || (key instanceof Unbound.Name name && name.parts().size() == 1 && result.indexOf(name.last()) >= 0)) {
            return key;
        }
        for (Unbound form : List.of(key, synonym(key))) {
            int[] positions = IntStream.range(0, synonyms.size())
                    .filter(index -> synonyms.get(index).contains(form))
                    .toArray();
            if (positions.length > 1 && !(byName && key.equals(synonym(key)))) {
                throw new BindingException("The sort key " + SqlText.of(key) + " is ambiguous");
            } else if (positions.length > 0) {
                return new Unbound.Positional(positions[0] + 1);
            }
        }
        return key;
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
