package io.firepanda.internal.plan.lower;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.ColumnId;
import io.firepanda.internal.plan.ExprArena;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.JoinKind;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanArena;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.Source;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Replaces dependent joins by ordinary ones, from the top down (Neumann and Kemper, "Unnesting Arbitrary Queries", in
 * its top-down form).
 *
 * <p>A subquery that only computes from the outer row is attached to it. Otherwise {@link PredicateLifting} is tried, since
 * it needs no domain, and {@link DomainPushdown} always works. A nested
 * dependent join is met on the way down and takes the outer values from its own left input, so domains never multiply.
 */
final class Decorrelation {
    private final PlanArena arena;
    private final ExprArena exprs;
    private final Correlations correlations;
    private final Map<NodeId, NodeId> definitions = new HashMap<>();

    /** Two independent inputs, and the conditions under which a right row belongs to a left one. */
    private record Related(NodeId left, NodeId right, List<ExprId> conditions) {}

    Decorrelation(PlanArena arena) {
        this.arena = arena;
        this.exprs = arena.exprs();
        this.correlations = new Correlations(arena);
    }

    PlanArena arena() {
        return arena;
    }

    Correlations correlations() {
        return correlations;
    }

    /** A subtree that reads no outer column, with the same columns and without dependent joins. */
    NodeId rewrite(NodeId id) {
        PlanNode node = arena.node(id);
        if (node instanceof PlanNode.Get get && get.source() instanceof Source.Shared shared) {
            NodeId definition = definitions.get(shared.definition());
            if (definition == null) {
                definition = rewrite(shared.definition());
                definitions.put(shared.definition(), definition);
            }
            return arena.add(
                    new PlanNode.Get(get.schema(), new Source.Shared(definition), get.columns(), get.filters()));
        }
        if (node instanceof PlanNode.Join join && !join.outerColumns().isEmpty()) {
            return arena.select(flatten(join, rewrite(join.left()), Map.of()), join.schema());
        }
        return arena.mapInputs(id, this::rewrite);
    }

    /**
     * An ordinary form of a dependent join. It has all the columns of {@code left} and of the join, and may have more.
     *
     * @param left the left input, already rewritten
     * @param inherited for each column of a scope further out, the column of {@code left} that holds its value
     */
    NodeId flatten(PlanNode.Join join, NodeId left, Map<ColumnId, ExprId> inherited) {
        Map<ColumnId, ExprId> outer = new HashMap<>(inherited);
        arena.schema(left).forEach(column -> outer.put(column.id(), exprs.column(column)));
        List<ExprId> conditions = exprs.substitute(join.conditions(), inherited);
        ExprId comparison = join.comparison() == null ? null : exprs.substitute(join.comparison(), inherited);
        List<ExprId> tests = comparison == null ? conditions : Lists.concat(conditions, List.of(comparison));
        JoinKind kind = join.kind();
        if (kind == JoinKind.INNER
                ? isPerRow(join.right())
                : kind.outputsRight() && tests.isEmpty() && givesOneRow(join.right())) {
            return arena.filter(attach(left, join.right(), outer, false), conditions);
        } else if (kind == JoinKind.LEFT && tests.isEmpty() && givesOnlyElements(join.right(), outer.keySet())) {
            return attach(left, join.right(), outer, true);
        }
        NodeId right = !kind.outputsRight() && tests.isEmpty() ? existenceOf(join.right()) : join.right();
        PredicateLifting lifting = new PredicateLifting(arena, correlations, outer.keySet());
        boolean mayLift = !correlations.isCorrelated(right) || !lifting.needsGuard(tests);
        Related related = relate(left, right, outer, mayLift ? lifting.lift(right) : null, down -> down.push(right));
        return arena.add(new PlanNode.Join(
                arena.joinSchema(kind, related.left(), related.right(), join.mark()),
                kind,
                related.left(),
                related.right(),
                Lists.concat(related.conditions(), conditions),
                comparison,
                List.of()));
    }

    private Related relate(
            NodeId left,
            NodeId right,
            Map<ColumnId, ExprId> outer,
            PredicateLifting.@Nullable Lifted lifted,
            Function<DomainPushdown, DecorrelatedTree> push) {
        if (lifted != null) {
            return new Related(left, rewrite(lifted.node()), exprs.substitute(lifted.conjuncts(), outer));
        }
        List<ColumnId> needed = List.copyOf(correlations.outerColumns(right));
        List<ExprId> values = Lists.map(needed, id -> requireNonNull(outer.get(id)));
        Domain domain = Domain.of(arena, left, needed, values);
        DecorrelatedTree pushed = push.apply(new DomainPushdown(this, domain));
        return new Related(domain.left(), pushed.node(), exprs.notDistinct(values, exprs.columns(pushed.domain())));
    }

    private boolean givesOneRow(NodeId id) {
        PlanNode node = arena.node(id);
        return (node instanceof PlanNode.Projection projection && givesOneRow(projection.input()))
                || (node instanceof PlanNode.Values values && values.rows().size() == 1)
                || (node instanceof PlanNode.Aggregate aggregate && aggregate.isUngrouped());
    }

