package io.firepanda.internal.plan.build;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.ColumnId;
import io.firepanda.internal.plan.ExprArena;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.JoinKind;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanArena;
import io.firepanda.internal.plan.PlanNode;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** The operators of a block so far, which grow from its input upward. */
final class OperatorStack {
    private final Context context;
    private final ExprArena exprs;
    private final Subqueries subqueries;
    private NodeId top;
    private UnaryOperator<ExprId> regroup = UnaryOperator.identity();

    OperatorStack(Context context, QueryBlock block, NodeId input) {
        this.context = context;
        this.exprs = context.exprs;
        this.subqueries = block.subqueries;
        this.top = input;
    }

    NodeId top() {
        return top;
    }

    /** The schema of the top, and then more columns. */
    List<Column> schemaWith(Collection<Column> added) {
        return Lists.concat(context.arena.schema(top), List.copyOf(added));
    }

    void push(PlanNode node) {
        top = context.arena.add(node);
    }

    /** Pushes an Aggregate, with the rewrite that makes later expressions read its keys in place of its input. */
    void pushGrouping(PlanNode.Aggregate node, UnaryOperator<ExprId> rewrite) {
        push(node);
        regroup = rewrite;
    }

    /** Makes an expression computable over the top, by joining in the subqueries that it reads. */
    ExprId prepare(ExprId expression) {
        ExprId regrouped = regroup.apply(expression);
        if (!subqueries.isEmpty()) {
            exprs.columnsUsed(regrouped).forEach(this::supply);
        }
        return regrouped;
    }

    List<ExprId> prepare(List<ExprId> expressions) {
        return expressions.stream().map(this::prepare).toList();
    }

    /** Joins in the subquery that makes a column, if one does. */
    void supply(ColumnId column) {
        Subqueries.Pending subquery = subqueries.take(column);
        if (subquery != null) {
            join(subquery, subquery.mark() == null ? JoinKind.SINGLE : JoinKind.MARK);
        }
    }

    private void join(Subqueries.Pending subquery, JoinKind kind) {
        PlanArena arena = context.arena;
        NodeId plan = arena.walk(() -> arena.transformUp(subquery.plan(), node -> arena.mapExpressions(node, regroup)));
        context.freeColumns(plan).forEach(this::supply);
        ExprId comparison = subquery.comparison() == null ? null : prepare(subquery.comparison());
        top = kind == JoinKind.SEMI && comparison != null
                ? context.join(kind, top, plan, exprs.conjuncts(comparison), null, null)
                : context.join(kind, top, plan, List.of(), comparison, subquery.mark());
    }

    /** Keeps the rows that meet a condition. Conjuncts without subqueries go first, so that the joins see fewer rows. */
    void filter(ExprId condition) {
        Map<Boolean, List<ExprId>> hasSubquery = exprs.conjuncts(regroup.apply(condition)).stream()
                .collect(Collectors.partitioningBy(conjunct -> subqueries.makesAny(exprs.columnsUsed(conjunct))));
        top = context.arena.filter(top, hasSubquery.getOrDefault(false, List.of()));
        for (ExprId conjunct : hasSubquery.getOrDefault(true, List.of())) {
            if (!filterByJoin(conjunct)) {
                ExprId prepared = prepare(conjunct);
                top = context.arena.filter(top, List.of(prepared));
            }
        }
    }

    /** A conjunct that is only a mark, or its negation, needs no column: the join itself drops the rows. */
    private boolean filterByJoin(ExprId conjunct) {
        ExprId test = exprs.get(conjunct) instanceof BoundExpr.Not not ? not.input() : conjunct;
        if (!(exprs.get(test) instanceof BoundExpr.ColumnRef ref) || !subqueries.isMark(ref.column())) {
            return false;
        }
        Subqueries.Pending subquery = requireNonNull(subqueries.take(ref.column()));
        join(
                subquery,
                test.equals(conjunct)
                        ? JoinKind.SEMI
                        : subquery.comparison() == null ? JoinKind.ANTI : JoinKind.NULL_AWARE_ANTI);
        return true;
    }
}
