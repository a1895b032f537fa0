package io.firepanda.internal.optimizer.pass;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.ColumnId;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.JoinKind;
import io.firepanda.internal.plan.JoinSides;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Copies a comparison with constants across a join's equalities: {@code a.x = b.x AND a.x > 5} gives {@code b.x > 5}.
 *
 * <p>Only onto a side whose rows do not count without a match. Never across the comparison of NOT IN, where a NULL on
 * the right matters although it equals nothing.
 */
final class PredicateInference extends Pass {
    private final FilterPushdown pushdown;
    private final Map<NodeId, List<ExprId>> known = new HashMap<>();

    PredicateInference(PassContext context) {
        super(context);
        this.pushdown = new FilterPushdown(context);
    }

    @Override
    NodeId rewrite(NodeId tree) {
        return rewrite(tree, List.of());
    }

    /** @param inferred predicates that the subtree's rows may be filtered by */
    private NodeId rewrite(NodeId id, List<ExprId> inferred) {
        if (!(arena.node(id) instanceof PlanNode.Join join)) {
            NodeId rewritten = arena.mapInputs(id, this::rewrite);
            List<ExprId> news = inferred.isEmpty()
                    ? inferred
                    : inferred.stream()
                            .distinct()
                            .filter(test -> !holding(id).contains(test))
                            .toList();
            return news.isEmpty() ? rewritten : pushdown.push(rewritten, news);
        }
        JoinKind kind = join.kind();
        List<ExprId> left = kind.padsLeft() ? List.of() : over(join.left(), inferred);
        List<ExprId> right = kind.padsRight() || kind == JoinKind.ASOF ? List.of() : over(join.right(), inferred);
        List<ExprId> toLeft =
                kind.dropsUnmatchedLeft() ? across(join, Lists.concat(right, holding(join.right()))) : List.of();
        List<ExprId> toRight =
                kind.dropsUnmatchedRight() ? across(join, Lists.concat(left, holding(join.left()))) : List.of();
        return arena.rejoin(
                join,
                rewrite(join.left(), Lists.concat(left, toLeft)),
                rewrite(join.right(), Lists.concat(right, toRight)),
                join.conditions());
    }

    /** The comparisons of a column with constants that all of a node's rows pass. */
    private List<ExprId> holding(NodeId id) {
        List<ExprId> tests = known.get(id);
        if (tests == null) {
            tests = findHolding(id).stream().distinct().toList();
            known.put(id, tests);
        }
        return tests;
    }

    private List<ExprId> findHolding(NodeId id) {
        PlanNode node = arena.node(id);
        if (node instanceof PlanNode.Get get) {
            return simple(get.filters());
        } else if (node instanceof PlanNode.Filter filter) {
            return Lists.concat(holding(filter.input()), simple(filter.conjuncts()));
        } else if (node instanceof PlanNode.Projection projection) {
            return renamed(holding(projection.input()), projection.expressions(), node.schema());
        } else if (node instanceof PlanNode.Aggregate aggregate
                && aggregate.groupingSets().isEmpty()) {
            return renamed(holding(aggregate.input()), aggregate.keys(), node.schema());
        } else if (node instanceof PlanNode.Join join) {
            List<ExprId> tests = Lists.concat(
                    join.kind().padsLeft() ? List.of() : holding(join.left()),
                    join.kind().padsRight() ? List.of() : holding(join.right()));
            boolean allMatch = join.kind().dropsUnmatchedLeft() && join.kind().dropsUnmatchedRight();
            return over(id, allMatch ? Lists.concat(tests, across(join, tests)) : tests);
        }
        return List.of();
    }

    /** Each test of a key column, as a test of the column that it equals. */
    private List<ExprId> across(PlanNode.Join join, List<ExprId> tests) {
        if (tests.isEmpty()) {
            return tests;
        }
        JoinSides sides = new JoinSides(arena, join.left(), join.right());
        List<ExprId> copies = new ArrayList<>();
        for (ExprId condition : join.conditions()) {
            BoundExpr.Comparison key = sides.key(condition);
            if (key != null && exprs.columnId(key.left()) != null && exprs.columnId(key.right()) != null) {
                copies.addAll(retarget(tests, key.left(), key.right()));
                copies.addAll(retarget(tests, key.right(), key.left()));
            }
        }
        return copies;
    }

    private List<ExprId> renamed(List<ExprId> tests, List<ExprId> values, List<Column> schema) {
        List<ExprId> renamed = new ArrayList<>();
        for (int index = 0; index < values.size() && !tests.isEmpty(); index++) {
            renamed.addAll(retarget(tests, values.get(index), exprs.column(schema.get(index))));
        }
        return renamed;
    }

    private List<ExprId> retarget(List<ExprId> tests, ExprId from, ExprId to) {
        return tests.stream()
                .filter(test -> exprs.get(test).children().get(0).equals(from))
                .map(test -> exprs.mapChildren(test, operand -> operand.equals(from) ? to : operand))
                .toList();
    }

    private List<ExprId> over(NodeId id, List<ExprId> tests) {
        if (tests.isEmpty()) {
            return tests;
        }
        Set<ColumnId> columns = arena.columnIds(id);
        return tests.stream().filter(test -> exprs.readsAny(test, columns)).toList();
    }

    private List<ExprId> simple(List<ExprId> conjuncts) {
        return conjuncts.stream().filter(this::isSimple).toList();
    }

    private boolean isSimple(ExprId conjunct) {
        BoundExpr test = exprs.get(conjunct);
        List<ExprId> operands = test.children();
        return (test instanceof BoundExpr.Comparison || test instanceof BoundExpr.InList)
                && exprs.columnId(operands.get(0)) != null
                && operands.stream().skip(1).allMatch(operand -> exprs.constantValue(operand) != null);
    }
}
