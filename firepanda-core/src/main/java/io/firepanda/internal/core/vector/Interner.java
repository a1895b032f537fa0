package io.firepanda.internal.core.vector;

import io.firepanda.types.DataType;

/** Numbers distinct byte strings from 0, in the order in which they first come. */
public final class Interner {
    private static final int INITIAL_SLOTS = 16;
    private static final long HASH_BITS = 0xFFFF_FFFF_0000_0000L;

    private final BytesVector entries;

    /** Open addressing. A slot holds the high half of the hash above the entry's number plus one; 0 is free. */
    private long[] slots = new long[INITIAL_SLOTS];

    public Interner(DataType type) {
        entries = new BytesVector(type);
    }

    /** The distinct strings by number. */
    public BytesVector entries() {
        return entries;
    }

    public int size() {
        return entries.size();
    }

    /** The number of a string, which is added if it is new. */
    public int intern(byte[] data, int start, int length) {
        long hash = Hashes.bytes(data, start, length) & HASH_BITS;
        int slot = probe(hash, data, start, length);
        if (slots[slot] != 0) {
            return (int) slots[slot] - 1;
        }
        int number = entries.addRow();
        entries.set(number, data, start, length);
        slots[slot] = hash | (number + 1L);
        if (2L * entries.size() > slots.length) {
            rehash();
        }
        return number;
    }

    /** The number of a string, or -1. Threads may share an interner that no longer changes. */
    public int find(byte[] data, int start, int length) {
        return (int) slots[probe(Hashes.bytes(data, start, length) & HASH_BITS, data, start, length)] - 1;
    }

    public long retainedBytes() {
        return entries.retainedBytes() + (long) Long.BYTES * slots.length;
    }

    private int probe(long hash, byte[] data, int start, int length) {
        int mask = slots.length - 1;
        int slot = (int) (hash >>> Integer.SIZE) & mask;
        while (slots[slot] != 0
                && ((slots[slot] & HASH_BITS) != hash
                        || !entries.valueEquals((int) slots[slot] - 1, data, start, length))) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    private void rehash() {
        long[] old = slots;
        slots = new long[2 * old.length];
        int mask = slots.length - 1;
        for (long entry : old) {
            if (entry != 0) {
                int slot = (int) (entry >>> Integer.SIZE) & mask;
                while (slots[slot] != 0) {
                    slot = (slot + 1) & mask;
                }
                slots[slot] = entry;
            }
        }
    }
}
