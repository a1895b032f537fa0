package io.firepanda.internal.plan.build;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.SetOpKind;
import io.firepanda.internal.plan.check.CallSignatures;
import io.firepanda.internal.plan.unbound.Relation;
import io.firepanda.internal.plan.unbound.Select;
import io.firepanda.internal.plan.unbound.Unbound;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Builds a relation as a query: a node that has exactly the result's columns, and their names. */
final class QueryBuilder {
    private final Context context;

    QueryBuilder(Context context) {
        this.context = context;
    }

    /** Builds a query that can read the columns and the CTEs of a scope. */
    LogicalPlan build(Relation query, Scope outer) {
        return context.within(query, () -> dispatch(query, outer));
    }

    private LogicalPlan dispatch(Relation query, Scope outer) {
        if (query instanceof Relation.Values values) {
            return values(values.rows(), outer);
        } else if (query instanceof Relation.SetOp operation) {
            return new SetOpBuilder(context).build(operation, outer);
        } else if (query instanceof Relation.Limit limit) {
            return new LimitBuilder(context).build(limit, outer);
        } else if (query instanceof Relation.With with) {
            return build(with.body(), CommonTable.define(context, with.ctes(), outer));
        } else if (query instanceof Relation.Pivot pivot) {
            return new PivotBuilder(context, pivot.input(), outer).pivot(pivot);
        } else if (query instanceof Relation.Unpivot unpivot) {
            return new PivotBuilder(context, unpivot.input(), outer).unpivot(unpivot);
        } else if (query instanceof Relation.Chain chain) {
            LogicalPlan plan = build(chain.source(), outer);
            for (UnaryOperator<Relation> verb : chain.verbs()) {
                plan = build(verb.apply(new Relation.Built(plan)), outer);
            }
            return plan;
        } else if (query instanceof Relation.Report report) {
            return build(report.query().apply(context.environment, build(report.subject(), outer)), outer);
        } else if (query instanceof Relation.Built built) {
            return built.plan();
        } else if (query instanceof Relation.Extended extended) {
            return extended(extended, outer);
        } else if (query instanceof Relation.Loaded loaded) {
            LogicalPlan plan = loaded.load().apply(context.environment).copyTo(context.arena);
            CallSignatures.check(plan, context.operations::fold);
            return plan;
        } else if (query instanceof Relation.Parameterized own) {
            return context.withParameters(own.parameters(), () -> build(own.query(), outer));
        }
        Select select = query instanceof Select written ? written : Select.all(query);
        BoundRelation input = select.from() == null
                ? new BoundRelation(context.oneRow(), Namespace.EMPTY)
                : new FromBuilder(context, VirtualColumns.namedIn(select)).build(select.from(), outer);
        return new SelectBuilder(context, select, input, outer).build();
    }

    /** Items that need more than a projection, such as windows and subqueries, are built again as any SELECT is. */
    private LogicalPlan extended(Relation.Extended query, Scope outer) {
        BoundRelation input = new FromBuilder(context).build(query.input(), outer);
        LogicalPlan added = new SelectBuilder(context, Select.of(query.items(), null), input, outer).build();
        if (!(context.arena.node(added.root()) instanceof PlanNode.Projection projection)
                || !projection.input().equals(input.node())) {
            Select all = Select.of(Lists.concat(List.of(Unbound.Star.ALL), query.items()), null);
            return new SelectBuilder(context, all, input, outer).build();
        }
        List<Namespace.Entry> carried = input.names().entries();
        NodeId root = context.arena.projection(
                input.node(),
                Lists.concat(context.arena.schema(input.node()), projection.schema()),
                Lists.concat(Lists.map(carried, Namespace.Entry::value), projection.expressions()));
        return new LogicalPlan(
                context.arena, root, Lists.concat(Lists.map(carried, Namespace.Entry::name), added.names()));
    }

    private LogicalPlan values(List<List<Unbound>> written, Scope outer) {
        QueryBlock block = new QueryBlock(context, Namespace.EMPTY);
        ExpressionBinder binder = new ExpressionBinder(context, outer.enter(block, Clause.VALUES));
        int width = written.get(0).size();
        if (written.stream().anyMatch(row -> row.size() != width)) {
            throw new BindingException("All the rows of VALUES must have the same length");
        }
        List<List<ExprId>> columns = new ArrayList<>();
        for (int index = 0; index < width; index++) {
            int column = index;
            columns.add(context.operations.unify(
                    binder.bindAll(written.stream().map(row -> row.get(column)).toList()), "VALUES"));
        }
        List<List<ExprId>> rows = IntStream.range(0, written.size())
                .mapToObj(row -> columns.stream().map(column -> column.get(row)).toList())
                .toList();
        List<String> names =
                IntStream.range(0, width).mapToObj(index -> "col" + index).toList();
        if (rows.stream()
                .flatMap(List::stream)
                .noneMatch(cell -> block.subqueries.makesAny(context.exprs.columnsUsed(cell)))) {
            List<Column> schema = context.columns(
                    names, rows.get(0).stream().map(context.exprs::type).toList());
            return new LogicalPlan(context.arena, context.arena.add(new PlanNode.Values(schema, rows)), names);
        }
        List<LogicalPlan> selects = new ArrayList<>();
        for (List<ExprId> row : rows) {
            OperatorStack stack = new OperatorStack(context, block, context.oneRow());
            List<ExprId> cells = stack.prepare(row);
            selects.add(context.project(stack.top(), cells, names));
        }
        return new SetOpBuilder(context).combine(SetOpKind.UNION, true, selects);
    }
}
