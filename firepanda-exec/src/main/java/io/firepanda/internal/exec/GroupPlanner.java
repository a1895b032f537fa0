package io.firepanda.internal.exec;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.exec.aggregate.DistinctArguments;
import io.firepanda.internal.exec.aggregate.FirstOfEachKey;
import io.firepanda.internal.exec.aggregate.GroupingSets;
import io.firepanda.internal.exec.aggregate.HashAggregate;
import io.firepanda.internal.exec.aggregate.Measure;
import io.firepanda.internal.exec.expression.Layout;
import io.firepanda.internal.exec.join.KeyFilter;
import io.firepanda.internal.exec.operator.Stages;
import io.firepanda.internal.exec.pipeline.Execution;
import io.firepanda.internal.exec.pipeline.Flow;
import io.firepanda.internal.exec.pipeline.Workspace;
import io.firepanda.internal.plan.AggregateCall;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.ColumnId;
import io.firepanda.internal.plan.ExprArena;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanArena;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.SetOpKind;
import io.firepanda.internal.plan.function.FunctionRegistry;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.LongBinaryOperator;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/** Opens the operators that group rows: Aggregate, Distinct and SetOp. */
record GroupPlanner(PhysicalPlanner planner, Demand demand) {
    Opened aggregate(PlanNode.Aggregate node) {
        int keyCount = node.keys().size();
        boolean hasSets = !node.groupingSets().isEmpty();
        int extra = hasSets ? GroupingSets.EXTRA_KEYS.size() : 0;
        Slots slots = new Slots(exprs());
        node.keys().forEach(slots::add);
        // Under grouping sets a key's column is sometimes NULL, so an argument cannot share it.
        ToIntFunction<ExprId> position =
                expression -> extra + (hasSets ? slots.add(expression) : slots.share(expression));
        List<Column> output = new ArrayList<>(node.schema().subList(0, keyCount));
        List<Measure> measures = new ArrayList<>();
        BitSet distinct = new BitSet();
        boolean ordered = false;
        for (int index = 0; index < node.calls().size(); index++) {
            AggregateCall call = node.calls().get(index);
            Column column = node.schema().get(keyCount + index);
            if (demand.columns().contains(column.id())) {
                output.add(column);
                boolean sensitive =
                        FunctionRegistry.builtIn().aggregate(call.function()).isOrderSensitive();
                ordered |= sensitive && call.order().isEmpty();
                if (call.distinct() && !sensitive && call.order().isEmpty()) {
                    distinct.set(measures.size());
                    call = new AggregateCall(
                            call.function(), call.arguments(), call.type(), false, call.filter(), List.of());
                }
                measures.add(Measure.of(call, position, execution()));
            }
        }
        boolean serial = ordered;
        Demand below = hasSets ? demand.withoutFilters() : throughKeys(node.schema(), node.keys());
        Supplier<Flow> input = () ->
                serial ? slots.open(planner, node.input(), below).serial() : slots.open(planner, node.input(), below);
        if (!hasSets) {
            return new Opened(
                    group(
                            input,
                            slots.types(),
                            keyCount,
                            measures,
                            distinct,
                            keyCount == 0 ? List.of(List.of()) : List.of()),
                    new Layout(output));
        }
        GroupingSets sets = new GroupingSets(slots.types().subList(0, keyCount), node.groupingSets());
        List<DataType> types = PlanArena.concat(GroupingSets.EXTRA_KEYS, slots.types());
        Flow groups =
                group(() -> input.get().then(sets), types, extra + keyCount, measures, distinct, sets.grandTotals());
        output.add(0, node.schema().get(node.schema().size() - 1));
        return new Opened(
                groups.then(
                        Stages.reorder(IntStream.rangeClosed(1, output.size()).toArray())),
                new Layout(output));
    }

    Opened distinct(PlanNode.Distinct node) {
        Layout output = new Layout(node.schema()).retain(demand.columns());
        Map<ColumnId, Integer> keyColumns = new HashMap<>();
        for (int key = 0; key < node.keys().size(); key++) {
            if (exprs().get(node.keys().get(key)) instanceof BoundExpr.ColumnRef ref) {
                keyColumns.putIfAbsent(ref.column(), key);
            }
        }
        Map<ColumnId, List<KeyFilter>> onKeys = new HashMap<>(demand.filters());
        onKeys.keySet().retainAll(keyColumns.keySet());
        Demand below = new Demand(demand.columns(), onKeys).plus(node.keys(), exprs());
        if (keyColumns.keySet().containsAll(demand.columns())) {
            Slots slots = new Slots(exprs());
            node.keys().forEach(slots::add);
            Flow groups = group(() -> slots.open(planner, node.input(), below), slots.types(), slots.size(), List.of());
            return new Opened(
                    groups.then(Stages.reorder(output.columns().stream()
                            .mapToInt(column -> Objects.requireNonNull(keyColumns.get(column.id())))
                            .toArray())),
                    output);
        }
        Opened input = node.order().isEmpty()
                ? planner.open(node.input(), below)
                : new NodeOpener(planner, below)
                        .sorted(
                                node.input(),
                                node.order(),
                                PlanNode.NO_LIMIT,
                                new Layout(node.schema()).retain(below.columns()));
        Slots slots = new Slots(exprs());
        slots.carry(output.columns());
        List<Integer> keys = node.keys().stream().map(slots::share).toList();
        FirstOfEachKey firsts =
                new FirstOfEachKey(slots.types(), keys, execution().workspace("DISTINCT ON"));
        return new Opened(firsts.apply(slots.project(input, execution())), output);
    }

