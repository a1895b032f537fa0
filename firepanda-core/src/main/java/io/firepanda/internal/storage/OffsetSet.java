package io.firepanda.internal.storage;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Which numbers of a short range from 0 are present. It never changes, and has no bitmap while all of them are. */
final class OffsetSet {
    private final int span;
    private final int size;
    private final long @Nullable [] words;

    /** For each word, how many are present before it. */
    private final int[] ranks;

    private OffsetSet(int span, long @Nullable [] words) {
        this.span = span;
        this.words = words;
        this.ranks = new int[words == null ? 0 : words.length];
        int count = 0;
        for (int word = 0; words != null && word < words.length; word++) {
            ranks[word] = count;
            count += Long.bitCount(words[word]);
        }
        this.size = words == null ? span : count;
    }

    static OffsetSet all(int span) {
        return new OffsetSet(span, null);
    }

    int span() {
        return span;
    }

    int size() {
        return size;
    }

    boolean contains(long offset) {
        return offset >= 0 && offset < span && (words == null || (words[(int) offset >>> 6] >>> offset & 1) != 0);
    }

    /** For each of some numbers, how many are present below it. The result may be the argument. */
    int[] ranks(int[] offsets) {
        if (words == null) {
            return offsets;
        }
        int[] below = new int[offsets.length];
        for (int index = 0; index < below.length; index++) {
            int offset = offsets[index];
            below[index] = ranks[offset >>> 6] + Long.bitCount(words[offset >>> 6] & (1L << offset) - 1);
        }
        return below;
    }

    /** The numbers in ascending order. */
    int[] toArray() {
        int[] offsets = new int[size];
        if (words == null) {
            Arrays.setAll(offsets, offset -> offset);
        }
        for (int word = 0, count = 0; words != null && word < words.length; word++) {
            for (long bits = words[word]; bits != 0; bits &= bits - 1) {
                offsets[count++] = word * Long.SIZE + Long.numberOfTrailingZeros(bits);
            }
        }
        return offsets;
    }

    OffsetSet without(int[] offsets) {
        long[] fewer = words == null ? new long[wordsFor(span)] : words.clone();
        if (words == null) {
            Arrays.fill(fewer, -1);
            fewer[fewer.length - 1] >>>= -span;
        }
        for (int offset : offsets) {
            fewer[offset >>> 6] &= ~(1L << offset);
        }
        return new OffsetSet(span, fewer);
    }

    /** These numbers, and those of another set with {@code shift} added, which is at least this one's span. */
    OffsetSet followedBy(OffsetSet other, int shift) {
        if (size + other.size == shift + other.span) {
            return all(size + other.size);
        }
        long[] both = new long[wordsFor(shift + other.span)];
        for (int offset : toArray()) {
            both[offset >>> 6] |= 1L << offset;
        }
        for (int offset : other.toArray()) {
            both[offset + shift >>> 6] |= 1L << offset + shift;
        }
        return new OffsetSet(shift + other.span, both);
    }

    private static int wordsFor(int span) {
        return (span + Long.SIZE - 1) / Long.SIZE;
    }
}
