package io.firepanda.internal.optimizer.pass;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.ColumnId;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.JoinKind;
import io.firepanda.internal.plan.JoinSides;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.SetOpKind;
import io.firepanda.internal.plan.Source;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Moves each conjunct as far down as it can go: into a scan's filter slot, or a join's conditions. A mark join whose
 * mark is tested becomes a semi or anti join.
 *
 * <p>A conjunct that can raise goes neither into nor below a join, and overtakes no earlier conjunct: in
 * {@code is_number AND CAST(text AS INTEGER) > 1} the first is the guard of the second. A volatile one stays where it is.
 */
final class FilterPushdown extends Pass {
    FilterPushdown(PassContext context) {
        super(context);
    }

    /** Conjuncts, in order, divided into those that pass an operator and those that stay above it. */
    private record Split(List<ExprId> below, List<ExprId> above) {}

    @Override
    NodeId rewrite(NodeId tree) {
        return push(tree, List.of());
    }

    /** The subtree, rewritten, and filtered by the conjuncts. */
    NodeId push(NodeId id, List<ExprId> conjuncts) {
        PlanNode node = arena.node(id);
        if (node instanceof PlanNode.Filter filter) {
            return push(filter.input(), Lists.concat(filter.conjuncts(), conjuncts));
        } else if (node instanceof PlanNode.Join join) {
            return join(join, conjuncts);
        } else if (conjuncts.isEmpty()) {
            return arena.mapInputs(id, this::rewrite);
        } else if (node instanceof PlanNode.Get get && get.source() instanceof Source.Stored) {
            List<ExprId> filters = Lists.concat(get.filters(), conjuncts);
            return arena.add(new PlanNode.Get(get.schema(), get.source(), get.columns(), filters));
        } else if (node instanceof PlanNode.Projection projection) {
            Map<ColumnId, ExprId> values = definitions(node.schema(), projection.expressions());
            Split split = split(conjuncts, conjunct -> inlined(conjunct, values) != null);
            return through(id, split, input -> values);
        } else if (node instanceof PlanNode.Aggregate aggregate) {
            return aggregate(id, aggregate, conjuncts);
        } else if (node instanceof PlanNode.SetOp setOp) {
            boolean keepsAllRows = setOp.kind() == SetOpKind.UNION;
            Split split = split(
                    conjuncts,
                    conjunct -> (keepsAllRows || !context.canRaise(conjunct))
                            && ((keepsAllRows && setOp.all()) || respectsEquality(conjunct)));
            return through(id, split, input -> definitions(node.schema(), exprs.columns(arena.schema(input))));
        }
        return through(id, split(conjuncts, conjunct -> passes(node, conjunct)), input -> Map.of());
    }

    private NodeId aggregate(NodeId id, PlanNode.Aggregate node, List<ExprId> conjuncts) {
        long inEverySet = node.groupingSets().stream().reduce(-1L, (first, second) -> first & second);
        Map<ColumnId, ExprId> keys = new HashMap<>();
        for (int key = 0; key < node.keys().size(); key++) {
            if ((inEverySet >>> key & 1) != 0 && !exprs.isVolatile(node.keys().get(key))) {
                keys.put(node.schema().get(key).id(), node.keys().get(key));
            }
        }
        // Without a key in every set, even no input gives a row.
        Split split = split(conjuncts, conjunct -> !keys.isEmpty() && keepsWholeGroups(conjunct, keys.keySet()));
        return through(id, split, input -> keys);
    }

    /** For the operators that pass their input's columns on. */
    private boolean passes(PlanNode node, ExprId conjunct) {
        if (node instanceof PlanNode.Window window) {
            return window.calls().stream().allMatch(call -> keepsWholeGroups(conjunct, columnsAmong(call.partition())));
        } else if (node instanceof PlanNode.Distinct distinct) {
            return keepsWholeGroups(conjunct, columnsAmong(distinct.keys()));
        } else if (node instanceof PlanNode.Unnest unnest) {
            return arena.columnIds(unnest.input()).containsAll(exprs.columnsUsed(conjunct))
                    && !context.canRaise(conjunct);
        }
        return node instanceof PlanNode.Order order && order.limit() == PlanNode.NO_LIMIT;
    }

    private Set<ColumnId> columnsAmong(List<ExprId> keys) {
        Set<ColumnId> columns = new HashSet<>();
        keys.stream().filter(key -> exprs.columnId(key) != null).forEach(key -> exprs.collectColumns(key, columns));
        return columns;
    }

    private boolean keepsWholeGroups(ExprId conjunct, Set<ColumnId> keys) {
        return keys.containsAll(exprs.columnsUsed(conjunct)) && respectsEquality(conjunct);
    }

    /** Whether equal values get the same answer.  */
    private boolean respectsEquality(ExprId id) {
        BoundExpr expr = exprs.get(id);
        if (expr instanceof BoundExpr.ColumnRef) {
            return equalMeansSame(expr.type());
        }
        return expr.children().stream()
                .allMatch(child -> (expr instanceof BoundExpr.Condition && exprs.columnId(child) != null)
                        || respectsEquality(child));
    }

