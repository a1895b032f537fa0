package io.firepanda.internal.plan.explain;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.ColumnId;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanArena;
import io.firepanda.internal.plan.PlanNode;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Names columns by their labels. Where two with one label can be read at the same place, the later gets {@code #2},
 * {@code #3} and so on. A column that is passed on under the same label keeps its name.
 */
final class ColumnNames {
    private final PlanArena arena;
    private final Map<ColumnId, Name> names = new HashMap<>();
    private final List<Name> inOrder = new ArrayList<>();

    /** The name of some columns, and the other names with its label that it must differ from. */
    private static final class Name {
        final String label;
        final Set<Name> rivals = new HashSet<>();
        int number;

        Name(String label) {
            this.label = label;
        }
    }

    ColumnNames(LogicalPlan plan) {
        this.arena = plan.arena();
        List<NodeId> nodes = new ArrayList<>();
        plan.trees().forEach(tree -> arena.forEachNode(tree, nodes::add));
        nodes.forEach(this::define);
        nodes.forEach(this::separate);
        for (Name name : inOrder) {
            BitSet taken = new BitSet();
            name.rivals.forEach(rival -> taken.set(rival.number));
            name.number = taken.nextClearBit(1);
        }
    }

    String of(ColumnId id) {
        Name name = requireNonNull(names.get(id));
        return Literals.identifier(name.label) + (name.number > 1 ? "#" + name.number : "");
    }

    private void define(NodeId id) {
        PlanNode node = arena.node(id);
        List<ExprId> values = node instanceof PlanNode.Projection projection
                ? projection.expressions()
                : node instanceof PlanNode.Aggregate aggregate ? aggregate.keys() : List.of();
        for (int index = 0; index < node.schema().size(); index++) {
            Column column = node.schema().get(index);
            Name passed = index < values.size() ? names.get(arena.exprs().columnId(values.get(index))) : null;
            if (passed != null && passed.label.equals(column.label())) {
                names.putIfAbsent(column.id(), passed);
            }
            define(column);
        }
        for (ExprId expression : arena.expressions(id)) {
            parameters(expression).forEach(this::define);
        }
    }

    private void define(Column column) {
        if (!names.containsKey(column.id())) {
            Name name = new Name(column.label());
            names.put(column.id(), name);
            inOrder.add(name);
        }
    }

    private void separate(NodeId id) {
        PlanNode node = arena.node(id);
        separate(arena.columnIds(id));
        if (node instanceof PlanNode.SetOp || node instanceof PlanNode.RecursiveCte) {
            return;
        }
        Set<ColumnId> readable = new HashSet<>();
        node.inputs().forEach(input -> readable.addAll(arena.columnIds(input)));
        for (ExprId expression : arena.expressions(id)) {
            readable.addAll(arena.exprs().columnsUsed(expression));
            readable.addAll(PlanArena.ids(parameters(expression)));
        }
        separate(readable);
    }

    private void separate(Set<ColumnId> together) {
        Map<String, Set<Name>> byLabel = new HashMap<>();
        for (ColumnId id : together) {
            Name name = requireNonNull(names.get(id));
            byLabel.computeIfAbsent(name.label, label -> new HashSet<>()).add(name);
        }
        byLabel.values().forEach(rivals -> rivals.forEach(name -> name.rivals.addAll(rivals)));
    }

    private List<Column> parameters(ExprId id) {
        BoundExpr expr = arena.exprs().get(id);
        List<Column> found = new ArrayList<>(expr instanceof BoundExpr.Lambda lambda ? lambda.parameters() : List.of());
        expr.children().forEach(child -> found.addAll(parameters(child)));
        return found;
    }
}
