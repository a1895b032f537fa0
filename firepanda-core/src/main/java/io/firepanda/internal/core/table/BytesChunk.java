package io.firepanda.internal.core.table;

import io.firepanda.internal.core.memory.RawMemory;
import io.firepanda.internal.core.vector.ByteBuilder;
import io.firepanda.internal.core.vector.BytesVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.types.DataType;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.BaseVariableWidthVector;
import org.apache.arrow.vector.VarBinaryVector;
import org.apache.arrow.vector.VarCharVector;

/** Plain strings or blobs: offsets into one run of bytes. */
final class BytesChunk extends ColumnChunk {
    private final RawMemory offsets;
    private final RawMemory data;

    BytesChunk(BytesVector values, BufferAllocator allocator) {
        super(values, allocateFor(values, allocator));
        offsets = new RawMemory(storage().getOffsetBuffer());
        data = data();
        int end = 0;
        for (int row = 0; row < size(); row++) {
            if (!values.isNull(row)) {
                data.putBytes(end, values.data(), values.start(row), values.length(row));
                end += values.length(row);
            }
            offsets.putInteger(row + 1, Integer.BYTES, end);
        }
        ((BaseVariableWidthVector) storage()).setLastSet(size() - 1);
        storage().setValueCount(size());
    }

    private static BaseVariableWidthVector allocateFor(BytesVector values, BufferAllocator allocator) {
        long bytes = 0;
        for (int row = 0; row < values.size(); row++) {
            bytes += values.isNull(row) ? 0 : values.length(row);
        }
        BaseVariableWidthVector vector = values.type().kind() == DataType.Kind.BLOB
                ? new VarBinaryVector("", allocator)
                : new VarCharVector("", allocator);
        vector.allocateNew(bytes, values.size());
        return vector;
    }

    @Override
    void readValues(int offset, int count, Vector out) {
        BytesVector strings = out.asBytes();
        int first = offsets.getInt(offset);
        int length = offsets.getInt(offset + count) - first;
        ByteBuilder buffer = strings.beginValue();
        buffer.extend(length);
        data.getBytes(first, buffer.bytes(), 0, length);
        int start = first;
        for (int index = 0; index < count; index++) {
            int end = offsets.getInt(offset + index + 1);
            strings.setView(index, start - first, end - start);
            start = end;
        }
    }

    @Override
    void gatherValues(int offset, int[] rows, int count, Vector out) {
        BytesVector strings = out.asBytes();
        ByteBuilder buffer = strings.beginValue();
        for (int index = 0; index < count; index++) {
            int start = offsets.getInt(offset + rows[index]);
            int length = offsets.getInt(offset + rows[index] + 1) - start;
            int target = buffer.extend(length);
            data.getBytes(start, buffer.bytes(), target, length);
            strings.setView(index, target, length);
        }
    }
}
