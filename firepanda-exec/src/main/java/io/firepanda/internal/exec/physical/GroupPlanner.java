package io.firepanda.internal.exec.physical;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.Settings;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.exec.aggregate.GroupingSets;
import io.firepanda.internal.exec.aggregate.MeasureInputs;
import io.firepanda.internal.exec.aggregate.PlacedRows;
import io.firepanda.internal.exec.aggregate.RollupAggregate;
import io.firepanda.internal.exec.expression.Slots;
import io.firepanda.internal.exec.order.Direction;
import io.firepanda.internal.exec.order.SortKeys;
import io.firepanda.internal.plan.AggregateCall;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.ColumnId;
import io.firepanda.internal.plan.ExprArena;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanArena;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.SetOpKind;
import io.firepanda.internal.plan.SortKey;
import io.firepanda.internal.plan.function.FunctionRegistry;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Plans the nodes that group rows: Aggregate, Distinct and SetOp. */
record GroupPlanner(PhysicalPlanner planner, NodeId id, PushedFilters filters) {
    Operator aggregate(PlanNode.Aggregate node) {
        int keyCount = node.keys().size();
        Slots slots = new Slots(exprs());
        node.keys().forEach(slots::add);
        if (!node.groupingSets().isEmpty() && !RollupAggregate.serves(node)) {
            return groupingSets(node, slots);
        }
        List<MeasureInputs> calls = Lists.map(node.calls(), call -> MeasureInputs.of(call, slots::share));
        // A filter on a key drops whole groups, so it may drop their rows instead.
        PushedFilters below = !node.groupingSets().isEmpty()
                ? PushedFilters.NONE
                : filters.through(node.schema(), node.keys(), exprs());
        List<List<Value>> required = keyCount == 0 ? List.of(List.of()) : List.of();
        return planner.breakAt(
                new Breaker.Aggregate(
                        id,
                        slots.types(),
                        keyCount,
                        calls,
                        required,
                        isSerial(node),
                        node.groupingSets(),
                        extremes(node),
                        node.groupingSets().isEmpty() ? groupsWanted(calls) : Long.MAX_VALUE),
                () -> planner.project(
                        id,
                        calls.isEmpty()
                                ? planner.plan(node.input(), below)
                                : planner.planExactly(id, node.input(), below),
                        planner.arena().schema(node.input()),
                        slots));
    }

    private Operator groupingSets(PlanNode.Aggregate node, Slots slots) {
        int extra = GroupingSets.EXTRA_KEYS.size();
        GroupingSets sets = new GroupingSets(slots.types(), node.groupingSets());
        // A key's column is sometimes NULL, so an argument cannot share it.
        List<MeasureInputs> calls =
                Lists.map(node.calls(), call -> MeasureInputs.of(call, expression -> extra + slots.add(expression)));
        List<DataType> types = Lists.concat(GroupingSets.EXTRA_KEYS, slots.types());
        Operator groups = planner.breakAt(
                new Breaker.Aggregate(
                        id,
                        types,
                        extra + node.keys().size(),
                        calls,
                        sets.grandTotals(),
                        isSerial(node),
                        List.of(),
                        List.of(),
                        Long.MAX_VALUE),
                () -> new Operator.ExpandSets(id, planner.planInput(id, slots, PushedFilters.NONE), sets));
        List<Integer> output = new ArrayList<>();
        IntStream.range(0, node.schema().size() - 1).forEach(column -> output.add(extra + column));
        output.add(GroupingSets.MASK_COLUMN);
        return PhysicalPlanner.reorder(id, groups, output);
    }

    /** See {@link Breaker.Aggregate#extremes}. */
    private List<Breaker.StoredColumn> extremes(PlanNode.Aggregate node) {
        List<Breaker.StoredColumn> columns = new ArrayList<>();
        for (AggregateCall call : node.calls()) {
            boolean isExtreme = node.isUngrouped()
                    && (call.function().equals("min") || call.function().equals("max"))
                    && call.arguments().size() == 1
                    && !call.distinct()
                    && call.order().isEmpty();
            Breaker.StoredColumn column = isExtreme
                    ? new NodePlanner(planner, id, filters)
                            .boundedColumn(node.input(), call.arguments().get(0))
                    : null;
            if (column == null) {
                return List.of();
            }
            columns.add(column);
        }
        return columns;
    }

    private static boolean isSerial(PlanNode.Aggregate node) {
        return node.calls().stream()
                .anyMatch(call -> call.order().isEmpty()
                        && FunctionRegistry.builtIn().aggregate(call.function()).isOrderSensitive()
                        && !(node.groupingSets().isEmpty() && PlacedRows.serves(call)));
    }

