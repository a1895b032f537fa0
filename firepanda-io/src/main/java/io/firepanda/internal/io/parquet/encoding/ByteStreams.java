package io.firepanda.internal.io.parquet.encoding;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.vector.BytesVector;
import io.firepanda.internal.io.binary.ByteCursor;

/** BYTE_STREAM_SPLIT: the first bytes of all values, then the second and so on. Values are gathered from the page in place. */
final class ByteStreams implements NumberDecoder, BytesDecoder {
    /** Advances as it would over plain values, so that it notices when they run out. */
    private final ByteCursor in;

    private final int width;
    private final int start;
    private final int streamLength;

    ByteStreams(ByteCursor in, int width) {
        if (in.remaining() % width != 0) {
            throw new DataException("byte streams differ in length");
        }
        this.in = in;
        this.width = width;
        this.start = in.position();
        this.streamLength = in.remaining() / width;
    }

    /** The last stream goes first, and gives the sign. */
    @Override
    public void read(long[] out, int offset, int count) {
        byte[] data = in.data();
        int first = nextInFirstStream();
        in.take((long) count * width);
        int highest = first + (width - 1) * streamLength;
        for (int index = 0; index < count; index++) {
            out[offset + index] = data[highest + index];
        }
        for (int stream = width - 2; stream >= 0; stream--) {
            int from = first + stream * streamLength;
            for (int index = 0; index < count; index++) {
                out[offset + index] = out[offset + index] << Byte.SIZE | (data[from + index] & 0xFF);
            }
        }
    }

    /** Lays out the rows as plain values of this width, and then writes the right bytes over them. */
    @Override
    public void read(BytesVector out, int offset, int count) {
        byte[] data = in.data();
        int first = nextInFirstStream();
        int target = out.beginValue().length();
        BytesDecoder.fixed(in, width).read(out, offset, count);
        byte[] values = out.beginValue().bytes();
        for (int stream = 0; stream < width; stream++) {
            int from = first + stream * streamLength;
            for (int index = 0; index < count; index++) {
                values[target + index * width + stream] = data[from + index];
            }
        }
    }

    private int nextInFirstStream() {
        return start + (in.position() - start) / width;
    }
}
