package io.firepanda.internal.io.binary;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.vector.ByteWords;
import java.util.Arrays;

/**
 * A checked position in a range of bytes. The array goes on for {@link #PADDING} bytes after the range, so that a
 * decoder may load a whole word wherever a value starts.
 */
public final class ByteCursor {
    public static final int PADDING = 16;

    private final byte[] data;
    private final int end;
    private int position;

    public ByteCursor(byte[] data, int start, int end) {
        assert start <= end && end <= data.length - PADDING;
        this.data = data;
        this.position = start;
        this.end = end;
    }

    /** A cursor over a padded copy. */
    public static ByteCursor copyOf(byte[] bytes) {
        return new ByteCursor(Arrays.copyOf(bytes, bytes.length + PADDING), 0, bytes.length);
    }

    public byte[] data() {
        return data;
    }

    public int position() {
        return position;
    }

    public int remaining() {
        return end - position;
    }

    /** Steps over some bytes, and gives the position of the first. */
    public int take(long count) {
        if (count < 0 || count > end - position) {
            throw new DataException("the data ends early");
        }
        int start = position;
        position += (int) count;
        return start;
    }

    /** Steps over some bytes, and gives a cursor for them. */
    public ByteCursor slice(long count) {
        int start = take(count);
        return new ByteCursor(data, start, position);
    }

    /** Another cursor at the same place. */
    public ByteCursor fork() {
        return new ByteCursor(data, position, end);
    }

    public int readByte() {
        return data[take(1)] & 0xFF;
    }

    public int readInt() {
        return (int) ByteWords.get(data, take(Integer.BYTES));
    }

    public long readVarint() {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            int next = readByte();
            value |= (long) (next & 0x7F) << shift;
            if (next < 0x80) {
                return value;
            }
        }
        throw new DataException("a number is too long");
    }

    public long readZigzag() {
        long value = readVarint();
        return (value >>> 1) ^ -(value & 1);
    }
}
