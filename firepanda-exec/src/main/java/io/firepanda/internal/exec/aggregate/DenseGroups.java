package io.firepanda.internal.exec.aggregate;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.hash.GroupTable;
import io.firepanda.internal.core.jit.OutOfLine;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Scratch;
import io.firepanda.internal.core.vector.Selections;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.core.vector.VectorBatch;
import io.firepanda.internal.exec.kernel.Accumulator;
import io.firepanda.internal.exec.pipeline.BatchCursor;
import io.firepanda.internal.exec.pipeline.Flow;
import io.firepanda.internal.exec.pipeline.MorselSource;
import io.firepanda.types.DataType;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One worker's groups, where the one key is an integer that fills much of the range from 0 up, as ids and
 * dictionary codes do. A group's number is its key plus one, and 0 for NULL. So there is no table to probe or to
 * store keys in, and the workers' states are merged in one sequential pass.
 */
final class DenseGroups {
    /** Smaller tables stay in the cache, and are merged at once. */
    private static final int MIN_GROUPS = 1 << 12;
    /**
     * The states of this many keys that no row has cost about as much to clear and to pass over as one group does to
     * merge by key.
     */
    private static final int SLOTS_PER_GROUP = 8;
    /** Past this range the states no longer fit the cache, and partitioning the rows is quicker. */
    private static final int MAX_SLOTS = 1 << 23;

    private static final int SLOTS_PER_MORSEL = 4 * Batch.CAPACITY;

    private final DataType type;
    private final List<Measure> measures;
    private final Accumulator[] accumulators;
    private final Scratch rowGroups = new Scratch();
    private boolean[] isPresent = new boolean[0];
    private long rowsSeen;

    private DenseGroups(DataType type, List<Measure> measures) {
        this.type = type;
        this.measures = measures;
        this.accumulators = Groups.newAccumulators(measures);
    }

    /** Whether keys with the bounds of these could ever be held this way. */
    static boolean isInRange(Vector key) {
        return key instanceof LongVector longs && longs.min() >= 0 && longs.max() < MAX_SLOTS - 1;
    }

    /** Whether some groups fill enough of the range of the next keys, and their states would then fit in {@code room} bytes. */
    static boolean suit(Groups groups, Vector nextKeys, long room) {
        return groups.size() >= MIN_GROUPS
                && !groups.table().isRising()
                && isInRange(nextKeys)
                && nextKeys.asLongs().max() <= (long) SLOTS_PER_GROUP * groups.size()
                && SLOTS_PER_GROUP * groups.retainedBytes() <= room;
    }

    /** The same groups, unless their own keys turn out too far apart. Finding that costs a pass over them. */
    static @Nullable DenseGroups of(Groups groups, List<Measure> measures, Vector nextKeys) {
        DenseGroups dense = new DenseGroups(nextKeys.type(), measures);
        dense.rowsSeen = groups.size();
        return dense.absorb(groups) && dense.admits(nextKeys) ? dense : null;
    }

    /** Adds some groups, unless their keys are out of range. */
    boolean absorb(Groups groups) {
        LongVector keys = groups.table().keys()[0].asLongs();
        keys.tightenBounds();
        if (!admits(keys)) {
            return false;
        }
        int[] sources = new int[groups.size()];
        Groups.merge(
                accumulators,
                groups.accumulators(),
                sources,
                groupsOf(keys, groups.size()),
                Selections.run(0, groups.size(), sources));
        return true;
    }

    /** Makes room for some keys, unless they are out of range or would leave too much of it empty. */
    boolean admits(Vector key) {
        long slots = key.asLongs().max() + 2;
        if (!isInRange(key) || (slots > isPresent.length && slots > SLOTS_PER_GROUP * rowsSeen + 2)) {
            return false;
        }
        if (slots > isPresent.length) {
            grow((int) Math.max(slots, Math.min(MAX_SLOTS, isPresent.length * 5L / 4)));
        }
        return true;
    }

    private void grow(int slots) {
        isPresent = Arrays.copyOf(isPresent, slots);
        for (Accumulator accumulator : accumulators) {
            accumulator.ensureGroups(slots);
        }
    }

    /** The group of each of some keys that it {@link #admits}. The array lasts until the next call. */
    int[] groupsOf(LongVector keys, int count) {
        rowsSeen += count;
        int[] groups = rowGroups.ints(count);
        OutOfLine.run(
                keys.mayHaveNulls()
                        ? () -> numberWithNulls(keys.values(), keys.nulls(), count, groups)
                        : () -> number(keys.values(), count, groups));
        return groups;
    }

    private void number(long[] keys, int count, int[] groups) {
        boolean[] present = isPresent;
        for (int row = 0; row < count; row++) {
            groups[row] = (int) keys[row] + 1;
            present[groups[row]] = true;
        }
    }

