package io.firepanda.internal.core.hash;

import io.firepanda.errors.LimitExceededException;
import io.firepanda.internal.core.jit.OutOfLine;
import io.firepanda.internal.core.memory.Heap;
import io.firepanda.internal.core.vector.Scratch;
import io.firepanda.internal.core.vector.Selections;
import java.util.Arrays;

/** Maps 64-bit codes to group numbers: by an array if they are small, and otherwise by open addressing. */
abstract sealed class CodeIndex {
    /** The group of each code, or -1. */
    abstract void find(long[] codes, int count, int[] groups);

    /**
     * The group of each code. A new code gets the next number from {@code nextGroup} on, and its row is listed in
     * {@code newRows}, whose length this gives.
     */
    abstract int findOrAdd(long[] codes, int count, int nextGroup, int[] groups, int[] newRows);

    abstract long retainedBytes();

    /** For codes from 0 up to a size. Code -1 is never found. */
    static final class Direct extends CodeIndex {
        /** The group plus one, at the code plus one. */
        private final int[] slots;

        /** Whether the last batch had no new code. The next is then first tried by a loop that only reads, and is twice as quick. */
        private boolean wasComplete;

        Direct(int size) {
            Heap.admit((long) Integer.BYTES * size);
            slots = new int[size + 1];
        }

        @Override
        void find(long[] codes, int count, int[] groups) {
            findsAll(slots, codes, count, groups);
        }

        private static boolean findsAll(int[] slots, long[] codes, int count, int[] groups) {
            int signs = 0;
            for (int row = 0; row < count; row++) {
                int group = slots[(int) codes[row] + 1] - 1;
                groups[row] = group;
                signs |= group;
            }
            return signs >= 0;
        }

        @Override
        int findOrAdd(long[] codes, int count, int nextGroup, int[] groups, int[] newRows) {
            int added = wasComplete && OutOfLine.get(() -> findsAll(slots, codes, count, groups))
                    ? 0
                    : OutOfLine.getAsInt(() -> insert(codes, count, nextGroup, groups, newRows));
            wasComplete = added == 0;
            return added;
        }

        private int insert(long[] codes, int count, int nextGroup, int[] groups, int[] newRows) {
            int added = 0;
            for (int row = 0; row < count; row++) {
                int slot = (int) codes[row] + 1;
                int entry = slots[slot];
                if (entry == 0) {
                    newRows[added++] = row;
                    entry = nextGroup + added;
                    slots[slot] = entry;
                }
                groups[row] = entry - 1;
            }
            return added;
        }

        @Override
        long retainedBytes() {
            return (long) Integer.BYTES * slots.length;
        }
    }

    /** {@link CodeSlots}, at most half full. */
    static final class Hashed extends CodeIndex {
        private static final int MAX_SLOTS = 1 << 29;
        /** A table of this many words stays in the cache, so nothing is gained by reading its slots ahead. */
        private static final int CACHED_WORDS = 1 << 18;

        private long[] slots = new long[2 * 16];
        private final Scratch unsettled = new Scratch();
        private int size;
        private boolean mostlyNew;

        Hashed(int expected) {
            makeRoom(expected);
        }

        /** Forgets all codes, and keeps the slots. */
        void clear() {
            Arrays.fill(slots, 0);
            size = 0;
        }

        @Override
        void find(long[] codes, int count, int[] groups) {
            CodeSlots.findAll(slots, codes, count, groups, unsettled.ints(count));
        }

        @Override
        int findOrAdd(long[] codes, int count, int nextGroup, int[] groups, int[] newRows) {
            makeRoom(count);
            int[] rows = unsettled.ints(count);
            int missed = mostlyNew && slots.length <= CACHED_WORDS
                    ? Selections.run(0, count, rows)
                    : OutOfLine.getAsInt(() -> CodeSlots.findAtHome(slots, codes, count, groups, rows, false));
            int added = OutOfLine.getAsInt(() -> insert(codes, rows, missed, nextGroup, groups, newRows));
            size += added;
            mostlyNew = added > count / 3;
            return added;
        }

        private int insert(long[] codes, int[] rows, int missed, int nextGroup, int[] groups, int[] newRows) {
            long[] table = slots;
            int added = 0;
            for (int index = 0; index < missed; index++) {
                int row = rows[index];
                int slot = CodeSlots.probe(table, codes[row]);
                if (table[slot + 1] == 0) {
                    newRows[added++] = row;
                    table[slot] = codes[row];
                    table[slot + 1] = (long) nextGroup + added;
                }
                groups[row] = (int) table[slot + 1] - 1;
            }
            return added;
        }

        /** Adds the hashes of the first groups, whose keys all differ. One whose hash is taken gets the next free code. */
        void addDistinct(long[] hashes) {
            for (int group = 0; group < hashes.length; group++) {
                long code = hashes[group];
                int slot = CodeSlots.probe(slots, code);
                while (slots[slot + 1] != 0) {
                    slot = CodeSlots.probe(slots, ++code);
                }
                slots[slot] = code;
                slots[slot + 1] = group + 1L;
            }
            size += hashes.length;
        }

        private void makeRoom(int more) {
            long needed = 2L * (size + (long) more);
            if (needed <= slots.length / 2) {
                return;
            }
            if (needed > MAX_SLOTS) {
                throw new LimitExceededException("One worker cannot hold more than " + MAX_SLOTS / 2 + " groups");
            }
            long[] old = slots;
            int length = 4 * Integer.highestOneBit((int) needed - 1);
            Heap.admit((long) Long.BYTES * length);
            slots = new long[length];
            OutOfLine.run(() -> reinsert(old));
        }

        private void reinsert(long[] old) {
            for (int from = 0; from < old.length; from += 2) {
                if (old[from + 1] != 0) {
                    int slot = CodeSlots.probe(slots, old[from]);
                    slots[slot] = old[from];
                    slots[slot + 1] = old[from + 1];
                }
            }
        }

        @Override
        long retainedBytes() {
            return (long) Long.BYTES * slots.length;
        }
    }
}
