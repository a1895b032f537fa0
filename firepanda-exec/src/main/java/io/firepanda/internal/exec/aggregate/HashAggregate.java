package io.firepanda.internal.exec.aggregate;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.memory.Reservation;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.expression.Scratch;
import io.firepanda.internal.exec.pipeline.Execution;
import io.firepanda.internal.exec.pipeline.Flow;
import io.firepanda.internal.exec.pipeline.MorselScan;
import io.firepanda.internal.exec.pipeline.Sink;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Groups rows by their first columns. Each worker aggregates into its own table. The tables are then cut into
 * cache-sized partitions by key, and each partition is merged by the worker that reads it.
 */
public final class HashAggregate implements Sink {
    private static final int GROUPS_PER_PARTITION = 1 << 14;
    private static final int MAX_PARTITIONS = 1 << 10;

    private final List<DataType> inputTypes;
    private final List<DataType> keyTypes;
    private final List<Measure> measures;
    private final Reservation memory;
    private final List<Groups> partials = new ArrayList<>();

    public HashAggregate(List<DataType> inputTypes, int keyCount, List<Measure> measures, Reservation memory) {
        this.inputTypes = inputTypes;
        this.keyTypes = inputTypes.subList(0, keyCount);
        this.measures = measures;
        this.memory = memory;
    }

    @Override
    public Worker newWorker() {
        Groups groups = newPartial();
        List<Measure.Feeder> feeders =
                measures.stream().map(measure -> measure.newFeeder(inputTypes)).toList();
        Vector[] keys = new Vector[keyTypes.size()];
        Reservation.Part held = memory.newPart();
        Scratch zeros = new Scratch();
        if (keys.length == 0) {
            groups.findOrAdd(keys, 1);
        }
        return batch -> {
            Arrays.setAll(keys, batch::column);
            int[] targets = keys.length == 0 ? zeros.ints(batch.size()) : groups.findOrAdd(keys, batch.size());
            for (int index = 0; index < feeders.size(); index++) {
                feeders.get(index).update(groups.accumulator(index), batch, targets, keys.length == 0);
            }
            held.resize(groups.retainedBytes());
            return true;
        };
    }

    /** Makes sure, after the input has been drained, that the group with these keys exists even if it has no rows. */
    public void requireGroup(List<Value> keys) {
        Groups groups = partials.isEmpty() ? newPartial() : partials.get(0);
        groups.findOrAdd(keys.stream().map(Value::toVector).toArray(Vector[]::new), 1);
    }

    /** The keys and results, once the input has been drained. */
    public Flow flow(Execution execution) {
        long total = partials.stream().mapToLong(Groups::size).sum();
        if (total == 0) {
            return Flow.EMPTY;
        }
        if (partials.size() == 1 || total <= GROUPS_PER_PARTITION) {
            Groups all = partials.get(0);
            for (Groups other : partials.subList(1, partials.size())) {
                all.merge(other, IntStream.range(0, other.size()).toArray(), 0, other.size());
            }
            return Flow.of(() -> MorselScan.of(1, total, morsel -> all.cursor()));
        }
        int count = (int) Math.min(MAX_PARTITIONS, 2 * Long.highestOneBit(total / GROUPS_PER_PARTITION));
        memory.add(Integer.BYTES * total);
        Partitioning partitioning = new Partitioning(partials, count, execution);
        // Merging is work too, so even a result smaller than a morsel is shared among the workers.
        return Flow.of(() -> MorselScan.of(count, Long.MAX_VALUE, partition -> {
            Groups merged = new Groups(keyTypes, measures);
            partitioning.mergeInto(merged, partition);
            return merged.cursor();
        }));
    }

    private Groups newPartial() {
        Groups groups = new Groups(keyTypes, measures);
        partials.add(groups);
        return groups;
    }
}
