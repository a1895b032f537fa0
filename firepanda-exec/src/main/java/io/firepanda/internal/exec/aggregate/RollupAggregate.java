package io.firepanda.internal.exec.aggregate;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.vector.Scratch;
import io.firepanda.internal.core.vector.Selections;
import io.firepanda.internal.core.vector.SideBySide;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.core.vector.VectorBatch;
import io.firepanda.internal.exec.kernel.Accumulator;
import io.firepanda.internal.exec.operator.Stages;
import io.firepanda.internal.exec.pipeline.BatchConsumer;
import io.firepanda.internal.exec.pipeline.Flow;
import io.firepanda.internal.exec.pipeline.Sink;
import io.firepanda.internal.exec.pipeline.Workspace;
import io.firepanda.internal.exec.spill.Spool;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Grouping sets of which one has all the keys, as in ROLLUP and CUBE. Only that set reads the input. Each other one merges the
 * states of a set with more keys, which has far fewer rows. Its result is the keys, the calls and the set's mask.
 */
public final class RollupAggregate implements Sink<Flow> {
    private final List<DataType> keyTypes;
    private final List<Measure> measures;
    private final List<DataType> stateTypes;
    private final List<Long> masks;
    private final Supplier<Workspace> workspaces;
    private final Workspace finestWorkspace;
    private final HashAggregate finest;

    /** The groups of each set, as its own keys and then the states. A set comes after all that have more keys. */
    private final Map<Long, Flow> sets = new LinkedHashMap<>();

    /** @param masks as in {@link PlanNode.Aggregate#groupingSets} */
    public RollupAggregate(
            List<DataType> types,
            int keyCount,
            List<Measure> measures,
            List<Long> masks,
            Supplier<Workspace> workspaces) {
        this.keyTypes = types.subList(0, keyCount);
        this.measures = measures;
        this.stateTypes =
                Lists.map(measures, measure -> measure.accumulators().get().stateType());
        this.masks = masks;
        this.workspaces = workspaces;
        this.finestWorkspace = workspaces.get();
        this.finest =
                new HashAggregate(types, keyCount, Lists.map(measures, Measure::exporting), List.of(), finestWorkspace);
    }

    /** Whether a node is of this kind. States of DISTINCT or ordered calls are their rows, which merging would only copy. */
    public static boolean serves(PlanNode.Aggregate node) {
        return node.groupingSets().stream()
                        .anyMatch(mask ->
                                mask != 0 && Long.bitCount(mask) == node.keys().size())
                && !node.isOrderSensitive()
                && node.calls().stream()
                        .noneMatch(call -> call.distinct() || !call.order().isEmpty());
    }

    @Override
    public Worker newWorker() {
        return finest.newWorker();
    }

    @Override
    public Flow finish() {
        Workspace kept = workspaces.get();
        for (long mask : masks.stream()
                .distinct()
                .sorted(Comparator.comparingInt(mask -> -Long.bitCount(mask)))
                .toList()) {
            try (Workspace workspace = sets.isEmpty() ? finestWorkspace : workspaces.get()) {
                Flow groups = sets.isEmpty() ? finest.finish() : merge(mask, workspace);
                sets.put(mask, kept.execution().drain(groups, Spool.keeping(types(mask), 0, Long.MAX_VALUE, kept)));
            }
        }
        return Flow.concat(Lists.map(masks, this::results));
    }

    private List<Integer> keys(long mask) {
        return IntStream.range(0, keyTypes.size())
                .filter(key -> (mask >>> key & 1) != 0)
                .boxed()
                .toList();
    }

    private List<DataType> types(long mask) {
        return Lists.concat(Lists.map(keys(mask), keyTypes::get), stateTypes);
    }

    private Flow merge(long mask, Workspace workspace) {
        long parent = sets.keySet().stream()
                .filter(finer -> (mask & ~finer) == 0)
                .reduce((earlier, later) -> later)
                .orElseThrow();
        List<Integer> columns = new ArrayList<>(Lists.map(keys(mask), keys(parent)::indexOf));
        List<Measure> merging = new ArrayList<>();
        for (Measure measure : measures) {
            columns.add(Long.bitCount(parent) + merging.size());
            merging.add(measure.merging(columns.size() - 1));
        }
        HashAggregate groups = new HashAggregate(
                types(mask), Long.bitCount(mask), merging, mask == 0 ? List.of(List.of()) : List.of(), workspace);
        return workspace.execution().drain(requireNonNull(sets.get(parent)).then(Stages.reorder(columns)), groups);
    }

    private Flow results(long mask) {
        int width = Long.bitCount(mask) + measures.size();
        List<Integer> keys = keys(mask);
        List<Value> constants = Lists.concat(Lists.map(keyTypes, Value::nullOf), List.of(Value.bigint(mask)));
        List<Integer> columns = new ArrayList<>();
        IntStream.range(0, keyTypes.size())
                .forEach(key -> columns.add(keys.contains(key) ? keys.indexOf(key) : width + key));
        IntStream.range(keys.size(), width).forEach(columns::add);
        columns.add(width + keyTypes.size());
        return requireNonNull(sets.get(mask))
                .then(next -> finishing(keys.size(), next))
                .then(Stages.appendConstants(width, constants))
                .then(Stages.reorder(columns));
    }

    /** Replaces the states after the keys by their results. */
    private BatchConsumer finishing(int keyCount, BatchConsumer next) {
        Vector[] results = Vector.of(Lists.map(measures, Measure::type));
        SideBySide output = new SideBySide(keyCount);
        Scratch identity = new Scratch();
        return batch -> {
            int[] groups = identity.ints(batch.size());
            int count = Selections.run(0, batch.size(), groups);
            for (int call = 0; call < results.length; call++) {
                Accumulator states = measures.get(call).accumulators().get();
                states.ensureGroups(count);
                states.importStates(batch.column(keyCount + call), groups, count);
                results[call].reset(count);
                states.finish(0, count, results[call]);
            }
            return next.accept(output.of(batch, new VectorBatch(results).withSize(count)));
        };
    }
}
