package io.firepanda.internal.plan.lower;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.ColumnId;
import io.firepanda.internal.plan.ErrorAnalysis;
import io.firepanda.internal.plan.ExprArena;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.JoinKind;
import io.firepanda.internal.plan.JoinSides;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanArena;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.Source;
import io.firepanda.internal.plan.function.ValueRange;
import io.firepanda.types.DataType;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Takes a subquery's correlated conjuncts up to its root, where they become the conditions of an ordinary join. An
 * equality passes an aggregate by becoming one of its keys: the inner column stands in for the domain.
 *
 * <p>The operators that a conjunct passes then see rows that belong to no outer row, so it passes nothing that could
 * raise on those. Where it cannot get through, the result is null and the subquery needs a domain.
 */
final class PredicateLifting {
    /** The dates that a TIMESTAMP holds, in days. */
    private static final ValueRange TIMESTAMP_DAYS =
            new ValueRange(BigInteger.valueOf(-106_751_991), BigInteger.valueOf(106_751_991));

    private final PlanArena arena;
    private final ExprArena exprs;
    private final Correlations correlations;
    private final Set<ColumnId> outer;

    /** An uncorrelated subtree that gives the original's rows once the conjuncts filter it. It may have more columns. */
    record Lifted(NodeId node, List<ExprId> conjuncts) {}

    PredicateLifting(PlanArena arena, Correlations correlations, Set<ColumnId> outer) {
        this.arena = arena;
        this.exprs = arena.exprs();
        this.correlations = correlations;
        this.outer = outer;
    }

    @Nullable
    Lifted lift(NodeId id) {
        PlanNode node = arena.node(id);
        if (!correlations.isCorrelated(id)) {
            return new Lifted(id, List.of());
        } else if (node instanceof PlanNode.Filter filter) {
            Lifted input = lift(filter.input());
            return input == null ? null : liftConjuncts(input, filter.conjuncts());
        } else if (node instanceof PlanNode.Projection projection) {
            return liftProjection(projection);
        } else if (node instanceof PlanNode.Aggregate aggregate) {
            return aggregate.isUngrouped() || !aggregate.groupingSets().isEmpty() ? null : liftGroups(aggregate);
        }
        return node instanceof PlanNode.Join join ? liftJoin(id, join) : null;
    }

    private @Nullable Lifted liftConjuncts(Lifted input, List<ExprId> conjuncts) {
        List<ExprId> staying = new ArrayList<>();
        List<ExprId> lifted = new ArrayList<>(input.conjuncts());
        for (ExprId conjunct : conjuncts) {
            boolean isGuarded = !lifted.isEmpty() && needsGuard(conjunct);
            if (!isGuarded && !exprs.readsAny(conjunct, outer)) {
                staying.add(conjunct);
            } else if (exprs.isVolatile(conjunct) || (isGuarded && key(conjunct) != null)) {
                return null;
            } else {
                lifted.add(conjunct);
            }
        }
        return new Lifted(arena.filter(input.node(), staying), lifted);
    }

    private @Nullable Lifted liftProjection(PlanNode.Projection projection) {
        Lifted input = blocks(projection.expressions()) ? null : lift(projection.input());
        if (input == null) {
            return null;
        }
        Set<ColumnId> needed = new HashSet<>();
        input.conjuncts().forEach(conjunct -> exprs.collectColumns(conjunct, needed));
        PlanArena.ids(projection.schema()).forEach(needed::remove);
        List<Column> carried = arena.schema(input.node()).stream()
                .filter(column -> needed.contains(column.id()))
                .toList();
        NodeId wider = arena.projection(
                input.node(),
                Lists.concat(projection.schema(), carried),
                Lists.concat(projection.expressions(), exprs.columns(carried)));
        return new Lifted(wider, input.conjuncts());
    }

