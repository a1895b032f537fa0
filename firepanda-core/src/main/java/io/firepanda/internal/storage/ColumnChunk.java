package io.firepanda.internal.storage;

import com.dynatrace.hash4j.distinctcount.HyperLogLog;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.hash.Keys;
import io.firepanda.internal.core.jit.OutOfLine;
import io.firepanda.internal.core.memory.MemoryPool;
import io.firepanda.internal.core.memory.OffHeapBuffer;
import io.firepanda.internal.core.memory.RawMemory;
import io.firepanda.internal.core.memory.ReferenceCount;
import io.firepanda.internal.core.source.ColumnStatistics;
import io.firepanda.internal.core.source.FieldSelection;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.BytesVector;
import io.firepanda.internal.core.vector.DoubleVector;
import io.firepanda.internal.core.vector.ExtremeRows;
import io.firepanda.internal.core.vector.Lane;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Selections;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Up to a morsel of one column, as an Arrow array off the heap. It never changes, and the tables that share it count their
 * references.
 */
public abstract sealed class ColumnChunk
        permits IntegerChunk, FloatChunk, Int128Chunk, BytesChunk, DictionaryChunk, ListChunk, StructChunk {
    /** 2^11 registers, for a standard error of 2.3%. */
    static final int SKETCH_PRECISION = 11;

    private final DataType type;
    private final int size;
    private final int nullCount;
    private final OffHeapBuffer data;

    /** A bit for each row, or no bytes at all if none is NULL. */
    private final OffHeapBuffer validityBits;

    private final RawMemory validity;
    private final List<OffHeapBuffer> buffers = new ArrayList<>(2);
    private final ReferenceCount references = new ReferenceCount();
    private volatile @Nullable ColumnStatistics statistics;
    private volatile @Nullable HyperLogLog sketch;

    /** Takes over {@code data}, which has the values or room for them. */
    ColumnChunk(Vector values, OffHeapBuffer data, MemoryPool memory) {
        this.type = values.type();
        this.size = values.size();
        this.data = data;
        buffers.add(data);
        int nulls = 0;
        for (int row = 0; values.mayHaveNulls() && row < size; row++) {
            nulls += values.isNull(row) ? 1 : 0;
        }
        nullCount = nulls;
        validityBits = allocate(nulls == 0 ? 0 : (size + 63L) / Long.SIZE * Long.BYTES, memory);
        validity = validityBits.memory();
        if (nulls > 0) {
            validity.setAllBits(size);
            for (int row = 0; row < size; row++) {
                if (values.isNull(row)) {
                    validity.clearBit(row);
                }
            }
        }
    }

    /** Stores a copy of {@code values}. The caller holds the one reference. */
    public static ColumnChunk of(Vector values, MemoryPool memory) {
        return switch (Lane.of(values.type())) {
            case LONG -> IntegerChunk.store(values.asLongs(), memory);
            case DOUBLE -> new FloatChunk(values.asDoubles(), memory);
            case INT128 -> Int128Chunk.store(values.asInt128(), memory);
            case BYTES -> DictionaryChunk.storeIfRepetitive(values.asBytes(), memory);
            case LIST -> new ListChunk(values.asList(), memory);
            case STRUCT -> new StructChunk(values.asStruct(), memory);
        };
    }

    /**
     * As {@link #of}, but takes {@code stored} in place of a copy where it is laid out as a chunk is.
     *
     * @param bytes the size of {@code stored}
     * @param stored gives exactly the bytes of the same values, in Arrow's layout: for strings, those that the rows view
     */
    public static ColumnChunk over(Vector values, long bytes, Supplier<OffHeapBuffer> stored, MemoryPool memory) {
        int width = (int) (bytes / values.size());
        if (values instanceof BytesVector strings) {
            return new BytesChunk(strings, stored.get(), memory);
        } else if (values instanceof DoubleVector && width == FloatChunk.width(values.type())) {
            return new FloatChunk(values, stored.get(), memory);
        } else if (values instanceof LongVector longs && width <= Long.BYTES && !values.mayHaveNulls()) {
            return IntegerChunk.over(longs, stored.get(), width, memory);
        }
        return of(values, memory);
    }

    /** A further buffer, for a constructor: if it cannot be had, those before it are freed. */
    final OffHeapBuffer allocate(long bytes, MemoryPool memory) {
        OffHeapBuffer buffer = orFreeBuffers(() -> memory.allocate(bytes));
        buffers.add(buffer);
        return buffer;
    }

    /** Makes a further part, for a constructor: if that fails, the buffers are freed. */
    final <T> T orFreeBuffers(Supplier<T> part) {
        try {
            return part.get();
        } catch (RuntimeException | Error e) {
            freeBuffers();
            throw e;
        }
    }

    private void freeBuffers() {
        buffers.forEach(OffHeapBuffer::close);
    }

    public final DataType type() {
        return type;
    }

    public final int size() {
        return size;
    }

    /** About how many bytes the values take once each row has its own. */
    long expandedBytes() {
        return data.size();
    }

    /** Fills {@code out} with {@code count} rows from {@code offset} on. */
    public final void read(int offset, int count, Vector out) {
        out.reset(count);
        OutOfLine.run(() -> readValues(offset, count, out));
        if (nullCount > 0) {
            OutOfLine.run(() -> readNulls(offset, count, out));
        }
    }

    /** Visits only the cleared bits, a word at a time, so a run without NULLs gives a vector that has none. */
    private void readNulls(int offset, int count, Vector out) {
        for (int first = offset & -Long.SIZE; first < offset + count; first += Long.SIZE) {
            long absent = ~validity.getLong(first / Long.SIZE) & -1L << Math.max(0, offset - first);
            absent &= -1L >>> Math.max(0, first + Long.SIZE - offset - count);
            if (absent != 0) {
                for (boolean[] nulls = out.nulls(); absent != 0; absent &= absent - 1) {
                    nulls[first - offset + Long.numberOfTrailingZeros(absent)] = true;
                }
            }
        }
    }

    /** Fills {@code out} with the given rows, which are counted from {@code offset}. */
    public final void gather(int offset, int[] rows, int count, Vector out) {
        out.reset(count);
        OutOfLine.run(() -> gatherValues(offset, rows, count, out));
        if (nullCount > 0) {
            OutOfLine.run(() -> gatherNulls(offset, rows, count, out));
        }
    }

    /** As {@link #gather}, or with null rows as {@link #read}, but the fields of a struct that are not selected are NULL. */
    final void read(FieldSelection selection, int offset, int @Nullable [] rows, int count, Vector out) {
        if (!selection.isWhole() && this instanceof StructChunk struct) {
            out.reset(count);
            struct.readFields(selection, offset, rows, count, out.asStruct());
            readNulls(offset, rows, count, out);
        } else if (rows == null) {
            read(offset, count, out);
        } else {
            gather(offset, rows, count, out);
        }
    }

    /** Flags the NULLs among some rows, or with null among all. */
    final void readNulls(int offset, int @Nullable [] rows, int count, Vector out) {
        if (nullCount > 0) {
            OutOfLine.run(
                    rows == null ? () -> readNulls(offset, count, out) : () -> gatherNulls(offset, rows, count, out));
        }
    }

    /** The values have been gathered. */
    void gatherNulls(int offset, int[] rows, int count, Vector out) {
        boolean[] nulls = out.nulls();
        for (int index = 0; index < count; index++) {
            nulls[index] = !validity.getBit(offset + rows[index]);
        }
    }

    /** Exact, and computed on first use. Nested types have no min or max. */
    public final ColumnStatistics statistics() {
        ColumnStatistics known = statistics;
        if (known == null) {
            known = type.isNested() || nullCount == size ? new ColumnStatistics(null, null, nullCount) : findExtremes();
            statistics = known;
        }
        return known;
    }

    /** A sketch of the distinct values, computed on first use. The caller must not change it. */
    final HyperLogLog sketch() {
        HyperLogLog known = sketch;
        if (known == null) {
            HyperLogLog made = HyperLogLog.create(SKETCH_PRECISION);
            long[] hashes = new long[Math.min(size, Batch.CAPACITY)];
            forEachValue(values -> {
                Keys.hash(new Vector[] {values}, 0, values.size(), hashes);
                OutOfLine.run(() -> addAll(made, hashes, values));
            });
            known = made;
            sketch = made;
        }
        return known;
    }

    private static void addAll(HyperLogLog sketch, long[] hashes, Vector values) {
        for (int row = 0; row < values.size(); row++) {
            if (!values.isNull(row)) {
                sketch.add(hashes[row]);
            }
        }
    }

    /** Passes on, a batch at a time, each of the chunk's values at least once, and no other but NULL. */
    void forEachValue(Consumer<Vector> action) {
        Vector values = Vector.of(type);
        int step = Batch.rowsAtATime(size, expandedBytes());
        for (int offset = 0; offset < size; offset += step) {
            read(offset, Math.min(step, size - offset), values);
            action.accept(values);
        }
    }

    /**
     * As {@link #forEachValue}, for the first row with each stored number, where those lie in a short range from
     * {@code min} on.
     */
    final void forFirstOfEach(PackedIntegers numbers, long min, int range, Consumer<Vector> action) {
        boolean[] seen = new boolean[range];
        int[] rows = new int[Math.min(size, Batch.CAPACITY)];
        long[] stored = new long[rows.length];
        Vector values = Vector.of(type);
        for (int offset = 0, found = 0; offset < size && found < range; offset += rows.length) {
            int count = Math.min(rows.length, size - offset);
            numbers.read(offset, count, stored);
            int firsts = keepFirsts(stored, min, seen, rows, selectNulls(offset, false, null, count, rows));
            if (firsts > 0) {
                found += firsts;
                gather(offset, rows, firsts, values);
                action.accept(values);
            }
        }
    }

    private static int keepFirsts(long[] numbers, long min, boolean[] seen, int[] rows, int count) {
        int kept = 0;
        for (int index = 0; index < count; index++) {
            int number = (int) (numbers[rows[index]] - min);
            rows[kept] = rows[index];
            kept += seen[number] ? 0 : 1;
            seen[number] = true;
        }
        return kept;
    }

    /** See {@link Batch#selectNulls}. */
    final int selectNulls(int offset, boolean wanted, int @Nullable [] rows, int count, int[] out) {
        if (nullCount == 0) {
            return wanted ? 0 : Selections.all(rows, count, out);
        }
        int flip = wanted ? 1 : 0;
        int kept = 0;
        for (int index = 0; index < count; index++) {
            int row = rows == null ? index : rows[index];
            out[kept] = row;
            kept += (validity.getByte(offset + row >> 3) >> (offset + row & 7) & 1) ^ flip;
        }
        return kept;
    }

    ColumnStatistics findExtremes() {
        Vector extremes = Vector.of(type);
        extremes.resetToNulls(2);
        forEachValue(values -> OutOfLine.run(() -> widen(extremes, values)));
        return new ColumnStatistics(Value.at(extremes, 0), Value.at(extremes, 1), nullCount);
    }

    /** Makes the two rows of {@code extremes} the least and the greatest of themselves and some values. */
    private static void widen(Vector extremes, Vector values) {
        ExtremeRows rows = ExtremeRows.of(values);
        if (rows != null && values.compare(rows.least(), extremes, 0) < 0) {
            extremes.copy(0, values, rows.least());
        }
        if (rows != null && (extremes.isNull(1) || values.compare(rows.greatest(), extremes, 1) > 0)) {
            extremes.copy(1, values, rows.greatest());
        }
    }

    /** Whether the values are stored as Arrow stores their type, whose numbers have {@code width} bytes. */
    public boolean isLaidOutAs(int width) {
        return false;
    }

    /** The chunk as it is stored, with nothing copied. */
    public abstract ArrowArray asArrow();

    /** An array without children, whose buffers are the validity bits and the data. */
    final ArrowArray flatArray(String format, @Nullable ArrowArray dictionary) {
        return new ArrowArray(format, size, nullCount, List.of(validityBits, data), List.of(), dictionary);
    }

    /** Whether its values are in memory that belongs to an allocator of the host. */
    final boolean isAdopted() {
        return data.isAdopted();
    }

    final OffHeapBuffer validityBuffer() {
        return validityBits;
    }

    final OffHeapBuffer dataBuffer() {
        return data;
    }

    public final int nullCount() {
        return nullCount;
    }

    final boolean isValid(int row) {
        return nullCount == 0 || validity.getBit(row);
    }

    final RawMemory data() {
        return data.memory();
    }

    /** Adds a reference. The caller already holds one, directly or through a table. */
    public final ColumnChunk retain() {
        if (!references.tryRetain()) {
            throw new IllegalStateException("The chunk has been freed");
        }
        return this;
    }

    public final void release() {
        if (references.release()) {
            freeBuffers();
            releaseChildren();
        }
    }

    void releaseChildren() {}

    abstract void readValues(int offset, int count, Vector out);

    abstract void gatherValues(int offset, int[] rows, int count, Vector out);
}