    Operator distinct(PlanNode.Distinct node) {
        Map<ColumnId, Integer> keyColumns = new HashMap<>();
        for (int key = 0; key < node.keys().size(); key++) {
            ColumnId column = exprs().columnId(node.keys().get(key));
            if (column != null) {
                keyColumns.putIfAbsent(column, key);
            }
        }
        PushedFilters onKeys = filters.within(keyColumns.keySet());
        Slots slots = new Slots(exprs());
        if (keyColumns.keySet().containsAll(PlanArena.ids(node.schema()))) {
            node.keys().forEach(slots::add);
            Operator groups = group(slots.types(), slots.size(), List.of(), () -> planner.planInput(id, slots, onKeys));
            return PhysicalPlanner.reorder(
                    id, groups, Lists.map(node.schema(), column -> requireNonNull(keyColumns.get(column.id()))));
        }
        Supplier<Operator> rows = () -> planner.planExactly(id, node.input(), onKeys);
        Operator input = node.order().isEmpty()
                ? rows.get()
                : new NodePlanner(planner, id, onKeys)
                        .sorted(
                                () -> contenders(node, rows.get()),
                                node.schema(),
                                node.order(),
                                PlanNode.NO_LIMIT,
                                null);
        slots.carry(node.schema());
        List<Integer> keys = Lists.map(node.keys(), slots::share);
        return new Operator.DistinctOn(id, planner.project(id, input, node.schema(), slots), slots.types(), keys);
    }

    /** Most rows that are not the first of their key can go before the sort. */
    private Operator contenders(PlanNode.Distinct node, Operator rows) {
        SortKey first = node.order().stream()
                .filter(key -> !node.keys().contains(key.expression()))
                .findFirst()
                .orElse(null);
        if (first == null
                || exprs().type(first.expression()).isNested()
                || exprs().isVolatile(first.expression())
                || node.keys().stream().anyMatch(exprs()::isVolatile)
                || !planner.settings().isEnabled(Settings.RANK_LIMIT)) {
            return rows;
        }
        Slots slots = new Slots(exprs());
        slots.carry(node.schema());
        List<Integer> keys = Lists.map(node.keys(), slots::share);
        SortKeys order = new SortKeys(List.of(slots.share(first.expression())), Direction.of(List.of(first)));
        Operator filtered = new Operator.RankPrefilter(
                id, planner.project(id, rows, node.schema(), slots), slots.types(), keys, order, 1);
        return PhysicalPlanner.reorder(
                id, filtered, IntStream.range(0, node.schema().size()).boxed().toList());
    }

    Operator setOp(PlanNode.SetOp node) {
        List<DataType> types = Lists.map(node.schema(), Column::type);
        int width = types.size();
        if (node.kind() == SetOpKind.UNION) {
            Supplier<Operator> all = () -> new Operator.Union(
                    id, Lists.map(node.inputs(), input -> planner.plan(input, filtersOf(node, input))));
            return node.all() ? all.get() : group(types, width, List.of(), all);
        }
        AggregateCall count = AggregateCall.plain("count", List.of(), DataType.BIGINT);
        Operator counted = group(
                Lists.concat(types, List.of(DataType.BOOLEAN, DataType.BOOLEAN)),
                width,
                List.of(new MeasureInputs(count, List.of(), width), new MeasureInputs(count, List.of(), width + 1)),
                () -> new Operator.Union(id, List.of(tagged(node, true), tagged(node, false))));
        return new Operator.RepeatRows(id, counted, types, node.kind(), node.all());
    }

    /** One side of INTERSECT or EXCEPT, with two more columns that say whether it is the left and whether it is the right. */
    private Operator tagged(PlanNode.SetOp node, boolean isLeft) {
        NodeId input = node.inputs().get(isLeft ? 0 : 1);
        List<Column> schema = planner.arena().schema(input);
        Slots slots = new Slots(exprs());
        slots.carry(schema);
        slots.add(exprs().constant(Value.of(isLeft)));
        slots.add(exprs().constant(Value.of(!isLeft)));
        return planner.project(id, planner.planExactly(id, input, filtersOf(node, input)), schema, slots);
    }

    private PushedFilters filtersOf(PlanNode.SetOp node, NodeId input) {
        return filters.isEmpty()
                ? filters
                : filters.through(node.schema(), exprs().columns(planner.arena().schema(input)), exprs());
    }

    private Operator group(List<DataType> types, int keyCount, List<MeasureInputs> calls, Supplier<Operator> input) {
        return planner.breakAt(
                new Breaker.Aggregate(
                        id, types, keyCount, calls, List.of(), false, List.of(), List.of(), groupsWanted(calls)),
                input);
    }

    /** See {@link Breaker.Aggregate#groupsWanted}. */
    private long groupsWanted(List<MeasureInputs> calls) {
        PlanNode reader = planner.ancestors().stream()
                .filter(node -> !(node instanceof PlanNode.Projection))
                .findFirst()
                .orElse(null);
        return calls.isEmpty()
                        && reader instanceof PlanNode.Limit limit
                        && limit.end() != PlanNode.NO_LIMIT
                        && planner.settings().isEnabled(Settings.LIMIT_PUSHDOWN)
                ? limit.end()
                : Long.MAX_VALUE;
    }

    private ExprArena exprs() {
        return planner.exprs();
    }
}
