package io.firepanda.internal.storage;

import io.firepanda.internal.core.memory.MemoryPool;
import io.firepanda.internal.core.memory.OffHeapBuffer;
import io.firepanda.internal.core.memory.RawMemory;
import io.firepanda.internal.core.vector.ListVector;
import io.firepanda.internal.core.vector.Vector;
import java.util.List;

/** Lists: offsets into a chunk of all their elements. */
final class ListChunk extends ColumnChunk {
    private final RawMemory offsets;
    private final ColumnChunk elements;

    ListChunk(ListVector values, MemoryPool memory) {
        super(values, memory.allocate((values.size() + 1L) * Integer.BYTES), memory);
        offsets = data();
        elements = orFreeBuffers(() -> ColumnChunk.of(pack(values, data()), memory));
    }

    /** Gives the elements of all rows in order, and writes their offsets. */
    private static Vector pack(ListVector values, RawMemory offsets) {
        Vector packed = Vector.of(values.type().elementType());
        offsets.putInteger(0, Integer.BYTES, 0);
        for (int row = 0; row < values.size(); row++) {
            if (!values.isNull(row)) {
                packed.append(values.elements(), values.start(row), values.length(row));
            }
            offsets.putInteger(row + 1, Integer.BYTES, packed.size());
        }
        return packed;
    }

    private int start(int row) {
        return offsets.getInt(row);
    }

    @Override
    public ArrowArray asArrow() {
        List<OffHeapBuffer> buffers = List.of(validityBuffer(), dataBuffer());
        return new ArrowArray("+l", size(), nullCount(), buffers, List.of(elements.asArrow()), null);
    }

    @Override
    void readValues(int offset, int count, Vector out) {
        ListVector lists = out.asList();
        int first = start(offset);
        elements.read(first, start(offset + count) - first, lists.elements());
        for (int index = 0; index < count; index++) {
            int start = start(offset + index);
            lists.setView(index, start - first, start(offset + index + 1) - start);
        }
    }

    @Override
    void gatherValues(int offset, int[] rows, int count, Vector out) {
        ListVector lists = out.asList();
        int total = 0;
        for (int index = 0; index < count; index++) {
            int row = offset + rows[index];
            lists.setView(index, total, start(row + 1) - start(row));
            total = Math.addExact(total, lists.length(index));
        }
        int[] positions = new int[total];
        for (int index = 0; index < count; index++) {
            int start = start(offset + rows[index]);
            for (int element = 0; element < lists.length(index); element++) {
                positions[lists.start(index) + element] = start + element;
            }
        }
        elements.gather(0, positions, total, lists.elements());
    }

    @Override
    void releaseChildren() {
        elements.release();
    }

    @Override
    long expandedBytes() {
        return super.expandedBytes() + elements.expandedBytes();
    }
}
