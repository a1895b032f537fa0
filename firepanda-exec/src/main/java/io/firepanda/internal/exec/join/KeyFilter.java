package io.firepanda.internal.exec.join;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.core.RowRanges;
import io.firepanda.internal.core.jit.OutOfLine;
import io.firepanda.internal.core.source.KeyList;
import io.firepanda.internal.core.vector.Hashes;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.ModularBitmap;
import io.firepanda.internal.core.vector.Selections;
import io.firepanda.internal.exec.expression.Selector;
import io.firepanda.types.DataType;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The values of one integer column of a build side: a {@link ModularBitmap} if their range is modest or they are few, and otherwise a Bloom
 * filter, which takes three times as long to test. A probe row that fails it can match nothing, so the scan that it comes from may drop it.
 */
public final class KeyFilter implements KeyList {
    /** Sorting this many values takes 0.2 ms, and more are seldom looked up in an index. */
    private static final int MAX_SORTED = 1 << 12;
    /** A bitmap may take as much room as this many bits a value; a hash table would take 256 to 512. */
    private static final long BITS_PER_VALUE = 256;

    /** Fewer values than a range needs may still share a bitmap of up to 1 MB, with at most 2% false positives. */
    private static final long MAX_MODULAR_BITS = 1 << 23;

    private static final long MIN_MODULAR_BITS_PER_VALUE = 64;
    private static final long MAX_MODULAR_BITS_PER_VALUE = 4096;
    private static final long MIN_BITS = 1 << 9;
    private static final long MAX_BITS = 1L << 31;

    /** With three bits set in one word, this gives about 1% false positives. */
    private static final int BLOOM_BITS_PER_VALUE = 16;

    /** Below one row in this many, a branch on the test was measured to beat a store for every row. */
    private static final int RARE_HITS = 32;

    private final long min;
    private final long max;
    private final boolean modular;
    private final long[] words;
    private final boolean exact;
    /** The values, if they are few and the words do not tell them. */
    private final @Nullable LongVector unsorted;

    private final int size;
    private long @Nullable [] ascending;

    /** {@code values} has tight bounds. Its NULLs are left out. */
    KeyFilter(LongVector values, RowRanges runs) {
        min = values.min();
        max = values.max();

        exact = fitsBitmap(max - min, values.size());
        modular = exact || values.size() <= MAX_MODULAR_BITS / MIN_MODULAR_BITS_PER_VALUE;
        long bits = modular
                ? Math.min(MAX_MODULAR_BITS, MAX_MODULAR_BITS_PER_VALUE * values.size())
                : Math.min(MAX_BITS, (long) BLOOM_BITS_PER_VALUE * values.size());
        bits = exact ? max - min + 1 : bits;
        words = new long[(int) (2 * Long.highestOneBit(Math.max(MIN_BITS, bits) - 1) / Long.SIZE)];
        // On one thread: plain writes take 2 ns, and atomic ones to lines that other workers write took 45.
        runs.inTurn().forEach(values.size(), (from, to) -> add(values, from, to));
        unsorted = exact || values.size() > MAX_SORTED ? null : values;
        size = exact ? countBits() : values.size();
    }

    private int countBits() {
        int bits = 0;
        for (long word : words) {
            bits += Long.bitCount(word);
        }
        return bits;
    }

    /** Whether {@code count} values that differ by at most {@code span}, read as unsigned, are kept exactly. */
    static boolean fitsBitmap(long span, int count) {
        long small = Math.min(MAX_MODULAR_BITS, MAX_MODULAR_BITS_PER_VALUE * count);
        return span >= 0 && span < Math.min(MAX_BITS - 2, Math.max(small, BITS_PER_VALUE * count));
    }

    /** The most that the filter of so many values takes, unless it is exact. */
    static long mostBytesIfScattered(int count) {
        return Math.max(MAX_MODULAR_BITS, 2L * BLOOM_BITS_PER_VALUE * count) / Byte.SIZE;
    }

    private void add(LongVector values, int from, int to) {
        long[] keys = values.values();
        for (int row = from; row < to; row++) {
            if (values.isNull(row)) {
                continue;
            } else if (modular) {
                words[ModularBitmap.wordOf(keys[row], words)] |= 1L << keys[row];
            } else {
                long hash = Hashes.mix(keys[row]);
                words[bloomWord(hash)] |= bloomBits(hash);
            }
        }
    }

