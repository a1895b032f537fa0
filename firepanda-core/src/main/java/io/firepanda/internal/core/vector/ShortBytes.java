package io.firepanda.internal.core.vector;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Strings of up to fifteen bytes as two words. Most keys are that short, and for them the calls behind {@code
 * Arrays.equals} and {@code System.arraycopy} cost several times more than the work.
 */
final class ShortBytes {
    /** The last byte of the second word is the length. */
    static final int MAX_LENGTH = 15;

    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private ShortBytes() {}

    static long firstWord(byte[] data, int start, int length) {
        return word(data, start, Math.min(length, Long.BYTES));
    }

    static long secondWord(byte[] data, int start, int length) {
        return word(data, start + Long.BYTES, Math.max(0, length - Long.BYTES))
                | (long) length << (Long.SIZE - Byte.SIZE);
    }

    /** Copies sixteen bytes, and so up to sixteen too many, if both arrays have them. */
    static boolean tryCopy(byte[] source, int from, byte[] target, int to) {
        if (from > source.length - 2 * Long.BYTES || to > target.length - 2 * Long.BYTES) {
            return false;
        }
        long first = (long) WORDS.get(source, from);
        long second = (long) WORDS.get(source, from + Long.BYTES);
        WORDS.set(target, to, first);
        WORDS.set(target, to + Long.BYTES, second);
        return true;
    }

    /** From 0 to 8 bytes, and zeros above them. */
    private static long word(byte[] data, int start, int count) {
        if (start <= data.length - Long.BYTES) {
            // In two steps, since Java takes a shift by 64 as one by 0.
            return (long) WORDS.get(data, start) & ~(-1L << 4 * count << 4 * count);
        }
        long word = 0;
        for (int index = count - 1; index >= 0; index--) {
            word = word << Byte.SIZE | (data[start + index] & 0xFF);
        }
        return word;
    }
}
