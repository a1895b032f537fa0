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