    private int bloomWord(long hash) {
        return (int) (hash >>> Integer.SIZE) & (words.length - 1);
    }

    private static long bloomBits(long hash) {
        return 1L << hash | 1L << (hash >>> 6) | 1L << (hash >>> 12);
    }

    public long min() {
        return min;
    }

    public long max() {
        return max;
    }

    /** Whether the values may be asked for, as a {@link KeyList}. */
    public boolean canList() {
        return exact || unsorted != null;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public synchronized long[] ascending() {
        if (ascending == null) {
            ascending = exact ? listBits() : sorted(requireNonNull(unsorted));
        }
        return ascending;
    }

    private long[] listBits() {
        long[] listed = new long[size];
        int count = 0;
        // The word of the least value may also have the greatest ones, whose bits are below its own.
        long mask = -1L << min;
        for (long first = min & -Long.SIZE; count < size; first += Long.SIZE, mask = -1) {
            for (long bits = words[ModularBitmap.wordOf(first, words)] & mask;
                    bits != 0 && count < size;
                    bits &= bits - 1) {
                listed[count++] = first + Long.numberOfTrailingZeros(bits);
            }
        }
        return listed;
    }

    private static long[] sorted(LongVector values) {
        return IntStream.range(0, values.size())
                .filter(row -> !values.isNull(row))
                .mapToLong(row -> values.values()[row])
                .sorted()
                .distinct()
                .toArray();
    }

    /** The words of an exact filter, which is a {@link ModularBitmap}. */
    long[] words() {
        return words;
    }

    /** Selects the rows that have one of the values of an exact filter. */
    int selectPresent(LongVector keys, int count, int[] out) {
        int hits = OutOfLine.getAsInt(() -> new ModularBitmap(words, false).select(keys.values(), null, count, out));
        return OutOfLine.getAsInt(() -> Selections.inRange(keys, min, max, out, hits, out));
    }

    /** Selects, for one worker, the rows whose value in a column may be among these. */
    public Selector selector(int column, DataType type) {
        Selector members = modular ? bitmapSelector(column) : bloomSelector(column, type);
        return (batch, rows, count, out) -> {
            int hits = members.select(batch, rows, count, out);
            return hits == 0 ? 0 : batch.selectRange(column, min, max, out, hits, out);
        };
    }

    /**
     * As {@link #selector}, but it selects all rows with a value or none, whichever a scan has left out. A scan that takes the
     * {@link KeyList} also leaves out some rows of the values that pass the filter by chance.
     */
    public Selector consistentSelector(int column, DataType type) {
        if (exact || !canList()) {
            return selector(column, type);
        }
        long[] wanted = ascending();
        Selector listed = (batch, rows, count, out) -> {
            long[] keys = batch.column(column).asLongs().values();
            int kept = 0;
            for (int index = 0; index < count; index++) {
                int row = rows == null ? index : rows[index];
                out[kept] = row;
                kept += ~Arrays.binarySearch(wanted, keys[row]) >>> 31;
            }
            return kept;
        };
        return Selector.inSequence(List.of(selector(column, type), listed));
    }

    private Selector bitmapSelector(int column) {
        ModularBitmap rare = new ModularBitmap(words, true);
        ModularBitmap common = new ModularBitmap(words, false);
        boolean[] wasRare = {false};
        return (batch, rows, count, out) -> {
            int hits = batch.selectMembers(column, wasRare[0] ? rare : common, rows, count, out);
            wasRare[0] = hits < count / RARE_HITS;
            return hits;
        };
    }

    private Selector bloomSelector(int column, DataType type) {
        LongVector gathered = new LongVector(type);
        return (batch, rows, count, out) -> {
            if (rows != null) {
                batch.gather(column, rows, count, gathered);
            }
            long[] values = (rows == null ? batch.column(column).asLongs() : gathered).values();
            int kept = 0;
            for (int index = 0; index < count; index++) {
                long hash = Hashes.mix(values[index]);
                long missing = bloomBits(hash) & ~words[bloomWord(hash)];
                out[kept] = rows == null ? index : rows[index];
                kept += (int) (~(missing | -missing) >>> 63);
            }
            return kept;
        };
    }

    long retainedBytes() {
        return (long) Long.BYTES * words.length;
    }
}
