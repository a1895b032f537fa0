package io.firepanda.internal.core.vector;

import java.util.stream.IntStream;

/**
 * Strings of up to fifteen bytes as two words. Most keys are that short, and for them the calls behind {@code
 * Arrays.equals} and {@code System.arraycopy} cost several times more than the work.
 */
final class ShortBytes {
    /** The last byte of the second word is the length. */
    static final int MAX_LENGTH = 15;

    /** By length, the bits of the first word and of the second that the string fills. */
    private static final long[] FIRST_BITS = IntStream.rangeClosed(0, MAX_LENGTH)
            .mapToLong(length -> length >= Long.BYTES ? -1 : ~(-1L << Byte.SIZE * length))
            .toArray();

    private static final long[] SECOND_BITS = IntStream.rangeClosed(0, MAX_LENGTH)
            .mapToLong(length -> FIRST_BITS[Math.max(0, length - Long.BYTES)])
            .toArray();

    private ShortBytes() {}

    static long firstWord(byte[] data, int start, int length) {
        return word(data, start) & FIRST_BITS[length];
    }

    static long secondWord(byte[] data, int start, int length) {
        return word(data, start + Long.BYTES) & SECOND_BITS[length] | (long) length << (Long.SIZE - Byte.SIZE);
    }

    /** Copies sixteen bytes, and so up to sixteen too many, if both arrays have them. */
    static boolean tryCopy(byte[] source, int from, byte[] target, int to) {
        if (from > source.length - 2 * Long.BYTES || to > target.length - 2 * Long.BYTES) {
            return false;
        }
        long first = ByteWords.get(source, from);
        long second = ByteWords.get(source, from + Long.BYTES);
        ByteWords.set(target, to, first);
        ByteWords.set(target, to + Long.BYTES, second);
        return true;
    }

    /** Eight bytes, with zeros for those past the array. */
    private static long word(byte[] data, int start) {
        return start <= data.length - Long.BYTES ? ByteWords.get(data, start) : lastWord(data, start);
    }

    private static long lastWord(byte[] data, int start) {
        long word = 0;
        for (int at = data.length - 1; at >= start; at--) {
            word = word << Byte.SIZE | (data[at] & 0xFF);
        }
        return word;
    }
}