    /** Lifts through an aggregate, which then gives no row for an outer row without input, even if it had no keys. */
    @Nullable
    Lifted liftGroups(PlanNode.Aggregate aggregate) {
        Lifted input = blocks(arena.expressions(aggregate)) ? null : lift(aggregate.input());
        if (input == null) {
            return null;
        }
        List<Column> columns = new ArrayList<>();
        List<ExprId> keys = new ArrayList<>();
        List<ExprId> conjuncts = new ArrayList<>();
        for (ExprId conjunct : input.conjuncts()) {
            BoundExpr.Comparison key = key(conjunct);
            if (key != null) {
                Column column = arena.newColumn(arena.label(input.node(), key.right(), "key"), exprs.type(key.right()));
                columns.add(column);
                keys.add(key.right());
                conjuncts.add(exprs.compare(key.op(), key.left(), exprs.column(column)));
            } else if (outer.containsAll(exprs.columnsUsed(conjunct))) {
                conjuncts.add(conjunct);
            } else {
                return null;
            }
        }
        if (keys.isEmpty() && aggregate.isUngrouped()) {
            return null;
        }
        PlanNode grouped = new PlanNode.Aggregate(
                Lists.concat(columns, aggregate.schema()),
                input.node(),
                Lists.concat(keys, aggregate.keys()),
                aggregate.calls(),
                List.of());
        return new Lifted(arena.add(grouped), conjuncts);
    }

    private @Nullable Lifted liftJoin(NodeId id, PlanNode.Join join) {
        Lifted left = lift(join.left());
        if (left == null || !join.kind().canBeDependent() || join.kind() == JoinKind.SINGLE) {
            return null;
        }
        if (join.kind() == JoinKind.INNER && join.outerColumns().isEmpty()) {
            Lifted right = lift(join.right());
            return right == null ? null : liftInnerJoin(join, left, right);
        }
        boolean blocked = blocks(arena.expressions(id))
                || !join.outerColumns().containsAll(correlations.outerColumns(join.right()))
                || (!join.outerColumns().isEmpty() && canRaise(join.right()));
        return blocked
                ? null
                : new Lifted(arena.rejoin(join, left.node(), join.right(), join.conditions()), left.conjuncts());
    }

    private @Nullable Lifted liftInnerJoin(PlanNode.Join join, Lifted left, Lifted right) {
        if (needsGuard(join.conditions())) {
            return null;
        }
        Map<Boolean, List<ExprId>> byCorrelation = join.conditions().stream()
                .collect(Collectors.partitioningBy(condition -> exprs.readsAny(condition, outer)));
        NodeId plain = arena.join(JoinKind.INNER, left.node(), right.node(), requireNonNull(byCorrelation.get(false)));
        return liftConjuncts(
                new Lifted(plain, left.conjuncts()),
                Lists.concat(right.conjuncts(), requireNonNull(byCorrelation.get(true))));
    }

    /** The conjunct as an equality of an outer expression with an inner one, in that order; otherwise null. */
    private BoundExpr.@Nullable Comparison key(ExprId conjunct) {
        Set<ColumnId> inner = exprs.columnsUsed(conjunct);
        inner.removeAll(outer);
        return new JoinSides(exprs, outer, inner).key(conjunct);
    }

    private boolean blocks(List<ExprId> expressions) {
        return expressions.stream().anyMatch(expr -> exprs.readsAny(expr, outer) || needsGuard(expr));
    }

    private boolean canRaise(NodeId tree) {
        return arena.anyNode(
                tree,
                node -> (node instanceof PlanNode.Join join && join.kind() == JoinKind.SINGLE)
                        || (node instanceof PlanNode.Get get && get.source() instanceof Source.Shared)
                        || needsGuard(arena.expressions(node)));
    }

    boolean needsGuard(List<ExprId> expressions) {
        return expressions.stream().anyMatch(this::needsGuard);
    }

    /**
     * Whether an expression can raise on some rows and not on others. A part that reads no column raises on all or on
     * none. Dates are taken to fit a TIMESTAMP, or every comparison with {@code date + interval} would cost a domain.
     */
    private boolean needsGuard(ExprId id) {
        BoundExpr expr = exprs.get(id);
        if (expr instanceof BoundExpr.Try || exprs.columnsUsed(id).isEmpty()) {
            return false;
        }
        boolean readsDate =
                expr instanceof BoundExpr.Cast cast && exprs.type(cast.input()).equals(DataType.DATE);
        return needsGuard(expr.children())
                || new ErrorAnalysis(exprs, column -> readsDate ? TIMESTAMP_DAYS : null).raisesItself(id);
    }
}
