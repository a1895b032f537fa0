package io.firepanda.internal.exec.join;

import static java.util.Objects.requireNonNull;

import io.firepanda.errors.LimitExceededException;
import io.firepanda.internal.core.RowRanges;
import io.firepanda.internal.core.hash.CodeSlots;
import io.firepanda.internal.core.jit.OutOfLine;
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
 * <p>Codes that fill their range index the first rows directly. Others in a modest range are a bitmap, and a code's rank among the set bits indexes the first rows. That takes far
 * less cache than a hash table, and a miss reads only the bitmap. Other codes go in an open-addressing table.
 */
final class JoinIndex {
    private static final VarHandle INTS = MethodHandles.arrayElementVarHandle(int[].class);
    private static final VarHandle LONGS = MethodHandles.arrayElementVarHandle(long[].class);
    private static final long CLAIMED = -1;
    private static final int MAX_HASHED_ROWS = 1 << 28;

    /** An entry for each code of such a range stays in the cache, and spares the bitmap and the rank. */
    private static final int MAX_DIRECT_SPAN = 1 << 12;

    /** A larger range has such entries if they take no more room than this many for each row. */
    private static final int DIRECT_ENTRIES_PER_ROW = 3;

    /** Atomic writes miss the cache one at a time, so the slots of this many rows are first fetched by plain reads. */
    private static final int ROWS_PER_FETCH = 256;

    private final @Nullable KeyFilter bitmap;

    /** For each word of the bitmap, the set bits before it. Null if each code of the range has an entry. */
    private final int @Nullable [] ranks;

    /** The first row for each entry, and last one for no row. Links hold a row plus one, so that a new array is empty. */
    private final int[] firsts;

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
        memory.add((long) Integer.BYTES * rows);
        next = new int[rows];
        if (KeyFilter.fitsBitmap(codes.max() - codes.min(), rows)) {
            KeyFilter bits = filter != null ? filter : new KeyFilter(codes, ranges);
            long span = bits.max() - bits.min();
            boolean isDirect = span < Math.min(Integer.MAX_VALUE / 2, (long) DIRECT_ENTRIES_PER_ROW * rows)
                    || span < Math.min(MAX_DIRECT_SPAN, 64L * rows);
            int entries = isDirect ? (int) span + 1 : bits.size();
            memory.add(bits.retainedBytes() * 3 / 2 + (long) Integer.BYTES * entries);
            bitmap = bits;
            slots = new long[0];
            ranks = isDirect ? null : ranks(bits.words());
            firsts = new int[entries + 1];
            ranges.forEach(rows, (from, to) -> insertEntries(codes, bits, from, to));
        } else {
            if (rows > MAX_HASHED_ROWS) {
                throw new LimitExceededException(
                        "The build side of a join cannot have more than " + MAX_HASHED_ROWS + " rows");
            }
            int capacity = 4 * Integer.highestOneBit(Math.max(1, rows - 1));
            memory.add(2L * Long.BYTES * capacity);
            bitmap = null;
            ranks = null;
            firsts = new int[0];
            slots = new long[2 * capacity];
            ranges.forEach(rows, (from, to) -> insertHashed(codes, from, to));
        }
    }

    private static int[] ranks(long[] words) {
        int[] ranks = new int[words.length];
        for (int word = 1; word < ranks.length; word++) {
            ranks[word] = ranks[word - 1] + Long.bitCount(words[word - 1]);
        }
        return ranks;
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
        OutOfLine.run(
                bitmap == null
                        ? () -> CodeSlots.findAll(slots, values, count, out, scratch)
                        : ranks == null
                                ? () -> findDirectly(values, count, bitmap.min(), out)
                                : () -> findByRank(values, count, bitmap, ranks, out));
        if (codes.mayHaveNulls()) {
            OutOfLine.run(() -> Selections.negateFlagged(codes.nulls(), count, out));
        }
    }

    /** Sets the flag of each row whose code some build row has. The index is not {@linkplain #isHashed hashed}. */
    void flagPresent(LongVector codes, int count, boolean[] flags, int[] scratch) {
        int hits = requireNonNull(bitmap).selectPresent(codes, count, scratch);
        OutOfLine.run(() -> {
            for (int index = 0; index < hits; index++) {
                flags[scratch[index]] = true;
            }
        });
    }

    private void findDirectly(long[] codes, int count, long min, int[] out) {
        int absent = firsts.length - 1;
        for (int row = 0; row < count; row++) {
            long beyond = codes[row] - min - absent;
            out[row] = firsts[absent + (int) (beyond & (beyond & ~(codes[row] - min)) >> 63)] - 1;
        }
    }

    private void findByRank(long[] codes, int count, KeyFilter bits, int[] ranks, int[] out) {
        long[] words = bits.words();
        long min = bits.min();
        long max = bits.max();
        for (int row = 0; row < count; row++) {
            long code = codes[row];
            int hit = -ModularBitmap.test(code, words) & ~(int) ((code - min | max - code) >> 63);
            out[row] = (firsts[rank(code, words, ranks)] & hit) - 1;
        }
    }

    private static int rank(long code, long[] words, int[] ranks) {
        int word = ModularBitmap.wordOf(code, words);
        return ranks[word] + Long.bitCount(words[word] & ~(-1L << code));
    }

    /** Rows go in backwards, so that a chain lists them in their order. */
    private void insertEntries(LongVector codes, KeyFilter bits, int from, int to) {
        long[] values = codes.values();
        boolean isKnownUnique = bits.size() == codes.size();
        int links = 0;
        for (int row = to - 1; row >= from; row--) {
            int entry = ranks == null ? (int) (values[row] - bits.min()) : rank(values[row], bits.words(), ranks);
            if (isKnownUnique) {
                firsts[entry] = row + 1;
            } else if (!codes.isNull(row)) {
                next[row] = (int) INTS.getAndSet(firsts, entry, row + 1);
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
