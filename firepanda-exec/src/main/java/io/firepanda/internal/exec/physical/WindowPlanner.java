package io.firepanda.internal.exec.physical;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.exec.expression.Layout;
import io.firepanda.internal.exec.expression.Slots;
import io.firepanda.internal.exec.order.Direction;
import io.firepanda.internal.exec.order.SortKeys;
import io.firepanda.internal.exec.sort.RankFilter;
import io.firepanda.internal.exec.window.StreamingWindow;
import io.firepanda.internal.plan.ExprArena;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.SortKey;
import io.firepanda.internal.plan.WindowCall;
import io.firepanda.internal.plan.function.CompareOp;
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

/** Plans a Window: one sort and one pass for each distinct partitioning and order among its calls, or none if it can stream. No join filter passes it. */
record WindowPlanner(PhysicalPlanner planner, NodeId id, PlanNode.Window node) {
    private record Ordering(List<ExprId> partition, List<SortKey> order) {}

    Operator plan() {
        int width = node.schema().size() - node.calls().size();
        Slots slots = new Slots(planner.exprs());
        slots.carry(node.schema().subList(0, width));
        Map<ExprId, Integer> positions = new HashMap<>();
        Map<Ordering, List<Integer>> callsByOrdering = new LinkedHashMap<>();
        for (int index = 0; index < node.calls().size(); index++) {
            WindowCall call = node.calls().get(index);
            callsByOrdering
                    .computeIfAbsent(new Ordering(call.partition(), call.order()), unused -> new ArrayList<>())
                    .add(index);
            call.withoutOptions().mapExpressions(expression -> {
                positions.computeIfAbsent(expression, slots::share);
                return expression;
            });
        }

        List<StreamingWindow.Call> streamed = node.calls().stream()
                .map(call -> StreamingWindow.Call.of(call, positions, planner.exprs()))
                .filter(Objects::nonNull)
                .toList();
        if (streamed.size() == node.calls().size()
                && new PipelineWeight(planner.arena()).isLight(node.input(), planner.ancestors())) {
            Operator input = planner.planInput(id, slots, PushedFilters.NONE);
            List<Integer> columns = IntStream.range(0, node.schema().size())
                    .mapToObj(column -> column < width ? column : column - width + slots.size())
                    .toList();
            return limited(PhysicalPlanner.reorder(
                    id, new Operator.StreamWindow(id, input, slots.types(), streamed), columns));
        }
        // The first call's pass runs last, so that rows come out in its order.
        List<List<Integer>> passes = new ArrayList<>(callsByOrdering.values());
        Collections.reverse(passes);
        List<Integer> output =
                new ArrayList<>(IntStream.range(0, node.schema().size()).boxed().toList());
        List<DataType> types = slots.types();
        Supplier<Operator> rows =
                () -> prefiltered(planner.planInput(id, slots, PushedFilters.NONE), slots.types(), positions);
        for (List<Integer> pass : passes) {
            Supplier<Operator> input = rows;
            Breaker window = new Breaker.Window(id, types, Lists.map(pass, node.calls()::get), positions);
            rows = () -> planner.breakAt(window, input);
            for (int call : pass) {
                output.set(width + call, types.size());
                types = Lists.concat(
                        types, List.of(node.schema().get(width + call).type()));
            }
        }
        return limited(PhysicalPlanner.reorder(id, rows.get(), output));
    }

    /** Most rows whose rank is past the limit can go before the sort. */
    private Operator prefiltered(Operator input, List<DataType> types, Map<ExprId, Integer> positions) {
        if (node.limit() < 1 || node.limit() > RankFilter.MAX_LIMIT) {
            return input;
        }
        WindowCall rank = node.calls().get(0);
        if (rank.order().isEmpty()
                || planner.exprs().type(rank.order().get(0).expression()).isNested()) {
            return input;
        }
        Function<ExprId, Integer> position = expression -> requireNonNull(positions.get(expression));
        List<SortKey> first = rank.order().subList(0, 1);
        SortKeys order = new SortKeys(List.of(position.apply(first.get(0).expression())), Direction.of(first));
        return new Operator.RankPrefilter(
                id, input, types, Lists.map(rank.partition(), position), order, (int) node.limit());
    }

    /** Past the limit, the ranks of the rows that the prefilter left are too small, so no other operator may see them. */
    private Operator limited(Operator ranked) {
        if (node.limit() == PlanNode.NO_LIMIT) {
            return ranked;
        }
        ExprArena exprs = planner.exprs();
        ExprId rank = exprs.column(node.schema().get(node.schema().size() - 1));
        ExprId isWithin = exprs.compare(CompareOp.LESS_OR_EQUAL, rank, exprs.constant(Value.bigint(node.limit())));
        return new Operator.Filter(id, ranked, new Layout(node.schema()), List.of(isWithin), List.of(), true);
    }
}
