package io.firepanda.internal.io.ipc;

import com.google.flatbuffers.FlatBufferBuilder;
import io.firepanda.errors.DataException;
import io.firepanda.internal.core.number.Int128;
import io.firepanda.internal.core.time.Timestamps;
import io.firepanda.internal.core.type.FormatType;
import io.firepanda.internal.core.type.TypeDescriptor;
import io.firepanda.internal.core.type.Uuids;
import io.firepanda.internal.core.vector.ByteBuilder;
import io.firepanda.internal.core.vector.ByteWords;
import io.firepanda.internal.core.vector.BytesVector;
import io.firepanda.internal.core.vector.DoubleVector;
import io.firepanda.internal.core.vector.Int128Vector;
import io.firepanda.internal.core.vector.ListVector;
import io.firepanda.internal.core.vector.StructVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.io.binary.StoredValues;
import io.firepanda.internal.io.binary.TimeUnits;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.apache.arrow.flatbuf.Buffer;
import org.apache.arrow.flatbuf.FieldNode;
import org.apache.arrow.flatbuf.RecordBatch;

/** Lays vectors out as the body of one record batch. What lies under a NULL is written as zero, empty or NULL. */
final class BodyEncoder {
    private final ByteBuilder body = new ByteBuilder();
    private final List<Node> nodes = new ArrayList<>();
    private final List<StoredArray.Range> buffers = new ArrayList<>();
    private int bufferStart;

    record Node(int length, int nulls) {}

    /** The bytes of a value of a fixed-width type. */
    static int width(DataType type) {
        TypeDescriptor descriptor = TypeDescriptor.of(type);
        if (descriptor.format() instanceof FormatType.Int integer) {
            return integer.bits() / Byte.SIZE;
        }
        return descriptor.format() instanceof FormatType.Bytes
                ? 0
                : descriptor.format() instanceof FormatType.Decimal
                        ? 2 * Long.BYTES
                        : descriptor.physical().width();
    }

    ByteBuilder body() {
        return body;
    }

    List<Node> nodes() {
        return nodes;
    }

    /** Where each buffer lies in the body. */
    List<StoredArray.Range> buffers() {
        return buffers;
    }

    void clear() {
        body.clear();
        nodes.clear();
        buffers.clear();
        bufferStart = 0;
    }

    /** Adds a column, or an array inside it. The name is for errors. */
    void add(Vector values, String column) {
        int nulls = values.mayHaveNulls()
                ? (int) IntStream.range(0, values.size()).filter(values::isNull).count()
                : 0;
        nodes.add(new Node(values.size(), nulls));
        if (values.type().equals(DataType.NULL)) {
            return;
        }
        addBits(nulls == 0 ? 0 : values.size(), row -> !values.isNull(row));
        if (values.type().equals(DataType.BOOLEAN)) {
            addBits(
                    values.size(),
                    row -> !values.isNull(row) && values.asLongs().values()[row] != 0);
        } else if (values.type().kind() == DataType.Kind.ENUM) {
            addStrings(StoredValues.labels(values.asLongs()));
        } else if (values instanceof BytesVector strings) {
            addStrings(strings);
        } else if (values instanceof ListVector lists) {
            addLists(lists, column);
        } else if (values instanceof StructVector structs) {
            for (int field = 0; field < structs.fieldCount(); field++) {
                structs.field(field).addNulls(structs);
                add(structs.field(field), column);
            }
        } else {
            addNumbers(values, column);
        }
    }

    /** Writes the batch's metadata, and gives its offset. FlatBuffers builds lists from their end. */
    int describe(FlatBufferBuilder builder, int rows) {
        RecordBatch.startNodesVector(builder, nodes.size());
        for (int index = nodes.size() - 1; index >= 0; index--) {
            FieldNode.createFieldNode(
                    builder, nodes.get(index).length(), nodes.get(index).nulls());
        }
        int nodeList = builder.endVector();
        RecordBatch.startBuffersVector(builder, buffers.size());
        for (int index = buffers.size() - 1; index >= 0; index--) {
            Buffer.createBuffer(
                    builder, buffers.get(index).position(), buffers.get(index).length());
        }
        return RecordBatch.createRecordBatch(builder, rows, nodeList, builder.endVector(), 0, 0);
    }