    Opened setOp(PlanNode.SetOp node) {
        boolean concatenates = node.kind() == SetOpKind.UNION && node.all();
        Layout output = concatenates ? new Layout(node.schema()).retain(demand.columns()) : new Layout(node.schema());
        if (node.kind() == SetOpKind.UNION) {
            Supplier<Flow> all = () -> Flow.concat(node.inputs().stream()
                    .map(input -> branch(node, input, output))
                    .toList());
            return new Opened(concatenates ? all.get() : group(all, output.types(), output.size(), List.of()), output);
        }
        int width = output.size();
        Supplier<Flow> tagged = () -> Flow.concat(List.of(
                branch(node, node.inputs().get(0), output)
                        .then(Stages.appendConstants(width, List.of(Value.TRUE, Value.FALSE))),
                branch(node, node.inputs().get(1), output)
                        .then(Stages.appendConstants(width, List.of(Value.FALSE, Value.TRUE)))));
        List<DataType> types = PlanArena.concat(output.types(), List.of(DataType.BOOLEAN, DataType.BOOLEAN));
        Flow counted = group(tagged, types, width, List.of(countWhere(width), countWhere(width + 1)));
        long most = node.all() ? Long.MAX_VALUE : 1;
        LongBinaryOperator copies = node.kind() == SetOpKind.INTERSECT
                ? (left, right) -> Math.min(most, Math.min(left, right))
                : (left, right) -> Math.min(most, left) - right;
        return new Opened(counted.then(Stages.repeat(output.types(), copies)), output);
    }

    private Measure countWhere(int column) {
        return Measure.of(AggregateCall.plain("count", List.of(), DataType.BIGINT), unused -> -1, execution())
                .filteredBy(column);
    }

    /** One input of a set operation, with the columns that stand at the positions of {@code output}'s. */
    private Flow branch(PlanNode.SetOp node, NodeId input, Layout output) {
        List<Column> columns = new ArrayList<>();
        Map<ColumnId, List<KeyFilter>> filters = new HashMap<>();
        for (int index = 0; index < node.schema().size(); index++) {
            ColumnId column = node.schema().get(index).id();
            if (output.contains(column)) {
                Column source = planner.arena().schema(input).get(index);
                columns.add(source);
                if (demand.filters().containsKey(column)) {
                    filters.put(source.id(), demand.filtersOf(column));
                }
            }
        }
        return planner.openColumns(input, columns, new Demand(Set.of(), filters));
    }

    private Flow group(Supplier<Flow> input, List<DataType> types, int keyCount, List<Measure> measures) {
        return group(input, types, keyCount, measures, new BitSet(), List.of());
    }

    private Flow group(
            Supplier<Flow> input,
            List<DataType> types,
            int keyCount,
            List<Measure> measures,
            BitSet distinct,
            List<List<Value>> required) {
        Supplier<Workspace> workspaces = () -> execution().workspace("the hash aggregate");
        HashAggregate aggregate;
        if (distinct.isEmpty()) {
            aggregate = new HashAggregate(types, keyCount, measures, workspaces.get());
            execution().drain(input, aggregate);
        } else {
            aggregate = new DistinctArguments(types, keyCount, measures, distinct, execution())
                    .aggregate(input, workspaces);
        }
        required.forEach(aggregate::requireGroup);
        return aggregate.flow();
    }

    /** A filter on a key drops whole groups, so it may drop their rows instead. */
    private Demand throughKeys(List<Column> schema, List<ExprId> keys) {
        Demand below = Demand.of(Set.of());
        for (int key = 0; key < keys.size(); key++) {
            below = below.filtering(
                    keys.get(key), demand.filtersOf(schema.get(key).id()), exprs());
        }
        return below;
    }

    private Execution execution() {
        return planner.execution();
    }

    private ExprArena exprs() {
        return planner.arena().exprs();
    }
}
