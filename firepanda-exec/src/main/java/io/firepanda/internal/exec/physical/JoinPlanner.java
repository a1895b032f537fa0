package io.firepanda.internal.exec.physical;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.Settings;
import io.firepanda.internal.core.vector.Lane;
import io.firepanda.internal.exec.expression.Layout;
import io.firepanda.internal.exec.expression.Slots;
import io.firepanda.internal.exec.join.HashJoin;
import io.firepanda.internal.exec.join.JoinCondition;
import io.firepanda.internal.exec.join.JoinDescription;
import io.firepanda.internal.exec.join.JoinMethod;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.ColumnId;
import io.firepanda.internal.plan.ErrorAnalysis;
import io.firepanda.internal.plan.ExprArena;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.JoinKind;
import io.firepanda.internal.plan.JoinSides;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Plans a Join: a pipeline that builds on the right input, and a probe of the left one under the filters of the build's keys. */
final class JoinPlanner {
    private final PhysicalPlanner planner;
    private final NodeId id;
    private final PlanNode.Join node;
    private final PushedFilters filters;
    private final ExprArena exprs;
    private final JoinKind kind;
    private final JoinCondition condition;
    private final JoinMethod method;

    /** @param hints see {@link JoinCondition#hints} */
    JoinPlanner(PhysicalPlanner planner, NodeId id, PlanNode.Join node, PushedFilters filters, List<ExprId> hints) {
        if (!node.outerColumns().isEmpty()) {
            throw new IllegalStateException("A dependent join reached the executor");
        }
        JoinSides sides = new JoinSides(planner.arena(), node.left(), node.right());
        this.planner = planner;
        this.id = id;
        this.node = node;
        this.filters = filters;
        this.exprs = planner.exprs();
        this.kind = node.kind();
        this.condition = JoinCondition.split(node.conditions(), sides);
        this.method = hints.isEmpty() ? JoinMethod.of(node, sides) : new HashJoin(condition.withHints(hints));
    }

    Operator plan() {
        // The unoptimized run is the reference for errors, so it evaluates even the rows that cannot match.
        boolean skipsRows = method instanceof HashJoin
                && kind.dropsUnmatchedLeft()
                && planner.settings().isEnabled(Settings.JOIN_FILTERS);
        List<Integer> filteredKeys = skipsRows ? filterableKeys() : List.of();
        int build = planner.isLoopInvariant(node.right()) && !canRaise(method.buildKeys()) && kind != JoinKind.SINGLE
                ? planner.beforeRounds(() -> planBuild(filteredKeys, PushedFilters.NONE))
                : planBuild(filteredKeys, buildFilters());

        // Dropping a row of a side that is padded would add a row of NULLs in its place.
        PushedFilters ofProbe = kind.padsLeft() ? PushedFilters.NONE : filters;
        for (int key : filteredKeys) {
            ofProbe = ofProbe.plus(condition.probeKeys().get(key), List.of(new JoinFilter(build, key)), exprs);
        }
        boolean mayBeEmpty = skipsRows && !isOneRow(node.right());
        Operator probe =
                mayBeEmpty ? planner.planGuarded(build, node.left(), ofProbe) : planner.plan(node.left(), ofProbe);
        return new Operator.Probe(id, probe, build, mayBeEmpty);
    }

    private boolean canRaise(List<ExprId> keys) {
        return keys.stream().anyMatch(key -> ErrorAnalysis.canRaise(exprs, key));
    }

    private int planBuild(List<Integer> filteredKeys, PushedFilters ofBuild) {
        List<Column> schema = planner.arena().schema(node.right());
        Slots slots = new Slots(exprs);
        slots.carry(schema);
        Map<ExprId, Integer> positions = new HashMap<>();
        Lists.concat(method.buildKeys(), condition.buildKeys())
                .forEach(key -> positions.computeIfAbsent(key, slots::share));
        JoinDescription join = new JoinDescription(
                kind,
                method,
                condition,
                new Layout(planner.arena().schema(node.left())),
                new Layout(schema),
                slots.types(),
                positions,
                filteredKeys);
        return planner.addPipeline(
                () -> planner.project(id, planner.plan(node.right(), ofBuild), schema, slots),
                new Breaker.JoinBuild(id, join));
    }

    /** Under an inner or semi join, a filter on a probe key holds for its build key too, since the two are equal. */
    private PushedFilters buildFilters() {
        if (kind.padsRight() || !(method instanceof HashJoin)) {
            return PushedFilters.NONE;
        }
        PushedFilters ofBuild = filters;
        for (int key = 0;
                (kind == JoinKind.INNER || kind == JoinKind.SEMI)
                        && key < condition.probeKeys().size();
                key++) {
            ColumnId column = PushedFilters.columnOf(condition.probeKeys().get(key), exprs);
            if (column != null && !condition.nullSafe().get(key)) {
                ofBuild = ofBuild.plus(condition.buildKeys().get(key), filters.on(column), exprs);
            }
        }
        return ofBuild;
    }

    /** The keys that are integers in a probe column, and that NULL does not match. */
    private List<Integer> filterableKeys() {
        return IntStream.range(0, condition.probeKeys().size())
                .filter(key -> !condition.nullSafe().get(key)
                        && Lane.of(exprs.type(condition.buildKeys().get(key))) == Lane.LONG
                        && PushedFilters.columnOf(condition.probeKeys().get(key), exprs) != null)
                .boxed()
                .toList();
    }

    private boolean isOneRow(NodeId input) {
        PlanNode below = planner.arena().node(input);
        return below instanceof PlanNode.Projection projection
                ? isOneRow(projection.input())
                : below instanceof PlanNode.Aggregate aggregate && aggregate.isUngrouped();
    }
}
