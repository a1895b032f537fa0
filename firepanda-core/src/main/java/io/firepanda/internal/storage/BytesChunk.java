package io.firepanda.internal.storage;

import io.firepanda.errors.LimitExceededException;
import io.firepanda.internal.core.jit.OutOfLine;
import io.firepanda.internal.core.memory.MemoryPool;
import io.firepanda.internal.core.memory.OffHeapBuffer;
import io.firepanda.internal.core.memory.RawMemory;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.ByteBuilder;
import io.firepanda.internal.core.vector.ByteWords;
import io.firepanda.internal.core.vector.BytesVector;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Scratch;
import io.firepanda.internal.core.vector.Selections;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.types.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Plain strings or blobs: offsets into one run of bytes. */
final class BytesChunk extends ColumnChunk {
    /** Starting a copy costs about as much as moving this many bytes, so rows that lie closer are copied with their gaps. */
    private static final int BYTES_PER_COPY = 64;

    private final OffHeapBuffer offsetBytes;
    private final RawMemory offsets;
    private final RawMemory data;
    private volatile @Nullable Boolean isAscii;

    /** Takes over the bytes that the rows view, each right after the one before. A NULL may view some too. */
    BytesChunk(BytesVector values, OffHeapBuffer stored, MemoryPool memory) {
        super(values, stored, memory);
        offsetBytes = allocate((size() + 1L) * Integer.BYTES, memory);
        offsets = offsetBytes.memory();
        data = data();
        offsets.putInteger(0, Integer.BYTES, 0);
        for (int row = 0; row < size(); row++) {
            offsets.putInteger(row + 1, Integer.BYTES, values.start(row) + values.length(row));
        }
    }

    BytesChunk(BytesVector values, MemoryPool memory) {
        super(values, memory.allocate(totalLength(values)), memory);
        offsetBytes = allocate((size() + 1L) * Integer.BYTES, memory);
        offsets = offsetBytes.memory();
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
    public ArrowArray asArrow() {
        String format = type().equals(DataType.BLOB) ? "z" : "u";
        List<OffHeapBuffer> buffers = List.of(validityBuffer(), offsetBytes, dataBuffer());
        return new ArrowArray(format, size(), nullCount(), buffers, List.of(), null);
    }

    /** See {@link Batch#selectEqual}. The offsets settle most rows, so their bytes are not read. */
    int selectEqual(
            int offset, byte[] constant, boolean wanted, int @Nullable [] rows, int count, int[] out, Scratch scratch) {
        if (constant.length == 0 && !wanted) {
            return selectNulls(offset, false, out, selectLength(offset, 0, false, rows, count, out), out);
        }
        int[] equal = wanted ? out : scratch.ints(count);
        int hits = selectLength(offset, constant.length, true, rows, count, equal);
        hits = selectNulls(offset, false, equal, keepEqual(offset, constant, equal, hits), equal);
        if (wanted) {
            return hits;
        }
        int present = selectNulls(offset, false, rows, count, out);
        return hits == 0 ? present : Selections.without(out, present, equal, hits, out, new int[out[present - 1] + 1]);
    }

    /** Whether each byte is a character. It is found on first use. */
    boolean isAscii() {
        Boolean known = isAscii;
        if (known == null) {
            known = OutOfLine.get(() -> (allBits(offsets.getInt(size())) & ByteWords.HIGH_BITS) == 0);
            isAscii = known;
        }
        return known;
    }

    private long allBits(int length) {
        long bits = 0;
        for (int word = 0; word < length / Long.BYTES; word++) {
            bits |= data.getLong(word);
        }
        for (int at = length & -Long.BYTES; at < length; at++) {
            bits |= data.getByte(at);
        }
        return bits;
    }

    /** The bytes of some rows, or with null of all, from the offsets alone. */
    void gatherLengths(int offset, int @Nullable [] rows, int count, LongVector out) {
        out.reset(count);
        long[] lengths = out.values();
        for (int index = 0; index < count; index++) {
            int row = offset + (rows == null ? index : rows[index]);
            lengths[index] = offsets.getInt(row + 1) - offsets.getInt(row);
        }
        readNulls(offset, rows, count, out);
        out.boundByMagnitude();
    }

    private int selectLength(int offset, int length, boolean wanted, int @Nullable [] rows, int count, int[] out) {
        int flip = wanted ? 0 : 1;
        int kept = 0;
        for (int index = 0; index < count; index++) {
            int row = rows == null ? index : rows[index];
            out[kept] = row;
            kept += ((offsets.getInt(offset + row + 1) - offsets.getInt(offset + row) ^ length) - 1 >>> 31) ^ flip;
        }
        return kept;
    }

    /** From the end, since names and addresses often begin alike. */
    private int keepEqual(int offset, byte[] constant, int[] rows, int count) {
        int kept = 0;
        for (int index = 0; index < count; index++) {
            int start = offsets.getInt(offset + rows[index]);
            int left = constant.length;
            while (left > 0 && data.getByte(start + left - 1) == constant[left - 1]) {
                left--;
            }
            rows[kept] = rows[index];
            kept += left - 1 >>> 31;
        }
        return kept;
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
        int first = Integer.MAX_VALUE;
        int end = 0;
        long total = 0;
        for (int index = 0; index < count; index++) {
            int start = offsets.getInt(offset + rows[index]);
            int length = offsets.getInt(offset + rows[index] + 1) - start;
            strings.setView(index, start, length);
            first = Math.min(first, start);
            end = Math.max(end, start + length);
            total += length;
        }
        ByteBuilder buffer = strings.beginValue();
        if (total > 0 && end - first <= total + (long) BYTES_PER_COPY * count) {
            buffer.extend(end - first);
            data.getBytes(first, buffer.bytes(), 0, end - first);
            for (int index = 0; index < count; index++) {
                strings.setView(index, strings.start(index) - first, strings.length(index));
            }
            return;
        }
        int target = buffer.extend(total);
        for (int index = 0; index < count; index++) {
            int length = strings.length(index);
            data.getBytes(strings.start(index), buffer.bytes(), target, length);
            strings.setView(index, target, length);
            target += length;
        }
    }
}
