package io.firepanda.internal.plan.build;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.plan.ColumnId;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.SortKey;
import io.firepanda.internal.plan.unbound.Ordering;
import io.firepanda.internal.plan.unbound.Select;
import io.firepanda.internal.plan.unbound.Unbound;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Builds one SELECT: binds all its clauses, and then stacks their operators in the order that SQL evaluates them. */
final class SelectBuilder {
    private final Context context;
    private final Select select;
    private final QueryBlock block;
    private final Scope scope;
    private final OperatorStack stack;
    private final Stars stars;

    SelectBuilder(Context context, Select select, BoundRelation input, Scope outer) {
        this.context = context;
        this.select = select;
        this.block = new QueryBlock(context, input.names(), select.windows());
        this.stars = new Stars(context, outer.enter(block, Clause.CONSTANT));
        block.setItems(stars.expandAll(select.items()));
        this.scope = outer.enter(block, Clause.SELECT);
        this.stack = new OperatorStack(context, block, input.node());
    }

    LogicalPlan build() {
        if (block.items().isEmpty()) {
            throw new BindingException("The select list has no columns");
        }
        Set<ColumnId> input = select.groupBy().all() ? context.arena.columnIds(stack.top()) : Set.of();
        filter(condition(select.where(), Clause.WHERE));
        block.aggregation.bindKeys(select.groupBy(), scope.in(Clause.GROUP_BY));
        block.unnests.detach().plan(stack);

        SelectList list = new SelectList(context, scope);
        if (select.groupBy().all()) {
            list.visible().forEach(item -> block.aggregation.inferKey(item, block, input));
        }
        ExprId having = condition(select.having(), Clause.HAVING);
        if (having != null && select.groupBy().all()) {
            block.aggregation.inferKeys(having, input);
        }
        ExprId qualify = condition(select.qualify(), Clause.QUALIFY);
        if (qualify != null && block.windows.isEmpty()) {
            throw new BindingException("QUALIFY needs a window function, in itself or in the select list");
        }
        List<Integer> distinct = distinctKeys(list);
        List<Sort> order = order(list);

        block.aggregation.plan(stack, block.names, having != null);
        filter(having);
        block.windows.plan(stack);
        filter(qualify);
        block.unnests.plan(stack);
        return finish(list, distinct, order);
    }

    private @Nullable ExprId condition(@Nullable Unbound written, Clause clause) {
        if (written == null) {
            return null;
        }
        List<Unbound> terms = written instanceof Unbound.And and ? and.terms() : List.of(written);
        return new ExpressionBinder(context, scope.in(clause))
                .condition(new Unbound.And(terms.stream()
                        .flatMap(term -> stars.expandColumns(term).stream())
                        .toList()));
    }

    private void filter(@Nullable ExprId condition) {
        if (condition != null) {
            stack.filter(condition);
        }
    }

    private List<Integer> distinctKeys(SelectList list) {
        List<Unbound> keys = select.distinctOn();
        if (keys == null) {
            return List.of();
        }
        return keys.isEmpty()
                ? list.positions()
                : stars.expandAll(keys).stream()
                        .map(key -> list.find(key.unaliased()))
                        .distinct()
                        .toList();
    }

    private record Sort(int position, Ordering direction) {}

    private List<Sort> order(SelectList list) {
        List<Sort> order = new ArrayList<>();
        for (Ordering ordering : select.order()) {
            List<Integer> positions =
                    select.order().size() == 1 && ordering.key().equals(Unbound.Star.ALL)
                            ? list.positions()
                            : stars.expand(ordering.key()).stream()
                                    .map(key -> list.find(key.unaliased()))
                                    .toList();
            positions.forEach(position -> order.add(new Sort(position, ordering)));
        }
        return order;
    }

    /** Projects the items and any other keys, applies DISTINCT and ORDER BY, and drops the other keys. */
    private LogicalPlan finish(SelectList list, List<Integer> distinct, List<Sort> order) {
        List<ExprId> expressions =
                stack.prepare(list.all().stream().map(Operand::id).toList());
        LogicalPlan wide = context.project(
                stack.top(), expressions, list.all().stream().map(Operand::name).toList());
        List<ExprId> columns = context.outputs(wide);
        List<SortKey> keys = order.stream()
                .map(sort -> new SortKey(
                        columns.get(sort.position()),
                        sort.direction().descending(),
                        sort.direction().nullsFirst()))
                .toList();
        NodeId node = wide.root();
        if (!distinct.isEmpty()) {
            boolean choosesRow = distinct.size() < columns.size();
            node = context.arena.add(new PlanNode.Distinct(
                    context.arena.schema(node),
                    node,
                    distinct.stream().map(columns::get).toList(),
                    choosesRow ? keys : List.of()));
        }
        int width = list.visible().size();
        return context.project(
                context.order(node, keys),
                columns.subList(0, width),
                wide.names().subList(0, width));
    }
}
