package io.firepanda.internal.storage;

import io.firepanda.internal.core.memory.MemoryPool;
import io.firepanda.internal.core.source.FieldSelection;
import io.firepanda.internal.core.vector.StructVector;
import io.firepanda.internal.core.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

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
        readFields(FieldSelection.WHOLE, offset, null, count, out.asStruct());
    }

    @Override
    void gatherValues(int offset, int[] rows, int count, Vector out) {
        readFields(FieldSelection.WHOLE, offset, rows, count, out.asStruct());
    }

    void readFields(FieldSelection selection, int offset, int @Nullable [] rows, int count, StructVector out) {
        for (int index = 0; index < fields.size(); index++) {
            FieldSelection wanted = selection.of(index);
            if (wanted == null) {
                out.field(index).resetToNulls(count);
            } else {
                fields.get(index).read(wanted, offset, rows, count, out.field(index));
            }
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
