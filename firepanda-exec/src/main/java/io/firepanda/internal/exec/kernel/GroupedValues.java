package io.firepanda.internal.exec.kernel;

import io.firepanda.errors.LimitExceededException;
import io.firepanda.internal.core.Checkpoint;
import io.firepanda.internal.core.jit.OutOfLine;
import io.firepanda.internal.core.vector.DoubleVector;
import io.firepanda.internal.core.vector.ListVector;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Scratch;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.List;

/**
 * The values of each group, in the order in which they came. A group has a chain of blocks that double in size, so it is
 * read back in a few runs. Blocks lie in pages, so that nothing large is ever copied to grow.
 */
public final class GroupedValues {
    /** G1 gives an array of half a region, which may be 512 kB, a whole region, and never moves it. */
    private static final int PAGE_BITS = 14;

    private static final int PAGE_SLOTS = 1 << PAGE_BITS;
    private static final int MIN_BLOCK_SLOTS = 2;
    private static final int MAX_BLOCK_SLOTS = 1 << 12;

    // A group's fields lie together, since each row reads them all.
    private static final int NEXT_SLOT = 0;
    private static final int END_SLOT = 1;
    private static final int SIZE = 2;
    private static final int LAST_BLOCK = 3;
    private static final int GROUP_FIELDS = 4;

    private final DataType type;
    private final List<Vector> pages = new ArrayList<>();
    private final Checkpoint checkpoint = new Checkpoint();
    private final Scratch scratch = new Scratch();
    private int[] groups = new int[0];

    /** Block i has the slots from its start up to that of block i + 1. */
    private int[] blockStarts = new int[1];

    /** A group's blocks form a ring: after its last comes its first. */
    private int[] nextBlocks = new int[1];

    private int blocks;

    public GroupedValues(DataType type) {
        this.type = type;
    }

    public DataType type() {
        return type;
    }

    public int size(int group) {
        return groups[group * GROUP_FIELDS + SIZE];
    }

    public void ensureGroups(int count) {
        groups = Vector.grown(groups, withinLimit((long) count * GROUP_FIELDS));
    }

    /** Adds a copy of a row to a group. */
    public void add(int group, Vector source, int row) {
        int slot = takeSlot(group);
        pages.get(slot >>> PAGE_BITS).copy(slot & (PAGE_SLOTS - 1), source, row);
    }

    /** Adds a copy of each of the first rows to its group. */
    public void addEach(int[] targets, Vector source, int count) {
        if (source.mayHaveNulls() || !(source instanceof LongVector || source instanceof DoubleVector)) {
            for (int row = 0; row < count; row++) {
                add(targets[row], source, row);
            }
            return;
        }
        // Numbers are written by a loop of their own, whose cache misses overlap.
        int[] slots = scratch.ints(count);
        OutOfLine.run(() -> {
            for (int row = 0; row < count; row++) {
                slots[row] = takeSlot(targets[row]);
            }
        });
        OutOfLine.run(
                source instanceof LongVector longs
                        ? () -> write(longs.values(), slots, count)
                        : () -> write(source.asDoubles().values(), slots, count));
    }

    private void write(long[] values, int[] slots, int count) {
        for (int row = 0; row < count; row++) {
            pages.get(slots[row] >>> PAGE_BITS).asLongs().values()[slots[row] & (PAGE_SLOTS - 1)] = values[row];
        }
    }

    private void write(double[] values, int[] slots, int count) {
        for (int row = 0; row < count; row++) {
            pages.get(slots[row] >>> PAGE_BITS).asDoubles().values()[slots[row] & (PAGE_SLOTS - 1)] = values[row];
        }
    }

    private int takeSlot(int group) {
        int fields = group * GROUP_FIELDS;
        if (groups[fields + NEXT_SLOT] == groups[fields + END_SLOT]) {
            addBlock(fields);
        }
        groups[fields + SIZE]++;
        return groups[fields + NEXT_SLOT]++;
    }

