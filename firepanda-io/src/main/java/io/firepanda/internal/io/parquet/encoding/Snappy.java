package io.firepanda.internal.io.parquet.encoding;

import io.firepanda.internal.core.vector.ByteWords;
import io.firepanda.internal.io.binary.ByteCursor;
import java.util.stream.IntStream;

/**
 * Decodes a Snappy block. It takes most of the time of a scan, and this is about three times as fast as the library's
 * decoder on columns of numbers, where each value is a literal of a few bytes and then a short copy.
 *
 * <p>Whole words are moved whatever the length, into the {@link ByteCursor#PADDING} of both arrays. A damaged block ends
 * in an {@link IndexOutOfBoundsException} or an {@link IllegalArgumentException}.
 */
final class Snappy {
    private static final int KIND = 3;
    private static final int LITERAL = 0;
    static final int NEAR_COPY = 1;
    static final int COPY = 2;

    /** The bits that are clear in the tag of a literal of up to four bytes, whose word then holds the next copy too. */
    private static final int SHORT_LITERAL_MASK = 0xF3;

    /** A literal's tag holds its length up to this, and beyond it the number of bytes that do. */
    static final int MAX_LENGTH_IN_TAG = 60;

    static final int MAX_COPY = 64;

    /**
     * By tag, so that the two usual kinds of copy need no branch: the length in the low byte, then the offset's bits
     * that are in the tag, and in the top half a mask for those that follow it. Other tags have an impossible length.
     */
    private static final int[] COPIES = IntStream.range(0, 256)
            .map(tag -> switch (tag & KIND) {
                case NEAR_COPY -> 0xFF << 16 | (tag >> 5) << 8 | (4 + (tag >> 2 & 7));
                case COPY -> 0xFFFF << 16 | ((tag >> 2) + 1);
                default -> 0xFF;
            })
            .toArray();

    private Snappy() {}

    /** Decodes all that is left at the cursor to the start of {@code out}, and gives the number of bytes. */
    static int decode(ByteCursor block, byte[] out) {
        long stated = block.readVarint();
        byte[] in = block.data();
        int from = block.position();
        int end = from + block.remaining();
        int to = 0;
        while (from < end) {
            long word = ByteWords.get(in, from);
            if ((word & SHORT_LITERAL_MASK) == 0) {
                int length = ((int) word >> 2 & 3) + 1;
                ByteWords.set(out, to, word >>> Byte.SIZE);
                from += length + 1;
                to += length;
                if (from >= end) {
                    break;
                }
                word >>>= Byte.SIZE * length + Byte.SIZE;
            }
            int entry = COPIES[(int) word & 0xFF];
            int length = entry & 0xFF;
            int offset = (entry & 0x700) | ((int) word >>> Byte.SIZE & entry >>> 16);
            if (length <= MAX_COPY && offset >= Long.BYTES) {
                moveWords(out, to - offset, out, to, length);
                from += ((int) word & KIND) + 1;
                to += length;
            } else {
                long positions = decodeAny(in, from, out, to);
                from = (int) (positions >>> Integer.SIZE);
                to = (int) positions;
            }
        }
        require(from == end && to == stated);
        return to;
    }

    /** The first two words move without a test, since most lengths need no more. */
    private static void moveWords(byte[] source, int from, byte[] out, int to, int length) {
        ByteWords.set(out, to, ByteWords.get(source, from));
        ByteWords.set(out, to + Long.BYTES, ByteWords.get(source, from + Long.BYTES));
        if (length > 2 * Long.BYTES) {
            moveRest(source, from, out, to, length);
        }
    }

    private static void moveRest(byte[] source, int from, byte[] out, int to, int length) {
        int at = 2 * Long.BYTES;
        while (at < length) {
            ByteWords.set(out, to + at, ByteWords.get(source, from + at));
            at += Long.BYTES;
        }
    }

    /** Decodes one element of any kind, and gives the positions after it: the input's above the output's. */
    private static long decodeAny(byte[] in, int from, byte[] out, int to) {
        long word = ByteWords.get(in, from);
        int tag = (int) word & 0xFF;
        int length = (tag >> 2) + 1;
        int next;
        if ((tag & KIND) == LITERAL) {
            int lengthBytes = Math.max(0, length - MAX_LENGTH_IN_TAG);
            length = lengthBytes == 0 ? length : following(word, lengthBytes) + 1;
            require(length > 0);
            System.arraycopy(in, from + 1 + lengthBytes, out, to, length);
            next = from + 1 + lengthBytes + length;
        } else {
            int offsetBytes = 1 << ((tag & KIND) - 1);
            int offset = following(word, offsetBytes) | (COPIES[tag] & 0x700);
            length = (tag & KIND) == NEAR_COPY ? COPIES[tag] & 0xFF : length;
            require(offset > 0);
            for (int at = to; at < to + length; at++) {
                out[at] = out[at - offset];
            }
            next = from + 1 + offsetBytes;
        }
        return (long) next << Integer.SIZE | (to + length);
    }

    /** The number in the bytes after a tag. */
    private static int following(long word, int bytes) {
        return (int) (word >>> Byte.SIZE & ~(-1L << Byte.SIZE * bytes));
    }

    private static void require(boolean holds) {
        if (!holds) {
            throw new IllegalArgumentException("a length or an offset is wrong");
        }
    }
}
