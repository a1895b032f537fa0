package io.firepanda.internal.core.table;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.scan.ColumnStatistics;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Selections;
import io.firepanda.internal.core.vector.Vector;
import java.math.BigInteger;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.BaseFixedWidthVector;
import org.jspecify.annotations.Nullable;

/** Any column of the LONG lane, or a 128-bit one whose values all fit a {@code long}, at the narrowest width. */
final class IntegerChunk extends ColumnChunk {
    private final PackedIntegers integers;
    private final long min;
    private final long max;

    private IntegerChunk(Vector values, long[] longs, long min, long max, BaseFixedWidthVector storage) {
        super(values, storage);
        this.integers = PackedIntegers.over(storage);
        this.min = min;
        this.max = max;
        for (int row = 0; row < size(); row++) {
            integers.put(row, values.isNull(row) ? min : longs[row]);
        }
    }

    static IntegerChunk store(LongVector values, BufferAllocator allocator) {
        return store(values, values.values(), allocator);
    }

    static IntegerChunk store(Vector values, long[] longs, BufferAllocator allocator) {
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
        return new IntegerChunk(values, longs, min, max, PackedIntegers.allocate(min, max, values.size(), allocator));
    }

    PackedIntegers integers() {
        return integers;
    }

    /** See {@link Batch#selectRange}. The offset is a multiple of 8. */
    int selectRange(int offset, long from, long to, int @Nullable [] rows, int count, int[] out) {
        if (from > to || from > max || to < min) {
            return 0;
        }
        int selected;
        if (from <= min && to >= max) {
            selected = Selections.all(rows, count, out);
        } else if (rows == null && min >= 0 && integers.width() < Long.BYTES) {
            selected = integers.selectRangeByWords(offset, Math.max(from, min), Math.min(to, max), count, out);
        } else {
            int[] candidates = rows != null ? rows : out;
            int candidateCount = rows != null ? count : Selections.run(0, count, out);
            selected = integers.selectRange(
                    offset, Math.max(from, min), Math.min(to, max), candidates, candidateCount, out);
        }
        if (nullCount() == 0) {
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
