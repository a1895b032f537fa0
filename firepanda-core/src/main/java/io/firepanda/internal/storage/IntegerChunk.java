package io.firepanda.internal.storage;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.memory.MemoryPool;
import io.firepanda.internal.core.memory.OffHeapBuffer;
import io.firepanda.internal.core.source.ColumnStatistics;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Scratch;
import io.firepanda.internal.core.vector.Selections;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.types.DataType;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** Any column of the LONG lane, or a 128-bit one whose values all fit a {@code long}, at the narrowest width. */
final class IntegerChunk extends ColumnChunk {
    private final PackedIntegers integers;
    private final long min;
    private final long max;

    private IntegerChunk(Vector values, long min, long max, OffHeapBuffer data, int width, MemoryPool memory) {
        super(values, data, memory);
        this.integers = new PackedIntegers(data(), width);
        this.min = min;
        this.max = max;
    }

    /** Takes over values that are stored already. None may be NULL, since filters rely on what lies under one. */
    static IntegerChunk over(LongVector values, OffHeapBuffer stored, int width, MemoryPool memory) {
        values.tightenBounds();
        return new IntegerChunk(values, values.min(), values.max(), stored, width, memory);
    }

    static IntegerChunk store(LongVector values, MemoryPool memory) {
        return store(values, values.values(), memory);
    }

    static IntegerChunk store(Vector values, long[] longs, MemoryPool memory) {
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        for (int row = 0; row < values.size(); row++) {
            if (!values.isNull(row)) {
                min = Math.min(min, longs[row]);
                max = Math.max(max, longs[row]);
            }
        }
        if (min > max) {
            min = 0;
            max = 0;
        }
        int width = PackedIntegers.widthFor(min, max);
        IntegerChunk chunk =
                new IntegerChunk(values, min, max, memory.allocate((long) values.size() * width), width, memory);
        chunk.integers.write(longs, values.size());
        for (int row = 0; chunk.nullCount() > 0 && row < values.size(); row++) {
            if (values.isNull(row)) {
                chunk.integers.put(row, min);
            }
        }
        return chunk;
    }

    @Override
    public boolean isLaidOutAs(int width) {
        return width == integers.width() && !type().equals(DataType.BOOLEAN) && !type().equals(DataType.NULL);
    }

    PackedIntegers integers() {
        return integers;
    }

    /** See {@link Batch#selectRange}. The offset is a multiple of 8. */
    int selectRange(int offset, long from, long to, int @Nullable [] rows, int count, int[] out, Scratch scratch) {
        if (from > to || from > max || to < min) {
            return 0;
        }
        int selected;
        if (from <= min && to >= max) {
            selected = Selections.all(rows, count, out);
        } else if (rows == null && min >= 0 && integers.width() < Long.BYTES) {
            selected = integers.selectRangeByWords(offset, Math.max(from, min), Math.min(to, max), count, out);
        } else {
            selected = Selections.between(integers.load(offset, rows, count, scratch), from, to, rows, count, out);
        }
        // The least value lies under each NULL.
        if (nullCount() == 0 || from > min) {
            return selected;
        }
        int kept = 0;
        for (int index = 0; index < selected; index++) {
            out[kept] = out[index];
            kept += isValid(offset + out[index]) ? 1 : 0;
        }
        return kept;
    }

    @Override
    public ArrowArray asArrow() {
        return flatArray(integers.arrowFormat(), null);
    }

    @Override
    void readValues(int offset, int count, Vector out) {
        integers.read(offset, count, lowWords(out));
        finish(out);
    }

    @Override
    void gatherValues(int offset, int[] rows, int count, Vector out) {
        integers.gather(offset, rows, count, lowWords(out));
        finish(out);
    }

    private static long[] lowWords(Vector out) {
        return out instanceof LongVector longs ? longs.values() : out.asInt128().low();
    }

    private void finish(Vector out) {
        if (out instanceof LongVector longs) {
            longs.setBounds(min, max);
            return;
        }
        long[] high = out.asInt128().high();
        long[] low = out.asInt128().low();
        for (int row = 0; row < out.size(); row++) {
            high[row] = low[row] >> 63;
        }
    }

    @Override
    Vector eachValue() {
        return max - min >= 0 && max - min < size()
                ? firstOfEach(integers, min, (int) (max - min) + 1)
                : super.eachValue();
    }

    @Override
    ColumnStatistics findExtremes() {
        return new ColumnStatistics(
                Value.exact(type(), BigInteger.valueOf(min)),
                Value.exact(type(), BigInteger.valueOf(max)),
                nullCount());
    }
}
