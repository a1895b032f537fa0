package io.firepanda.internal.io.parquet.read;

import io.firepanda.internal.core.number.Int128;
import io.firepanda.internal.core.time.Timestamps;
import io.firepanda.internal.core.vector.ByteWords;
import io.firepanda.internal.core.vector.BytesVector;
import io.firepanda.internal.core.vector.Int128Vector;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.io.binary.StoredValues;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.UUID;

/** Converts the values that Parquet stores as byte arrays though they are no strings. Each fills rows from an offset. */
final class ByteValues {
    private ByteValues() {}

    /** Big-endian two's complement, of any length. */
    static void decimals(BytesVector stored, Vector out, int offset) {
        byte[] data = stored.data();
        Int128 value = new Int128();
        for (int row = 0; row < stored.size(); row++) {
            int start = stored.start(row);
            int length = stored.length(row);
            int end = start + length;
            if (length > 0
                    && length <= 2 * Long.BYTES
                    && start <= data.length - 2 * Long.BYTES
                    && readWords(data, start, length, out, offset + row)) {
                continue;
            }
            long high = start < end && data[start] < 0 ? -1 : 0;
            long low = high;
            for (int at = start; at < end; at++) {
                if (high >> 55 != high >> 63) {
                    throw StoredValues.outOfRange(out.type());
                }
                high = high << Byte.SIZE | low >>> (Long.SIZE - Byte.SIZE);
                low = low << Byte.SIZE | (data[at] & 0xFF);
            }
            if (!value.set(high, low).fitsLong() && out instanceof LongVector) {
                throw StoredValues.outOfRange(out.type());
            }
            value.store(out, offset + row);
        }
    }

    /** Reads up to sixteen bytes as whole words; false if they may not fit the vector. */
    private static boolean readWords(byte[] data, int start, int length, Vector out, int row) {
        long first = Long.reverseBytes(ByteWords.get(data, start)) >> -Byte.SIZE * length;
        boolean isLong = length <= Long.BYTES;
        if (out instanceof Int128Vector wide) {
            wide.set(
                    row,
                    isLong ? first >> 63 : first,
                    isLong ? first : Long.reverseBytes(ByteWords.get(data, start + length - Long.BYTES)));
            return true;
        }
        out.asLongs().values()[row] = first;
        return isLong;
    }

    /** Months, days and milliseconds, of four bytes each. */
    static void intervals(BytesVector stored, Int128Vector out, int offset) {
        ByteBuffer data = ByteBuffer.wrap(stored.data()).order(ByteOrder.LITTLE_ENDIAN);
        for (int row = 0; row < stored.size(); row++) {
            data.position(stored.start(row));
            out.setInterval(
                    offset + row,
                    data.getInt(),
                    data.getInt(),
                    Integer.toUnsignedLong(data.getInt()) * Timestamps.MICROS_PER_MILLI);
        }
    }

    static void halfFloats(BytesVector stored, double[] out, int offset) {
        ByteBuffer data = ByteBuffer.wrap(stored.data()).order(ByteOrder.LITTLE_ENDIAN);
        for (int row = 0; row < stored.size(); row++) {
            out[offset + row] = StoredValues.halfFloat(data.getShort(stored.start(row)));
        }
    }

    static void uuids(BytesVector stored, BytesVector out, int offset) {
        ByteBuffer data = ByteBuffer.wrap(stored.data());
        for (int row = 0; row < stored.size(); row++) {
            data.position(stored.start(row));
            out.setString(offset + row, new UUID(data.getLong(), data.getLong()).toString());
        }
    }
}
