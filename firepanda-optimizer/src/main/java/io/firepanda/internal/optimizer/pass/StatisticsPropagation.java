package io.firepanda.internal.optimizer.pass;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.source.ColumnStatistics;
import io.firepanda.internal.optimizer.analysis.Nulls;
import io.firepanda.internal.plan.AggregateCall;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.JoinKind;
import io.firepanda.internal.plan.JoinSides;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.SetOpKind;
import io.firepanda.internal.plan.Source;
import io.firepanda.internal.plan.function.CompareOp;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Uses what is certain of the data: row counts, bounds and null counts. It drops filters that every row passes and
 * subplans that have no rows. Where there are no NULLs, NOT IN becomes a plain anti join, a null-safe key a plain one,
 * and {@code count(x)} becomes {@code count(*)}. The counts and extremes of a whole frame become constants.
 */
final class StatisticsPropagation extends Pass {
    private final Nulls nulls = new Nulls(arena);

    private enum Outcome {
        ALWAYS,
        NEVER,
        SOMETIMES
    }

    StatisticsPropagation(PassContext context) {
        super(context);
    }

    @Override
    NodeId rewrite(NodeId tree) {
        return arena.transformUp(tree, this::simplify);
    }

    private NodeId simplify(NodeId id) {
        PlanNode node = arena.node(id);
        if (givesNoRows(node)) {
            return empty(node.schema());
        } else if (node instanceof PlanNode.Get get && !get.filters().isEmpty()) {
            NodeId bare = arena.add(new PlanNode.Get(get.schema(), get.source(), get.columns(), List.of()));
            List<ExprId> open = undecided(bare, get.filters());
            return open == null
                    ? empty(get.schema())
                    : arena.add(new PlanNode.Get(get.schema(), get.source(), get.columns(), open));
        } else if (node instanceof PlanNode.Filter filter) {
            List<ExprId> open = undecided(filter.input(), filter.conjuncts());
            return open == null ? empty(filter.schema()) : arena.filter(filter.input(), open);
        } else if (node instanceof PlanNode.Join join) {
            return join(join);
        } else if (node instanceof PlanNode.SetOp union && union.kind() == SetOpKind.UNION && union.all()) {
            return withoutEmptyBranches(id, union);
        } else if (node instanceof PlanNode.Aggregate aggregate) {
            List<ExprId> known = aggregate.isUngrouped() ? knownResults(aggregate) : null;
            if (known != null) {
                return arena.add(new PlanNode.Values(node.schema(), List.of(known)));
            }
            List<AggregateCall> calls = Lists.map(aggregate.calls(), call -> countOfRows(call, aggregate.input()));
            return calls.equals(aggregate.calls())
                    ? id
                    : arena.add(new PlanNode.Aggregate(
                            node.schema(), aggregate.input(), aggregate.keys(), calls, aggregate.groupingSets()));
        }
        return id;
    }

    private boolean givesNoRows(PlanNode node) {
        if (node instanceof PlanNode.Get get) {
            return get.source() instanceof Source.Stored stored
                    && stored.data().isRowCountExact()
                    && stored.data().rowCount() == 0;
        } else if (node instanceof PlanNode.Join join) {
            JoinKind kind = join.kind();
            if (kind == JoinKind.SINGLE && join.conditions().isEmpty() && !isEmpty(join.right())) {
                // An uncorrelated subquery raises for a second row even if no row asks for its value.
                return false;
            }
            return (isEmpty(join.left()) && (kind.dropsUnmatchedRight() || isEmpty(join.right())))
                    || (isEmpty(join.right()) && kind.dropsUnmatchedLeft());
        } else if (node instanceof PlanNode.Aggregate aggregate) {
            return isEmpty(aggregate.input())
                    && !aggregate.isUngrouped()
                    && !aggregate.groupingSets().contains(0L);
        } else if (node instanceof PlanNode.SetOp setOp && setOp.kind() == SetOpKind.UNION) {
            return setOp.inputs().stream().allMatch(this::isEmpty);
        }
        return !node.inputs().isEmpty()
                && !(node instanceof PlanNode.RecursiveCte)
                && isEmpty(node.inputs().get(0));
    }

    private boolean isEmpty(NodeId id) {
        return arena.node(id) instanceof PlanNode.Values values && values.rows().isEmpty();
    }

    private NodeId withoutEmptyBranches(NodeId id, PlanNode.SetOp union) {
        List<NodeId> branches =
                union.inputs().stream().filter(input -> !isEmpty(input)).toList();
        if (branches.size() == 1) {
            return arena.projection(branches.get(0), union.schema(), exprs.columns(arena.schema(branches.get(0))));
        }
        return branches.equals(union.inputs())
                ? id
                : arena.add(new PlanNode.SetOp(union.schema(), SetOpKind.UNION, true, branches));
    }

    /** The results of an aggregate of a whole table, if its statistics have them all. */
    private @Nullable List<ExprId> knownResults(PlanNode.Aggregate node) {
        if (!(arena.node(node.input()) instanceof PlanNode.Get get)
                || !get.filters().isEmpty()
                || !(get.source() instanceof Source.Stored stored)
                || !stored.data().hasExactStatistics()
                || !node.calls().stream().allMatch(this::isInStatistics)) {
            return null;
        }
        return Lists.map(node.calls(), call -> {
            long rows = stored.data().rowCount();
            if (call.arguments().isEmpty()) {
                return exprs.constant(Value.bigint(rows));
            }
            ColumnStatistics column = requireNonNull(
                            context.lineage().origin(call.arguments().get(0)))
                    .statistics();
            Value result = call.function().equals("count")
                    ? Value.bigint(rows - column.nullCount())
                    : call.function().equals("min") ? column.min() : column.max();
            return exprs.constant(result == null ? Value.nullOf(call.type()) : result);
        });
    }

