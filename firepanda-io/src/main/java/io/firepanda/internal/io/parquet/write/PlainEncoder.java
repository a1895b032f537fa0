package io.firepanda.internal.io.parquet.write;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.time.TimeScales;
import io.firepanda.internal.core.time.Timestamps;
import io.firepanda.internal.core.type.Uuids;
import io.firepanda.internal.core.vector.ByteBuilder;
import io.firepanda.internal.core.vector.ByteWords;
import io.firepanda.internal.core.vector.BytesVector;
import io.firepanda.internal.core.vector.Int128Vector;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.io.binary.StoredValues;
import io.firepanda.internal.io.parquet.schema.Column;
import io.firepanda.types.DataType;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.concurrent.TimeUnit;
import org.apache.parquet.format.Type;

/** Parquet's PLAIN encoding, except that a boolean takes a byte until its page is written. */
final class PlainEncoder {
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long MAX_INTERVAL_MILLIS = 0xFFFF_FFFFL;

    private PlainEncoder() {}

    /** Adds values that are not NULL. */
    static void append(Column.Leaf leaf, Vector values, ByteBuilder out) {
        if (leaf.type().kind() == DataType.Kind.ENUM && values instanceof LongVector positions) {
            append(leaf, StoredValues.labels(positions), out);
            return;
        } else if (leaf.meaning() == Column.Meaning.SECONDS_AS_MILLIS) {
            for (int row = 0; row < values.size(); row++) {
                appendLong(
                        TimeScales.convert(values.asLongs().values()[row], TimeUnit.SECONDS, TimeUnit.MILLISECONDS),
                        out);
            }
            return;
        } else if (values instanceof LongVector && (leaf.physical() == Type.INT32 || leaf.physical() == Type.INT64)) {
            appendIntegers(values.asLongs(), leaf.physical() == Type.INT32 ? Integer.BYTES : Long.BYTES, out);
            return;
        } else if (leaf.physical() == Type.DOUBLE) {
            int start = out.extend((long) values.size() * Double.BYTES);
            ByteBuffer.wrap(out.bytes(), start, out.length() - start)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .asDoubleBuffer()
                    .put(values.asDoubles().values(), 0, values.size());
            return;
        }
        for (int row = 0; row < values.size(); row++) {
            switch (leaf.physical()) {
                case BOOLEAN -> out.append((int) values.asLongs().values()[row]);

                case FLOAT ->
                    appendInt(Float.floatToRawIntBits((float) values.asDoubles().values()[row]), out);

                case INT64 -> appendLong(values.asInt128().low()[row], out);
                case BYTE_ARRAY -> appendString(values.asBytes(), row, out);
                default -> appendWide(leaf, values.asInt128(), row, out);
            }
        }
    }

    private static void appendIntegers(LongVector values, int width, ByteBuilder out) {
        int start = out.extend((long) values.size() * width);
        byte[] bytes = out.bytes();
        long[] numbers = values.values();
        for (int row = 0; row < values.size(); row++) {
            if (width == Integer.BYTES) {
                setInt(bytes, start + row * Integer.BYTES, (int) numbers[row]);
            } else {
                ByteWords.set(bytes, start + row * Long.BYTES, numbers[row]);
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
        if (leaf.type().equals(DataType.UUID)) {
            appendLong(Long.reverseBytes(Uuids.flip(values.high()[row])), out);
            appendLong(Long.reverseBytes(values.low()[row]), out);
            return;
        } else if (leaf.type().kind() == DataType.Kind.DECIMAL) {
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
