package io.firepanda.internal.exec;

import io.firepanda.internal.core.memory.Reservation;
import io.firepanda.internal.exec.expression.Layout;
import io.firepanda.internal.exec.join.AsOfJoin;
import io.firepanda.internal.exec.join.BuildSide;
import io.firepanda.internal.exec.join.HashJoin;
import io.firepanda.internal.exec.join.JoinCondition;
import io.firepanda.internal.exec.join.KeyFilter;
import io.firepanda.internal.exec.join.MembershipJoin;
import io.firepanda.internal.exec.pipeline.Execution;
import io.firepanda.internal.exec.pipeline.Flow;
import io.firepanda.internal.exec.rows.Collector;
import io.firepanda.internal.exec.rows.Rows;
import io.firepanda.internal.plan.ColumnId;
import io.firepanda.internal.plan.ExprArena;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.JoinKind;
import io.firepanda.internal.plan.JoinSides;
import io.firepanda.internal.plan.PlanArena;
import io.firepanda.internal.plan.PlanNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Opens a Join: builds the right input, and opens the left with the filters that the build has earned. */
final class JoinPlanner {
    private final PhysicalPlanner planner;
    private final PlanNode.Join node;
    private final Demand demand;
    private final Execution execution;
    private final ExprArena exprs;
    private final JoinSides sides;
    private final JoinCondition condition;

    JoinPlanner(PhysicalPlanner planner, PlanNode.Join node, Demand demand) {
        if (!node.outerColumns().isEmpty()) {
            throw new IllegalStateException("A dependent join reached the executor");
        }
        this.planner = planner;
        this.node = node;
        this.demand = demand;
        this.execution = planner.execution();
        this.exprs = execution.exprs();
        this.sides = new JoinSides(planner.arena(), node.left(), node.right());
        this.condition = JoinCondition.split(node.conditions(), sides);
    }

    Opened open() {
        ExprId comparison = node.comparison();
        if (comparison == null) {
            return hashJoin();
        }
        Demand needed = demand.withoutFilters().plus(PlanArena.concat(node.conditions(), List.of(comparison)), exprs);
        if (node.kind().outputsRight()) {
            AsOfJoin join = new AsOfJoin(node, sides);
            BuildSide build = build(needed, join.buildKeys());
            Opened probe = planner.open(node.left(), new Demand(needed.columns(), demand.filters()));
            return new Opened(
                    join.apply(probe.flow(), probe.layout(), build, execution), output(probe.layout(), build));
        }
        MembershipJoin join = new MembershipJoin(node, sides);
        BuildSide build = build(needed, join.buildKeys());
        Opened probe = planner.open(node.left(), new Demand(needed.columns(), demand.filters()));
        return new Opened(join.apply(probe.flow(), probe.layout(), build, execution), output(probe.layout(), build));
    }

    private Opened hashJoin() {
        JoinKind kind = node.kind();
        Demand needed = demand.plus(condition.residual(), exprs);
        Demand ofBuild = kind.padsRight() ? needed.withoutFilters() : needed;
        if (kind == JoinKind.INNER || kind == JoinKind.SEMI) {
            ofBuild = acrossKeys(ofBuild, condition.probeKeys(), condition.buildKeys());
        }
        BuildSide build = build(ofBuild, condition.buildKeys());
        if (kind == JoinKind.SINGLE
                && node.conditions().isEmpty()
                && build.rows().size() > 1) {
            // An uncorrelated subquery is evaluated once, whether or not any row asks for its value.
            throw HashJoin.tooManyRows();
        }
        HashJoin join = new HashJoin(kind, condition, build, execution);
        Demand ofProbe = (kind.padsLeft() ? needed.withoutFilters() : needed).plus(condition.probeKeys(), exprs);
        // The unoptimized run is the reference for errors, so it evaluates even the rows that cannot match.
        if (join.dropsUnmatchedProbeRows() && !execution.context().settings().isOptimizerOff()) {
            if (build.rows().size() == 0) {
                return new Opened(Flow.EMPTY, new Layout(node.schema()));
            }
            for (int key = 0; key < condition.probeKeys().size(); key++) {
                ExprId probeKey = condition.probeKeys().get(key);
                KeyFilter filter = Demand.columnOf(probeKey, exprs) == null ? null : join.keyFilter(key);
                ofProbe = filter == null ? ofProbe : ofProbe.filtering(probeKey, List.of(filter), exprs);
            }
        }
        Opened probe = planner.open(node.left(), ofProbe);
        return new Opened(join.apply(probe.flow(), probe.layout()), output(probe.layout(), build));
    }

    /** A filter on one side's key holds for the other's too: a row that fails it can match only rows that fail it. */
    private Demand acrossKeys(Demand target, List<ExprId> fromKeys, List<ExprId> toKeys) {
        Demand result = target;
        for (int key = 0; key < fromKeys.size(); key++) {
            ColumnId from = Demand.columnOf(fromKeys.get(key), exprs);
            if (from != null && !condition.nullSafe().get(key)) {
                result = result.filtering(toKeys.get(key), demand.filtersOf(from), exprs);
            }
        }
        return result;
    }

    private BuildSide build(Demand needed, List<ExprId> keys) {
        Layout payload = new Layout(planner.arena().schema(node.right())).retain(needed.columns());
        Slots slots = new Slots(exprs);
        slots.carry(payload.columns());
        Map<ExprId, Integer> positions = new HashMap<>();
        keys.forEach(key -> positions.put(key, slots.share(key)));
        Reservation memory = execution.reserve("the hash join");
        Rows rows =
                Collector.collect(execution, () -> slots.open(planner, node.right(), needed), slots.types(), memory);
        return new BuildSide(rows, payload, positions, memory);
    }

    private Layout output(Layout probe, BuildSide build) {
        if (node.kind() == JoinKind.MARK) {
            return probe.append(List.of(node.schema().get(node.schema().size() - 1)));
        } else if (!node.kind().outputsLeft()) {
            return build.layout();
        }
        return node.kind().outputsRight() ? probe.append(build.layout().columns()) : probe;
    }
}
