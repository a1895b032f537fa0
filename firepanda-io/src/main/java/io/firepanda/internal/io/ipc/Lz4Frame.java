package io.firepanda.internal.io.ipc;

import io.firepanda.errors.DataException;
import io.firepanda.internal.io.binary.ByteCursor;

/**
 * Decodes an LZ4 frame, without verifying its optional checksums. Arrow's blocks refer back into the ones before them,
 * which aircompressor's block decoder does not allow.
 */
final class Lz4Frame {
    private static final int MAGIC = 0x184D2204;
    private static final int HAS_BLOCK_CHECKSUMS = 0x10;
    private static final int HAS_CONTENT_SIZE = 0x08;
    private static final int MIN_MATCH = 4;

    /** A length of this in a token goes on in the bytes that follow. */
    private static final int CONTINUED = 15;

    private final byte[] out;
    private final int limit;
    private int size;

    private Lz4Frame(byte[] out, int limit) {
        this.out = out;
        this.limit = limit;
    }

    /** Gives the number of bytes written, which is at most {@code limit}. */
    static int decode(ByteCursor in, byte[] out, int limit) {
        require(in.readInt() == MAGIC);
        int flags = in.readByte();
        // The block size and the header's checksum lie around the content size.
        in.take(2 + ((flags & HAS_CONTENT_SIZE) == 0 ? 0 : Long.BYTES));
        Lz4Frame frame = new Lz4Frame(out, limit);
        for (int header = in.readInt(); header != 0; header = in.readInt()) {
            ByteCursor block = in.slice(header & Integer.MAX_VALUE);
            if (header < 0) {
                frame.copyLiterals(block, block.remaining());
            } else {
                frame.decodeBlock(block);
            }
            in.take((flags & HAS_BLOCK_CHECKSUMS) == 0 ? 0 : Integer.BYTES);
        }
        return frame.size;
    }

    private void decodeBlock(ByteCursor in) {
        while (in.remaining() > 0) {
            int token = in.readByte();
            copyLiterals(in, length(token >> 4, in));
            if (in.remaining() > 0) {
                int distance = in.readByte() | in.readByte() << Byte.SIZE;
                long length = MIN_MATCH + length(token & CONTINUED, in);
                require(distance > 0 && distance <= size && length <= limit - size);
                // A match may overlap what it writes, so each copy takes only what is there.
                int from = size - distance;
                for (int end = size + (int) length; size < end; ) {
                    int step = Math.min(size - from, end - size);
                    System.arraycopy(out, from, out, size, step);
                    size += step;
                }
            }
        }
    }

    private void copyLiterals(ByteCursor in, long count) {
        require(count <= limit - size);
        System.arraycopy(in.data(), in.take(count), out, size, (int) count);
        size += (int) count;
    }

    private static long length(int start, ByteCursor in) {
        long length = start;
        for (boolean goesOn = start == CONTINUED; goesOn; ) {
            int more = in.readByte();
            length += more;
            goesOn = more == 0xFF;
        }
        return length;
    }

    private static void require(boolean holds) {
        if (!holds) {
            throw new DataException("a buffer is not valid LZ4 data");
        }
    }
}