    /** Not the extremes of a type in which equal values can differ, as 0.0 and -0.0 do. */
    private boolean isInStatistics(AggregateCall call) {
        return !call.distinct()
                && call.filter() == null
                && call.order().isEmpty()
                && call.arguments().size() <= 1
                && call.arguments().stream()
                        .allMatch(argument -> context.lineage().origin(argument) != null)
                && (call.function().equals("count")
                        || (List.of("min", "max").contains(call.function()) && equalMeansSame(call.type())));
    }

    /** The conjuncts that some rows may fail, or null if no row can pass. */
    private @Nullable List<ExprId> undecided(NodeId input, List<ExprId> conjuncts) {
        List<ExprId> open = new ArrayList<>();
        for (ExprId conjunct : conjuncts) {
            Outcome outcome = outcome(input, conjunct);
            if (outcome == Outcome.NEVER) {
                return null;
            } else if (outcome == Outcome.SOMETIMES) {
                open.add(conjunct);
            }
        }
        return open;
    }

    private Outcome outcome(NodeId input, ExprId conjunct) {
        BoundExpr expr = exprs.get(conjunct);
        if (expr instanceof BoundExpr.Constant constant) {
            return constant.value().equals(Value.TRUE) ? Outcome.ALWAYS : Outcome.NEVER;
        } else if (expr instanceof BoundExpr.IsNull test
                && !nulls.canBeNull(input, test.input())
                && context.isMovable(conjunct)) {
            return test.negated() ? Outcome.ALWAYS : Outcome.NEVER;
        } else if ((expr instanceof BoundExpr.Or || expr instanceof BoundExpr.And) && context.isMovable(conjunct)) {
            Set<Outcome> terms = Set.copyOf(Lists.map(expr.children(), term -> outcome(input, term)));
            Outcome deciding = expr instanceof BoundExpr.Or ? Outcome.ALWAYS : Outcome.NEVER;
            return terms.contains(deciding)
                    ? deciding
                    : terms.size() == 1 ? terms.iterator().next() : Outcome.SOMETIMES;
        }
        return expr instanceof BoundExpr.Comparison comparison
                        && !comparison.op().isNullSafe()
                        && context.isMovable(conjunct)
                ? compared(input, comparison)
                : Outcome.SOMETIMES;
    }

    private Outcome compared(NodeId input, BoundExpr.Comparison comparison) {
        Value constant = exprs.constantValue(comparison.right());
        if (constant == null || constant.isNull()) {
            return Outcome.SOMETIMES;
        }
        ColumnStatistics bounds = context.lineage().bounds(comparison.left());
        int lowest = bounds.min() == null ? -1 : Integer.signum(bounds.min().compareWith(constant));
        int highest = bounds.max() == null ? 1 : Integer.signum(bounds.max().compareWith(constant));
        boolean canHold = false;
        boolean canFail = false;
        for (int order = lowest; order <= highest; order++) {
            canHold |= comparison.op().holds(order);
            canFail |= !comparison.op().holds(order);
        }
        if (!canHold) {
            return Outcome.NEVER;
        }
        return canFail || nulls.canBeNull(input, comparison.left()) ? Outcome.SOMETIMES : Outcome.ALWAYS;
    }

    private NodeId join(PlanNode.Join join) {
        if (isEmpty(join.right()) && (join.kind() == JoinKind.ANTI || join.kind() == JoinKind.NULL_AWARE_ANTI)) {
            return join.left();
        }
        JoinSides sides = new JoinSides(arena, join.left(), join.right());
        List<ExprId> conditions = Lists.map(join.conditions(), condition -> {
            BoundExpr.Comparison key = sides.key(condition);
            return key != null && key.op().isNullSafe() && nullableSides(join, key) < 2
                    ? exprs.compare(CompareOp.EQUAL, key.left(), key.right())
                    : condition;
        });
        ExprId comparison = join.kind() == JoinKind.NULL_AWARE_ANTI ? join.comparison() : null;
        BoundExpr.Comparison test = comparison == null ? null : sides.across(comparison);
        if (test != null && !exprs.type(test.left()).isNested() && nullableSides(join, test) == 0) {
            return arena.join(
                    JoinKind.ANTI, join.left(), join.right(), Lists.concat(conditions, List.of(exprs.add(test))));
        }
        return arena.rejoin(join, join.left(), join.right(), conditions);
    }

    private int nullableSides(PlanNode.Join join, BoundExpr.Comparison test) {
        return (nulls.canBeNull(join.left(), test.left()) ? 1 : 0)
                + (nulls.canBeNull(join.right(), test.right()) ? 1 : 0);
    }

    private AggregateCall countOfRows(AggregateCall call, NodeId input) {
        boolean countsEveryRow = call.function().equals("count")
                && !call.distinct()
                && call.arguments().size() == 1
                && !nulls.canBeNull(input, call.arguments().get(0))
                && context.areMovable(call.arguments());
        return countsEveryRow
                ? new AggregateCall(call.function(), List.of(), call.type(), false, call.filter(), call.order())
                : call;
    }
}