    private void addBits(int count, IntPredicate isSet) {
        for (int start = 0; start < count; start += Byte.SIZE) {
            int bits = 0;
            for (int row = start; row < Math.min(start + Byte.SIZE, count); row++) {
                bits |= (isSet.test(row) ? 1 : 0) << (row - start);
            }
            body.append(bits);
        }
        endBuffer();
    }

    private void addOffsets(Vector values, IntUnaryOperator length) {
        long offset = 0;
        append(offset, Integer.BYTES);
        for (int row = 0; row < values.size(); row++) {
            offset += values.isNull(row) ? 0 : length.applyAsInt(row);
            append(offset, Integer.BYTES);
        }
        endBuffer();
    }

    private void addStrings(BytesVector strings) {
        addOffsets(strings, strings::length);
        for (int row = 0; row < strings.size(); row++) {
            if (!strings.isNull(row)) {
                body.append(strings.data(), strings.start(row), strings.length(row));
            }
        }
        endBuffer();
    }

    private void addLists(ListVector lists, String column) {
        boolean isFixed = lists.type().kind() == DataType.Kind.ARRAY;
        if (!isFixed) {
            addOffsets(lists, lists::length);
        }
        Vector inOrder = Vector.of(lists.type().elementType());
        for (int row = 0; row < lists.size(); row++) {
            if (!lists.isNull(row)) {
                inOrder.append(lists.elements(), lists.start(row), lists.length(row));
            } else if (isFixed) {
                for (int left = lists.type().arrayLength(); left > 0; left--) {
                    inOrder.setNull(inOrder.addRow());
                }
            }
        }
        add(inOrder, column);
    }

    private void addNumbers(Vector values, String column) {
        int width = width(values.type());
        Int128 wide = new Int128();
        for (int row = 0; row < values.size(); row++) {
            if (values.isNull(row)) {
                wide.set(0);
            } else if (values instanceof DoubleVector doubles) {
                double value = doubles.values()[row];
                wide.set(
                        width == Float.BYTES
                                ? Float.floatToRawIntBits((float) value)
                                : Double.doubleToRawLongBits(value));
            } else if (values.type().equals(DataType.UUID)) {
                wide.set(
                        Long.reverseBytes(values.asInt128().low()[row]),
                        Long.reverseBytes(Uuids.flip(values.asInt128().high()[row])));
            } else if (values.type().equals(DataType.INTERVAL)) {
                loadInterval(values.asInt128(), row, wide);
            } else if (values.type().equals(DataType.TIME)
                    && values.asLongs().values()[row] == Timestamps.MICROS_PER_DAY) {
                throw new DataException(
                        "Arrow cannot hold the TIME 24:00:00 of the column " + column + ". Cast it to VARCHAR");
            } else {
                if (values instanceof Int128Vector numbers) {
                    StoredValues.checkWritable(numbers, row, column);
                }
                wide.load(values, row);
            }
            append(wide.low(), Math.min(width, Long.BYTES));
            if (width > Long.BYTES) {
                append(wide.high(), Long.BYTES);
            }
        }
        endBuffer();
    }

    private static void loadInterval(Int128Vector values, int row, Int128 out) {
        long micros = values.micros(row);
        if (micros > Long.MAX_VALUE / TimeUnits.NANOS_PER_MICRO
                || micros < Long.MIN_VALUE / TimeUnits.NANOS_PER_MICRO) {
            throw new DataException("Arrow cannot hold an INTERVAL whose time is over 292 years. Cast it to VARCHAR");
        }
        out.set(
                micros * TimeUnits.NANOS_PER_MICRO,
                (long) values.days(row) << Integer.SIZE | Integer.toUnsignedLong(values.months(row)));
    }

    private void append(long value, int width) {
        int at = body.extend(Long.BYTES);
        ByteWords.set(body.bytes(), at, value);
        body.truncate(at + width);
    }

    private void endBuffer() {
        buffers.add(new StoredArray.Range(bufferStart, body.length() - bufferStart));
        append(0, -body.length() & 7);
        bufferStart = body.length();
    }
}
