package io.firepanda.internal.exec;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.core.table.Table;
import io.firepanda.internal.exec.expression.Layout;
import io.firepanda.internal.exec.pipeline.Execution;
import io.firepanda.internal.exec.pipeline.Flow;
import io.firepanda.internal.exec.pipeline.Profile;
import io.firepanda.internal.exec.pipeline.Workspace;
import io.firepanda.internal.exec.rows.Rows;
import io.firepanda.internal.exec.spill.Spool;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanArena;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.Source;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Opens the nodes of one plan. It holds what outlasts a single flow: frames, shared results and working tables. */
final class PhysicalPlanner implements AutoCloseable {
    private final LogicalPlan plan;
    private final Execution execution;
    private final @Nullable Profile profile;
    private final List<Table> frames = new ArrayList<>();
    private final Map<NodeId, SharedResult> shared = new HashMap<>();
    private final Map<Source.Working, Supplier<List<Rows>>> workingTables = new HashMap<>();

    /** A shared definition's rows, and the recursive CTEs whose working tables they depend on. */
    private record SharedResult(Flow rows, Workspace workspace, Set<Integer> recursions) {}

    PhysicalPlanner(LogicalPlan plan, Execution execution, @Nullable Profile profile) {
        this.plan = plan;
        this.execution = execution;
        this.profile = profile;
    }

    PlanArena arena() {
        return plan.arena();
    }

    Execution execution() {
        return execution;
    }

    /** Holds every frame for the whole run, since rows may be fetched from one after its scan has ended. */
    void retainFrames() {
        for (NodeId tree : plan.trees()) {
            arena().forEachNode(tree, id -> {
                if (arena().node(id) instanceof PlanNode.Get get
                        && get.source() instanceof Source.Stored stored
                        && stored.data() instanceof Table table) {
                    frames.add(table.retain());
                    execution.expectScan(table.rowCount());
                }
            });
        }
    }

    /** Runs what a node must wait for, and gives the flow of its rows. */
    Opened open(NodeId id, Demand demand) {
        execution.context().checkCancelled();
        NodeOpener opener = new NodeOpener(this, demand.within(arena().columnIds(id)));
        if (profile == null) {
            return arena().node(id).accept(opener);
        }
        Layout[] layout = new Layout[1];
        Flow flow = profile.measure(id, () -> {
            Opened opened = arena().node(id).accept(opener);
            layout[0] = opened.layout();
            return opened.flow();
        });
        return new Opened(flow, layout[0]);
    }

    /** The flow of a node whose batches have these of its columns, in this order. */
    Flow openColumns(NodeId id, List<Column> columns, Demand filters) {
        Slots slots = new Slots(execution.exprs());
        slots.carry(columns);
        return slots.open(this, id, filters);
    }

    Flow openWhole(NodeId id) {
        return openColumns(id, arena().schema(id), Demand.of(Set.of()));
    }

    /** The rows of a shared definition, which is run when it is first read. */
    Flow sharedRows(NodeId definition) {
        SharedResult result = shared.get(definition);
        if (result == null) {
            Set<Integer> recursions = new HashSet<>();
            new LogicalPlan(arena(), definition, List.of())
                    .trees()
                    .forEach(tree -> collectRecursions(tree, recursions));
            List<DataType> types =
                    arena().schema(definition).stream().map(Column::type).toList();
            Workspace workspace = execution.newWorkspace("a shared subplan");
            try {
                result = new SharedResult(
                        Spool.keep(() -> openWhole(definition), types, 0, Long.MAX_VALUE, workspace),
                        workspace,
                        recursions);
            } catch (RuntimeException | Error e) {
                workspace.close();
                throw e;
            }
            shared.put(definition, result);
        }
        return result.rows();
    }

    /** Adds the recursive CTEs whose working tables a tree reads, but for those that it contains. */
    private void collectRecursions(NodeId tree, Set<Integer> recursions) {
        arena().forEachNode(tree, id -> {
            if (arena().node(id) instanceof PlanNode.Get get && get.source() instanceof Source.Working working) {
                recursions.add(working.binding());
            } else if (arena().node(id) instanceof PlanNode.RecursiveCte cte) {
                recursions.remove(cte.binding());
            }
        });
    }

    /** Whether a tree, or a shared definition that it uses, reads a source. */
    boolean reads(NodeId root, Source source) {
        List<NodeId> nodes = new ArrayList<>();
        new LogicalPlan(arena(), root, List.of()).trees().forEach(tree -> arena().forEachNode(tree, nodes::add));
        return nodes.stream()
                .anyMatch(id -> arena().node(id) instanceof PlanNode.Get get
                        && get.source().equals(source));
    }

    List<Rows> workingRows(Source.Working table) {
        return requireNonNull(workingTables.get(table)).get();
    }

    /** Starts a round of a recursive CTE, which outdates the shared results that read its last one. */
    void beginRound(int binding, List<Rows> working, Supplier<List<Rows>> recurring) {
        workingTables.put(new Source.Working(binding, false), () -> working);
        workingTables.put(new Source.Working(binding, true), recurring);
        for (Iterator<SharedResult> results = shared.values().iterator(); results.hasNext(); ) {
            SharedResult result = results.next();
            if (result.recursions().contains(binding)) {
                result.workspace().close();
                results.remove();
            }
        }
    }

    @Override
    public void close() {
        shared.values().forEach(result -> result.workspace().close());
        frames.forEach(Table::release);
    }
}
