package io.firepanda.internal.core.table;

import io.firepanda.internal.core.memory.RawMemory;
import io.firepanda.internal.core.vector.Selections;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.BaseFixedWidthVector;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.SmallIntVector;
import org.apache.arrow.vector.TinyIntVector;
import org.jspecify.annotations.Nullable;

/**
 * Signed integers of 1, 2, 4 or 8 bytes in an Arrow buffer. Each method calls its loop with a constant width, so that
 * the JIT compiles one loop a width from one source.
 */
record PackedIntegers(RawMemory memory, int width) {
    /** The narrowest Arrow vector that holds every value from {@code min} to {@code max}. */
    static BaseFixedWidthVector allocate(long min, long max, int rows, BufferAllocator allocator) {
        long magnitude = Math.max(~min, max);
        BaseFixedWidthVector vector;
        if (magnitude <= Byte.MAX_VALUE) {
            vector = new TinyIntVector("", allocator);
        } else if (magnitude <= Short.MAX_VALUE) {
            vector = new SmallIntVector("", allocator);
        } else {
            vector = magnitude <= Integer.MAX_VALUE ? new IntVector("", allocator) : new BigIntVector("", allocator);
        }
        return ColumnChunk.allocate(vector, rows);
    }

    static PackedIntegers over(BaseFixedWidthVector vector) {
        return new PackedIntegers(new RawMemory(vector.getDataBuffer()), vector.getTypeWidth());
    }

    void put(int row, long value) {
        memory.putInteger(row, width, value);
    }

    void read(int offset, int count, long[] out) {
        switch (width) {
            case Byte.BYTES -> read(memory, Byte.BYTES, offset, count, out);
            case Short.BYTES -> read(memory, Short.BYTES, offset, count, out);
            case Integer.BYTES -> read(memory, Integer.BYTES, offset, count, out);
            default -> read(memory, Long.BYTES, offset, count, out);
        }
    }

    private static void read(RawMemory memory, int width, int offset, int count, long[] out) {
        for (int index = 0; index < count; index++) {
            out[index] = memory.getInteger(offset + index, width);
        }
    }

    void gather(int offset, int[] rows, int count, long[] out) {
        for (int index = 0; index < count; index++) {
            out[index] = memory.getInteger(offset + rows[index], width);
        }
    }

    void readInts(int offset, int count, int[] out) {
        for (int index = 0; index < count; index++) {
            out[index] = (int) memory.getInteger(offset + index, width);
        }
    }

    void gatherInts(int offset, int[] rows, int count, int[] out) {
        for (int index = 0; index < count; index++) {
            out[index] = (int) memory.getInteger(offset + rows[index], width);
        }
    }

    int selectRange(int offset, long min, long max, int @Nullable [] rows, int count, int[] out) {
        long span = max - min;
        int kept = 0;
        if (rows == null) {
            for (int row = 0; row < count; row++) {
                out[kept] = row;
                kept += Selections.within(memory.getInteger(offset + row, width), min, span);
            }
        } else {
            for (int index = 0; index < count; index++) {
                int row = rows[index];
                out[kept] = row;
                kept += Selections.within(memory.getInteger(offset + row, width), min, span);
            }
        }
        return kept;
    }
}
