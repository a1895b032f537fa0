package io.firepanda.internal.exec.physical;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.Settings;
import io.firepanda.internal.exec.expression.Layout;
import io.firepanda.internal.exec.expression.Slots;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.ErrorAnalysis;
import io.firepanda.internal.plan.ExprArena;
import io.firepanda.internal.plan.JoinKind;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanArena;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.Source;
import io.firepanda.types.DataType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a lowered plan into pipelines. A node becomes operators whose batches have its schema, in order: pruning columns is the
 * optimizer's work. Choices that need real data, such as a join's index or whether to spill, are left to the operators.
 */
public final class PhysicalPlanner {
    private final LogicalPlan logical;
    private final PlanArena arena;
    private final Settings settings;
    private int lastId;
    private @Nullable FieldUse fieldUse;

    /** The whole plan, and then each recursive step that is being planned. */
    private List<Scope> scopes = List.of(new Scope(-1));

    /** The builds that will make what is being planned needless if they are empty. */
    private final Deque<Integer> guards = new ArrayDeque<>();

    /** The node that is being planned, and then those whose planning has led to it. */
    private final Deque<PlanNode> path = new ArrayDeque<>();

    /** Counts the nodes under a guard that can raise. */
    private int raisingNodes;

    /** Pipelines that run together: once, or in each round of the recursion with this binding. */
    private record Scope(int binding, List<Pipeline> pipelines, Map<NodeId, Integer> sharedResults) {
        Scope(int binding) {
            this(binding, new ArrayList<>(), new HashMap<>());
        }
    }

    private PhysicalPlanner(LogicalPlan logical, Settings settings) {
        this.logical = logical;
        this.arena = logical.arena();
        this.settings = settings;
    }

    public static PhysicalPlan plan(LogicalPlan plan, Settings settings) {
        return plan.arena().walk(() -> {
            PhysicalPlanner planner = new PhysicalPlanner(plan, settings);
            Operator output = planner.plan(plan.root(), PushedFilters.NONE);
            return new PhysicalPlan(planner.scopes.get(0).pipelines(), output);
        });
    }

    PlanArena arena() {
        return arena;
    }

    ExprArena exprs() {
        return arena.exprs();
    }

    Settings settings() {
        return settings;
    }

    /** Found on first use, since most plans scan no struct. */
    FieldUse fieldUse() {
        if (fieldUse == null) {
            fieldUse = new FieldUse(logical);
        }
        return fieldUse;
    }

    Operator plan(NodeId id, PushedFilters filters) {
        PlanNode node = arena.node(id);
        boolean isCostly = node instanceof PlanNode.Aggregate
                || node instanceof PlanNode.Join
                || node instanceof PlanNode.Window
                || node instanceof PlanNode.Distinct;
        if (isCostly && isLoopInvariant(id)) {
            return new Operator.ResultScan(id, sharedPipeline(id, id));
        }
        return plan(id, filters, below -> node.accept(new NodePlanner(this, id, below)));
    }

    /** Plans a node by a method that takes the filters on its own columns. */
    Operator plan(NodeId id, PushedFilters filters, Function<PushedFilters, Operator> method) {
        PlanNode node = arena.node(id);
        if (!guards.isEmpty() && canRaise(node)) {
            raisingNodes++;
        }
        path.push(node);
        Operator planned = method.apply(filters.isEmpty() ? filters : filters.within(PlanArena.ids(node.schema())));
        path.pop();
        return planned;
    }

    /** The nodes above the one that is being planned, the nearest first. */
    List<PlanNode> ancestors() {
        return path.stream().skip(1).toList();
    }

    /**
     * Whether a subtree of a recursive step gives the same rows in every round, and may run before the first. One that can raise
     * may not, since no round may need it.
     */
    boolean isLoopInvariant(NodeId tree) {
        return scopes.size() > 1
                && settings.isEnabled(Settings.JOIN_FILTERS)
                && !readsAny(workingTables(tree), scopes.get(scopes.size() - 1).binding())
                && !arena.anyNode(
                        tree,
                        node -> canRaise(node)
                                || arena.expressions(node).stream().anyMatch(exprs()::isVolatile));
    }

    /** Plans some pipelines to run once, before the rounds of the innermost recursion. */
    int beforeRounds(IntSupplier pipelines) {
        List<Scope> all = scopes;
        scopes = all.subList(0, all.size() - 1);
        int id = pipelines.getAsInt();
        scopes = all;
        return id;
    }

    private boolean canRaise(PlanNode node) {
        return node instanceof PlanNode.TableFunction
                || node instanceof PlanNode.RecursiveCte
                || (node instanceof PlanNode.Join join && join.kind() == JoinKind.SINGLE)
                || arena.expressions(node).stream().anyMatch(expression -> ErrorAnalysis.canRaise(exprs(), expression));
    }

    /** The columns of {@code slots}, from an operator that has a schema. The work counts toward {@code owner}. */
    Operator project(NodeId owner, Operator input, List<Column> schema, Slots slots) {
        Layout layout = new Layout(schema);
        return new Operator.Project(owner, input, layout, slots.sources(layout), slots.computed());
    }