    private void numberWithNulls(long[] keys, boolean[] nulls, int count, int[] groups) {
        boolean[] present = isPresent;
        for (int row = 0; row < count; row++) {
            groups[row] = (int) keys[row] + 1 & Selections.maskUnless(nulls[row]);
            present[groups[row]] = true;
        }
    }

    Accumulator[] accumulators() {
        return accumulators;
    }

    long retainedBytes() {
        long bytes = isPresent.length;
        for (Accumulator accumulator : accumulators) {
            bytes += accumulator.retainedBytes();
        }
        return bytes;
    }

    /** The same groups under a table of their keys. */
    Groups toGroups() {
        Groups groups = new Groups(List.of(type), measures, new GroupTable(List.of(type)));
        int[] slots = new int[Batch.CAPACITY];
        LongVector keys = new LongVector(type);
        for (int first = 0; first < isPresent.length; first += Batch.CAPACITY) {
            int count = listPresent(isPresent, first, Math.min(isPresent.length, first + Batch.CAPACITY), 0, slots);
            if (count > 0) {
                Groups.merge(
                        groups.accumulators(),
                        accumulators,
                        slots,
                        groups.findOrAdd(new Vector[] {keysOf(slots, count, keys)}, count),
                        count);
            }
        }
        return groups;
    }

    /** Lists, each plus {@code base}, the places from {@code from} up to {@code to} whose flag is set. */
    private static int listPresent(boolean[] flags, int from, int to, int base, int[] out) {
        int count = 0;
        for (int place = from; place < to; place++) {
            out[count] = base + place;
            count += flags[place] ? 1 : 0;
        }
        return count;
    }

    private static LongVector keysOf(int[] slots, int count, LongVector out) {
        out.reset(count);
        long[] keys = out.values();
        for (int row = 0; row < count; row++) {
            keys[row] = slots[row] - 1L;
        }
        if (slots[0] == 0) {
            out.setNull(0);
        }
        out.setBounds(Math.max(0, keys[0]), Math.max(0, keys[count - 1]));
        return out;
    }

    /** The keys and results of all workers' groups, in the order of the keys. */
    static Flow flow(List<DenseGroups> partials) {
        int slots = partials.stream()
                .mapToInt(partial -> partial.isPresent.length)
                .max()
                .orElseThrow();
        return Flow.of(() -> new MorselSource(
                (slots - 1) / SLOTS_PER_MORSEL + 1, Long.MAX_VALUE, () -> new Merger(partials), () -> {}));
    }

    /** Merges a batch of slots at a time, into states that stay in the cache. */
    private static final class Merger implements MorselSource.Reader {
        private final List<DenseGroups> partials;
        private final List<Measure> measures;
        private final Accumulator[] merged;
        /** The key, and then the results. */
        private final Vector[] columns;

        private final Vector[] results;
        private final boolean[] isInAny = new boolean[Batch.CAPACITY];
        private final int[] slots = new int[Batch.CAPACITY];
        private final int[] targets = new int[Batch.CAPACITY];

        Merger(List<DenseGroups> partials) {
            this.partials = partials;
            this.measures = partials.get(0).measures;
            this.merged = Groups.newAccumulators(measures);
            this.columns = Vector.of(Lists.concat(List.of(partials.get(0).type), Lists.map(measures, Measure::type)));
            this.results = Arrays.copyOfRange(columns, 1, columns.length);
        }

        @Override
        public BatchCursor open(int morsel) {
            int[] next = {morsel * SLOTS_PER_MORSEL};
            return () -> {
                int count = 0;
                for (; count == 0 && next[0] < (morsel + 1) * SLOTS_PER_MORSEL; next[0] += Batch.CAPACITY) {
                    count = merge(next[0]);
                }
                return count == 0 ? null : new VectorBatch(columns).withSize(count);
            };
        }

        private int merge(int first) {
            Arrays.fill(isInAny, false);
            partials.forEach(partial -> OutOfLine.run(() -> addFlags(partial.isPresent, first)));
            int count = OutOfLine.getAsInt(() -> listPresent(isInAny, 0, Batch.CAPACITY, first, slots));
            if (count == 0) {
                return 0;
            }
            Groups.clear(merged, measures);
            Stream.of(merged).forEach(states -> states.ensureGroups(count));
            Selections.run(0, count, targets);
            // A state without rows changes nothing, so each worker's is merged as far as its arrays go.
            for (DenseGroups partial : partials) {
                Groups.merge(
                        merged,
                        partial.accumulators,
                        slots,
                        targets,
                        Selections.firstWhere(0, count, row -> slots[row] >= partial.isPresent.length));
            }
            OutOfLine.run(() -> keysOf(slots, count, columns[0].asLongs()));
            Groups.finish(merged, 0, count, results);
            return count;
        }

        private void addFlags(boolean[] flags, int first) {
            for (int slot = 0; slot < Math.min(Batch.CAPACITY, flags.length - first); slot++) {
                isInAny[slot] |= flags[first + slot];
            }
        }
    }
}
