package io.firepanda.internal.plan.lower;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.ColumnId;
import io.firepanda.internal.plan.ExprArena;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanArena;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.Source;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The distinct values that a dependent join's outer columns take.
 *
 * @param input reads the join's left input, which is computed once for the join and for every use of the domain
 * @param outer the outer columns, as the subquery knows them
 * @param positions for each outer column, where in the schema of {@code input} its value is
 */
record Domain(PlanArena arena, PlanNode.Get input, List<ColumnId> outer, List<Integer> positions) {
    /** @param values for each outer column, the column of {@code left} that holds it */
    static Domain of(PlanArena arena, NodeId left, List<ColumnId> outer, List<ExprId> values) {
        PlanNode.Get input =
                arena.node(left) instanceof PlanNode.Get get && get.filters().isEmpty()
                        ? get
                        : (PlanNode.Get) arena.node(arena.get(new Source.Shared(left), arena.schema(left)));
        return new Domain(arena, input, outer, Lists.map(values, arena.exprs().columns(input.schema())::indexOf));
    }

    /** What the join reads in place of its left input. */
    NodeId left() {
        return arena.add(input);
    }

    /** The values, under new ids. */
    DecorrelatedTree rows() {
        List<Column> read = arena.newColumnsLike(Lists.map(positions, input.schema()::get));
        NodeId get = arena.add(
                new PlanNode.Get(read, input.source(), Lists.map(positions, input.columns()::get), List.of()));
        List<Column> distinct = arena.newColumnsLike(read);
        return new DecorrelatedTree(
                arena.add(new PlanNode.Aggregate(distinct, get, arena.exprs().columns(read), List.of(), List.of())),
                distinct);
    }

    /** Columns to hold the values, under new ids. */
    List<Column> newColumns() {
        return arena.newColumnsLike(Lists.map(positions, input.schema()::get));
    }

    /** Maps each outer column to the column of a pushed subtree that holds its value. */
    Map<ColumnId, ExprId> valuesIn(DecorrelatedTree pushed) {
        Map<ColumnId, ExprId> values = new HashMap<>();
        for (int index = 0; index < outer.size(); index++) {
            values.put(outer.get(index), arena.exprs().column(pushed.domain().get(index)));
        }
        return values;
    }

    /** Conditions under which two rows belong to the same outer values. */
    List<ExprId> same(DecorrelatedTree left, DecorrelatedTree right) {
        ExprArena exprs = arena.exprs();
        return exprs.notDistinct(exprs.columns(left.domain()), exprs.columns(right.domain()));
    }
}
