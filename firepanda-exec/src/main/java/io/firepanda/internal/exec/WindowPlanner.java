package io.firepanda.internal.exec;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.memory.Reservation;
import io.firepanda.internal.exec.expression.Layout;
import io.firepanda.internal.exec.join.KeyFilter;
import io.firepanda.internal.exec.operator.Stages;
import io.firepanda.internal.exec.pipeline.Execution;
import io.firepanda.internal.exec.pipeline.Flow;
import io.firepanda.internal.exec.sort.Direction;
import io.firepanda.internal.exec.sort.RankFilter;
import io.firepanda.internal.exec.sort.SortKeys;
import io.firepanda.internal.exec.window.WindowPass;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.ColumnId;
import io.firepanda.internal.plan.CompareOp;
import io.firepanda.internal.plan.ExprArena;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanArena;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.SortKey;
import io.firepanda.internal.plan.WindowCall;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Opens a Window: one sort and one pass for each distinct partitioning and order among its calls. */
record WindowPlanner(PhysicalPlanner planner, PlanNode.Window node, Demand demand) {
    private record Ordering(List<ExprId> partition, List<SortKey> order) {}

    /** Tells a window just below a filter which ranks the filter keeps. */
    static Demand withRankLimits(PhysicalPlanner planner, PlanNode.Filter filter, Demand demand) {
        ExprArena exprs = planner.arena().exprs();
        Demand limited = demand;
        boolean applies = planner.arena().node(filter.input()) instanceof PlanNode.Window
                && !planner.execution().context().settings().isOptimizerOff();
        for (ExprId conjunct : applies ? filter.conjuncts() : List.<ExprId>of()) {
            if (exprs.get(conjunct) instanceof BoundExpr.Comparison comparison) {
                limited = withRankLimit(
                        limited, comparison.left(), comparison.op(), comparison.right(), planner, filter.input());
                limited = withRankLimit(
                        limited,
                        comparison.right(),
                        comparison.op().flipped(),
                        comparison.left(),
                        planner,
                        filter.input());
            }
        }
        return limited;
    }

    private static Demand withRankLimit(
            Demand demand, ExprId rank, CompareOp op, ExprId bound, PhysicalPlanner planner, NodeId window) {
        ExprArena exprs = planner.arena().exprs();
        Value value = exprs.constantValue(bound);
        if (op.holds(1)
                || value == null
                || !(value.payload() instanceof Long limit)
                || limit < 1
                || limit > RankFilter.MAX_LIMIT
                || !(exprs.get(rank) instanceof BoundExpr.ColumnRef ref)
                || rankedBy((PlanNode.Window) planner.arena().node(window), ref.column()) == null) {
            return demand;
        }
        return demand.filtering(rank, List.of(KeyFilter.upTo(limit.intValue())), exprs);
    }

    /** The call behind a column, if it is a rank that counts all rows before the current one's peers. */
    private static @Nullable WindowCall rankedBy(PlanNode.Window window, ColumnId column) {
        int index = PlanArena.ids(window.schema()).indexOf(column)
                - (window.schema().size() - window.calls().size());
        WindowCall call = index < 0 ? null : window.calls().get(index);
        return call != null
                        && List.of("row_number", "rank").contains(call.call().function())
                        && call.call().order().isEmpty()
                ? call
                : null;
    }

    Opened open() {
        Execution execution = planner.execution();
        int firstCall = node.schema().size() - node.calls().size();
        Map<Ordering, Map<Column, WindowCall>> passes = new LinkedHashMap<>();
        Slots slots = new Slots(execution.exprs());
        List<Column> output = new ArrayList<>(new Layout(node.schema().subList(0, firstCall))
                .retain(demand.columns())
                .columns());
        slots.carry(output);
        Map<ExprId, Integer> positions = new HashMap<>();
        for (int index = 0; index < node.calls().size(); index++) {
            WindowCall call = node.calls().get(index);
            Column column = node.schema().get(firstCall + index);
            if (demand.columns().contains(column.id())) {
                passes.computeIfAbsent(new Ordering(call.partition(), call.order()), unused -> new LinkedHashMap<>())
                        .put(column, call);
                call.mapExpressions(expression -> {
                    positions.computeIfAbsent(expression, slots::share);
                    return expression;
                });
            }
        }
        List<Integer> sources =
                new ArrayList<>(IntStream.range(0, output.size()).boxed().toList());
        List<DataType> types = slots.types();
        Supplier<Flow> flow = () -> withoutLateRows(
                slots.open(planner, node.input(), demand.withoutFilters()), passes, slots.types(), positions);
        // The first call's pass runs last, so that rows come out in its order.
        List<Map<Column, WindowCall>> lastFirst = new ArrayList<>(passes.values());
        Collections.reverse(lastFirst);
        for (Map<Column, WindowCall> pass : lastFirst) {
            Supplier<Flow> input = flow;
            WindowPass window = new WindowPass(List.copyOf(pass.values()), types, positions, execution);
            flow = () -> window.open(input);
            for (Column column : pass.keySet()) {
                output.add(column);
                sources.add(types.size());
                types = PlanArena.concat(types, List.of(column.type()));
            }
        }
        return new Opened(
                flow.get()
                        .then(Stages.reorder(
                                sources.stream().mapToInt(Integer::intValue).toArray())),
                new Layout(output));
    }

    /** Rows whose rank is not wanted may go before the sort, if no call depends on them. */
    private Flow withoutLateRows(
            Flow input,
            Map<Ordering, Map<Column, WindowCall>> passes,
            List<DataType> types,
            Map<ExprId, Integer> positions) {
        List<ColumnId> columns = passes.values().stream()
                .flatMap(pass -> pass.keySet().stream())
                .map(Column::id)
                .toList();
        long limit = columns.stream()
                .flatMap(column -> demand.filtersOf(column).stream())
                .mapToLong(KeyFilter::max)
                .min()
                .orElse(0);
        if (passes.size() != 1
                || limit < 1
                || limit > RankFilter.MAX_LIMIT
                || columns.stream().anyMatch(column -> rankedBy(node, column) == null)) {
            return input;
        }
        Ordering ordering = passes.keySet().iterator().next();
        if (ordering.order.isEmpty()
                || planner.arena()
                        .exprs()
                        .type(ordering.order.get(0).expression())
                        .isNested()) {
            return input;
        }
        List<SortKey> first = ordering.order.subList(0, 1);
        Function<ExprId, Integer> position = expression -> Objects.requireNonNull(positions.get(expression));
        SortKeys order = new SortKeys(List.of(position.apply(first.get(0).expression())), Direction.of(first));
        Reservation memory = planner.execution().workspace("the window").reserve();
        return input.then(Stages.filter(
                types, new RankFilter(types, PlanArena.map(ordering.partition, position), order, (int) limit, memory)));
    }
}
