package io.firepanda.internal.plan.build;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.plan.AggregateCall;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanArena;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.SortKey;
import io.firepanda.internal.plan.function.CompareOp;
import io.firepanda.internal.plan.unbound.Relation;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.List;

/** Binds a subquery in an expression, to a column that a join will make. */
final class SubqueryBinder {
    private final Context context;
    private final Scope scope;
    private final PlanArena arena;

    SubqueryBinder(Context context, Scope scope) {
        this.context = context;
        this.scope = scope;
        this.arena = context.arena;
    }

    private LogicalPlan plan(Relation query) {
        if (scope.isInLambda()) {
            throw new BindingException("A subquery cannot appear in a lambda");
        }
        return context.queries().build(query, scope);
    }

    private NodeId oneColumn(Relation query) {
        LogicalPlan plan = plan(query);
        requireWidth(plan, 1);
        return plan.root();
    }

    private static void requireWidth(LogicalPlan plan, int width) {
        if (plan.names().size() != width) {
            throw new BindingException(
                    "The subquery gives " + plan.names().size() + " columns where " + width + " is expected");
        }
    }

    ExprId scalar(Relation query) {
        return scope.block().subqueries.addScalar(oneColumn(query));
    }

    ExprId exists(Relation query) {
        return scope.block().subqueries.addMark(plan(query).root(), null);
    }

    /** A row is compared with several columns one by one, so that a NULL in it makes the answer unknown. */
    ExprId any(Unbound.Any any) {
        LogicalPlan plan = plan(any.query());
        Operations operations = context.operations;
        List<Operand> right = context.outputs(plan).stream().map(Operand::of).toList();
        ExpressionBinder binder = new ExpressionBinder(context, scope);
        boolean equality = any.op() == CompareOp.EQUAL || any.op() == CompareOp.NOT_EQUAL;
        boolean spreads =
                right.size() > 1 || context.exprs.type(right.get(0).id()).kind() != DataType.Kind.STRUCT;
        List<Operand> left = spreads
                        && any.input() instanceof Unbound.Call row
                        && row.function().equals("row")
                ? binder.bindAll(row.arguments())
                : List.of(binder.bind(any.input()));
        requireWidth(plan, left.size());
        if (left.size() > 1 && !equality) {
            left = List.of(Operand.of(operations.call("row", left)));
            right = List.of(Operand.of(operations.call("row", right)));
        }
        List<ExprId> tests = new ArrayList<>();
        for (int index = 0; index < left.size(); index++) {
            List<ExprId> pair = operations.comparable(List.of(left.get(index), right.get(index)), true);
            tests.add(context.exprs.compare(any.op(), pair.get(0), pair.get(1)));
        }
        return scope.block()
                .subqueries
                .addMark(
                        plan.root(),
                        any.op() == CompareOp.NOT_EQUAL ? context.exprs.or(tests) : context.exprs.and(tests));
    }

    /** The query's ORDER BY becomes the order of {@code list}, since decorrelation keeps no other. */
    ExprId collect(Relation query) {
        NodeId root = oneColumn(query);
        PlanNode.Limit limit = arena.node(root) instanceof PlanNode.Limit found ? found : null;
        NodeId rows = limit == null ? root : limit.input();
        ExprId element = context.exprs.column(arena.schema(rows).get(0));
        if (arena.node(rows) instanceof PlanNode.Projection projection
                && arena.node(projection.input()) instanceof PlanNode.Order) {
            element = projection.expressions().get(0);
            rows = projection.input();
        }
        List<SortKey> order = arena.node(rows) instanceof PlanNode.Order sort ? sort.keys() : List.of();
        if (limit != null) {
            rows = arena.add(new PlanNode.Limit(arena.schema(rows), rows, limit.limit(), limit.offset()));
        }
        DataType type = DataType.list(context.exprs.type(element));
        AggregateCall list =
                new AggregateCall(Operations.function("list").name(), List.of(element), type, false, null, order);
        NodeId collected = arena.add(new PlanNode.Aggregate(
                List.of(arena.newColumn("list", type)), rows, List.of(), List.of(list), List.of()));
        ExprId empty = context.exprs.constant(new Value(type, List.of()));
        return context.exprs.add(
                new BoundExpr.Coalesce(List.of(scope.block().subqueries.addScalar(collected), empty), type));
    }
}
