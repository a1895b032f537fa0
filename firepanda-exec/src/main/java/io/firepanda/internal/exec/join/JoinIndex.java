package io.firepanda.internal.exec.join;

import static java.util.Objects.requireNonNull;

import io.firepanda.errors.LimitExceededException;
import io.firepanda.internal.core.RowRanges;
import io.firepanda.internal.core.hash.CodeSlots;
import io.firepanda.internal.core.memory.Reservation;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.ModularBitmap;
import io.firepanda.internal.core.vector.Selections;
import io.firepanda.types.DataType;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Finds the build rows with a code: the first of them, and from each the next. Workers build it together, without locks.
 *
 * <p>Codes in a modest range are a bitmap, and a code's rank among the set bits indexes the first rows. That takes far
 * less cache than a hash table, and a miss reads only the bitmap. Other codes go in an open-addressing table.
 */
final class JoinIndex {
    private static final VarHandle INTS = MethodHandles.arrayElementVarHandle(int[].class);
    private static final VarHandle LONGS = MethodHandles.arrayElementVarHandle(long[].class);
    private static final long CLAIMED = -1;
    private static final int MAX_HASHED_ROWS = 1 << 28;

    /** An entry for each code of such a range stays in the cache, and spares the bitmap and the rank. */
    private static final int MAX_DIRECT_SPAN = 1 << 12;

    /** Atomic writes miss the cache one at a time, so the slots of this many rows are first fetched by plain reads. */
    private static final int ROWS_PER_FETCH = 256;

    private final @Nullable KeyFilter bitmap;

    /** For each word of the bitmap, the set bits before it. */
    private final int[] ranks;

    /** Links hold a row plus one, so that a new array is empty. This one is by rank, with a last entry of 0. */
    private final int[] firstByRank;

    /** The first row for each code from the least on, and a last entry of -1, if the codes' range is small. */
    private final int @Nullable [] firstByCode;

    /** The first rows as {@link CodeSlots}. */
    private final long[] slots;

    private final int[] next;
    private final LongVector codes;
    private final Reservation memory;

    // Made on demand, under the lock.
    private @Nullable KeyFilter filter;
    private @Nullable MatchRuns runs;
    private boolean unique = true;

    /** Written so that the JIT keeps the reads that fetch slots. */
    @SuppressWarnings("UnusedVariable")
    private long keptAlive;

    /** Indexes the rows whose code is not NULL. The codes have tight bounds; {@code filter} is theirs, if it is known. */
    JoinIndex(LongVector codes, @Nullable KeyFilter filter, RowRanges ranges, Reservation memory) {
        this.codes = codes;
        this.filter = filter;
        this.memory = memory;
        int rows = codes.size();
        memory.add(2L * Integer.BYTES * rows);
        next = new int[rows];
        if (KeyFilter.fitsBitmap(codes.max() - codes.min(), rows)) {
            KeyFilter bits = filter != null ? filter : new KeyFilter(codes, ranges);
            memory.add(bits.retainedBytes() * 3 / 2);
            bitmap = bits;
            slots = new long[0];
            ranks = new int[bits.words().length];
            int distinct = 0;
            for (int word = 0; word < ranks.length; word++) {
                ranks[word] = distinct;
                distinct += Long.bitCount(bits.words()[word]);
            }
            firstByRank = new int[distinct + 1];
            boolean knownUnique = distinct == rows;
            ranges.forEach(rows, (from, to) -> insertRanked(codes, bits, from, to, knownUnique));
            firstByCode = rows > 0 && bits.max() - bits.min() < Math.min(MAX_DIRECT_SPAN, 64L * rows)
                    ? firstByCode(bits, memory)
                    : null;
        } else {
            if (rows > MAX_HASHED_ROWS) {
                throw new LimitExceededException(
                        "The build side of a join cannot have more than " + MAX_HASHED_ROWS + " rows");
            }
            int capacity = 4 * Integer.highestOneBit(Math.max(1, rows - 1));
            memory.add(2L * Long.BYTES * capacity);
            bitmap = null;
            ranks = new int[0];
            firstByRank = new int[0];
            firstByCode = null;
            slots = new long[2 * capacity];
            ranges.forEach(rows, (from, to) -> insertHashed(codes, from, to));
        }
    }

    /** Whether no two rows have the same code. */
    boolean isUnique() {
        return unique;
    }

    boolean isHashed() {
        return bitmap == null;
    }

    int rowCount() {
        return next.length;
    }

    /** A filter of the codes; null if there is no room for one. */
    synchronized @Nullable KeyFilter filter() {
        if (filter == null && hasRoomFor(KeyFilter.mostBytesIfScattered(rowCount()))) {
            filter = new KeyFilter(codes, RowRanges.WHOLE);
            memory.add(filter.retainedBytes());
        }
        return filter;
    }

    /** The rows of each code as a run; null if there is no room for that. */
    synchronized @Nullable MatchRuns runs() {
        long bytes = (long) MatchRuns.BYTES_PER_ROW * rowCount();
        if (runs == null && rowCount() <= MAX_HASHED_ROWS && hasRoomFor(bytes)) {
            memory.add(bytes);
            runs = new MatchRuns(this, rowCount());
        }
        return runs;
    }

