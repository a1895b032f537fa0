package io.firepanda.internal.optimizer.pass;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.ColumnId;
import io.firepanda.internal.plan.ColumnMap;
import io.firepanda.internal.plan.ColumnSet;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.guard.Nesting;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Removes projections that only pick or rename columns, and folds one that computes into the projection or aggregate
 * above it. Joins written in different subqueries then touch, so they can be ordered together, and a query gives the
 * same plan however its steps were nested.
 *
 * <p>Not where a computed column is read twice, which would compute it twice, nor for a volatile one, nor where a long chain
 * would become an expression that is deeper than anyone may write.
 */
final class ProjectionMerging extends Pass {
    private final ColumnSet live = new ColumnSet();
    private final Map<ColumnId, ExprId> renames = new HashMap<>();
    private final ColumnMap<String> aliases = new ColumnMap<>();

    ProjectionMerging(PassContext context) {
        super(context);
    }

    @Override
    LogicalPlan apply(LogicalPlan plan) {
        return plan.replaceTrees(this::positional);
    }

    /** For a reader by position: the same columns in the same order, though perhaps under other ids. */
    private NodeId positional(NodeId id) {
        List<Column> schema = arena.schema(id);
        live.addAll(schema);
        NodeId rewritten = rewrite(id);
        List<ExprId> values = exprs.substitute(exprs.columns(schema), renames);
        if (values.equals(exprs.columns(arena.schema(rewritten)))) {
            return rewritten;
        }
        return absorbInput(arena.projection(rewritten, schema, values));
    }

    /** Columns that vanish are either dead or in {@link #renames}. */
    @Override
    NodeId rewrite(NodeId id) {
        PlanNode node = arena.node(id);
        if (node instanceof PlanNode.Projection projection) {
            return projection(projection);
        } else if (node instanceof PlanNode.SetOp || node instanceof PlanNode.RecursiveCte) {
            return arena.replaceInputs(id, Lists.map(node.inputs(), this::positional));
        } else if (node.inputs().isEmpty()) {
            return id;
        }
        arena.expressions(node).forEach(expression -> live.addRead(exprs, expression));
        NodeId rewritten = arena.mapInputs(id, this::rewrite);
        if (!renames.isEmpty()) {
            rewritten = arena.mapExpressions(rewritten, expression -> exprs.substitute(expression, renames));
        }
        if (!(arena.node(rewritten) instanceof PlanNode.Aggregate aggregate)) {
            return rewritten;
        }
        return absorbInput(arena.add(new PlanNode.Aggregate(
                Lists.map(aggregate.schema(), this::aliased),
                aggregate.input(),
                aggregate.keys(),
                aggregate.calls(),
                aggregate.groupingSets())));
    }

    /** A computed column takes the label that a projection above gave it, which mostly says more than its own. */
    private Column aliased(Column column) {
        String label = aliases.get(column.id());
        return label == null || label.equals(column.label()) ? column : new Column(column.id(), label, column.type());
    }

    private NodeId projection(PlanNode.Projection node) {
        List<Column> schema = new ArrayList<>(node.schema().size());
        List<ExprId> values = new ArrayList<>(node.schema().size());
        for (int index = 0; index < node.schema().size(); index++) {
            if (live.contains(node.schema().get(index).id())) {
                Column column = aliased(node.schema().get(index));
                ExprId value = node.expressions().get(index);
                schema.add(column);
                values.add(value);
                if (exprs.get(value) instanceof BoundExpr.ColumnRef ref) {
                    aliases.put(ref.column(), column.label());
                }
            }
        }
        values.forEach(value -> live.addRead(exprs, value));
        NodeId input = rewrite(node.input());
        List<ExprId> renamed = renames.isEmpty() ? values : exprs.substitute(values, renames);
        if (renamed.stream().allMatch(value -> exprs.columnId(value) != null)) {
            renames.putAll(definitions(schema, renamed));
            return input;
        }
        schema.forEach(column -> renames.remove(column.id()));
        return absorbInput(arena.projection(input, schema, renamed));
    }

    private NodeId absorbInput(NodeId id) {
        if (!(arena.node(arena.node(id).inputs().get(0)) instanceof PlanNode.Projection below)) {
            return id;
        }
        Map<ColumnId, ExprId> definitions = new HashMap<>();
        for (int index = 0; index < below.schema().size(); index++) {
            ColumnId column = below.schema().get(index).id();
            if (!column.equals(exprs.columnId(below.expressions().get(index)))) {
                definitions.put(column, below.expressions().get(index));
            }
        }
        Set<ColumnId> read = new HashSet<>();
        for (ExprId expression : arena.expressions(id)) {
            if (!canInline(expression, definitions, read, false)) {
                return id;
            }
        }
        NodeId inlined = arena.mapExpressions(id, expression -> exprs.substitute(expression, definitions));
        boolean isTooDeep = arena.expressions(inlined).stream()
                .anyMatch(expression -> exprs.height(expression) > Nesting.MAX_DEPTH);
        return isTooDeep ? id : arena.replaceInputs(inlined, List.of(below.input()));
    }

    /** @param isEnclosed under TRY, which would swallow an error, or in a lambda, which would repeat the work */
    private boolean canInline(ExprId id, Map<ColumnId, ExprId> definitions, Set<ColumnId> read, boolean isEnclosed) {
        BoundExpr expr = exprs.get(id);
        if (expr instanceof BoundExpr.ColumnRef ref) {
            ExprId value = definitions.getOrDefault(ref.column(), id);
            return exprs.columnId(value) != null
                    || exprs.constantValue(value) != null
                    || (!isEnclosed && !exprs.isVolatile(value) && read.add(ref.column()));
        }
        boolean encloses = isEnclosed || expr instanceof BoundExpr.Try || expr instanceof BoundExpr.Lambda;
        for (ExprId child : expr.children()) {
            if (!canInline(child, definitions, read, encloses)) {
                return false;
            }
        }
        return true;
    }
}
