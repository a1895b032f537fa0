package io.firepanda.internal.exec.join;

import io.firepanda.internal.core.jit.OutOfLine;
import io.firepanda.internal.core.memory.Reservation;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.ModularBitmap;
import io.firepanda.internal.core.vector.Scratch;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * For codes in a modest range. Those that fill it index the first rows directly, and the others by their rank among the set
 * bits of a bitmap. That takes far less cache than a hash table, and a miss reads only the bitmap.
 */
final class RankedFirstRows implements FirstRows {
    private static final VarHandle INTS = MethodHandles.arrayElementVarHandle(int[].class);

    /** An entry for each code of such a range stays in the cache, and spares the bitmap and the rank. */
    private static final int MAX_DIRECT_SPAN = 1 << 12;

    /** A larger range has such entries if they take no more room than this many for each row. */
    private static final int DIRECT_ENTRIES_PER_ROW = 3;

    private final LongVector buildCodes;
    private final KeyFilter bitmap;

    /** For each word of the bitmap, the set bits before it. Null if each code of the range has an entry. */
    private final int @Nullable [] ranks;

    /** The link for each entry, and last one for no row. */
    private final int[] links;

    /** {@code bitmap} is the exact filter of the codes. */
    RankedFirstRows(LongVector buildCodes, KeyFilter bitmap, Reservation memory) {
        this.buildCodes = buildCodes;
        this.bitmap = bitmap;
        int rows = buildCodes.size();
        long span = bitmap.max() - bitmap.min();
        boolean isDirect = span < Math.min(Integer.MAX_VALUE / 2, (long) DIRECT_ENTRIES_PER_ROW * rows)
                || span < Math.min(MAX_DIRECT_SPAN, 64L * rows);
        int entries = isDirect ? (int) span + 1 : bitmap.size();
        memory.add(bitmap.retainedBytes() * 3 / 2 + (long) Integer.BYTES * entries);
        ranks = isDirect ? null : ranks(bitmap.words());
        links = new int[entries + 1];
    }

    private static int[] ranks(long[] words) {
        int[] ranks = new int[words.length];
        for (int word = 1; word < ranks.length; word++) {
            ranks[word] = ranks[word - 1] + Long.bitCount(words[word - 1]);
        }
        return ranks;
    }

    private static int rank(long code, long[] words, int[] ranks) {
        int word = ModularBitmap.wordOf(code, words);
        return ranks[word] + Long.bitCount(words[word] & ~(-1L << code));
    }

    @Override
    public boolean insert(int from, int to, int[] next) {
        long[] codes = buildCodes.values();
        boolean isKnownUnique = bitmap.size() == buildCodes.size();
        int displaced = 0;
        for (int row = to - 1; row >= from; row--) {
            int entry = ranks == null ? (int) (codes[row] - bitmap.min()) : rank(codes[row], bitmap.words(), ranks);
            if (isKnownUnique) {
                links[entry] = row + 1;
            } else if (!buildCodes.isNull(row)) {
                next[row] = (int) INTS.getAndSet(links, entry, row + 1);
                displaced |= next[row];
            }
        }
        return displaced != 0;
    }

    @Override
    public void find(long[] codes, int count, int[] out, Scratch scratch) {
        OutOfLine.run(
                ranks == null ? () -> findDirectly(codes, count, out) : () -> findByRank(codes, count, ranks, out));
    }

    private void findDirectly(long[] codes, int count, int[] out) {
        long min = bitmap.min();
        int absent = links.length - 1;
        for (int row = 0; row < count; row++) {
            long beyond = codes[row] - min - absent;
            out[row] = links[absent + (int) (beyond & (beyond & ~(codes[row] - min)) >> 63)] - 1;
        }
    }

    private void findByRank(long[] codes, int count, int[] ranks, int[] out) {
        long[] words = bitmap.words();
        long min = bitmap.min();
        long max = bitmap.max();
        for (int row = 0; row < count; row++) {
            long code = codes[row];
            int hit = -ModularBitmap.test(code, words) & ~(int) ((code - min | max - code) >> 63);
            out[row] = (links[rank(code, words, ranks)] & hit) - 1;
        }
    }
}
