package io.firepanda.internal.io.parquet.encoding;

import io.firepanda.errors.DataException;
import io.firepanda.internal.io.binary.ByteCursor;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.Type;

/** Chooses the decoder of a page's values by their physical type and encoding. */
public final class Decoders {
    private Decoders() {}

    public static NumberDecoder ofNumbers(Type type, Encoding encoding, ByteCursor in) {
        int width = type == Type.INT32 || type == Type.FLOAT ? Integer.BYTES : Long.BYTES;
        if (type == Type.BOOLEAN) {
            return switch (encoding) {
                case PLAIN -> NumberDecoder.plainBooleans(in);
                case RLE -> NumberDecoder.booleanRuns(in);
                default -> throw mismatch(type, encoding);
            };
        }
        return switch (encoding) {
            case PLAIN -> width == Integer.BYTES ? NumberDecoder.plainInts(in) : NumberDecoder.plainLongs(in);
            case BYTE_STREAM_SPLIT -> ofNumbers(type, Encoding.PLAIN, interleave(in, width));
            case DELTA_BINARY_PACKED -> new DeltaDecoder(in, width * Byte.SIZE);
            default -> throw mismatch(type, encoding);
        };
    }

    /** The length is that of every value, or 0 for BYTE_ARRAY. */
    public static BytesDecoder ofBytes(Type type, int length, Encoding encoding, ByteCursor in) {
        if (encoding == Encoding.BYTE_STREAM_SPLIT && length > 0) {
            return BytesDecoder.fixed(interleave(in, length), length);
        }
        return switch (encoding) {
            case PLAIN -> length > 0 ? BytesDecoder.fixed(in, length) : BytesDecoder.plain(in);
            case DELTA_LENGTH_BYTE_ARRAY -> requireLength(BytesDecoder.deltaLengths(in), length);
            case DELTA_BYTE_ARRAY -> requireLength(BytesDecoder.deltaPrefixes(in), length);
            default -> throw mismatch(type, encoding);
        };
    }

    private static BytesDecoder requireLength(BytesDecoder decoder, int length) {
        if (length == 0) {
            return decoder;
        }
        return (out, offset, count) -> {
            decoder.read(out, offset, count);
            for (int row = offset; row < offset + count; row++) {
                if (out.length(row) != length) {
                    throw new DataException("a value has " + out.length(row) + " bytes instead of " + length);
                }
            }
        };
    }

    /** Turns BYTE_STREAM_SPLIT, which has the first bytes of all values, then the second and so on, into PLAIN. */
    private static ByteCursor interleave(ByteCursor in, int width) {
        int size = in.remaining();
        if (size % width != 0) {
            throw new DataException("byte streams differ in length");
        }
        int count = size / width;
        byte[] streams = in.data();
        byte[] plain = new byte[size + ByteCursor.PADDING];
        while (in.remaining() > 0) {
            int stream = width - in.remaining() / count;
            int start = in.take(count);
            for (int index = 0; index < count; index++) {
                plain[index * width + stream] = streams[start + index];
            }
        }
        return new ByteCursor(plain, 0, size);
    }

    private static DataException mismatch(Type type, Encoding encoding) {
        return new DataException(type + " values cannot have the encoding " + encoding);
    }
}
