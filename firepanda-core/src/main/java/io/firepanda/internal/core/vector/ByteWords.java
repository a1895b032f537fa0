package io.firepanda.internal.core.vector;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Reads and writes bytes eight at a time, the first in the lowest bits, for loops that treat a word as eight lanes. */
public final class ByteWords {
    /** Multiplies a byte into every lane. */
    public static final long ONES = 0x0101010101010101L;

    public static final long HIGH_BITS = 0x8080808080808080L;

    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private ByteWords() {}

    public static long get(byte[] data, int at) {
        return (long) WORDS.get(data, at);
    }

    /** The high bit of each lane that is no ASCII digit. Lanes after one that is not ASCII may be flagged too. */
    public static long nonDigits(long word) {
        long lanes = word ^ ONES * '0';
        return (lanes | (lanes + ONES * (0x80 - 10))) & HIGH_BITS;
    }

    /** The eight hexadecimal digits of a number, the highest first. */
    public static long hexDigits(int number, boolean inCapitals) {
        long lanes = Integer.toUnsignedLong(number);
        lanes = (lanes | lanes << Short.SIZE) & 0x0000_FFFF_0000_FFFFL;
        lanes = (lanes | lanes << Byte.SIZE) & 0x00FF_00FF_00FF_00FFL;
        lanes = (lanes | lanes << 4) & ONES * 0x0F;
        long letters = (lanes + ONES * 6) >>> 4 & ONES;
        return Long.reverseBytes(lanes + ONES * '0' + letters * ((inCapitals ? 'A' : 'a') - '9' - 1));
    }

    /** Reads {@code count} words in one copy. */
    public static void getAll(byte[] data, int at, long[] out, int offset, int count) {
        ByteBuffer.wrap(data, at, count * Long.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .asLongBuffer()
                .get(out, offset, count);
    }

    public static void set(byte[] data, int at, long word) {
        WORDS.set(data, at, word);
    }
}
