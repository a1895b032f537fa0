package io.firepanda.internal.exec.physical;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.Settings;
import io.firepanda.internal.exec.expression.Layout;
import io.firepanda.internal.exec.expression.Slots;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.JoinKind;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanArena;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.SortKey;
import io.firepanda.internal.plan.Source;
import io.firepanda.types.DataType;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Plans one node under the join filters on its columns. The nodes with more to decide have planners of their own. */
record NodePlanner(PhysicalPlanner planner, NodeId id, PushedFilters filters) implements PlanNode.Visitor<Operator> {
    @Override
    public Operator get(PlanNode.Get node) {
        return new ScanPlanner(planner, id, node, filters).plan();
    }

    @Override
    public Operator tableFunction(PlanNode.TableFunction node) {
        return new Operator.Series(id, node);
    }

    @Override
    public Operator values(PlanNode.Values node) {
        return new Operator.Values(id, types(node), node.rows());
    }

    @Override
    public Operator projection(PlanNode.Projection node) {
        Slots slots = new Slots(planner.exprs());
        node.expressions().forEach(slots::add);
        return planner.planInput(id, slots, filters.through(node.schema(), node.expressions(), planner.exprs()));
    }

    @Override
    public Operator filter(PlanNode.Filter node) {
        // A test that can raise stays above its join, which can still use it to find fewer pairs.
        Operator input = planner.arena().node(node.input()) instanceof PlanNode.Join join
                        && join.kind() == JoinKind.INNER
                        && planner.settings().isEnabled(Settings.JOIN_FILTERS)
                ? planner.plan(
                        node.input(),
                        filters,
                        below -> new JoinPlanner(planner, node.input(), join, below, node.conjuncts()).plan())
                : planner.plan(node.input(), filters);
        return new Operator.Filter(id, input, new Layout(node.schema()), node.conjuncts(), List.of(), true);
    }

    @Override
    public Operator aggregate(PlanNode.Aggregate node) {
        return new GroupPlanner(planner, id, filters).aggregate(node);
    }

    @Override
    public Operator window(PlanNode.Window node) {
        return new WindowPlanner(planner, id, node).plan();
    }

    @Override
    public Operator join(PlanNode.Join node) {
        return new JoinPlanner(planner, id, node, filters, List.of()).plan();
    }

    @Override
    public Operator order(PlanNode.Order node) {
        PushedFilters below = node.limit() == PlanNode.NO_LIMIT ? filters : PushedFilters.NONE;
        if (node.limit() == 0) {
            return nothing();
        }
        Operator zipped = new PositionalPlanner(planner, id).plan(node);
        Breaker.StoredColumn firstKey = Breaker.Sort.isTopN(node.keys(), node.limit())
                ? boundedColumn(node.input(), node.keys().get(0).expression())
                : null;
        return zipped != null
                ? zipped
                : sorted(() -> planner.plan(node.input(), below), node.schema(), node.keys(), node.limit(), firstKey);
    }

    /** The scanned column whose splits a running bound on an expression may skip, if there is one. */
    Breaker.@Nullable StoredColumn boundedColumn(NodeId tree, ExprId expression) {
        return planner.settings().isEnabled(Settings.TOP_N_BOUND) ? storedColumn(tree, expression) : null;
    }

    /** The scanned column that an expression only passes on, if each row above comes from one row of that scan. */
    private Breaker.@Nullable StoredColumn storedColumn(NodeId tree, ExprId expression) {
        PlanNode node = planner.arena().node(tree);
        int index = PlanArena.indexOf(node.schema(), planner.exprs().columnId(expression));
        if (index < 0) {
            return null;
        } else if (node instanceof PlanNode.Get get) {
            return get.source() instanceof Source.Stored && get.columns().get(index) >= 0
                    ? new Breaker.StoredColumn(tree, get.columns().get(index))
                    : null;
        } else if (node instanceof PlanNode.Projection projection) {
            return storedColumn(projection.input(), projection.expressions().get(index));
        }
        boolean streams = node instanceof PlanNode.Filter
                || (node instanceof PlanNode.Join join
                        && join.kind().outputsLeft()
                        && !join.kind().padsLeft());
        return streams ? storedColumn(node.inputs().get(0), expression) : null;
    }

    /** The rows of an input that has a schema, in sorted order. */
    Operator sorted(
            Supplier<Operator> input,
            List<Column> schema,
            List<SortKey> keys,
            long limit,
            Breaker.@Nullable StoredColumn firstKey) {
        Slots slots = new Slots(planner.exprs());
        keys.forEach(key -> slots.add(key.expression()));
        List<Integer> output = Lists.map(planner.exprs().columns(schema), slots::share);
        Operator sorted = planner.breakAt(
                new Breaker.Sort(id, slots.types(), keys, limit, firstKey),
                () -> planner.project(id, input.get(), schema, slots));
        return PhysicalPlanner.reorder(id, sorted, output);
    }

    @Override
    public Operator limit(PlanNode.Limit node) {
        if (node.limit() == 0) {
            return nothing();
        }
        long end = node.end() == PlanNode.NO_LIMIT ? Long.MAX_VALUE : node.end();
        Supplier<Operator> input = () -> planner.plan(node.input(), PushedFilters.NONE);
        if (node.skipsMost()
                && planner.settings().isEnabled(Settings.OFFSET_SKIPPING)
                && new PipelineWeight(planner.arena()).skipsLightly(node.input())) {
            return planner.breakAt(
                    new Breaker.Materialize(id, types(node), 0, node.limit(), false),
                    () -> new Operator.Skip(id, input.get(), types(node), node.offset()));
        }
        return planner.breakAt(new Breaker.Materialize(id, types(node), node.offset(), end, false), input);
    }

    @Override
    public Operator distinct(PlanNode.Distinct node) {
        return new GroupPlanner(planner, id, filters).distinct(node);
    }

    @Override
    public Operator setOp(PlanNode.SetOp node) {
        return new GroupPlanner(planner, id, filters).setOp(node);
    }

    @Override
    public Operator unnest(PlanNode.Unnest node) {
        Layout input = new Layout(planner.arena().schema(node.input()));
        return new Operator.Unnest(id, planner.plan(node.input(), filters), input, node.lists());
    }

    @Override
    public Operator recursiveCte(PlanNode.RecursiveCte node) {
        return planner.recursion(id, node);
    }

    private Operator nothing() {
        return new Operator.Union(id, List.of());
    }

    private static List<DataType> types(PlanNode node) {
        return Lists.map(node.schema(), Column::type);
    }
}
