package io.firepanda.internal.io.parquet.encoding;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.text.ByteWords;
import io.firepanda.internal.io.binary.ByteCursor;
import java.util.Arrays;

/** Decodes the mix of repeated and bit-packed runs that holds levels, dictionary codes and booleans. */
public final class HybridDecoder {
    private final ByteCursor in;
    private final int width;
    private final long limit;
    private long leftInRun;
    private boolean isPacked;
    private int repeated;
    private long bitPosition;

    /** Decodes values of {@code width} bits, and refuses any that is not below {@code limit}. */
    public HybridDecoder(ByteCursor in, int width, int limit) {
        if (width > Integer.SIZE) {
            throw new DataException("a bit width is " + width);
        }
        this.in = in;
        this.width = width;
        this.limit = limit;
    }

    /** The number of bits that values up to this one take. */
    public static int widthOf(int max) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(max);
    }

    /** Steps over the next values if one run says that they all are {@code value}, as in a column without NULLs. */
    public boolean skipIfAll(int value, int count) {
        if (leftInRun == 0) {
            nextRun();
        }
        boolean isAll = !isPacked && repeated == value && leftInRun >= count;
        leftInRun -= isAll ? count : 0;
        return isAll;
    }

    public void read(int[] out, int offset, int count) {
        for (int at = offset, end = offset + count; at < end; ) {
            if (leftInRun == 0) {
                nextRun();
            }
            int step = (int) Math.min(leftInRun, end - at);
            if (isPacked) {
                unpack(out, at, at + step);
            } else {
                Arrays.fill(out, at, at + step, repeated);
            }
            at += step;
            leftInRun -= step;
        }
    }

    private void nextRun() {
        long header = in.readVarint();
        long length = Math.min(header >>> 1, Integer.MAX_VALUE);
        isPacked = (header & 1) != 0;
        if (isPacked) {
            // Some writers leave out the padding of the last group.
            long bytes = Math.min(length * width, in.remaining());
            leftInRun = width == 0 ? length * Byte.SIZE : bytes * Byte.SIZE / width;
            bitPosition = (long) in.take(bytes) * Byte.SIZE;
        } else {
            int bytes = (width + 7) / Byte.SIZE;
            long value = ByteWords.get(in.data(), in.take(bytes)) & ((1L << bytes * Byte.SIZE) - 1);
            requireInRange(limit - 1 - value);
            leftInRun = length;
            repeated = (int) value;
        }
    }

    private void unpack(int[] out, int from, int to) {
        byte[] data = in.data();
        int bits = width;
        long mask = (1L << bits) - 1;
        long last = limit - 1;
        long position = bitPosition;
        long headroom = 0;
        for (int index = from; index < to; index++) {
            long value = (ByteWords.get(data, (int) (position >>> 3)) >>> (position & 7)) & mask;
            out[index] = (int) value;
            headroom |= last - value;
            position += bits;
        }
        bitPosition = position;
        requireInRange(headroom);
    }

    private static void requireInRange(long headroom) {
        if (headroom < 0) {
            throw new DataException("a level or a dictionary code is out of range");
        }
    }
}
