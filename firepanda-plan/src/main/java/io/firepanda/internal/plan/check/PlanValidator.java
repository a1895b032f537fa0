package io.firepanda.internal.plan.check;

import static io.firepanda.internal.plan.check.MalformedPlanException.require;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanArena;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.Source;
import io.firepanda.internal.plan.explain.Explain;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Checks a plan: every column that is read is in scope and has the type it is read as, ids are unique within a schema,
 * every schema follows from its node, and operands that must agree in type do.
 */
public final class PlanValidator {
    private final PlanArena arena;
    private final Set<Visit> checkedDefinitions = new HashSet<>();

    /** A subtree, with the outer columns and working tables that it may read. */
    private record Visit(NodeId id, ExprValidator outer, Map<Integer, List<Column>> recursions) {}

    private PlanValidator(PlanArena arena) {
        this.arena = arena;
    }

    /**
     * Always true, so that it can stand in an {@code assert}.
     *
     * @throws MalformedPlanException naming the operator and the rule that it breaks
     */
    public static boolean check(LogicalPlan plan) {
        PlanArena arena = plan.arena();
        require(plan.names().size() == arena.schema(plan.root()).size(), "the result needs one name for each column");
        new PlanValidator(arena).visit(new Visit(plan.root(), new ExprValidator(arena.exprs(), Map.of()), Map.of()));
        return true;
    }

    private void visit(Visit visit) {
        PlanNode node = arena.node(visit.id());
        visitInputs(node, visit.outer(), visit.recursions());
        try {
            checkNode(node, visit);
        } catch (MalformedPlanException problem) {
            throw new MalformedPlanException(
                    "In " + Explain.operator(node) + " " + visit.id().index() + ", " + problem.getMessage());
        }
    }

    private void visitInputs(PlanNode node, ExprValidator outer, Map<Integer, List<Column>> recursions) {
        if (node instanceof PlanNode.Get get && get.source() instanceof Source.Shared shared) {
            Visit definition = new Visit(shared.definition(), outer, recursions);
            if (checkedDefinitions.add(definition)) {
                visit(definition);
            }
        } else if (node instanceof PlanNode.Join join) {
            visit(new Visit(join.left(), outer, recursions));
            List<Column> visible = arena.schema(join.left()).stream()
                    .filter(column -> join.outerColumns().contains(column.id()))
                    .toList();
            visit(new Visit(join.right(), outer.with(visible), recursions));
        } else if (node instanceof PlanNode.RecursiveCte recursion) {
            visit(new Visit(recursion.anchor(), outer, recursions));
            Map<Integer, List<Column>> inStep = new HashMap<>(recursions);
            inStep.put(recursion.binding(), recursion.schema());
            visit(new Visit(recursion.step(), outer, inStep));
        } else {
            node.inputs().forEach(input -> visit(new Visit(input, outer, recursions)));
        }
    }

    private void checkNode(PlanNode node, Visit visit) {
        List<Column> readable = new ArrayList<>(node instanceof PlanNode.Get ? node.schema() : List.of());
        node.inputs().forEach(input -> readable.addAll(arena.schema(input)));
        ExprValidator validator = visit.outer().with(readable);
        arena.expressions(visit.id()).forEach(validator::check);
        require(arena.columnIds(visit.id()).size() == node.schema().size(), "two columns have one id");
        List<DataType> due = node.accept(new OperatorRules(arena, validator, visit.recursions()));
        List<DataType> declared = Lists.map(node.schema(), Column::type);
        if (!due.equals(declared)) {
            throw new MalformedPlanException("the columns are " + declared + " where " + due + " are due");
        }
    }
}
