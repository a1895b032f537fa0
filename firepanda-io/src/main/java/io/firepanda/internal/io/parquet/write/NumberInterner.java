package io.firepanda.internal.io.parquet.write;

import io.firepanda.internal.core.vector.Hashes;
import java.util.Arrays;

/** Numbers distinct words from 0, in the order in which they first come, up to a count that is known beforehand. */
final class NumberInterner {
    private long[] words = new long[0];

    /** Open addressing: an entry's number plus one, or 0 if the slot is free. */
    private int[] slots = new int[0];

    private int size;

    /** Starts over, with room for so many entries. */
    void reset(int maxEntries) {
        int capacity = 4 * Integer.highestOneBit(maxEntries);
        if (slots.length == capacity) {
            Arrays.fill(slots, 0);
        } else {
            slots = new int[capacity];
            words = new long[capacity / 2];
        }
        size = 0;
    }

    int intern(long word) {
        int slot = (int) Hashes.mix(word) & (slots.length - 1);
        while (slots[slot] != 0) {
            if (words[slots[slot] - 1] == word) {
                return slots[slot] - 1;
            }
            slot = (slot + 1) & (slots.length - 1);
        }
        words[size] = word;
        slots[slot] = ++size;
        return size - 1;
    }
}
