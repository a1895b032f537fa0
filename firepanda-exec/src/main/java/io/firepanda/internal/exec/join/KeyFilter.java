package io.firepanda.internal.exec.join;

import io.firepanda.internal.core.RowRanges;
import io.firepanda.internal.core.vector.Hashes;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.ModularBitmap;
import io.firepanda.internal.exec.expression.Selector;
import io.firepanda.types.DataType;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/**
 * The values of one integer column of a build side: a {@link ModularBitmap} if their range is modest or they are few, and otherwise a Bloom
 * filter, which takes three times as long to test. A probe row that fails it can match nothing, so the scan that it comes from may drop it.
 */
public final class KeyFilter {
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

    private static final VarHandle WORDS = MethodHandles.arrayElementVarHandle(long[].class);

    private final long min;
    private final long max;
    private final boolean modular;
    private final long[] words;

    /** {@code values} has tight bounds. Its NULLs are left out. */
    KeyFilter(LongVector values, RowRanges runs) {
        min = values.min();
        max = values.max();
        boolean exact = fitsBitmap(max - min, values.size());
        modular = exact || values.size() <= MAX_MODULAR_BITS / MIN_MODULAR_BITS_PER_VALUE;
        long bits = modular
                ? Math.min(MAX_MODULAR_BITS, MAX_MODULAR_BITS_PER_VALUE * values.size())
                : Math.min(MAX_BITS, (long) BLOOM_BITS_PER_VALUE * values.size());
        bits = exact ? max - min + 1 : bits;
        words = new long[(int) (2 * Long.highestOneBit(Math.max(MIN_BITS, bits) - 1) / Long.SIZE)];
        runs.forEach(values.size(), (from, to) -> add(values, from, to));
    }

    /** Whether {@code count} values that differ by at most {@code span}, read as unsigned, are kept exactly. */
    static boolean fitsBitmap(long span, int count) {
        long small = Math.min(MAX_MODULAR_BITS, MAX_MODULAR_BITS_PER_VALUE * count);
        return span >= 0 && span < Math.min(MAX_BITS - 2, Math.max(small, BITS_PER_VALUE * count));
    }

    /** Bits for one word are gathered first, so clustered keys need few atomic writes. */
    private void add(LongVector values, int from, int to) {
        long[] keys = values.values();
        int word = 0;
        long bits = 0;
        for (int row = from; row < to; row++) {
            if (!values.isNull(row)) {
                long position = modular ? keys[row] : Hashes.mix(keys[row]);
                int target = modular ? ModularBitmap.wordOf(position, words) : bloomWord(position);
                if (target != word) {
                    setBits(word, bits);
                    word = target;
                    bits = 0;
                }
                bits |= modular ? 1L << position : bloomBits(position);
            }
        }
        setBits(word, bits);
    }

    private void setBits(int word, long bits) {
        if ((words[word] & bits) != bits) {
            WORDS.getAndBitwiseOr(words, word, bits);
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

    /** The words of an exact filter, which is a {@link ModularBitmap}. */
    long[] words() {
        return words;
    }

    /** Selects, for one worker, the rows whose value in a column may be among these. */
    public Selector selector(int column, DataType type) {
        Selector members = modular ? bitmapSelector(column) : bloomSelector(column, type);
        return (batch, rows, count, out) -> {
            int hits = members.select(batch, rows, count, out);
            return hits == 0 ? 0 : batch.selectRange(column, min, max, out, hits, out);
        };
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
