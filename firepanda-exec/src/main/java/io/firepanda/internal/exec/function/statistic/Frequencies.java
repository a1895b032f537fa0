package io.firepanda.internal.exec.function.statistic;

import io.firepanda.internal.core.Checkpoint;
import io.firepanda.internal.core.hash.GroupTable;
import io.firepanda.internal.core.jit.OutOfLine;
import io.firepanda.internal.core.memory.Heap;
import io.firepanda.internal.core.vector.ListVector;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Selections;
import io.firepanda.internal.core.vector.StructVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.kernel.Accumulator;
import io.firepanda.internal.exec.kernel.FlatElements;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The aggregates that follow from how often each group has had each value. An entry is a pair of group and
 * value.
 */
final class Frequencies implements Accumulator {
    private static final int BYTES_PER_SORTED_ENTRY = 24;

    /** With an entry for more than this share of the rows, counting has hardly made them fewer. */
    private static final double MIN_SHARE_KEPT = 0.9;

    /** Most groups have no more entries than this. */
    private static final int FEW_ENTRIES = 16;

    private final DataType type;
    private final Statistic statistic;
    private final long limit;
    private final GroupTable entries;
    private final LongVector groupNumbers = new LongVector(DataType.BIGINT);
    private long[] counts = new long[0];
    private long rowsSeen;
    /** A group's entries form a ring in the order in which they came: after its last comes its first. */
    private int[] next = new int[0];
    /** For each group its last entry plus one. */
    private int[] last = new int[0];

    /** What is made of a group's entries. */
    enum Statistic {
        MODE,
        ENTROPY,
        HISTOGRAM,
        TOP
    }

    /**
     * @param limit how many values {@link Statistic#TOP} gives
     */
    Frequencies(DataType type, Statistic statistic, long limit) {
        this.type = type;
        this.statistic = statistic;
        this.limit = limit;
        this.entries = new GroupTable(List.of(type, DataType.BIGINT));
    }

    @Override
    public void ensureGroups(int groupCount) {
        last = Vector.grown(last, groupCount);
    }

    @Override
    public void update(Vector[] arguments, int[] groups, int count) {
        int[] found = findOrAdd(arguments[0], groups, count);
        for (int row = 0; row < count; row++) {
            counts[found[row]]++;
        }
        rowsSeen += count;
    }

    @Override
    public boolean keepsRows() {
        return entries.size() > MIN_SHARE_KEPT * rowsSeen;
    }

    private int[] findOrAdd(Vector values, int[] groups, int count) {
        groupNumbers.reset(count);
        long[] numbers = groupNumbers.values();
        for (int row = 0; row < count; row++) {
            numbers[row] = groups[row];
        }
        groupNumbers.setBounds(0, last.length - 1L);
        int known = entries.size();
        int[] found = OutOfLine.get(() -> entries.findOrAdd(new Vector[] {values, groupNumbers}, count));
        counts = Vector.grown(counts, entries.size());
        next = Vector.grown(next, entries.size());
        for (int entry = known; entry < entries.size(); entry++) {
            int group = (int) entries.keys()[1].asLongs().values()[entry];
            int before = last[group] == 0 ? entry : last[group] - 1;
            next[entry] = next[before];
            next[before] = entry;
            last[group] = entry + 1;
        }
        return found;
    }

    private int[] entriesOf(int group) {
        int[] found = new int[FEW_ENTRIES];
        int count = 0;
        for (int entry = last[group] - 1; entry >= 0 && (count == 0 || entry != last[group] - 1); ) {
            entry = next[entry];
            found = Vector.grown(found, count + 1);
            found[count++] = entry;
        }
        return Arrays.copyOf(found, count);
    }

    @Override
    public DataType stateType() {
        return DataType.list(DataType.struct(List.of(new Field("value", type), new Field("count", DataType.BIGINT))));
    }

    @Override
    public void exportStates(int firstGroup, int count, Vector out) {
        StructVector pairs = out.asList().elements().asStruct();
        for (int row = 0; row < count; row++) {
            int[] own = entriesOf(firstGroup + row);
            out.asList().setView(row, pairs.size(), own.length);
            for (int entry : own) {
                int pair = pairs.addRow();
                pairs.field(0).copy(pair, entries.keys()[0], entry);
                pairs.field(1).asLongs().values()[pair] = counts[entry];
            }
        }
    }

    @Override
    public void importStates(Vector states, int[] groups, int count) {
        FlatElements pairs = new FlatElements(states.type());
        pairs.read(states.asList(), count);
        if (pairs.size() > 0) {
            Selections.gather(groups, pairs.owners(), pairs.size(), pairs.owners());
            int[] found = findOrAdd(pairs.values().asStruct().field(0), pairs.owners(), pairs.size());
            long[] added = pairs.values().asStruct().field(1).asLongs().values();
            for (int pair = 0; pair < pairs.size(); pair++) {
                counts[found[pair]] += added[pair];
            }
        }
    }

    @Override
    public void finish(int firstGroup, int count, Vector out) {
        for (int row = 0; row < count; row++) {
            int[] own = entriesOf(firstGroup + row);
            if (statistic == Statistic.ENTROPY) {
                out.asDoubles().values()[row] = entropy(own);
            } else if (own.length == 0) {
                out.setNull(row);
            } else if (statistic == Statistic.MODE) {
                out.copy(row, entries.keys()[0], mode(own));
            } else {
                list(own, out.asList(), row);
            }
        }
    }

    /** A histogram is in the order of its values, and the top in that of their counts. */
    private void list(int[] own, ListVector out, int row) {
        Vector values = entries.keys()[0];
        Vector elements = out.elements();
        int start = elements.size();
        Checkpoint checkpoint = new Checkpoint();
        Comparator<Integer> order = (left, right) -> {
            checkpoint.spend(1);
            return statistic == Statistic.TOP
                    ? Long.compare(counts[right], counts[left])
                    : values.compare(left, values, right);
        };
        Heap.admit((long) BYTES_PER_SORTED_ENTRY * own.length);
        IntStream.of(own).boxed().sorted(order).limit(limit).forEach(entry -> {
            int element = elements.addRow();
            (statistic == Statistic.TOP ? elements : elements.asStruct().field(0)).copy(element, values, entry);
            if (statistic == Statistic.HISTOGRAM) {
                elements.asStruct().field(1).asInt128().setLong(element, counts[entry]);
            }
        });
        out.setView(row, start, elements.size() - start);
    }

    /** Of equally frequent values, the one that came first. */
    private int mode(int[] own) {
        int best = own[0];
        for (int entry : own) {
            best = counts[entry] > counts[best] ? entry : best;
        }
        return best;
    }

    private double entropy(int[] own) {
        long total = 0;
        for (int entry : own) {
            total += counts[entry];
        }
        double bits = 0;
        for (int entry : own) {
            double share = (double) counts[entry] / total;
            bits -= share * Math.log(share) / Math.log(2);
        }
        return bits;
    }

    @Override
    public long retainedBytes() {
        return entries.retainedBytes()
                + (long) Long.BYTES * counts.length
                + (long) Integer.BYTES * (next.length + last.length);
    }
}
