package io.firepanda.internal.storage;

import io.firepanda.errors.LimitExceededException;
import io.firepanda.internal.core.memory.MemoryPool;
import io.firepanda.internal.core.memory.OffHeapBuffer;
import io.firepanda.internal.core.memory.ReferenceCount;
import io.firepanda.internal.core.vector.Batch;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Says which rows may have a key: an open-addressed table, off the heap, of 32 bits of a key's hash and the low 32 of a row's id.
 *
 * <p>All versions of a table share it, those of open transactions too, so entries are only ever added. One of a row that is gone,
 * or that another transaction made, does no harm, since each version checks the candidates against its own rows.
 */
final class KeyIndex {
    private static final int PAGE_BITS = 24;
    private static final int MIN_SLOT_BITS = 6;
    private static final int MAX_SLOT_BITS = 31;

    /** A small table is not indexed again until it has this many needless entries or probes. */
    private static final int TOLERATED_WASTE = 4096;

    private final List<Integer> columns;
    private final MemoryPool memory;
    private final ReferenceCount references = new ReferenceCount();
    private Slots slots = new Slots(new OffHeapBuffer[0], 0);
    private long entries;
    private long falseCandidates;

    /** Takes a row of the keys that were asked for, and the low bits of an id that may have that key. */
    @FunctionalInterface
    interface Candidates {
        void add(int row, int lowId);
    }

    @SuppressWarnings("ArrayRecordComponent")
    private record Slots(OffHeapBuffer[] pages, int bits) {
        static Slots allocate(int bits, MemoryPool memory) {
            int pageSlots = 1 << Math.min(bits, PAGE_BITS);
            List<OffHeapBuffer> pages = new ArrayList<>();
            try {
                while (pages.size() < 1 << Math.max(0, bits - PAGE_BITS)) {
                    pages.add(memory.allocate((long) Long.BYTES * pageSlots));
                }
            } catch (RuntimeException | Error e) {
                pages.forEach(OffHeapBuffer::close);
                throw e;
            }
            Slots slots = new Slots(pages.toArray(OffHeapBuffer[]::new), bits);
            for (long slot = 0; slot < slots.count(); slot++) {
                slots.put((int) slot, 0);
            }
            return slots;
        }

        long count() {
            return pages.length == 0 ? 0 : 1L << bits;
        }

        int first(long entry) {
            return (int) (entry >>> -bits);
        }

        int next(int slot) {
            return slot + 1 & (1 << bits) - 1;
        }

        long get(int slot) {
            return pages[slot >>> PAGE_BITS].memory().getLong(slot & (1 << PAGE_BITS) - 1);
        }

        void put(int slot, long entry) {
            pages[slot >>> PAGE_BITS].memory().putInteger(slot & (1 << PAGE_BITS) - 1, Long.BYTES, entry);
        }

        void add(long entry) {
            int slot = first(entry);
            while (get(slot) != 0 && get(slot) != entry) {
                slot = next(slot);
            }
            put(slot, entry);
        }

        void free() {
            Stream.of(pages).forEach(OffHeapBuffer::close);
        }
    }

    KeyIndex(List<Integer> columns, MemoryPool memory) {
        this.columns = columns;
        this.memory = memory;
    }

    List<Integer> columns() {
        return columns;
    }

    KeyIndex retain() {
        references.tryRetain();
        return this;
    }

    synchronized void release() {
        if (references.release()) {
            slots.free();
        }
    }

    /** Whether a version with so many rows, of which some are to be added, had better start a new index. */
    synchronized boolean isWorn(long rows, long added) {
        return entries + added + falseCandidates > 2 * rows + TOLERATED_WASTE;
    }

    synchronized void noteFalseCandidates(int count) {
        falseCandidates += count;
    }

    /** Makes room for more entries. It allocates outside the lock, since that may wait for other statements. */
    void reserve(long more) {
        int bits;
        synchronized (this) {
            entries += more;
            bits = Math.max(MIN_SLOT_BITS, Long.SIZE - Long.numberOfLeadingZeros(entries + entries / 3));
            if (bits <= slots.bits) {
                return;
            }
        }
        try {
            if (bits > MAX_SLOT_BITS) {
                throw new LimitExceededException("A table with a key cannot have more than 1.6 billion rows");
            }
            moveTo(Slots.allocate(bits, memory)).free();
        } catch (RuntimeException | Error e) {
            synchronized (this) {
                entries -= more;
            }
            throw e;
        }
    }

    /** Gives the slots that are no longer needed. */
    private synchronized Slots moveTo(Slots larger) {
        Slots old = slots;
        if (larger.bits <= old.bits) {
            return larger;
        }
        for (long slot = 0; slot < old.count(); slot++) {
            long entry = old.get((int) slot);
            if (entry != 0) {
                larger.add(entry);
            }
        }
        slots = larger;
        return old;
    }

    /** The part of an entry that a hash gives, which is never zero. */
    private static long tag(long hash) {
        return (hash >>> Integer.SIZE | 1) << Integer.SIZE;
    }

    /** Adds some rows, for which there is room. */
    synchronized void add(long[] hashes, long[] ids, int[] rows) {
        for (int row : rows) {
            slots.add(tag(hashes[row]) | Integer.toUnsignedLong((int) ids[row]));
        }
    }

    /**
     * Finds the candidates of {@code rows[from]} and those after it, until it has about a batch, and gives the index
     * to go on from.
     */
    synchronized int probe(long[] hashes, int[] rows, int from, Candidates candidates) {
        int index = from;
        for (int found = 0; index < rows.length && found < Batch.CAPACITY; index++) {
            long tag = tag(hashes[rows[index]]);
            for (int slot = slots.first(tag); slots.get(slot) != 0; slot = slots.next(slot)) {
                if ((slots.get(slot) ^ tag) >>> Integer.SIZE == 0) {
                    candidates.add(rows[index], (int) slots.get(slot));
                    found++;
                }
            }
        }
        return index;
    }
}
