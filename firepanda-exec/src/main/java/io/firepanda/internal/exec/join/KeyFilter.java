package io.firepanda.internal.exec.join;

import io.firepanda.internal.core.vector.Hashes;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Selections;
import io.firepanda.internal.exec.expression.Scratch;
import io.firepanda.internal.exec.expression.Selector;
import io.firepanda.types.DataType;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/**
 * The values of one integer column of a build side: an exact bitmap if their range is modest, and otherwise a Bloom
 * filter. A probe row that fails it can match nothing, so the scan that it comes from may drop it.
 */
public final class KeyFilter {
    /** A bitmap may take as much room as this many bits a value; a hash table would take 256 to 512. */
    private static final long BITS_PER_VALUE = 256;

    /** Up to 512 KB a bitmap is used however few the values, since its few set lines stay cached. */
    private static final long ALWAYS_EXACT_BITS = 1 << 22;

    private static final long MAX_BITS = 1L << 31;

    /** With three bits set in one word, this gives about 1% false positives. */
    private static final int BLOOM_BITS_PER_VALUE = 16;

    private static final VarHandle WORDS = MethodHandles.arrayElementVarHandle(long[].class);

    private final long min;
    private final long max;
    private final boolean exact;
    private final long[] words;

    /** {@code values} has tight bounds. Its NULLs are left out. */
    KeyFilter(LongVector values, Runs runs) {
        min = values.min();
        max = values.max();
        exact = fitsBitmap(max - min, values.size());
        long bits = exact
                ? max - min + 1 + Long.SIZE
                : 2 * Long.highestOneBit(Math.min(MAX_BITS, (long) BLOOM_BITS_PER_VALUE * (values.size() + 4L)));
        words = new long[(int) ((bits + Long.SIZE - 1) / Long.SIZE)];
        runs.forEach(values.size(), (from, to) -> add(values, from, to));
    }

    /** Whether {@code count} values that differ by at most {@code span}, read as unsigned, are kept exactly. */
    static boolean fitsBitmap(long span, int count) {
        long small = Math.min(ALWAYS_EXACT_BITS, count * 64 * BITS_PER_VALUE);
        return span >= 0 && span < Math.min(MAX_BITS - 2, Math.max(small, BITS_PER_VALUE * count));
    }

    /** Bits for one word are gathered first, so clustered keys need few atomic writes. */
    private void add(LongVector values, int from, int to) {
        long[] keys = values.values();
        int word = 0;
        long bits = 0;
        for (int row = from; row < to; row++) {
            if (!values.isNull(row)) {
                long position = exact ? keys[row] - min : Hashes.mix(keys[row]);
                int target = exact ? (int) (position >>> 6) : bloomWord(position);
                if (target != word) {
                    setBits(word, bits);
                    word = target;
                    bits = 0;
                }
                bits |= exact ? 1L << position : bloomBits(position);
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

    boolean isExact() {
        return exact;
    }

    /** The bitmap of an exact filter. Bit 0 is {@link #min}, and the last word is empty. */
    long[] words() {
        return words;
    }

    /** The word of an exact filter for a value's distance from the least: the last one if it is out of range. */
    static int wordOf(long distance, long[] words) {
        return (int) Math.min(distance >>> 6, words.length - 1L);
    }

    /** Selects, for one worker, the rows whose value in a column may be among these. */
    public Selector selector(int column, DataType type) {
        LongVector gathered = new LongVector(type);
        Scratch passed = new Scratch();
        return (batch, rows, count, out) -> {
            LongVector keys = gathered;
            if (rows == null) {
                keys = batch.column(column).asLongs();
            } else {
                batch.gather(column, rows, count, gathered);
            }
            int[] hits = rows == null ? out : passed.ints(count);
            int kept = Selections.dropNulls(keys, hits, select(keys, count, hits));
            for (int index = 0; rows != null && index < kept; index++) {
                out[index] = rows[hits[index]];
            }
            return kept;
        };
    }

    private int select(LongVector keys, int count, int[] out) {
        long[] values = keys.values();
        long[] bitmap = words;
        long base = min;
        int kept = 0;
        if (!exact) {
            for (int row = 0; row < count; row++) {
                long hash = Hashes.mix(values[row]);
                long missing = bloomBits(hash) & ~bitmap[bloomWord(hash)];
                out[kept] = row;
                kept += (int) (~(missing | -missing) >>> 63);
            }
            return kept;
        }
        for (int row = 0; row < count; row++) {
            long distance = values[row] - base;
            out[kept] = row;
            kept += (int) (bitmap[wordOf(distance, bitmap)] >>> distance) & 1;
        }
        return kept;
    }

    long retainedBytes() {
        return (long) Long.BYTES * words.length;
    }
}
