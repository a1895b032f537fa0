package io.firepanda.internal.exec.aggregate;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.exec.operator.Stages;
import io.firepanda.internal.exec.pipeline.BatchConsumer;
import io.firepanda.internal.exec.pipeline.Execution;
import io.firepanda.internal.exec.pipeline.Flow;
import io.firepanda.internal.exec.pipeline.Sink;
import io.firepanda.internal.exec.pipeline.Stage;
import io.firepanda.internal.exec.pipeline.Workspace;
import io.firepanda.internal.plan.PlanArena;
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
public final class DistinctArguments {
    private final List<DataType> types;
    private final int keyCount;
    private final List<Measure> measures;
    private final Execution execution;
    private final List<Integer> plainCalls = new ArrayList<>();

    /** The calls that share each list of columns: the keys, the arguments and any filter. */
    private final Map<List<Integer>, List<Integer>> distinctCalls = new LinkedHashMap<>();

    /** {@code distinct} has the indexes of the measures that are to see each value once, in any order. */
    public DistinctArguments(
            List<DataType> types, int keyCount, List<Measure> measures, BitSet distinct, Execution execution) {
        this.types = types;
        this.keyCount = keyCount;
        this.measures = measures;
        this.execution = execution;
        for (int call = 0; call < measures.size(); call++) {
            if (distinct.get(call)) {
                distinctCalls
                        .computeIfAbsent(columnsOf(measures.get(call)), unused -> new ArrayList<>())
                        .add(call);
            } else {
                plainCalls.add(call);
            }
        }
    }

    private List<Integer> columnsOf(Measure measure) {
        return Stream.of(IntStream.range(0, keyCount), IntStream.of(measure.inputs()), IntStream.of(measure.filter()))
                .flatMap(IntStream::boxed)
                .filter(column -> column >= 0)
                .distinct()
                .toList();
    }

    /** Runs the input, and gives the aggregate with all its rows. */
    public HashAggregate aggregate(Supplier<Flow> input, Supplier<Workspace> workspaces) {
        HashAggregate result = new HashAggregate(
                PlanArena.concat(types, Collections.nCopies(measures.size(), DataType.BOOLEAN)),
                keyCount,
                IntStream.range(0, measures.size())
                        .mapToObj(call -> measures.get(call).filteredBy(types.size() + call))
                        .toList(),
                workspaces.get());
        List<Branch> branches = new ArrayList<>();
        List<Runnable> laterSteps = new ArrayList<>();
        if (!plainCalls.isEmpty()) {
            branches.add(new Branch(
                    flagging(IntStream.range(0, types.size()).boxed().toList(), plainCalls), result));
        }
        distinctCalls.forEach((columns, calls) -> {
            Workspace workspace = workspaces.get();
            HashAggregate values =
                    new HashAggregate(columns.stream().map(types::get).toList(), columns.size(), List.of(), workspace);
            branches.add(new Branch(
                    Stages.reorder(columns.stream().mapToInt(Integer::intValue).toArray()), values));
            laterSteps.add(() -> {
                execution.drain(() -> values.flow().then(flagging(columns, calls)), result);
                workspace.close();
            });
        });
        execution.drain(input, () -> new Tee(branches));
        laterSteps.forEach(Runnable::run);
        return result;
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

    private record Branch(Stage stage, HashAggregate sink) {}

    /** One worker's way into every branch. */
    private static final class Tee implements Sink.Worker {
        private final List<Sink.Worker> ends = new ArrayList<>();
        private final List<BatchConsumer> heads = new ArrayList<>();

        Tee(List<Branch> branches) {
            for (Branch branch : branches) {
                Sink.Worker end = branch.sink.newWorker();
                ends.add(end);
                heads.add(branch.stage.connect(end));
            }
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
    }
}
