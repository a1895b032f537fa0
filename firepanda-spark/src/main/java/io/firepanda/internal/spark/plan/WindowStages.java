package io.firepanda.internal.spark.plan;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.JoinKind;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanArena;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.WindowCall;
import io.firepanda.internal.spark.task.SeriesFeed;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Distributes window calls by their partitions. Ranks over all rows are counted in each task, and then shifted. */
record WindowStages(Exchanges exchanges) {
    private static final String REASON = "a window has no PARTITION BY";

    Distributed plan(PlanNode.Window node, Distributed input) {
        List<Column> results = node.schema()
                .subList(
                        node.schema().size() - node.calls().size(),
                        node.schema().size());
        List<ExprId> common = new ArrayList<>(node.calls().get(0).partition());
        node.calls().forEach(call -> common.retainAll(call.partition()));
        if (input.isGroupedBy(common)) {
            return window(input, node.calls(), results, node.limit());
        } else if (common.isEmpty() && node.isRanking() && node.limit() == PlanNode.NO_LIMIT) {
            return rankOfAll(input, node.calls().get(0), results.get(0));
        }
        Map<Set<ExprId>, List<Integer>> byPartition = IntStream.range(0, results.size())
                .boxed()
                .collect(Collectors.groupingBy(
                        call -> Set.copyOf(node.calls().get(call).partition()),
                        LinkedHashMap::new,
                        Collectors.toList()));
        if (common.isEmpty() && byPartition.size() > 1) {
            return inTurn(input, node.calls(), results, List.copyOf(byPartition.values()));
        }
        return window(
                exchanges.groupedBy(prefiltered(node, input), common, REASON), node.calls(), results, node.limit());
    }

    /** An exchange for each way to partition. As in one JVM, the first call's comes last. */
    private Distributed inTurn(
            Distributed input, List<WindowCall> calls, List<Column> results, List<List<Integer>> passes) {
        Distributed rows = input;
        for (int index = passes.size() - 1; index >= 0; index--) {
            List<Integer> pass = passes.get(index);
            Distributed grouped =
                    exchanges.groupedBy(rows, calls.get(pass.get(0)).partition(), REASON);
            rows = window(grouped, Lists.map(pass, calls::get), Lists.map(pass, results::get), PlanNode.NO_LIMIT);
        }
        return rows;
    }

    /** A row's rank among some rows is at most its rank among all, so a task can drop those that are past the limit already. */
    private Distributed prefiltered(PlanNode.Window node, Distributed input) {
        if (node.limit() == PlanNode.NO_LIMIT
                || arena().expressions(node).stream().anyMatch(arena().exprs()::isVolatile)) {
            return input;
        }
        List<Column> columns = arena().schema(input.root());
        return window(input, node.calls(), List.of(arena().newColumn("rank", DataType.BIGINT)), node.limit())
                .map(root -> arena().select(root, columns));
    }

    /** Dataframe verbs number their rows this way, to put them back in order. */
    private Distributed rankOfAll(Distributed input, WindowCall call, Column result) {
        SortStages sorts = new SortStages(exchanges);
        SortStages.Keyed keyed = sorts.withKeys(input, call.order());
        if (call.order().isEmpty() && !call.call().function().equals("row_number")) {
            return window(exchanges.inOneTask(input, REASON), List.of(call), List.of(result), PlanNode.NO_LIMIT);
        }
        Stage counted = exchanges.keep(call.order().isEmpty() ? input : sorts.byRange(keyed));
        long[] before = new long[counted.partitions() + 1];
        counted.reports().forEach(report -> before[report.task() + 1] = before[report.task()] + report.rows());
        Column rank = arena().newColumn("rank", DataType.BIGINT);
        Column offset = arena().newColumn("offset", DataType.BIGINT);
        NodeId offsets = StageInput.get(
                arena(),
                "rows_before",
                List.of(offset),
                "those of the earlier tasks",
                (task, reads) -> new SeriesFeed(before[task], 1, 1));
        ExprId sum = arena().exprs()
                .add(new BoundExpr.Call("+", arena().exprs().columns(List.of(rank, offset)), DataType.BIGINT));
        WindowCall local = new WindowCall(call.call(), call.ignoreNulls(), List.of(), keyed.keys(), call.frame());
        return window(exchanges.read(counted), List.of(local), List.of(rank), PlanNode.NO_LIMIT)
                .map(root -> arena().extend(
                                arena().join(JoinKind.INNER, root, offsets, List.of()), List.of(result), List.of(sum)));
    }

    private Distributed window(Distributed input, List<WindowCall> calls, List<Column> results, long limit) {
        return input.map(root ->
                arena().add(new PlanNode.Window(Lists.concat(arena().schema(root), results), root, calls, limit)));
    }

    private PlanArena arena() {
        return exchanges.arena();
    }
}
