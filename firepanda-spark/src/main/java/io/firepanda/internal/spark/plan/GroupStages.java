package io.firepanda.internal.spark.plan;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.vector.Lane;
import io.firepanda.internal.exec.Executor;
import io.firepanda.internal.plan.AggregateCall;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.ExprArena;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanArena;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.SetOpKind;
import io.firepanda.internal.plan.function.AggregatePhase;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Distributes the nodes that group rows: Aggregate, Distinct and SetOp. */
final class GroupStages {
    private final StagePlanner planner;
    private final Exchanges exchanges;
    private final PlanArena arena;
    private final ExprArena exprs;

    GroupStages(StagePlanner planner) {
        this.planner = planner;
        this.exchanges = planner.exchanges();
        this.arena = planner.arena();
        this.exprs = arena.exprs();
    }

    Distributed aggregate(NodeId id, PlanNode.Aggregate node, Distributed input) {
        List<ExprId> ofEverySet = IntStream.range(0, node.keys().size())
                .filter(key -> node.groupingSets().stream().allMatch(mask -> (mask >>> key & 1) != 0))
                .mapToObj(node.keys()::get)
                .toList();
        if (!input.isGroupedBy(ofEverySet) && canSplit(node)) {
            return inTwoPhases(node, input, planner.estimates().rows(id));
        }
        Distributed groups = planner.apply(
                id,
                exchanges.groupedBy(
                        input, ofEverySet, "the aggregate needs all its rows, and has no key to divide them by"));
        return node.groupingSets().isEmpty()
                ? groups.renamed(node.keys(), exprs.columns(node.schema()))
                : groups.hashedBy(List.of());
    }

    /**
     * The state of a DISTINCT or ordered call, or of one such as {@code median}, is its rows, which are better sent as they are. The
     * groups of a set that is named twice could not be told apart.
     */
    private boolean canSplit(PlanNode.Aggregate node) {
        return Set.copyOf(node.groupingSets()).size() == node.groupingSets().size()
                && node.calls().stream()
                        .noneMatch(call -> call.distinct() || !call.order().isEmpty() || holdsList(stateType(call)));
    }

    private static boolean holdsList(DataType type) {
        return Lane.of(type) == Lane.LIST
                || (Lane.of(type) == Lane.STRUCT && type.fields().stream().anyMatch(field -> holdsList(field.type())));
    }

    private DataType stateType(AggregateCall call) {
        return Executor.stateType(call, exprs, planner.statement());
    }

    /** Each task aggregates its own rows, for all grouping sets. The merge takes the set's mask as one more key. */
    private Distributed inTwoPhases(PlanNode.Aggregate node, Distributed input, double groups) {
        int keyCount = node.keys().size();
        int end = keyCount + node.calls().size();
        List<Column> columns = new ArrayList<>(arena.newColumnsLike(node.schema()));
        List<AggregateCall> partials = new ArrayList<>();
        List<AggregateCall> merges = new ArrayList<>();
        for (AggregateCall call : node.calls()) {
            int position = keyCount + partials.size();
            Column state = arena.newColumn(columns.get(position).label(), stateType(call));
            columns.set(position, state);
            partials.add(new AggregateCall(
                    AggregatePhase.PARTIAL.nameInPlan(call.function()),
                    Lists.concat(List.of(exprs.constant(Value.nullOf(call.type()))), call.arguments()),
                    state.type(),
                    false,
                    call.filter(),
                    List.of()));
            merges.add(AggregateCall.plain(
                    AggregatePhase.MERGE.nameInPlan(call.function()),
                    Lists.concat(
                            List.of(exprs.column(state)),
                            Lists.map(call.arguments(), argument -> standIn(argument, state))),
                    call.type()));
        }
        Distributed states = input.map(root -> arena.add(
                        new PlanNode.Aggregate(List.copyOf(columns), root, node.keys(), partials, node.groupingSets())))
                .hashedBy(List.of())
                .with(Set.of(), Math.min(input.estimate(), groups * input.tasks()));
        UnaryOperator<List<Column>> keysAndMask =
                all -> Lists.concat(all.subList(0, keyCount), all.subList(end, all.size()));
        List<ExprId> keys = exprs.columns(keysAndMask.apply(columns));
        List<Column> schema =
                Lists.concat(keysAndMask.apply(node.schema()), node.schema().subList(keyCount, end));
        return exchanges
                .groupedBy(states, keys, "it has a row for each task")
                .map(root -> arena.add(new PlanNode.Aggregate(schema, root, keys, merges, List.of())))
                .renamed(keys, exprs.columns(schema));
    }

    /** An expression over the states that has an argument's type, and is constant only if that is. It is never evaluated. */
    private ExprId standIn(ExprId argument, Column state) {
        if (exprs.columnsUsed(argument).isEmpty() && !exprs.isVolatile(argument)) {
            return argument;
        }
        ExprId absent = exprs.constant(Value.nullOf(exprs.type(argument)));
        return exprs.add(new BoundExpr.Case(
                List.of(exprs.add(new BoundExpr.IsNull(exprs.column(state), false)), absent, absent),
                exprs.type(argument)));
    }

    /** The first row of a key is the first in its own task too, so each task drops its repeats before they move. */
    Distributed distinct(NodeId id, Distributed input) {
        PlanNode.Distinct node = (PlanNode.Distinct) arena.node(id);
        boolean goesTwice = !input.isGroupedBy(node.keys())
                && arena.expressions(node).stream().noneMatch(exprs::isVolatile);
        return planner.apply(
                id,
                exchanges.groupedBy(
                        goesTwice ? planner.apply(id, input) : input,
                        node.keys(),
                        "DISTINCT has no key to divide the rows by"));
    }

    Distributed setOp(NodeId id, PlanNode.SetOp node) {
        if (node.kind() != SetOpKind.UNION) {
            return sideBySide(id, node);
        }
        List<Distributed.Fragment> branches = new ArrayList<>();
        for (NodeId input : node.inputs()) {
            List<ExprId> columns = exprs.columns(arena.schema(input));
            branches.addAll(planner.planWhole(input)
                    .map(root -> arena.projection(root, node.schema(), columns))
                    .fragments());
        }
        Distributed all = new Distributed(
                branches, List.of(), Set.of(), planner.estimates().rows(id));
        return node.all()
                ? all
                : distinct(
                        arena.add(new PlanNode.Distinct(node.schema(), id, exprs.columns(node.schema()), List.of())),
                        all);
    }

    /** INTERSECT and EXCEPT, on inputs that are hashed by all their columns. */
    private Distributed sideBySide(NodeId id, PlanNode.SetOp node) {
        List<NodeId> inputs = Lists.map(node.inputs(), input -> {
            Stage stage = exchanges.hash(planner.planWhole(input), exprs.columns(arena.schema(input)));
            return exchanges.read(stage).root();
        });
        return Distributed.of(
                        arena.replaceInputs(id, inputs), exchanges.sizing().partitions(), 0)
                .hashedBy(Lists.map(exprs.columns(node.schema()), Set::of));
    }
}
