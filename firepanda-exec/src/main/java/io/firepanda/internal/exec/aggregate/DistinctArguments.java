package io.firepanda.internal.exec.aggregate;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.exec.operator.Stages;
import io.firepanda.internal.exec.pipeline.BatchConsumer;
import io.firepanda.internal.exec.pipeline.Flow;
import io.firepanda.internal.exec.pipeline.Sink;
import io.firepanda.internal.exec.pipeline.Stage;
import io.firepanda.internal.exec.pipeline.Workspace;
import io.firepanda.internal.plan.AggregateCall;
import io.firepanda.internal.plan.function.FunctionRegistry;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Takes the DISTINCT out of aggregate calls. While the plain calls take the input as it comes, a hash aggregate of its
 * own groups it by the keys and the arguments of each DISTINCT call, in parallel and on disk if need be. Those groups then
 * go to the same aggregate as the input did. Every row carries a flag for each call, which says whether it is meant.
 */
public final class DistinctArguments implements Sink<Flow> {
    private final List<DataType> types;
    private final int keyCount;
    private final List<Measure> measures;
    private final HashAggregate result;
    private final List<Integer> plainCalls = new ArrayList<>();
    private final List<ValueSet> valueSets = new ArrayList<>();

    /** The groups of some columns (the keys, the arguments and any filter), and the calls that will read them. */
    private record ValueSet(List<Integer> columns, List<Integer> calls, HashAggregate groups, Workspace workspace) {}

    /** {@code distinct} has the indexes of the measures that are to see each value once, in any order. */
    public DistinctArguments(
            List<DataType> types,
            int keyCount,
            List<Measure> measures,
            BitSet distinct,
            List<List<Value>> requiredGroups,
            Supplier<Workspace> workspaces) {
        this.types = types;
        this.keyCount = keyCount;
        this.measures = measures;
        this.result = new HashAggregate(
                Lists.concat(types, Collections.nCopies(measures.size(), DataType.BOOLEAN)),
                keyCount,
                IntStream.range(0, measures.size())
                        .mapToObj(call -> measures.get(call).filteredBy(types.size() + call))
                        .toList(),
                requiredGroups,
                workspaces.get());
        Map<List<Integer>, List<Integer>> callsByColumns = new LinkedHashMap<>();
        for (int call = 0; call < measures.size(); call++) {
            if (distinct.get(call)) {
                callsByColumns
                        .computeIfAbsent(columnsOf(measures.get(call)), unused -> new ArrayList<>())
                        .add(call);
            } else {
                plainCalls.add(call);
            }
        }
        callsByColumns.forEach((columns, calls) -> {
            Workspace workspace = workspaces.get();
            HashAggregate groups =
                    new HashAggregate(Lists.map(columns, types::get), columns.size(), List.of(), List.of(), workspace);
            valueSets.add(new ValueSet(columns, calls, groups, workspace));
        });
    }

    /** Whether a call is DISTINCT, and may see its values in any order. */
    public static boolean serves(AggregateCall call) {
        return call.distinct()
                && call.order().isEmpty()
                && !FunctionRegistry.builtIn().aggregate(call.function()).isOrderSensitive();
    }

    private List<Integer> columnsOf(Measure measure) {
        return Stream.of(IntStream.range(0, keyCount), IntStream.of(measure.inputs()), IntStream.of(measure.filter()))
                .flatMap(IntStream::boxed)
                .filter(column -> column >= 0)
                .distinct()
                .toList();
    }

    @Override
    public Worker newWorker() {
        Tee tee = new Tee();
        if (!plainCalls.isEmpty()) {
            tee.add(flagging(IntStream.range(0, types.size()).boxed().toList(), plainCalls), result);
        }
        for (ValueSet values : valueSets) {
            tee.add(Stages.reorder(values.columns), values.groups);
        }
        return tee;
    }

    @Override
    public Flow finish() {
        for (ValueSet values : valueSets) {
            try (Workspace workspace = values.workspace) {
                Flow rows = values.groups.finish().then(flagging(values.columns, values.calls));
                workspace.execution().consume(rows, result, () -> false);
            }
        }
        valueSets.clear();
        return result.finish();
    }

    /** Gives rows that have only some columns the rest as NULLs, and the flags that address them to some calls. */
    private Stage flagging(List<Integer> columns, List<Integer> calls) {
        List<Value> constants = new ArrayList<>(List.of(Value.FALSE, Value.TRUE));
        int[] sources = new int[types.size() + measures.size()];
        for (int column = 0; column < types.size(); column++) {
            sources[column] = columns.indexOf(column);
            if (sources[column] < 0) {
                sources[column] = columns.size() + constants.size();
                constants.add(Value.nullOf(types.get(column)));
            }
        }
        Arrays.fill(sources, types.size(), sources.length, columns.size());
        for (int call : calls) {
            int filter = measures.get(call).filter();
            sources[types.size() + call] = filter < 0 ? columns.size() + 1 : sources[filter];
        }
        Stage widen = Stages.appendConstants(columns.size(), constants);
        return next -> widen.connect(Stages.reorder(sources).connect(next));
    }

    /** One worker's way into every branch. */
    private static final class Tee implements Sink.Worker {
        private final List<Sink.Worker> ends = new ArrayList<>();
        private final List<BatchConsumer> heads = new ArrayList<>();

        void add(Stage stage, Sink<?> sink) {
            Sink.Worker end = sink.newWorker();
            ends.add(end);
            heads.add(stage.connect(end));
        }

        @Override
        public boolean accept(Batch batch) {
            heads.forEach(head -> head.accept(batch));
            return true;
        }

        @Override
        public void endMorsel() {
            ends.forEach(Sink.Worker::endMorsel);
        }

        @Override
        public void combine() {
            ends.forEach(Sink.Worker::combine);
        }
    }
}
