package io.firepanda.internal.io.parquet.encoding;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.vector.ByteBuilder;
import io.firepanda.internal.core.vector.ByteWords;
import io.firepanda.internal.core.vector.BytesVector;
import io.firepanda.internal.io.binary.ByteCursor;

/** The values of a page of BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY or INT96. They are copied, so they outlast the page. */
public interface BytesDecoder {
    /** Writes rows that the vector already has. */
    void read(BytesVector out, int offset, int count);

    /** Copies a whole stretch at once, with the lengths that lie between the values. */
    static BytesDecoder plain(ByteCursor in) {
        return (out, offset, count) -> {
            ByteBuilder bytes = out.beginValue();
            int start = in.position();
            viewPlain(in, out, offset, count, bytes.length() - start);
            bytes.append(in.data(), start, in.position() - start);
        };
    }

    /** Steps over plain values, and points rows at where each lies, plus a shift. */
    static void viewPlain(ByteCursor in, BytesVector out, int offset, int count, int shift) {
        byte[] data = in.data();
        int at = in.position();
        int end = at + in.remaining();
        for (int index = 0; index < count; index++) {
            int length = (int) ByteWords.get(data, at);
            at += Integer.BYTES;
            if (length < 0 || length > end - at) {
                throw new DataException("the data ends early");
            }
            out.setView(offset + index, at + shift, length);
            at += length;
        }
        in.take((long) at - in.position());
    }

    static BytesDecoder fixed(ByteCursor in, int length) {
        return (out, offset, count) -> {
            ByteBuilder bytes = out.beginValue();
            int start = bytes.length();
            bytes.append(in.data(), in.take((long) count * length), count * length);
            for (int index = 0; index < count; index++) {
                out.setView(offset + index, start + index * length, length);
            }
        };
    }

    /** DELTA_LENGTH_BYTE_ARRAY: all the lengths, then all the bytes. */
    static BytesDecoder deltaLengths(ByteCursor in) {
        DeltaDecoder lengths = DeltaDecoder.ofLengths(in);
        return (out, offset, count) -> {
            for (int index = 0; index < count; index++) {
                int length = (int) lengths.next();
                out.set(offset + index, in.data(), in.take(length), length);
            }
        };
    }

    /** DELTA_BYTE_ARRAY: each value is a prefix of the one before it, and a suffix of its own. */
    static BytesDecoder deltaPrefixes(ByteCursor in) {
        DeltaDecoder prefixes = DeltaDecoder.ofLengths(in);
        DeltaDecoder suffixes = DeltaDecoder.ofLengths(in);
        ByteBuilder value = new ByteBuilder();
        return (out, offset, count) -> {
            for (int index = 0; index < count; index++) {
                int prefix = (int) prefixes.next();
                int suffix = (int) suffixes.next();
                if (prefix < 0 || prefix > value.length()) {
                    throw new DataException("a prefix is longer than the value that it is taken from");
                }
                value.truncate(prefix);
                value.append(in.data(), in.take(suffix), suffix);
                out.set(offset + index, value.bytes(), 0, value.length());
            }
        };
    }
}
