package io.firepanda.internal.io.parquet.write;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.text.ByteWords;
import io.firepanda.internal.core.time.Timestamps;
import io.firepanda.internal.core.vector.ByteBuilder;
import io.firepanda.internal.core.vector.BytesVector;
import io.firepanda.internal.core.vector.Int128Vector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.io.binary.StoredValues;
import io.firepanda.internal.io.parquet.schema.Column;
import io.firepanda.types.DataType;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Parquet's PLAIN encoding, except that a boolean takes a byte until its page is written. */
final class PlainEncoder {
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long MAX_INTERVAL_MILLIS = 0xFFFF_FFFFL;

    private PlainEncoder() {}

    /** Adds values that are not NULL. */
    static void append(Column.Leaf leaf, Vector values, ByteBuilder out) {
        for (int row = 0; row < values.size(); row++) {
            switch (leaf.physical()) {
                case BOOLEAN -> out.append((int) values.asLongs().values()[row]);
                case INT32 -> appendInt((int) values.asLongs().values()[row], out);
                case INT64 -> appendLong(values.asLongs().values()[row], out);
                case FLOAT ->
                    appendInt(Float.floatToRawIntBits((float) values.asDoubles().values()[row]), out);
                case DOUBLE ->
                    appendLong(Double.doubleToRawLongBits(values.asDoubles().values()[row]), out);
                case BYTE_ARRAY -> appendString(values.asBytes(), row, out);
                case FIXED_LEN_BYTE_ARRAY, INT96 -> appendWide(leaf, values.asInt128(), row, out);
            }
        }
    }

    static void appendInt(int value, ByteBuilder out) {
        int at = out.extend(Integer.BYTES);
        setInt(out.bytes(), at, value);
    }

    static void setInt(byte[] bytes, int at, int value) {
        INTS.set(bytes, at, value);
    }

    static int getInt(byte[] bytes, int at) {
        return (int) INTS.get(bytes, at);
    }

    private static void appendLong(long value, ByteBuilder out) {
        int at = out.extend(Long.BYTES);
        ByteWords.set(out.bytes(), at, value);
    }

    private static void appendString(BytesVector values, int row, ByteBuilder out) {
        appendInt(values.length(row), out);
        out.append(values.data(), values.start(row), values.length(row));
    }

    private static void appendWide(Column.Leaf leaf, Int128Vector values, int row, ByteBuilder out) {
        if (leaf.type().kind() == DataType.Kind.DECIMAL) {
            StoredValues.checkWritable(values, row, leaf.name());
            appendLong(Long.reverseBytes(values.high()[row]), out);
            appendLong(Long.reverseBytes(values.low()[row]), out);
            return;
        }
        long micros = values.micros(row);
        long millis = micros / Timestamps.MICROS_PER_MILLI;
        if (values.months(row) < 0
                || values.days(row) < 0
                || micros < 0
                || micros % Timestamps.MICROS_PER_MILLI != 0
                || millis > MAX_INTERVAL_MILLIS) {
            throw new DataException(
                    "Parquet cannot hold an INTERVAL of the column " + leaf.name()
                            + ": no part may be negative, and the time must be whole milliseconds under 1193 hours. Cast it to VARCHAR");
        }
        appendInt(values.months(row), out);
        appendInt(values.days(row), out);
        appendInt((int) millis, out);
    }
}
