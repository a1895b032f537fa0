package io.firepanda.internal.io.parquet.encoding;

import io.firepanda.internal.core.vector.ByteBuilder;
import io.firepanda.internal.core.vector.ByteWords;
import java.util.Arrays;

/**
 * Encodes Snappy blocks for one thread. The library's encoder needs {@code sun.misc.Unsafe}, which the default codec must
 * not. It is greedy: it looks each four bytes up in a table of where they last were, and takes the first match.
 */
public final class SnappyEncoder {
    /** The input is cut into fragments that are matched apart, so that a position and a distance fit 16 bits. */
    private static final int FRAGMENT_BYTES = 1 << 16;

    private static final int MAX_TABLE_BITS = 14;
    private static final int MIN_TABLE_BITS = 8;
    private static final int HASH_MULTIPLIER = 0x9E3779B1;
    private static final int MIN_MATCH = 4;

    /** The search takes longer steps, one more byte for each 2^5 that it has passed without a match. */
    private static final int SKIP_SHIFT = 5;

    /** No match starts this close to a fragment's end, so two words can be read wherever one does. */
    private static final int MARGIN = 2 * Long.BYTES;

    private static final int MAX_NEAR_LENGTH = 11;
    private static final int MAX_NEAR_DISTANCE = 2047;

    private final char[] lastSeen = new char[1 << MAX_TABLE_BITS];

    /** Appends the block for the first {@code length} bytes of {@code in}. */
    public void encode(byte[] in, int length, ByteBuilder block) {
        // At worst the format adds a sixth. The rest is for the stated length and for whole words written at the end.
        int to = block.extend((long) length + length / 6 + 2 * MARGIN);
        byte[] out = block.bytes();
        int rest = length;
        for (; rest >= 0x80; rest >>>= 7) {
            out[to++] = (byte) (rest | 0x80);
        }
        out[to++] = (byte) rest;
        for (int start = 0; start < length; ) {
            int end = start + Math.min(FRAGMENT_BYTES, length - start);
            to = encodeFragment(in, start, end, out, to);
            start = end;
        }
        block.truncate(to);
    }

    /** This and the methods below give the position after what they wrote. */
    private int encodeFragment(byte[] in, int start, int end, byte[] out, int first) {
        int shift = Math.max(
                Integer.SIZE - MAX_TABLE_BITS,
                Math.min(Integer.SIZE - MIN_TABLE_BITS, Integer.numberOfLeadingZeros(end - start)));
        char[] table = lastSeen;
        Arrays.fill(table, 0, 1 << (Integer.SIZE - shift), (char) 0);
        int to = first;
        int pending = start;
        int at = start + 1;
        while (at < end - MARGIN) {
            long word = ByteWords.get(in, at);
            int slot = slot(word, shift);
            int match = start + table[slot];
            table[slot] = (char) (at - start);
            long difference = word ^ ByteWords.get(in, match);
            if ((int) difference != 0) {
                at += 1 + ((at - pending) >> SKIP_SHIFT);
                continue;
            }
            int length = difference != 0
                    ? Long.numberOfTrailingZeros(difference) >> 3
                    : Long.BYTES + commonLength(in, match + Long.BYTES, at + Long.BYTES, end);
            if (at > pending) {
                to = at - pending <= MARGIN
                        ? writeShortLiteral(in, pending, at - pending, out, to)
                        : writeLiteral(in, pending, at - pending, out, to);
            }
            to = writeCopy(at - match, length, out, to);
            at += length;
            pending = at;
            if (at < end - MARGIN) {
                table[slot(ByteWords.get(in, at - 1), shift)] = (char) (at - 1 - start);
            }
        }
        return pending < end ? writeLiteral(in, pending, end - pending, out, to) : to;
    }

    private static int slot(long word, int shift) {
        return (((int) word * HASH_MULTIPLIER) >>> shift) & ((1 << MAX_TABLE_BITS) - 1);
    }

    /** How many bytes from {@code at} up to {@code end} repeat those from {@code earlier}. */
    private static int commonLength(byte[] in, int earlier, int at, int end) {
        int length = 0;
        while (length <= end - at - Long.BYTES) {
            long difference = ByteWords.get(in, earlier + length) ^ ByteWords.get(in, at + length);
            if (difference != 0) {
                return length + (Long.numberOfTrailingZeros(difference) >> 3);
            }
            length += Long.BYTES;
        }
        while (at + length < end && in[earlier + length] == in[at + length]) {
            length++;
        }
        return length;
    }

    private static int writeShortLiteral(byte[] in, int from, int length, byte[] out, int to) {
        out[to] = (byte) ((length - 1) << 2);
        ByteWords.set(out, to + 1, ByteWords.get(in, from));
        ByteWords.set(out, to + 1 + Long.BYTES, ByteWords.get(in, from + Long.BYTES));
        return to + 1 + length;
    }

    private static int writeLiteral(byte[] in, int from, int length, byte[] out, int to) {
        int lengthBytes = length <= Snappy.MAX_LENGTH_IN_TAG ? 0 : length <= 1 << Byte.SIZE ? 1 : 2;
        long inTag = lengthBytes == 0 ? length - 1 : Snappy.MAX_LENGTH_IN_TAG - 1 + lengthBytes;
        ByteWords.set(out, to, inTag << 2 | (length - 1L) << Byte.SIZE);
        System.arraycopy(in, from, out, to + 1 + lengthBytes, length);
        return to + 1 + lengthBytes + length;
    }

    private static int writeCopy(int distance, int length, byte[] out, int first) {
        int to = first;
        int rest = length;
        while (rest > Snappy.MAX_COPY) {
            int part = Math.min(Snappy.MAX_COPY, rest - MIN_MATCH);
            ByteWords.set(out, to, farCopy(distance, part));
            to += 3;
            rest -= part;
        }
        // All ones for a copy that needs three bytes. Data decides this at random, so it takes no branch.
        int isFar = ((MAX_NEAR_LENGTH - rest) | (MAX_NEAR_DISTANCE - distance)) >> 31;
        int near = Snappy.NEAR_COPY | (rest - MIN_MATCH) << 2 | (distance >> 8) << 5 | (distance & 0xFF) << Byte.SIZE;
        ByteWords.set(out, to, (near & ~isFar) | (farCopy(distance, rest) & isFar));
        return to + 2 - isFar;
    }

    private static int farCopy(int distance, int length) {
        return Snappy.COPY | (length - 1) << 2 | distance << Byte.SIZE;
    }
}
