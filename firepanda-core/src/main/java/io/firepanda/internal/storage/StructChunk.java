package io.firepanda.internal.storage;

import io.firepanda.internal.core.vector.StructVector;
import io.firepanda.internal.core.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;

/** Structs: validity bits, and a chunk for each field. */
final class StructChunk extends ColumnChunk {
    private final List<ColumnChunk> fields = new ArrayList<>();

    StructChunk(StructVector values, BufferAllocator allocator) {
        super(values, allocator.getEmpty(), allocator);
        try {
            int[] rows = IntStream.range(0, size()).toArray();
            for (int index = 0; index < values.fieldCount(); index++) {
                Vector field = Vector.of(values.field(index).type());
                field.gather(values.field(index), rows, size());
                field.addNulls(values);
                fields.add(ColumnChunk.of(field, allocator));
            }
        } catch (RuntimeException e) {
            release();
            throw e;
        }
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