    private boolean hasRoomFor(long bytes) {
        return memory.bytes() + bytes <= memory.budget();
    }

    /** The next row with the same code, or -1. */
    int next(int row) {
        return next[row] - 1;
    }

    /** For each build row, the first row with its code: a number for its group. It is NULL for a row that is not indexed. */
    LongVector firstRows() {
        int[] first = new int[rowCount()];
        findFirst(codes, first.length, first, new int[first.length]);
        LongVector numbers = new LongVector(DataType.BIGINT);
        numbers.reset(first.length);
        Arrays.setAll(numbers.values(), row -> row < first.length ? first[row] : 0);
        numbers.addNulls(codes);
        return numbers;
    }

    /** Writes the first build row for each code, or -1. */
    void findFirst(LongVector codes, int count, int[] out, int[] scratch) {
        long[] values = codes.values();
        if (bitmap != null && firstByCode != null) {
            findDirectly(values, count, bitmap.min(), firstByCode, out);
        } else if (bitmap != null) {
            long[] words = bitmap.words();
            long min = bitmap.min();
            long span = bitmap.max() - min;
            for (int row = 0; row < count; row++) {
                int hit = ModularBitmap.test(values[row], words) & Selections.within(values[row], min, span);
                out[row] = (firstByRank[rank(values[row], words) & -hit] & -hit) - 1;
            }
        } else {
            CodeSlots.findAll(slots, values, count, out, scratch);
        }
        if (codes.mayHaveNulls()) {
            boolean[] nulls = codes.nulls();
            for (int row = 0; row < count; row++) {
                out[row] |= ~Selections.maskUnless(nulls[row]);
            }
        }
    }

    /** Sets the flag of each row whose code some build row has. The index is not {@linkplain #isHashed hashed}. */
    void flagPresent(LongVector codes, int count, boolean[] flags, int[] scratch) {
        int hits = requireNonNull(bitmap).selectPresent(codes, count, scratch);
        for (int index = 0; index < hits; index++) {
            flags[scratch[index]] = true;
        }
    }

    private static void findDirectly(long[] codes, int count, long min, int[] firstRows, int[] out) {
        int absent = firstRows.length - 1;
        for (int row = 0; row < count; row++) {
            int hit = Selections.within(codes[row], min, absent - 1);
            out[row] = firstRows[absent + ((int) (codes[row] - min) - absent & -hit)];
        }
    }

    private int[] firstByCode(KeyFilter bits, Reservation memory) {
        int[] firstRows = new int[(int) (bits.max() - bits.min()) + 2];
        memory.add((long) Integer.BYTES * firstRows.length);
        Arrays.fill(firstRows, -1);
        for (int offset = 0; offset < firstRows.length - 1; offset++) {
            long code = bits.min() + offset;
            if (ModularBitmap.test(code, bits.words()) != 0) {
                firstRows[offset] = firstByRank[rank(code, bits.words())] - 1;
            }
        }
        return firstRows;
    }

    private int rank(long code, long[] words) {
        int word = ModularBitmap.wordOf(code, words);
        return ranks[word] + Long.bitCount(words[word] & ~(-1L << code));
    }

    /** Rows go in backwards, so that a chain lists them in their order. */
    private void insertRanked(LongVector codes, KeyFilter bits, int from, int to, boolean knownUnique) {
        long[] values = codes.values();
        int links = 0;
        for (int row = to - 1; row >= from; row--) {
            if (knownUnique) {
                firstByRank[rank(values[row], bits.words())] = row + 1;
            } else if (!codes.isNull(row)) {
                next[row] = (int) INTS.getAndSet(firstByRank, rank(values[row], bits.words()), row + 1);
                links |= next[row];
            }
        }
        noteLinks(links);
    }

    private void insertHashed(LongVector codes, int from, int to) {
        long[] values = codes.values();
        int links = 0;
        for (int end = to; end > from; end -= ROWS_PER_FETCH) {
            int start = Math.max(from, end - ROWS_PER_FETCH);
            long fetched = 0;
            for (int row = start; row < end; row++) {
                fetched += slots[CodeSlots.home(slots, values[row])];
            }
            keptAlive = fetched;
            for (int row = end - 1; row >= start; row--) {
                if (!codes.isNull(row)) {
                    next[row] = push(values[row], row + 1);
                    links |= next[row];
                }
            }
        }
        noteLinks(links);
    }

    /** Makes a row the first for its code, and gives the link that it displaced. */
    private int push(long code, long link) {
        int slot = CodeSlots.home(slots, code);
        while (true) {
            long first = (long) LONGS.getAcquire(slots, slot + 1);
            if (first == 0 && LONGS.compareAndSet(slots, slot + 1, 0L, CLAIMED)) {
                slots[slot] = code;
                LONGS.setRelease(slots, slot + 1, link);
                return 0;
            } else if (first <= 0) {
                Thread.onSpinWait();
            } else if (slots[slot] == code) {
                return (int) (long) LONGS.getAndSet(slots, slot + 1, link);
            } else {
                slot = CodeSlots.after(slots, slot);
            }
        }
    }

    private void noteLinks(int links) {
        if (links != 0) {
            unique = false;
        }
    }
}
