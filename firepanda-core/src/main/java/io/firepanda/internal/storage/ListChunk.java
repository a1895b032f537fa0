package io.firepanda.internal.storage;

import io.firepanda.internal.core.memory.RawMemory;
import io.firepanda.internal.core.vector.ListVector;
import io.firepanda.internal.core.vector.Vector;
import org.apache.arrow.memory.BufferAllocator;

/** Lists: where each one ends in a chunk of all their elements. */
final class ListChunk extends ColumnChunk {
    private final RawMemory ends;
    private final ColumnChunk elements;

    ListChunk(ListVector values, BufferAllocator allocator) {
        super(values, allocator.buffer((long) Integer.BYTES * values.size()), allocator);
        ends = data();
        try {
            Vector packed = Vector.of(type().elementType());
            for (int row = 0; row < size(); row++) {
                if (!values.isNull(row)) {
                    packed.append(values.elements(), values.start(row), values.length(row));
                }
                ends.putInteger(row, Integer.BYTES, packed.size());
            }
            elements = ColumnChunk.of(packed, allocator);
        } catch (RuntimeException e) {
            freeBuffers();
            throw e;
        }
    }

    private int start(int row) {
        return row == 0 ? 0 : ends.getInt(row - 1);
    }

    @Override
    void readValues(int offset, int count, Vector out) {
        ListVector lists = out.asList();
        int first = start(offset);
        elements.read(first, start(offset + count) - first, lists.elements());
        for (int index = 0; index < count; index++) {
            int start = start(offset + index);
            lists.setView(index, start - first, ends.getInt(offset + index) - start);
        }
    }

    @Override
    void gatherValues(int offset, int[] rows, int count, Vector out) {
        ListVector lists = out.asList();
        int total = 0;
        for (int index = 0; index < count; index++) {
            int row = offset + rows[index];
            lists.setView(index, total, ends.getInt(row) - start(row));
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
