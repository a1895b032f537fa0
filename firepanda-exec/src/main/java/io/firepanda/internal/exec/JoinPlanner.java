package io.firepanda.internal.exec;

import io.firepanda.internal.core.memory.Reservation;
import io.firepanda.internal.exec.expression.Layout;
import io.firepanda.internal.exec.join.AsOfJoin;
import io.firepanda.internal.exec.join.BuildSide;
import io.firepanda.internal.exec.join.HashJoin;
import io.firepanda.internal.exec.join.JoinCondition;
import io.firepanda.internal.exec.join.JoinMethod;
import io.firepanda.internal.exec.join.KeyFilter;
import io.firepanda.internal.exec.join.MembershipJoin;
import io.firepanda.internal.exec.join.PartitionedJoin;
import io.firepanda.internal.exec.pipeline.Execution;
import io.firepanda.internal.exec.pipeline.Flow;
import io.firepanda.internal.exec.pipeline.Workspace;
import io.firepanda.internal.exec.rows.Collector;
import io.firepanda.internal.exec.spill.PageCursor;
import io.firepanda.internal.exec.spill.PartitionedRows;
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
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Opens a Join: builds the right input, and opens the left with the filters that a build in memory has earned. */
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
        Demand ofBuild = demand.withoutFilters().plus(PlanArena.concat(node.conditions(), List.of(comparison)), exprs);
        Demand ofProbe = new Demand(ofBuild.columns(), demand.filters());
        Build build;
        JoinMethod method;
        if (node.kind().outputsRight()) {
            AsOfJoin join = new AsOfJoin(node, sides);
            build = new Build(ofBuild, join.buildKeys());
            method = (kind, probe, layout, side) -> join.apply(probe, layout, side, execution);
        } else {
            MembershipJoin join = new MembershipJoin(node, sides);
            build = new Build(ofBuild, join.buildKeys());
            method = (kind, probe, layout, side) -> join.apply(kind, probe, layout, side, execution);
        }
        BuildSide held = build.held;
        if (held == null) {
            return build.joinInPartitions(ofProbe, method);
        }
        Opened probe = planner.open(node.left(), ofProbe);
        return new Opened(
                method.apply(node.kind(), probe.flow(), probe.layout(), held), output(probe.layout(), build.layout));
    }

    private Opened hashJoin() {
        JoinKind kind = node.kind();
        Demand needed = demand.plus(condition.residual(), exprs);
        Demand ofBuild = kind.padsRight() ? needed.withoutFilters() : needed;
        if (kind == JoinKind.INNER || kind == JoinKind.SEMI) {
            ofBuild = acrossKeys(ofBuild, condition.probeKeys(), condition.buildKeys());
        }
        Build build = new Build(ofBuild, condition.buildKeys());
        if (kind == JoinKind.SINGLE && node.conditions().isEmpty() && build.rowCount() > 1) {
            // An uncorrelated subquery is evaluated once, whether or not any row asks for its value.
            throw HashJoin.tooManyRows();
        }
        Demand ofProbe = (kind.padsLeft() ? needed.withoutFilters() : needed).plus(condition.probeKeys(), exprs);
        BuildSide held = build.held;
        if (held == null) {
            return build.joinInPartitions(
                    ofProbe,
                    (roundKind, probe, layout, side) ->
                            new HashJoin(roundKind, condition, side, execution).apply(probe, layout));
        }
        HashJoin join = new HashJoin(kind, condition, held, execution);
        // The unoptimized run is the reference for errors, so it evaluates even the rows that cannot match.
        if (kind.dropsUnmatchedLeft() && !execution.context().settings().isOptimizerOff()) {
            if (held.rows().size() == 0) {
                return new Opened(Flow.EMPTY, new Layout(node.schema()));
            }
            for (int key = 0; key < condition.probeKeys().size(); key++) {
                ExprId probeKey = condition.probeKeys().get(key);
                KeyFilter filter = Demand.columnOf(probeKey, exprs) == null ? null : join.keyFilter(key);
                ofProbe = filter == null ? ofProbe : ofProbe.filtering(probeKey, List.of(filter), exprs);
            }
        }
        Opened probe = planner.open(node.left(), ofProbe);
        return new Opened(join.apply(probe.flow(), probe.layout()), output(probe.layout(), build.layout));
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

    /** The right input, once it has run: in memory if it fits, and otherwise in partitions on disk. */
    private final class Build {
        private final Workspace workspace = execution.workspace("the hash join");
        private final Map<ExprId, Integer> positions = new HashMap<>();
        private final Layout layout;
        private final PartitionedRows spilled;
        private final @Nullable BuildSide held;

        Build(Demand needed, List<ExprId> keys) {
            layout = new Layout(planner.arena().schema(node.right())).retain(needed.columns());
            Slots slots = new Slots(exprs);
            slots.carry(layout.columns());
            keys.forEach(key -> positions.put(key, slots.share(key)));
            int[] keyColumns =
                    condition.buildKeys().stream().mapToInt(slots::share).toArray();
            spilled = new PartitionedRows(slots.types(), keyColumns, 0, workspace, null);
            Reservation memory = workspace.reserve();
            Collector collector = new Collector(slots.types(), memory);
            boolean fits = collector.fill(
                    execution, () -> slots.open(planner, node.right(), needed), spilled, PartitionedJoin::cost);
            held = fits ? new BuildSide(collector.takeAll(execution), layout, positions, memory) : null;
            spilled.finish();
        }

        long rowCount() {
            return held != null
                    ? held.rows().size()
                    : IntStream.range(0, PartitionedRows.PARTITIONS)
                            .mapToLong(partition -> PageCursor.rows(spilled.pages(partition)))
                            .sum();
        }

        Opened joinInPartitions(Demand needed, JoinMethod method) {
            Layout probeLayout = new Layout(planner.arena().schema(node.left())).retain(needed.columns());
            Slots slots = new Slots(exprs);
            slots.carry(probeLayout.columns());
            int[] keyColumns =
                    condition.probeKeys().stream().mapToInt(slots::share).toArray();
            PartitionedRows probe = new PartitionedRows(probeLayout.types(), keyColumns, 0, workspace, null);
            execution.drain(() -> slots.open(planner, node.left(), needed), probe);
            probe.finish();
            PartitionedJoin join = new PartitionedJoin(
                    node.kind(),
                    method,
                    new PartitionedJoin.Side(probe, probeLayout),
                    new PartitionedJoin.Side(spilled, layout),
                    positions,
                    workspace);
            return new Opened(join.flow(), output(probeLayout, layout));
        }
    }

    private Layout output(Layout probe, Layout build) {
        if (node.kind() == JoinKind.MARK) {
            return probe.append(List.of(node.schema().get(node.schema().size() - 1)));
        } else if (!node.kind().outputsLeft()) {
            return build;
        }
        return node.kind().outputsRight() ? probe.append(build.columns()) : probe;
    }
}
