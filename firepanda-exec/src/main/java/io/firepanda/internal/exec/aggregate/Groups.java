package io.firepanda.internal.exec.aggregate;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.hash.GroupTable;
import io.firepanda.internal.core.jit.OutOfLine;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.BytesVector;
import io.firepanda.internal.core.vector.SelectedBatch;
import io.firepanda.internal.core.vector.Selections;
import io.firepanda.internal.core.vector.SideBySide;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.core.vector.VectorBatch;
import io.firepanda.internal.exec.kernel.Accumulator;
import io.firepanda.internal.exec.pipeline.BatchCursor;
import io.firepanda.internal.exec.rows.RowBuffer;
import io.firepanda.types.DataType;
import java.util.BitSet;
import java.util.List;

/** A table of groups with the state of each aggregate: one worker's partial result, or a partition of the final one. */
final class Groups {
    private final List<DataType> keyTypes;
    private final List<Measure> measures;
    private final GroupTable table;
    private final Accumulator[] accumulators;
    private final Vector[] results;

    Groups(List<DataType> keyTypes, List<Measure> measures, GroupTable table) {
        this.keyTypes = keyTypes;
        this.measures = measures;
        this.table = table;
        this.results = Vector.of(Lists.map(measures, Measure::type));
        this.accumulators = newAccumulators(measures);
    }

    GroupTable table() {
        return table;
    }

    int size() {
        return table.size();
    }

    /** Starts over, with the same arrays where it can. The table is one for scattered keys. */
    void clear() {
        table.clear();
        clear(accumulators, measures);
    }

    static void clear(Accumulator[] accumulators, List<Measure> measures) {
        for (int index = 0; index < accumulators.length; index++) {
            if (!accumulators[index].clear()) {
                accumulators[index] = measures.get(index).accumulators().get();
            }
        }
    }

    Accumulator[] accumulators() {
        return accumulators;
    }

    /** The group of each row, new ones added. */
    int[] findOrAdd(Vector[] keys, int count) {
        return withStates(OutOfLine.get(() -> table.findOrAdd(keys, count)));
    }

    private int[] withStates(int[] groups) {
        for (Accumulator accumulator : accumulators) {
            accumulator.ensureGroups(table.size());
        }
        return groups;
    }

    /** Adds the groups of {@code source} that a run of {@code order} lists. */
    void merge(Groups source, int[] order, int from, int to) {
        Vector[] keys = Vector.of(keyTypes);
        int[] picked = new int[Math.min(Batch.CAPACITY, to - from)];
        for (int first = from; first < to; first += Batch.CAPACITY) {
            int count = Math.min(Batch.CAPACITY, to - first);
            System.arraycopy(order, first, picked, 0, count);
            for (int key = 0; key < keys.length; key++) {
                keys[key].gather(source.table.keys()[key], picked, count);
                if (keys[key] instanceof BytesVector strings) {
                    strings.fetch(null, 0, count);
                }
            }
            mergeStates(source, picked, withStates(table.findOrAdd(keys, count, source.table, picked)), count);
        }
    }

    /** See {@link Accumulator#merge}. */
    void mergeStates(Groups source, int[] sourceGroups, int[] groups, int count) {
        merge(accumulators, source.accumulators, sourceGroups, groups, count);
    }

    static void merge(Accumulator[] targets, Accumulator[] sources, int[] sourceGroups, int[] groups, int count) {
        for (int index = 0; index < targets.length; index++) {
            Accumulator to = targets[index];
            Accumulator from = sources[index];
            OutOfLine.run(() -> to.merge(from, sourceGroups, groups, count));
        }
    }

    /** The keys and results of every group. */
    BatchCursor cursor() {
        return cursorWithout(new BitSet());
    }

    BatchCursor cursorWithout(BitSet skipped) {

        SelectedBatch keys = new SelectedBatch(keyTypes);
        SideBySide output = new SideBySide(keyTypes.size());
        Batch allKeys = new VectorBatch(table.keys()).withSize(size());
        for (Vector key : table.keys()) {
            if (table.isRising() && size() > 0) {
                key.asLongs().setBounds(key.asLongs().values()[0], key.asLongs().values()[size() - 1]);
            } else {
                RowBuffer.tighten(key);
            }
        }
        int[] rows = new int[Math.min(Batch.CAPACITY, size())];
        int[] next = {0};
        return () -> {
            next[0] = skipped.nextClearBit(next[0]);
            int gap = skipped.nextSetBit(next[0]);
            int count = Selections.run(next[0], Math.min(Batch.CAPACITY, (gap < 0 ? size() : gap) - next[0]), rows);
            if (count == 0) {
                return null;
            }
            finish(accumulators, next[0], count, results);
            next[0] += count;
            return output.of(keys.pick(allKeys, rows, count), new VectorBatch(results).withSize(count));
        };
    }

    long retainedBytes() {
        long bytes = table.retainedBytes();
        for (Accumulator accumulator : accumulators) {
            bytes += accumulator.retainedBytes();
        }
        return bytes;
    }

    static Accumulator[] newAccumulators(List<Measure> measures) {
        return measures.stream().map(measure -> measure.accumulators().get()).toArray(Accumulator[]::new);
    }

    static void finish(Accumulator[] accumulators, int first, int count, Vector[] results) {
        for (int index = 0; index < results.length; index++) {
            Accumulator states = accumulators[index];
            Vector out = results[index];
            out.reset(count);
            OutOfLine.run(() -> states.finish(first, count, out));
        }
    }
}