    private void addBlock(int fields) {
        int start = withinLimit(blockStarts[blocks]);
        int offset = start & (PAGE_SLOTS - 1);
        if (offset == 0) {
            pages.add(Vector.of(type));
        }
        int wanted = Math.max(MIN_BLOCK_SLOTS, Math.min(MAX_BLOCK_SLOTS, groups[fields + SIZE]));
        int slots = Math.min(wanted, PAGE_SLOTS - offset);
        Vector page = pages.get(pages.size() - 1);
        // The first page grows as it fills, for the sake of small queries.
        page.resize(pages.size() == 1 ? offset + slots : PAGE_SLOTS);
        blockStarts = Vector.grown(blockStarts, blocks + 2);
        nextBlocks = Vector.grown(nextBlocks, blocks + 1);
        blockStarts[blocks + 1] = start + slots;
        int last = groups[fields + SIZE] == 0 ? blocks : groups[fields + LAST_BLOCK];
        nextBlocks[blocks] = nextBlocks[last];
        nextBlocks[last] = blocks;
        groups[fields + LAST_BLOCK] = blocks++;
        groups[fields + NEXT_SLOT] = start;
        groups[fields + END_SLOT] = start + slots;
    }

    private static int withinLimit(long slots) {
        if (slots > Integer.MAX_VALUE - PAGE_SLOTS) {
            throw new LimitExceededException("An aggregate cannot keep more than 2^31 values, or 2^29 groups of them");
        }
        return (int) slots;
    }

    /** Takes {@code count} values from {@code offset} on. */
    @FunctionalInterface
    public interface RunConsumer {
        void accept(Vector page, int offset, int count);
    }

    /** Passes on a group's values in order, where they lie. Several threads may do this at once. */
    public void forEachRun(int group, RunConsumer action) {
        int block = groups[group * GROUP_FIELDS + LAST_BLOCK];
        for (int left = size(group); left > 0; ) {
            block = nextBlocks[block];
            int start = blockStarts[block];
            int count = Math.min(blockStarts[block + 1] - start, left);
            action.accept(pages.get(start >>> PAGE_BITS), start & (PAGE_SLOTS - 1), count);
            left -= count;
        }
    }

    /** Adds a copy of a group's values to {@code out}. Several threads may do this at once. */
    public void appendTo(Vector out, int group) {
        int before = out.size();
        // Makes room for all blocks at once.
        out.resize(before + size(group));
        out.resize(before);
        forEachRun(group, out::append);
    }

    /** Adds the values of a group of {@code source}, which may be this, to a group. */
    public void addAll(int group, GroupedValues source, int sourceGroup) {
        if (source == this) {
            Vector copy = Vector.of(type);
            appendTo(copy, sourceGroup);
            addRun(group, copy, 0, copy.size());
        } else {
            source.forEachRun(sourceGroup, (page, offset, count) -> addRun(group, page, offset, count));
        }
    }

    private void addRun(int group, Vector source, int offset, int count) {
        checkpoint.spend(count);
        for (int row = offset; row < offset + count; row++) {
            add(group, source, row);
        }
    }

    /** Writes the values of {@code count} groups from {@code firstGroup} as a list each. Several threads may do this at once. */
    public void exportLists(int firstGroup, int count, ListVector out) {
        Vector elements = out.elements();
        for (int row = 0; row < count; row++) {
            int start = elements.size();
            appendTo(elements, firstGroup + row);
            out.setView(row, start, elements.size() - start);
        }
    }

    /** Adds the elements of each of {@code count} lists to its group. */
    public void importLists(ListVector lists, int[] targets, int count) {
        Vector elements = lists.elements();
        for (int row = 0; row < count; row++) {
            addRun(targets[row], elements, lists.start(row), lists.length(row));
        }
    }

    public long retainedBytes() {
        long bytes = (long) Integer.BYTES * (groups.length + (long) blockStarts.length + nextBlocks.length);
        for (Vector page : pages) {
            bytes += page.retainedBytes();
        }
        return bytes;
    }
}
