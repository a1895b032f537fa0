package io.firepanda.internal.io.parquet.write;

import io.firepanda.internal.core.vector.ByteBuilder;
import io.firepanda.internal.core.vector.BytesVector;
import io.firepanda.internal.core.vector.Scratch;
import io.firepanda.internal.core.vector.Selections;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.io.parquet.schema.Column;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/** One leaf of a row group: its levels, its values in plain encoding, and where its pages end. */
final class LeafBuffer {
    private static final int PAGE_BYTES = 1 << 20;

    private final Column.Leaf leaf;
    private final ByteBuilder plain;
    private final List<Mark> pageEnds = new ArrayList<>();

    /** The values since the last {@link #endRows}. */
    private final Vector pending;

    private final Extremes extremes;
    private final Scratch presentRows = new Scratch();
    private final Vector present;

    private int[] repetitions;
    private int[] definitions;
    private int entries;
    private int values;

    /** A place between two rows, as the numbers of levels, values and plain bytes before it. */
    record Mark(int entries, int values, int bytes) {
        static final Mark START = new Mark(0, 0, 0);

        long size() {
            return bytes + (long) Integer.BYTES * (entries - values);
        }
    }

    /**
     * Starts with room for one number in each of so many rows.
     *
     * @param spent a buffer that has been written out, whose arrays it takes
     */
    LeafBuffer(Column.Leaf leaf, int rows, @Nullable LeafBuffer spent) {
        this.plain = spent == null ? new ByteBuilder() : spent.plain;
        this.definitions = spent == null ? new int[0] : spent.definitions;
        this.repetitions = new int[leaf.levels().depth() == 0 ? 0 : definitions.length];
        plain.clear();
        this.leaf = leaf;
        this.pending = Vector.of(leaf.type());
        this.present = Vector.of(leaf.type());
        this.extremes = new Extremes(leaf);
        makeRoom(rows);
        plain.extend((long) rows * Long.BYTES);
        plain.clear();
    }

    /** Adds rows of a column that is not nested. */
    void addFlat(Vector source, int offset, int count) {
        makeRoom(count);
        Arrays.fill(definitions, entries, entries + count, leaf.levels().defined());
        if (source.mayHaveNulls()) {
            boolean[] nulls = source.nulls();
            for (int row = 0; row < count; row++) {
                definitions[entries + row] &= Selections.maskUnless(nulls[offset + row]);
            }
            int[] rows = presentRows.ints(count);
            present.gatherPresent(
                    source, rows, Selections.dropNulls(source, rows, Selections.run(offset, count, rows)));
            pending.append(present);
        } else {
            pending.append(source, offset, count);
        }
        entries += count;
    }

    void addValue(Vector source, int row, int repetition) {
        addLevels(repetition, leaf.levels().defined());
        pending.copy(pending.addRow(), source, row);
    }

    void addLevels(int repetition, int definition) {
        makeRoom(1);
        if (leaf.levels().depth() > 0) {
            repetitions[entries] = repetition;
        }
        definitions[entries++] = definition;
    }

    /** Says that the rows so far are whole, so that a page may end here. */
    void endRows() {
        PlainEncoder.append(leaf, pending, plain);
        if (!(pending instanceof BytesVector)) {
            extremes.add(pending);
        }
        values += pending.size();
        pending.reset(0);
        if (end().size() - lastPageEnd().size() >= PAGE_BYTES) {
            pageEnds.add(end());
        }
    }

    Column.Leaf leaf() {
        return leaf;
    }

    int[] repetitions() {
        return repetitions;
    }

    int[] definitions() {
        return definitions;
    }

    byte[] plain() {
        return plain.bytes();
    }

    Mark end() {
        return new Mark(entries, values, plain.length());
    }

    List<Mark> pageEnds() {
        List<Mark> all = new ArrayList<>(pageEnds);
        if (lastPageEnd().entries() < entries) {
            all.add(end());
        }
        return all;
    }

    /** Strings are compared only now, since a dictionary may have made them few: {@code distinct} has each in plain encoding. */
    Statistics statistics(byte[] distinct, int count) {
        if (pending instanceof BytesVector) {
            extremes.addPlainStrings(distinct, count);
        }
        return extremes.toStatistics().setNull_count((long) entries - values);
    }

    long retainedBytes() {
        return plain.bytes().length
                + pending.retainedBytes()
                + (long) Integer.BYTES * repetitions.length
                + (long) Integer.BYTES * definitions.length;
    }

    private Mark lastPageEnd() {
        return pageEnds.isEmpty() ? Mark.START : pageEnds.get(pageEnds.size() - 1);
    }

    private void makeRoom(int count) {
        if (entries + count > definitions.length) {
            definitions = Arrays.copyOf(definitions, Vector.grownCapacity(definitions.length, entries + count));
            repetitions = Arrays.copyOf(repetitions, leaf.levels().depth() == 0 ? 0 : definitions.length);
        }
    }
}
