package io.firepanda.internal.storage;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.jit.OutOfLine;
import io.firepanda.internal.core.memory.Caches;
import io.firepanda.internal.core.memory.MemoryPool;
import io.firepanda.internal.core.memory.OffHeapBuffer;
import io.firepanda.internal.core.source.ColumnStatistics;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Scratch;
import io.firepanda.internal.core.vector.Selections;
import io.firepanda.internal.core.vector.SimdSelections;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.types.DataType;
import java.math.BigInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Any column of the LONG lane, or a 128-bit one whose values all fit a {@code long}, at the narrowest width. */
final class IntegerChunk extends ColumnChunk {
    /** Building an index was measured at the time of about this many scans, so waiting for them at most doubles the work. */
    private static final int SCANS_BEFORE_INDEX = 3;

    private final PackedIntegers integers;
    private final long min;
    private final long max;

    /**
     * What is stored for a NULL: one past the greatest value if that fits, so that no one need read the validity bits,
     * or else the least.
     */
    private final long underNulls;

    // Guarded by the lock.
    private Caches.@Nullable Entry<ChunkIndex> index;
    private int scansWithoutIndex;

    private IntegerChunk(Vector values, long min, long max, OffHeapBuffer data, int width, MemoryPool memory) {
        super(values, data, memory);
        this.integers = new PackedIntegers(data(), width);
        this.min = min;
        this.max = max;
        this.underNulls = max < Long.MAX_VALUE
                        && PackedIntegers.widthFor(min, max + 1) <= width
                        && !type().equals(DataType.BOOLEAN)
                ? max + 1
                : min;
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
                chunk.integers.put(row, chunk.underNulls);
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

    long min() {
        return min;
    }

    long max() {
        return max;
    }

    /** The index, for a scan that wants few rows. It is built once enough such scans have counted, if there is room. */
    synchronized @Nullable ChunkIndex index(Caches caches, boolean counts) {
        ChunkIndex known = index == null ? null : index.get();
        if (known == null && counts && ++scansWithoutIndex >= SCANS_BEFORE_INDEX) {
            scansWithoutIndex = 0;
            if (caches.hasRoomFor(ChunkIndex.bytes(size()))) {
                known = new ChunkIndex(integers, size(), min, nullCount() == 0 ? max : Math.max(max, underNulls));
                index = caches.keep(known, ChunkIndex.bytes(size()));
            }
        }
        return known;
    }

    @Override
    synchronized void releaseChildren() {
        if (index != null) {
            index.close();
        }
    }

    /**
     * See {@link Batch#selectRange}. The offset is a multiple of 8. {@code isRare} says that hardly any row is
     * expected to pass.
     */
    int selectRange(
            int offset,
            long from,
            long to,
            int @Nullable [] rows,
            int count,
            int[] out,
            boolean isRare,
            Scratch scratch) {
        long least = Math.max(from, min);
        long greatest = Math.min(to, max);
        if (least > greatest) {
            return 0;
        }
        int selected = least == min && greatest == max && nullCount() == 0
                ? Selections.all(rows, count, out)
                : rows != null
                        ? integers.keepRange(offset, least, greatest, rows, count, out)
                        : selectFromAll(offset, least, greatest, count, out, isRare, scratch);
        return nullCount() > 0 && underNulls == least ? selectNulls(offset, false, out, selected, out) : selected;
    }

    private int selectFromAll(
            int offset, long least, long greatest, int count, int[] out, boolean isRare, Scratch scratch) {
        SimdSelections simd = SimdSelections.of(count);
        if (simd != null && offset % Long.BYTES == 0) {
            return integers.selectRange(simd, offset, least, greatest, count, out, scratch);
        }
        return min >= 0 && integers.width() <= Short.BYTES
                ? integers.selectRangeByWords(offset, least, greatest, count, out)
                : integers.selectRange(offset, least, greatest, count, out, isRare);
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
        out.asInt128().extendSigns(out.size());
    }

    @Override
    void forEachValue(Consumer<Vector> action) {
        if (max - min >= 0 && max - min < size()) {
            forFirstOfEach(integers, min, (int) (max - min) + 1, action);
        } else {
            super.forEachValue(action);
        }
    }

    @Override
    void gatherNulls(int offset, int[] rows, int count, Vector out) {
        if (underNulls <= max) {
            super.gatherNulls(offset, rows, count, out);
        } else if (!OutOfLine.get(() -> Selections.areAllWithin(lowWords(out), count, min, max))) {
            // Only then, since rows that a filter on this column has left have no NULL, and take quicker loops without
            // flags.
            OutOfLine.run(() -> Selections.flagEqual(lowWords(out), underNulls, count, out.nulls()));
        }
    }

    @Override
    ColumnStatistics findExtremes() {
        return new ColumnStatistics(
                Value.exact(type(), BigInteger.valueOf(min)),
                Value.exact(type(), BigInteger.valueOf(max)),
                nullCount());
    }
}
