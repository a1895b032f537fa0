package io.firepanda.internal.core.hash;

import io.firepanda.internal.core.vector.Hashes;

/**
 * Linear probing for 64-bit codes. The table is a power of two of slots, never all taken. A slot is a code beside its
 * number plus one, or beside 0 if it is free, so a probe touches one cache line.
 */
final class CodeSlots {
    private CodeSlots() {}

    /** By the top bits of a product, so that a table keeps its order when it grows. */
    private static int home(long[] slots, long code) {
        return (int) (Hashes.spread(code) >>> Long.numberOfLeadingZeros(slots.length) + 1) & -2;
    }

    private static int after(long[] slots, int slot) {
        return (slot + 2) & (slots.length - 2);
    }

    /** The slot that has a code, or else the free one that it would take. */
    static int probe(long[] slots, long code) {
        int slot = home(slots, code);
        while (slots[slot] != code && slots[slot + 1] != 0) {
            slot = after(slots, slot);
        }
        return slot;
    }

    /** Writes the number of each code, or -1. */
    static void findAll(long[] slots, long[] codes, int count, int[] numbers, int[] scratch) {
        int unsettled = findAtHome(slots, codes, count, numbers, scratch, true);
        for (int index = 0; index < unsettled; index++) {
            numbers[scratch[index]] = (int) slots[probe(slots, codes[scratch[index]]) + 1] - 1;
        }
    }

    /**
     * Writes the number of each code that is in its first slot, and -1 for the others, whose rows it lists and counts.
     * It has no branches, so its cache misses overlap, and it leaves the lines in the cache for the rows that remain.
     *
     * @param skipsAbsent whether to leave out of the list the rows whose first slot is free
     */
    static int findAtHome(long[] slots, long[] codes, int count, int[] numbers, int[] rows, boolean skipsAbsent) {
        for (int row = 0; row < count; row++) {
            rows[row] = home(slots, codes[row]);
        }
        // No store in this loop has an address that depends on a load, since later loads would have to wait for it.
        for (int row = 0; row < count; row++) {
            int slot = rows[row];
            long difference = slots[slot] ^ codes[row];
            int link = (int) slots[slot + 1];
            numbers[row] = (link - 1) | (int) ((difference | -difference) >> 63);
            rows[row] = link;
        }
        int listsAbsent = skipsAbsent ? 0 : 1;
        int listed = 0;
        for (int row = 0; row < count; row++) {
            int isTaken = -rows[row] >>> 31;
            rows[listed] = row;
            listed += numbers[row] >>> 31 & (isTaken | listsAbsent);
        }
        return listed;
    }
}
