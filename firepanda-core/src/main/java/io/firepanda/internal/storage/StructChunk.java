package io.firepanda.internal.storage;

import io.firepanda.internal.core.memory.MemoryPool;
import io.firepanda.internal.core.vector.StructVector;
import io.firepanda.internal.core.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Structs: validity bits, and a chunk for each field. */
final class StructChunk extends ColumnChunk {
    private final List<ColumnChunk> fields = new ArrayList<>();

    StructChunk(StructVector values, MemoryPool memory) {
        super(values, memory.allocate(0), memory);
        try {
            int[] rows = IntStream.range(0, size()).toArray();
            for (int index = 0; index < values.fieldCount(); index++) {
                Vector field = Vector.of(values.field(index).type());
                field.gather(values.field(index), rows, size());
                field.addNulls(values);
                fields.add(ColumnChunk.of(field, memory));
            }
        } catch (RuntimeException | Error e) {
            release();
            throw e;
        }
    }

    @Override
    public ArrowArray asArrow() {
        List<ArrowArray> children = fields.stream().map(ColumnChunk::asArrow).toList();
        return new ArrowArray("+s", size(), nullCount(), List.of(validityBuffer()), children, null);
    }

    @Override
    void readValues(int offset, int count, Vector out) {
        for (int index = 0; index < fields.size(); index++) {
            fields.get(index).read(offset, count, out.asStruct().field(index));
        }
    }

    @Override
    void gatherValues(int offset, int[] rows, int count, Vector out) {
        for (int index = 0; index < fields.size(); index++) {
            fields.get(index).gather(offset, rows, count, out.asStruct().field(index));
        }
    }

    @Override
    void releaseChildren() {
        fields.forEach(ColumnChunk::release);
    }

    @Override
    long expandedBytes() {
        return fields.stream().mapToLong(ColumnChunk::expandedBytes).sum();
    }
}