    /** Plans the only input of {@code owner}, and takes the columns of {@code slots} from it. */
    Operator planInput(NodeId owner, Slots slots, PushedFilters filters) {
        NodeId input = arena.node(owner).inputs().get(0);
        return project(owner, plan(input, filters), arena.schema(input), slots);
    }

    /** As {@link #plan}, but no row that fails a filter comes out: for an operator that must get all of a key's rows or none. */
    Operator planExactly(NodeId owner, NodeId input, PushedFilters filters) {
        Operator rows = plan(input, filters);
        List<JoinFilter.OnColumn> placed = filters.placed(arena.schema(input), index -> index);
        return placed.isEmpty()
                ? rows
                : new Operator.Filter(owner, rows, new Layout(arena.schema(input)), List.of(), placed, true);
    }

    /** Plans the probe side of a join that needs none if its build is empty. */
    Operator planGuarded(int build, NodeId input, PushedFilters filters) {
        guards.push(build);
        Operator probe = plan(input, filters);
        guards.pop();
        return probe;
    }

    static Operator reorder(NodeId owner, Operator input, List<Integer> sources) {
        return new Operator.Project(owner, input, Layout.EMPTY, sources, List.of());
    }

    /**
     * Adds a pipeline, and gives its id. One that can raise waits for its guards, so that whether a query fails does not
     * depend on which of two pipelines ends first.
     */
    int addPipeline(Supplier<Operator> operators, Breaker breaker) {
        int raisingBefore = raisingNodes;
        Operator input = operators.get();
        SortedSet<Integer> dependencies = dependencies(input);
        if (raisingNodes > raisingBefore
                || (breaker instanceof Breaker.JoinBuild build && canRaise(arena.node(build.node())))) {
            dependencies.addAll(guards);
        }
        scopes.get(scopes.size() - 1).pipelines().add(new Pipeline(++lastId, input, breaker, dependencies));
        return lastId;
    }

    /** Adds a pipeline, and gives the operator that reads its result. */
    Operator breakAt(Breaker breaker, Supplier<Operator> input) {
        return new Operator.ResultScan(breaker.node(), addPipeline(input, breaker));
    }

    /** The pipelines whose results or filters some operators need. */
    public static SortedSet<Integer> dependencies(Operator operators) {
        SortedSet<Integer> ids = new TreeSet<>();
        operators.forEach(operator -> {
            ids.addAll(operator.reads());
            operator.joinFilters().forEach(placed -> ids.add(placed.filter().build()));
        });
        return ids;
    }

    /** The pipeline of a shared definition. It runs once, or once a round of the innermost recursion that it depends on. */
    int sharedPipeline(NodeId reader, NodeId definition) {
        List<Scope> all = scopes;
        int depth = all.size();
        Set<Source.Working> read = depth == 1 ? Set.of() : workingTables(definition);
        while (depth > 1 && !readsAny(read, all.get(depth - 1).binding())) {
            depth--;
        }
        Map<NodeId, Integer> known = all.get(depth - 1).sharedResults();
        Integer id = known.get(definition);
        if (id == null) {
            List<DataType> types = Lists.map(arena.schema(definition), Column::type);
            scopes = all.subList(0, depth);
            id = addPipeline(
                    () -> plan(definition, PushedFilters.NONE),
                    new Breaker.Materialize(reader, types, 0, Long.MAX_VALUE, true));
            scopes = all;
            known.put(definition, id);
        }
        return id;
    }

    private static boolean readsAny(Set<Source.Working> tables, int binding) {
        return tables.stream().anyMatch(table -> table.binding() == binding);
    }

    /** The working tables that a tree reads, itself or through a shared definition. */
    private Set<Source.Working> workingTables(NodeId root) {
        Set<Source.Working> tables = new HashSet<>();
        for (NodeId tree : new LogicalPlan(arena, root, List.of()).trees()) {
            arena.forEachNode(tree, id -> {
                if (arena.node(id) instanceof PlanNode.Get get && get.source() instanceof Source.Working working) {
                    tables.add(working);
                }
            });
        }
        return tables;
    }

    Operator recursion(NodeId id, PlanNode.RecursiveCte node) {
        Operator anchor = plan(node.anchor(), PushedFilters.NONE);
        List<Scope> outer = scopes;
        Scope scope = new Scope(node.binding());
        scopes = Lists.concat(outer, List.of(scope));
        PhysicalPlan step = new PhysicalPlan(scope.pipelines(), plan(node.step(), PushedFilters.NONE));
        scopes = outer;

        SortedSet<Integer> outerReads = new TreeSet<>();
        step.output().forEach(operator -> outerReads.addAll(operator.reads()));
        step.pipelines().forEach(pipeline -> pipeline.input().forEach(operator -> outerReads.addAll(operator.reads())));
        step.pipelines().forEach(pipeline -> outerReads.remove(pipeline.id()));
        boolean readsAll = workingTables(node.step()).contains(new Source.Working(node.binding(), true));
        return new Operator.Recursion(id, anchor, node, step, readsAll, List.copyOf(outerReads));
    }
}
