package io.firepanda.internal.io.parquet.encoding;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.jit.OutOfLine;
import io.firepanda.internal.core.vector.ByteWords;
import io.firepanda.internal.io.binary.ByteCursor;
import java.util.Arrays;

/** Decodes the mix of repeated and bit-packed runs that holds levels, dictionary codes and booleans. */
public final class HybridDecoder {
    /** A word that is loaded at any bit has at least this many from there on. */
    private static final int BITS_PER_LOAD = Long.SIZE - 7;

    private final ByteCursor in;
    private final int width;
    private final int limit;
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

    /** Another decoder at the same place. */
    public HybridDecoder fork() {
        HybridDecoder fork = new HybridDecoder(in.fork(), width, limit);
        fork.leftInRun = leftInRun;
        fork.isPacked = isPacked;
        fork.repeated = repeated;
        fork.bitPosition = bitPosition;
        return fork;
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
                int first = at;
                OutOfLine.run(() -> unpack(out, first, first + step));
            } else {
                Arrays.fill(out, at, at + step, repeated);
            }
            at += step;
            leftInRun -= step;
        }
        requireInRange(out, offset, offset + count);
    }

    public void skip(int count) {
        for (long left = count; left > 0; ) {
            if (leftInRun == 0) {
                nextRun();
            }
            long step = Math.min(leftInRun, left);
            bitPosition += step * width;
            leftInRun -= step;
            left -= step;
        }
    }

    /** Decodes the values that lie so many after this place. The rows ascend, and the decoder is of no use afterwards. */
    public void pick(int[] rows, int count, int[] out) {
        byte[] data = in.data();
        long mask = ~(-1L << width);
        int place = 0;
        for (int index = 0; index < count; ) {
            skip(rows[index] - place);
            place = rows[index];
            while (leftInRun == 0) {
                nextRun();
            }
            for (long end = place + leftInRun; index < count && rows[index] < end; index++) {
                out[index] = isPacked
                        ? (int) (wordAt(data, bitPosition + (long) (rows[index] - place) * width) & mask)
                        : repeated;
            }
        }
        requireInRange(out, 0, count);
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
            requireInRange(limit - 1L - value);
            leftInRun = length;
            repeated = (int) value;
        }
    }

    private void unpack(int[] out, int from, int to) {
        byte[] data = in.data();
        int bits = width;
        long mask = ~(-1L << bits);
        long position = bitPosition;
        int index = from;
        if (4 * bits <= BITS_PER_LOAD) {
            for (; index < to - 3; index += 4, position += 4L * bits) {
                long word = wordAt(data, position);
                out[index] = (int) (word & mask);
                out[index + 1] = (int) (word >>> bits & mask);
                out[index + 2] = (int) (word >>> 2 * bits & mask);
                out[index + 3] = (int) (word >>> 3 * bits & mask);
            }
        }
        for (; index < to; index++, position += bits) {
            out[index] = (int) (wordAt(data, position) & mask);
        }
        bitPosition = position;
    }

    private static long wordAt(byte[] data, long bit) {
        return ByteWords.get(data, (int) (bit >>> 3)) >>> (bit & 7);
    }

    /** A loop of its own, which the JIT vectorizes. */
    private void requireInRange(int[] values, int from, int to) {
        if (limit >= 1L << width) {
            return;
        }
        int last = limit - 1;
        int signs = 0;
        for (int index = from; index < to; index++) {
            signs |= values[index] | (last - values[index]);
        }
        requireInRange(signs);
    }

    private static void requireInRange(long headroom) {
        if (headroom < 0) {
            throw new DataException("a level or a dictionary code is out of range");
        }
    }
}
