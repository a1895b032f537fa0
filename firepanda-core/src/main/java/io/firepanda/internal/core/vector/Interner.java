package io.firepanda.internal.core.vector;

import io.firepanda.errors.LimitExceededException;
import io.firepanda.types.DataType;

/** Numbers distinct byte strings from 0, in the order in which they first come. */
public final class Interner {
    /**
     * Open addressing. A slot is two words and then the entry's number plus one, or 0 if it is free. The words of a short
     * string are the string itself, so finding it reads nothing else; those of a long one are its hash and a mark.
     */
    private static final int SLOT_WIDTH = 3;

    private static final long LONG_STRING = -1;
    private static final long IN_NO_SLOT = -2;
    private static final int MAX_SLOTS = 1 << 29;

    private final BytesVector entries;
    private int capacity = 16;
    private long[] slots = new long[SLOT_WIDTH * capacity];

    private long[] firstWords = new long[0];
    private long[] secondWords = new long[0];
    private int[] homes = new int[0];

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
        return intern(firstWord(data, start, length), secondWord(data, start, length), data, start, length);
    }

    private int intern(long first, long second, byte[] data, int start, int length) {
        int slot = probe(first, second, data, start, length);
        if (slots[slot + 2] != 0) {
            return (int) slots[slot + 2] - 1;
        }
        int number = entries.addRow();
        entries.set(number, data, start, length);
        slots[slot] = first;
        slots[slot + 1] = second;
        slots[slot + 2] = number + 1L;
        // A small table is kept emptier, since a second probe there is a mispredicted branch and nothing else costs.
        if ((capacity < Batch.MODEST_ROWS ? 8L : 2L) * entries.size() > capacity) {
            rehash();
        }
        return number;
    }

    /**
     * Interns {@code count} rows from {@code offset} on, and writes their numbers to the same places in {@code numbers}.
     * A NULL gets -1. Rows that are in their first slot are found by a loop without branches, whose cache misses overlap.
     */
    public void internAll(BytesVector strings, int offset, int count, int[] numbers) {
        if (firstWords.length < count) {
            firstWords = new long[count];
            secondWords = new long[count];
            homes = new int[count];
        }
        byte[] data = strings.data();
        for (int index = 0; index < count; index++) {
            int row = offset + index;
            if (strings.isNull(row)) {
                secondWords[index] = IN_NO_SLOT;
            } else {
                firstWords[index] = firstWord(data, strings.start(row), strings.length(row));
                secondWords[index] = secondWord(data, strings.start(row), strings.length(row));
            }
            homes[index] = home(firstWords[index], secondWords[index]);
        }
        for (int index = 0; index < count; index++) {
            int slot = homes[index];
            long difference = (slots[slot] ^ firstWords[index]) | (slots[slot + 1] ^ secondWords[index]);
            numbers[offset + index] = ((int) slots[slot + 2] - 1) | (int) ((difference | -difference) >> 63);
        }
        // A long string is found only by its hash so far.
        int unsettled = 0;
        for (int index = 0; index < count; index++) {
            homes[unsettled] = index;
            unsettled += (numbers[offset + index] | (int) (secondWords[index] >> 63)) >>> 31;
        }
        for (int open = 0; open < unsettled; open++) {
            int index = homes[open];
            int row = offset + index;
            if (!strings.isNull(row)) {
                numbers[row] =
                        intern(firstWords[index], secondWords[index], data, strings.start(row), strings.length(row));
            }
        }
    }

    private static long firstWord(byte[] data, int start, int length) {
        return length <= ShortBytes.MAX_LENGTH
                ? ShortBytes.firstWord(data, start, length)
                : Hashes.bytes(data, start, length);
    }

    private static long secondWord(byte[] data, int start, int length) {
        return length <= ShortBytes.MAX_LENGTH ? ShortBytes.secondWord(data, start, length) : LONG_STRING;
    }

    /** The number of a string, or -1. Threads may share an interner that no longer changes. */
    public int find(byte[] data, int start, int length) {
        return (int) slots[
                        probe(firstWord(data, start, length), secondWord(data, start, length), data, start, length) + 2]
                - 1;
    }

    public long retainedBytes() {
        return entries.retainedBytes() + (long) Long.BYTES * slots.length;
    }

    private int probe(long first, long second, byte[] data, int start, int length) {
        int slot = seek(home(first, second), first, second);
        while (second == LONG_STRING
                && slots[slot + 2] != 0
                && !entries.valueEquals((int) slots[slot + 2] - 1, data, start, length)) {
            slot = seek(after(slot), first, second);
        }
        return slot;
    }

    /** The next slot that has these words or is free. */
    private int seek(int from, long first, long second) {
        int slot = from;
        while (((slots[slot] ^ first) | (slots[slot + 1] ^ second)) != 0 && slots[slot + 2] != 0) {
            slot = after(slot);
        }
        return slot;
    }

    private int home(long first, long second) {
        return SLOT_WIDTH * ((int) Hashes.words(first, second) & (capacity - 1));
    }

    private int after(int slot) {
        return slot + SLOT_WIDTH == slots.length ? 0 : slot + SLOT_WIDTH;
    }

    private void rehash() {
        if (capacity == MAX_SLOTS) {
            throw new LimitExceededException("One dictionary cannot hold more than " + MAX_SLOTS / 2 + " strings");
        }
        long[] old = slots;
        capacity *= 2;
        slots = new long[SLOT_WIDTH * capacity];
        for (int from = 0; from < old.length; from += SLOT_WIDTH) {
            if (old[from + 2] != 0) {
                int slot = home(old[from], old[from + 1]);
                while (slots[slot + 2] != 0) {
                    slot = after(slot);
                }
                slots[slot] = old[from];
                slots[slot + 1] = old[from + 1];
                slots[slot + 2] = old[from + 2];
            }
        }
    }
}