    private Split split(List<ExprId> conjuncts, Predicate<ExprId> passes) {
        Split split = new Split(new ArrayList<>(), new ArrayList<>());
        for (ExprId conjunct : conjuncts) {
            boolean moves = !exprs.isVolatile(conjunct)
                    && passes.test(conjunct)
                    && (split.above().isEmpty() || !context.canRaise(conjunct));
            (moves ? split.below() : split.above()).add(conjunct);
        }
        return split;
    }

    /** @param values for each input, what the node's columns are in terms of its own */
    private NodeId through(NodeId id, Split split, Function<NodeId, Map<ColumnId, ExprId>> values) {
        return arena.filter(
                arena.mapInputs(id, input -> push(input, substituted(split.below(), values.apply(input)))),
                split.above());
    }

    /** A column that is a constant below, such as the label of a union's branch, may settle a conjunct. */
    private List<ExprId> substituted(List<ExprId> conjuncts, Map<ColumnId, ExprId> values) {
        List<ExprId> below = exprs.substitute(conjuncts, values);
        if (values.values().stream().allMatch(value -> exprs.constantValue(value) == null)) {
            return below;
        }
        Simplifier simplifier = new Simplifier(context);
        return below.stream()
                .flatMap(conjunct -> exprs.conjuncts(simplifier.simplify(conjunct)).stream())
                .filter(conjunct -> !Value.TRUE.equals(exprs.constantValue(conjunct)))
                .toList();
    }

    private NodeId join(PlanNode.Join join, List<ExprId> conjuncts) {
        NodeId unmarked = withoutMark(join, conjuncts);
        if (unmarked != null) {
            return unmarked;
        }
        JoinKind kind = join.kind();
        JoinSides sides = new JoinSides(arena, join.left(), join.right());
        List<ExprId> left = new ArrayList<>();
        List<ExprId> right = new ArrayList<>();
        List<ExprId> conditions = new ArrayList<>();
        List<ExprId> above = new ArrayList<>();
        for (ExprId condition : join.conditions()) {
            boolean isMovable = context.isMovable(condition);
            if (isMovable && !sides.readsRight(condition) && kind.dropsUnmatchedLeft()) {
                left.add(condition);
            } else if (isMovable && !sides.readsLeft(condition) && kind.dropsUnmatchedRight()) {
                right.add(condition);
            } else {
                conditions.add(condition);
            }
        }
        for (ExprId conjunct : conjuncts) {
            Set<ColumnId> read = exprs.columnsUsed(conjunct);
            if (!context.isMovable(conjunct)) {
                above.add(conjunct);
            } else if (kind.outputsLeft() && !kind.padsLeft() && sides.left().containsAll(read)) {
                left.add(conjunct);
            } else if (passesToRight(kind) && sides.right().containsAll(read)) {
                right.add(conjunct);
            } else {
                (kind == JoinKind.INNER ? conditions : above).add(conjunct);
            }
        }
        return arena.filter(arena.rejoin(join, push(join.left(), left), push(join.right(), right), conditions), above);
    }

    /** An as-of join would match the next nearest row in place of one that is filtered out. */
    private static boolean passesToRight(JoinKind kind) {
        return kind.outputsRight() && !kind.padsRight() && kind != JoinKind.ASOF;
    }

    /** A mark join under {@code mark} or {@code NOT mark}, as a join that filters; null if it is not one. */
    private @Nullable NodeId withoutMark(PlanNode.Join join, List<ExprId> conjuncts) {
        Column mark = join.mark();
        if (mark == null) {
            return null;
        }
        boolean isWanted = conjuncts.contains(exprs.column(mark));
        ExprId test = isWanted ? exprs.column(mark) : exprs.add(new BoundExpr.Not(exprs.column(mark)));
        if (!conjuncts.contains(test)) {
            return null;
        }
        ExprId comparison = join.comparison();
        NodeId filtering;
        if (comparison == null) {
            filtering =
                    arena.join(isWanted ? JoinKind.SEMI : JoinKind.ANTI, join.left(), join.right(), join.conditions());
        } else if (isWanted) {
            filtering = arena.join(
                    JoinKind.SEMI,
                    join.left(),
                    join.right(),
                    Lists.concat(join.conditions(), exprs.conjuncts(comparison)));
        } else {
            filtering = arena.add(new PlanNode.Join(
                    arena.schema(join.left()),
                    JoinKind.NULL_AWARE_ANTI,
                    join.left(),
                    join.right(),
                    join.conditions(),
                    comparison,
                    List.of()));
        }
        return push(
                arena.extend(filtering, List.of(mark), List.of(exprs.constant(Value.of(isWanted)))),
                conjuncts.stream().filter(conjunct -> !conjunct.equals(test)).toList());
    }
}
