package io.firepanda.internal.io.parquet.encoding;

import io.firepanda.internal.core.vector.ByteWords;
import io.firepanda.internal.io.binary.ByteCursor;

/** The values of a page of BOOLEAN, INT32, INT64, FLOAT or DOUBLE, as their bits. Those of 32 bits are sign-extended. */
public interface NumberDecoder {
    void read(long[] out, int offset, int count);

    static NumberDecoder plainInts(ByteCursor in) {
        return (out, offset, count) -> {
            byte[] data = in.data();
            int start = in.take((long) count * Integer.BYTES);
            for (int index = 0; index < count; index++) {
                out[offset + index] = (int) ByteWords.get(data, start + index * Integer.BYTES);
            }
        };
    }

    static NumberDecoder plainLongs(ByteCursor in) {
        return (out, offset, count) ->
                ByteWords.getAll(in.data(), in.take((long) count * Long.BYTES), out, offset, count);
    }

    /** The given rows of plain values of four or eight bytes, all in one read. */
    static NumberDecoder picked(ByteCursor values, int width, int[] rows) {
        return (out, offset, count) -> {
            byte[] data = values.data();
            int start = values.position();
            int spareBits = Long.SIZE - Byte.SIZE * width;
            for (int index = 0; index < count; index++) {
                out[offset + index] = ByteWords.get(data, start + rows[index] * width) << spareBits >> spareBits;
            }
        };
    }

    static NumberDecoder plainBooleans(ByteCursor in) {
        return new NumberDecoder() {
            /** The bits yet to be read of the last byte, below a 1 that marks their end. */
            private int bits = 1;

            @Override
            public void read(long[] out, int offset, int count) {
                for (int index = 0; index < count; index++) {
                    if (bits == 1) {
                        bits = in.readByte() | 0x100;
                    }
                    out[offset + index] = bits & 1;
                    bits >>>= 1;
                }
            }
        };
    }

    static NumberDecoder booleanRuns(ByteCursor in) {
        HybridDecoder runs = new HybridDecoder(in.slice(in.readInt()), 1, 2);
        return (out, offset, count) -> {
            int[] bits = new int[count];
            runs.read(bits, 0, count);
            for (int index = 0; index < count; index++) {
                out[offset + index] = bits[index];
            }
        };
    }
}
