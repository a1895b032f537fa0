package io.firepanda.internal.core.vector;

import io.firepanda.errors.LimitExceededException;
import io.firepanda.internal.core.jit.OutOfLine;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** A growable byte array: what {@code StringBuilder} is to text. */
public final class ByteBuilder {
    /** Room to read two words from the start, as the quick paths for short strings do. */
    private static final int MIN_CAPACITY = 2 * Long.BYTES;

    private byte[] bytes = new byte[0];
    private int length;

    /** The backing array, which appending may replace. */
    public byte[] bytes() {
        return bytes;
    }

    public int length() {
        return length;
    }

    public void clear() {
        length = 0;
    }

    /** Cuts the content back to {@code newLength} bytes. */
    public void truncate(int newLength) {
        assert newLength <= length;
        length = newLength;
    }

    /** Adds {@code count} bytes for the caller to fill, and gives the position of the first. */
    public int extend(long count) {
        if (count > bytes.length - length) {
            OutOfLine.run(() -> grow(count));
        }
        int start = length;
        length += (int) count;
        return start;
    }

    private void grow(long count) {
        if (count > Vector.MAX_ARRAY_LENGTH - length) {
            throw new LimitExceededException("One batch or operator cannot hold more than 2 GB of a string column");
        }
        bytes = Arrays.copyOf(
                bytes, Vector.grownCapacity(bytes.length, (int) Math.max(MIN_CAPACITY, length + count), 1));
    }

    /** Adds the low eight bits of {@code value}. */
    public ByteBuilder append(int value) {
        int at = extend(1);
        bytes[at] = (byte) value;
        return this;
    }

    public ByteBuilder append(byte[] source, int start, int count) {
        int at = extend(count);
        if (count > ShortBytes.MAX_LENGTH || !ShortBytes.tryCopy(source, start, bytes, at)) {
            System.arraycopy(source, start, bytes, at, count);
        }
        return this;
    }

    /** Adds text as UTF-8. */
    public ByteBuilder append(String text) {
        if (text.length() == 1 && text.charAt(0) < 0x80) {
            return append(text.charAt(0));
        } else if (text.isEmpty()) {
            return this;
        }
        byte[] encoded = text.getBytes(StandardCharsets.UTF_8);
        return append(encoded, 0, encoded.length);
    }

    @Override
    public String toString() {
        return new String(bytes, 0, length, StandardCharsets.UTF_8);
    }
}
