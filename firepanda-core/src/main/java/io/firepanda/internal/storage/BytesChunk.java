package io.firepanda.internal.storage;

import io.firepanda.errors.LimitExceededException;
import io.firepanda.internal.core.memory.RawMemory;
import io.firepanda.internal.core.vector.ByteBuilder;
import io.firepanda.internal.core.vector.BytesVector;
import io.firepanda.internal.core.vector.Vector;
import java.util.List;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;

/** Plain strings or blobs: offsets into one run of bytes. */
final class BytesChunk extends ColumnChunk {
    private final ArrowBuf offsetBytes;
    private final RawMemory offsets;
    private final RawMemory data;

    /** Shares the bytes that the rows view, each right after the one before. */
    BytesChunk(BytesVector values, ArrowBuf stored, BufferAllocator allocator) {
        super(values, SharedBuffers.share(stored, allocator), allocator);
        offsetBytes = allocate((size() + 1L) * Integer.BYTES, allocator);
        offsets = new RawMemory(offsetBytes);
        data = data();
        offsets.putInteger(0, Integer.BYTES, 0);
        for (int row = 0; row < size(); row++) {
            offsets.putInteger(row + 1, Integer.BYTES, values.start(row) + values.length(row));
        }
    }

    BytesChunk(BytesVector values, BufferAllocator allocator) {
        super(values, allocator.buffer(totalLength(values)), allocator);
        offsetBytes = allocate((size() + 1L) * Integer.BYTES, allocator);
        offsets = new RawMemory(offsetBytes);
        data = data();
        offsets.putInteger(0, Integer.BYTES, 0);
        // Rows that lie one after another, as most do, are copied together.
        int end = 0;
        int runStart = 0;
        int runLength = 0;
        for (int row = 0; row < size(); row++) {
            if (!values.isNull(row)) {
                if (values.start(row) != runStart + runLength) {
                    data.putBytes(end - runLength, values.data(), runStart, runLength);
                    runStart = values.start(row);
                    runLength = 0;
                }
                runLength += values.length(row);
                end += values.length(row);
            }
            offsets.putInteger(row + 1, Integer.BYTES, end);
        }
        data.putBytes(end - runLength, values.data(), runStart, runLength);
    }

    private static long totalLength(BytesVector values) {
        long bytes = 0;
        for (int row = 0; row < values.size(); row++) {
            bytes += values.isNull(row) ? 0 : values.length(row);
        }
        if (bytes > Integer.MAX_VALUE) {
            throw new LimitExceededException("One chunk cannot hold more than 2 GB of a string column");
        }
        return bytes;
    }

    @Override
    public boolean isLaidOutAs(int width) {
        return true;
    }

    @Override
    List<ArrowBuf> indexBuffers() {
        return List.of(super.indexBuffers().get(0), offsetBytes);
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
