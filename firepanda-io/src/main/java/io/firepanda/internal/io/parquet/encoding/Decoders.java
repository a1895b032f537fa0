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
            case BYTE_STREAM_SPLIT -> new ByteStreams(in, width);
            case DELTA_BINARY_PACKED -> new DeltaDecoder(in, width * Byte.SIZE);
            default -> throw mismatch(type, encoding);
        };
    }

    /** The length is that of every value, or 0 for BYTE_ARRAY. */
    public static BytesDecoder ofBytes(Type type, int length, Encoding encoding, ByteCursor in) {
        if (encoding == Encoding.BYTE_STREAM_SPLIT && length > 0) {
            return new ByteStreams(in, length);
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

    private static DataException mismatch(Type type, Encoding encoding) {
        return new DataException(type + " values cannot have the encoding " + encoding);
    }
}
