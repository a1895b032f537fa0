package io.firepanda.internal.exec.function.string;

import io.firepanda.internal.core.Checkpoint;
import io.firepanda.internal.core.jit.OutOfLine;
import io.firepanda.internal.core.vector.ByteWords;
import io.firepanda.internal.core.vector.Scratch;
import java.util.Arrays;

/**
 * Finds one occurrence of a {@link Needle} after another in a long text. A block of it is copied into words three times, shifted by
 * the places of the needle's first, middle and last byte. The JIT vectorizes a loop over those, which it does not do for words that
 * are read from an array of bytes.
 */
final class BlockSearch {
    /** Three blocks stay in the L1 cache. */
    private static final int BLOCK_WORDS = 1 << 10;

    /** Less text is not worth the copies. */
    private static final int MIN_WORDS = 32;

    private static final long[] NO_CANDIDATES = new long[BLOCK_WORDS];

    private final Needle needle;
    private final Checkpoint checkpoint = new Checkpoint();
    private final Scratch firsts = new Scratch();
    private final Scratch middles = new Scratch();
    private final Scratch lasts = new Scratch();

    /** The top bit of each byte of the block at which the needle may begin. */
    private long[] candidates = new long[0];

    private byte[] data = new byte[0];
    private int end;
    private int blockStart;
    private int blockWords;

    /** The needle is not empty. */
    BlockSearch(Needle needle) {
        this.needle = needle;
    }

    void open(byte[] text, int textEnd) {
        data = text;
        end = textEnd;
        blockStart = 0;
        blockWords = 0;
    }

    /** The first occurrence from a position on, or -1. Positions must not go back. */
    int next(int position) {
        for (int from = position; ; from = blockEnd()) {
            int start = from;
            if (from >= blockEnd() && !OutOfLine.get(() -> load(start))) {
                return OutOfLine.getAsInt(() -> needle.find(data, start, end));
            }
            int found = nextInBlock(from - blockStart);
            if (found >= 0) {
                return found;
            }
        }
    }

    private int blockEnd() {
        return blockStart + Long.BYTES * blockWords;
    }

    private int nextInBlock(int offset) {
        int word = offset / Long.BYTES;
        long bits = candidates[word] & -1L << Byte.SIZE * offset;
        while (true) {
            for (; bits != 0; bits &= bits - 1) {
                int candidate = blockStart + Long.BYTES * word + Long.numberOfTrailingZeros(bits) / Byte.SIZE;
                if (needle.isAt(data, candidate)) {
                    return candidate;
                }
            }
            word++;
            int skipped = Arrays.mismatch(candidates, word, blockWords, NO_CANDIDATES, word, blockWords);
            if (skipped < 0) {
                return -1;
            }
            word += skipped;
            bits = candidates[word];
        }
    }

    private boolean load(int from) {
        int last = needle.length() - 1;
        int words = Math.min(BLOCK_WORDS, (end - last - from) / Long.BYTES);
        if (words < MIN_WORDS) {
            return false;
        }
        checkpoint.spend(words);
        blockStart = from;
        blockWords = words;
        candidates = copy(0, firsts);
        long[] middle = copy(last / 2, middles);
        long[] ends = copy(last, lasts);
        OutOfLine.run(() -> sift(
                candidates, needle.repeated(0), middle, needle.repeated(last / 2), ends, needle.repeated(last), words));
        return true;
    }

    private long[] copy(int shift, Scratch scratch) {
        long[] words = scratch.longs(blockWords);
        OutOfLine.run(() -> ByteWords.getAll(data, blockStart + shift, words, 0, blockWords));
        return words;
    }

    private static void sift(
            long[] firsts, long first, long[] middles, long middle, long[] lasts, long last, int count) {
        for (int word = 0; word < count; word++) {
            firsts[word] = Needle.zeroLanes((firsts[word] ^ first) | (middles[word] ^ middle) | (lasts[word] ^ last));
        }
    }
}
