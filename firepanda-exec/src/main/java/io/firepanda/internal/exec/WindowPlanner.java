package io.firepanda.internal.exec;

import io.firepanda.internal.exec.expression.Layout;
import io.firepanda.internal.exec.operator.Stages;
import io.firepanda.internal.exec.pipeline.Execution;
import io.firepanda.internal.exec.pipeline.Flow;
import io.firepanda.internal.exec.window.WindowPass;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.ExprId;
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
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Opens a Window: one sort and one pass for each distinct partitioning and order among its calls. */
record WindowPlanner(PhysicalPlanner planner, PlanNode.Window node, Demand demand) {
    private record Ordering(List<ExprId> partition, List<SortKey> order) {}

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
        Supplier<Flow> flow = () -> slots.open(planner, node.input(), demand.withoutFilters());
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
}
