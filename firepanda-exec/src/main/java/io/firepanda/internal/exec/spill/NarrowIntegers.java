package io.firepanda.internal.exec.spill;

import io.firepanda.internal.core.jit.OutOfLine;
import io.firepanda.internal.core.vector.ByteBuilder;
import io.firepanda.internal.core.vector.ByteWords;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** A run of integers as bytes: a width, the least value, and each value's distance from that in 0, 1, 2, 4 or 8 bytes. */
final class NarrowIntegers {
    private static final VarHandle SHORTS =
            MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

    private NarrowIntegers() {}

    /** Unless it {@code narrows}, each takes eight bytes. */
    static void write(long[] values, int count, boolean narrows, ByteBuilder out) {
        long least = count == 0 ? 0 : values[0];
        long greatest = least;
        for (int row = 0; narrows && row < count; row++) {
            least = Math.min(least, values[row]);
            greatest = Math.max(greatest, values[row]);
        }
        int width = narrows ? width(greatest - least) : Long.BYTES;
        int at = out.append(width).extend(Long.BYTES + (long) count * width);
        byte[] bytes = out.bytes();
        long base = least;
        ByteWords.set(bytes, at, base);
        OutOfLine.run(() -> narrow(values, count, base, width, bytes, at + Long.BYTES));
    }

    private static int width(long unsignedSpan) {
        int needed = Long.BYTES - Long.numberOfLeadingZeros(unsignedSpan) / Byte.SIZE;
        return needed <= Short.BYTES ? needed : needed <= Integer.BYTES ? Integer.BYTES : Long.BYTES;
    }

    private static void narrow(long[] values, int count, long base, int width, byte[] bytes, int at) {
        for (int row = 0; width == Byte.BYTES && row < count; row++) {
            bytes[at + row] = (byte) (values[row] - base);
        }
        for (int row = 0; width == Short.BYTES && row < count; row++) {
            SHORTS.set(bytes, at + row * Short.BYTES, (short) (values[row] - base));
        }
        for (int row = 0; width == Integer.BYTES && row < count; row++) {
            INTS.set(bytes, at + row * Integer.BYTES, (int) (values[row] - base));
        }
        for (int row = 0; width == Long.BYTES && row < count; row++) {
            ByteWords.set(bytes, at + row * Long.BYTES, values[row] - base);
        }
    }

    /** Fills {@code count} values from {@code first} on. */
    static void read(ByteBuffer input, long[] values, int first, int count) {
        int width = input.get();
        long base = input.getLong();
        int at = input.position();
        input.position(at + count * width);
        OutOfLine.run(() -> widen(input.array(), at, width, base, values, first, count));
    }

    private static void widen(byte[] bytes, int at, int width, long base, long[] values, int first, int count) {
        if (width == 0) {
            Arrays.fill(values, first, first + count, base);
        }
        for (int row = 0; width == Byte.BYTES && row < count; row++) {
            values[first + row] = base + Byte.toUnsignedLong(bytes[at + row]);
        }
        for (int row = 0; width == Short.BYTES && row < count; row++) {
            values[first + row] = base + Short.toUnsignedLong((short) SHORTS.get(bytes, at + row * Short.BYTES));
        }
        for (int row = 0; width == Integer.BYTES && row < count; row++) {
            values[first + row] = base + Integer.toUnsignedLong((int) INTS.get(bytes, at + row * Integer.BYTES));
        }
        for (int row = 0; width == Long.BYTES && row < count; row++) {
            values[first + row] = base + ByteWords.get(bytes, at + row * Long.BYTES);
        }
    }
}
