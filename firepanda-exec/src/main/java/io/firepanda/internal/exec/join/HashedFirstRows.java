package io.firepanda.internal.exec.join;

import io.firepanda.errors.LimitExceededException;
import io.firepanda.internal.core.jit.OutOfLine;
import io.firepanda.internal.core.memory.Reservation;
import io.firepanda.internal.core.vector.Hashes;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Scratch;
import io.firepanda.internal.core.vector.Selections;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/**
 * For scattered codes: linear probing in a table that is at most half full. A slot is one word, with a link in its low
 * bits and above them a tag, which is the top of the code's hash.
 *
 * <p>Where the range of the codes fits in a tag, the hash is one to one on that range. Otherwise the code of the row that
 * is found is checked, unless the caller checks the keys anyway and no two of the build side's codes share a tag.
 */
final class HashedFirstRows implements FirstRows {
    static final int MAX_ROWS = 1 << 28;

    private static final VarHandle SLOTS = MethodHandles.arrayElementVarHandle(long[].class);

    /** Atomic writes miss the cache one at a time, so the slots of this many rows are first fetched by plain reads. */
    private static final int ROWS_PER_FETCH = 256;

    private final LongVector buildCodes;
    private final long[] slots;
    private final int homeShift;
    private final long linkMask;

    /** Moves a code to the top of the word, if a tag has room for all that tells the codes apart. Otherwise 0. */
    private final int codeShift;

    private boolean checksCodes;

    /** Written so that the JIT keeps the reads that fetch slots. */
    @SuppressWarnings("UnusedVariable")
    private long keptAlive;

    /** @param isExact whether {@link #find} must never give a row that has another code */
    HashedFirstRows(LongVector buildCodes, boolean isExact, Reservation memory) {
        int rows = Math.max(2, buildCodes.size());
        if (rows > MAX_ROWS) {
            throw new LimitExceededException("The build side of a join cannot have more than " + MAX_ROWS + " rows");
        }
        int capacity = 4 * Integer.highestOneBit(rows - 1);
        memory.add((long) Long.BYTES * capacity);
        this.buildCodes = buildCodes;
        slots = new long[capacity];
        homeShift = Long.numberOfLeadingZeros(capacity - 1L);
        int linkBits = Integer.SIZE - Integer.numberOfLeadingZeros(rows);
        linkMask = ~(-1L << linkBits);
        codeShift = Long.numberOfLeadingZeros(buildCodes.max() - buildCodes.min()) >= linkBits ? linkBits : 0;
        checksCodes = isExact && codeShift == 0;
    }

    /** Each step is one to one on the bits from {@code codeShift} up, and leaves those below clear. */
    private long tag(long code) {
        long product = (code << codeShift) * Hashes.GOLDEN_RATIO;
        return ((product ^ (product >>> Integer.SIZE & -1L << codeShift)) * Hashes.GOLDEN_RATIO) & ~linkMask;
    }

    private int home(long tag) {
        return (int) (tag >>> homeShift);
    }

    private int after(int slot) {
        return (slot + 1) & (slots.length - 1);
    }

    private int rowOf(long word) {
        return (int) (word & linkMask) - 1;
    }

    @Override
    public boolean insert(int from, int to, int[] next) {
        long[] codes = buildCodes.values();
        int displaced = 0;
        for (int end = to; end > from; end -= ROWS_PER_FETCH) {
            int start = Math.max(from, end - ROWS_PER_FETCH);
            long fetched = 0;
            for (int row = start; row < end; row++) {
                fetched += slots[home(tag(codes[row]))];
            }
            keptAlive = fetched;
            for (int row = end - 1; row >= start; row--) {
                if (!buildCodes.isNull(row)) {
                    next[row] = push(codes, row);
                    displaced |= next[row];
                }
            }
        }
        return displaced != 0;
    }

    /** Makes a row the first for its code, and gives the link that it displaced. */
    private int push(long[] codes, int row) {
        long tag = tag(codes[row]);
        long own = tag | (row + 1);
        for (int slot = home(tag); ; slot = after(slot)) {
            long word = (long) SLOTS.getAcquire(slots, slot);
            word = word == 0 ? (long) SLOTS.compareAndExchange(slots, slot, 0L, own) : word;
            if (word == 0) {
                return 0;
            } else if ((word & ~linkMask) == tag) {
                if (codeShift > 0 || codes[rowOf(word)] == codes[row]) {
                    return rowOf((long) SLOTS.getAndSet(slots, slot, own)) + 1;
                }
                checksCodes = true;
            }
        }
    }

    @Override
    public void find(long[] codes, int count, int[] out, Scratch scratch) {
        long[] tags = scratch.longs(count);
        int[] rows = scratch.ints(count);
        OutOfLine.run(() -> tagAll(codes, count, tags));
        int unsettled = OutOfLine.getAsInt(() -> findAtHome(tags, count, out, rows));
        OutOfLine.run(() -> findFurther(tags, rows, unsettled, out));
        if (codeShift > 0) {
            OutOfLine.run(() -> dropOutOfRange(codes, count, out));
        } else if (checksCodes && !OutOfLine.get(() -> haveTheirCodes(codes, count, out))) {
            for (int row = 0; row < count; row++) {
                out[row] = findChecking(codes[row]);
            }
        }
    }

    private void tagAll(long[] codes, int count, long[] tags) {
        for (int row = 0; row < count; row++) {
            tags[row] = tag(codes[row]);
        }
    }

    /**
     * Looks in each tag's first slot, and lists the rows that find another tag there. It has no branches, and no store whose
     * address depends on a slot, so its cache misses overlap.
     */
    private int findAtHome(long[] tags, int count, int[] out, int[] rows) {
        for (int row = 0; row < count; row++) {
            long word = slots[home(tags[row])];
            long difference = (word ^ tags[row]) & ~linkMask;
            int isOther = (int) ((difference | -difference) >> 63);
            out[row] = rowOf(word) | isOther;
            rows[row] = ~rowOf(word) & isOther;
        }
        int listed = 0;
        for (int row = 0; row < count; row++) {
            int isUnsettled = rows[row] >>> 31;
            rows[listed] = row;
            listed += isUnsettled;
        }
        return listed;
    }

    private void findFurther(long[] tags, int[] rows, int count, int[] out) {
        for (int index = 0; index < count; index++) {
            long tag = tags[rows[index]];
            out[rows[index]] = rowOf(slots[probe(after(home(tag)), tag)]);
        }
    }

    /** The first slot from one on that has a tag, or is free. */
    private int probe(int from, long tag) {
        int slot = from;
        while ((slots[slot] & ~linkMask) != tag && slots[slot] != 0) {
            slot = after(slot);
        }
        return slot;
    }

    private void dropOutOfRange(long[] codes, int count, int[] out) {
        long min = buildCodes.min();
        long span = buildCodes.max() - min;
        for (int row = 0; row < count; row++) {
            out[row] |= Selections.within(codes[row], min, span) - 1;
        }
    }

    private boolean haveTheirCodes(long[] codes, int count, int[] found) {
        long[] stored = buildCodes.values();
        long differences = 0;
        for (int row = 0; row < count; row++) {
            int isAbsent = found[row] >> 31;
            differences |= (stored[found[row] & ~isAbsent] ^ codes[row]) & ~isAbsent;
        }
        return differences == 0;
    }

    private int findChecking(long code) {
        long tag = tag(code);
        int slot = probe(home(tag), tag);
        while (slots[slot] != 0 && buildCodes.values()[rowOf(slots[slot])] != code) {
            slot = probe(after(slot), tag);
        }
        return rowOf(slots[slot]);
    }
}