    /** Whether a subtree starts from one row, and then only computes, filters and unnests what the outer row holds. */
    private boolean isPerRow(NodeId id) {
        PlanNode node = arena.node(id);
        if (node instanceof PlanNode.Projection || node instanceof PlanNode.Filter) {
            return isPerRow(node.inputs().get(0));
        } else if (node instanceof PlanNode.Unnest unnest) {
            return correlations.isCorrelated(id) && isPerRow(unnest.input());
        }
        return givesOneRow(id)
                || ((node instanceof PlanNode.TableFunction || node instanceof PlanNode.Values)
                        && correlations.isCorrelated(id));
    }

    /** Whether a subtree's columns are the elements of the outer row's lists as they are, and so NULL past their ends. */
    private boolean givesOnlyElements(NodeId id, Set<ColumnId> outer) {
        PlanNode node = arena.node(id);
        if (node instanceof PlanNode.Projection projection) {
            return projection.expressions().stream()
                            .map(exprs::columnId)
                            .allMatch(column -> column != null && !outer.contains(column))
                    && givesOnlyElements(projection.input(), outer);
        }
        return node instanceof PlanNode.Unnest unnest
                && correlations.isCorrelated(id)
                && arena.schema(unnest.input()).isEmpty()
                && givesOneRow(unnest.input());
    }

    /**
     * Extends each left row by the rows of a subtree that {@link #isPerRow}. Projections end above any join, where every row is due.
     *
     * @param pads whether a row whose lists are all empty is kept, with NULLs
     */
    private NodeId attach(NodeId left, NodeId right, Map<ColumnId, ExprId> outer, boolean pads) {
        PlanNode node = arena.node(right);
        if (node instanceof PlanNode.Projection projection) {
            NodeId input = attach(left, projection.input(), outer, pads);
            return arena.extend(input, node.schema(), exprs.substitute(projection.expressions(), outer));
        }
        if (node instanceof PlanNode.Filter filter) {
            return arena.filter(attach(left, filter.input(), outer, pads), exprs.substitute(filter.conjuncts(), outer));
        }
        if (node instanceof PlanNode.Unnest unnest) {
            int passed = arena.schema(unnest.input()).size();
            List<Column> elements =
                    new ArrayList<>(node.schema().subList(passed, node.schema().size()));
            List<ExprId> lists = new ArrayList<>(exprs.substitute(unnest.lists(), outer));
            if (pads) {
                // A row repeats for its longest list.
                elements.add(arena.newColumn("padding", DataType.BOOLEAN));
                lists.add(exprs.constant(new Value(DataType.list(DataType.BOOLEAN), List.of(1L))));
            }
            return unnest(attach(left, unnest.input(), outer, false), elements, lists);
        }
        if (node instanceof PlanNode.TableFunction series) {
            return unnest(left, node.schema(), List.of(exprs.substitute(listOf(series), outer)));
        }
        if (node instanceof PlanNode.Values values && values.rows().size() > 1) {
            List<ExprId> lists = IntStream.range(0, node.schema().size())
                    .mapToObj(column -> exprs.add(new BoundExpr.Call(
                            "list_value",
                            Lists.map(values.rows(), row -> row.get(column)),
                            DataType.list(node.schema().get(column).type()))))
                    .toList();
            return unnest(left, node.schema(), exprs.substitute(lists, outer));
        }
        if (node instanceof PlanNode.Values values) {
            return arena.extend(
                    left, node.schema(), exprs.substitute(values.rows().get(0), outer));
        }
        if (!correlations.isCorrelated(right)) {
            return arena.join(JoinKind.INNER, left, rewrite(right), List.of());
        }
        EmptyGroups groups = new EmptyGroups(arena, (PlanNode.Aggregate) node);
        PredicateLifting.Lifted lifted =
                new PredicateLifting(arena, correlations, outer.keySet()).liftGroups(groups.renamed());
        Related related = relate(left, right, outer, lifted, down -> down.pushGroups(groups.renamed()));
        return groups.restore(related.left(), related.right(), related.conditions());
    }

    /** The rows of a series, as a list. */
    ExprId listOf(PlanNode.TableFunction series) {
        DataType type = DataType.list(series.schema().get(0).type());
        return exprs.add(new BoundExpr.Call(series.function(), series.arguments(), type));
    }

    NodeId unnest(NodeId input, List<Column> elements, List<ExprId> lists) {
        return arena.add(new PlanNode.Unnest(Lists.concat(arena.schema(input), elements), input, List.copyOf(lists)));
    }

    /** A subtree that has a row exactly when this one has, without what only shapes the rows. */
    private NodeId existenceOf(NodeId id) {
        PlanNode node = arena.node(id);
        boolean isShaping = node instanceof PlanNode.Projection
                || node instanceof PlanNode.Distinct
                || (node instanceof PlanNode.Order order && order.limit() != 0)
                || (node instanceof PlanNode.Limit limit && limit.limit() != 0 && limit.offset() == 0);
        return isShaping ? existenceOf(node.inputs().get(0)) : id;
    }
}
