package io.firepanda.internal.core.table;

import com.dynatrace.hash4j.distinctcount.HyperLogLog;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.memory.RawMemory;
import io.firepanda.internal.core.memory.ReferenceCount;
import io.firepanda.internal.core.scan.ColumnStatistics;
import io.firepanda.internal.core.vector.Lane;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.types.DataType;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.BaseFixedWidthVector;
import org.apache.arrow.vector.FieldVector;
import org.jspecify.annotations.Nullable;

/** Up to a morsel of one column. It never changes, and the tables that share it count their references. */
public abstract sealed class ColumnChunk
        permits IntegerChunk, FloatChunk, Int128Chunk, BytesChunk, DictionaryChunk, ListChunk, StructChunk {
    /** 2^11 registers, for a standard error of 2.3%. */
    static final int SKETCH_PRECISION = 11;

    private final DataType type;
    private final int size;
    private final int nullCount;
    private final FieldVector storage;
    private final RawMemory validity;
    private final ReferenceCount references = new ReferenceCount();
    private volatile @Nullable ColumnStatistics statistics;
    private volatile @Nullable HyperLogLog sketch;

    /** Takes over {@code storage}, which has room for the values, and gives it their validity bits. */
    ColumnChunk(Vector values, FieldVector storage) {
        this.type = values.type();
        this.size = values.size();
        this.storage = storage;
        this.validity = new RawMemory(storage.getValidityBuffer());
        validity.setAllBits(size);
        int nulls = 0;
        for (int row = 0; values.mayHaveNulls() && row < size; row++) {
            if (values.isNull(row)) {
                validity.clearBit(row);
                nulls++;
            }
        }
        this.nullCount = nulls;
    }

    /** Stores a copy of {@code values}. The caller holds the one reference. */
    public static ColumnChunk of(Vector values, BufferAllocator allocator) {
        return switch (Lane.of(values.type())) {
            case LONG -> IntegerChunk.store(values.asLongs(), allocator);
            case DOUBLE -> new FloatChunk(values.asDoubles(), allocator);
            case INT128 -> Int128Chunk.store(values.asInt128(), allocator);
            case BYTES -> DictionaryChunk.storeIfRepetitive(values.asBytes(), allocator);
            case LIST -> new ListChunk(values.asList(), allocator);
            case STRUCT -> new StructChunk(values.asStruct(), allocator);
        };
    }

    static <V extends BaseFixedWidthVector> V allocate(V vector, int rows) {
        vector.allocateNew(rows);
        vector.setValueCount(rows);
        return vector;
    }

    public final DataType type() {
        return type;
    }

    public final int size() {
        return size;
    }

    /** Fills {@code out} with {@code count} rows from {@code offset} on. */
    public final void read(int offset, int count, Vector out) {
        out.reset(count);
        readValues(offset, count, out);
        if (nullCount > 0) {
            boolean[] nulls = out.nulls();
            for (int index = 0; index < count; index++) {
                nulls[index] = !validity.getBit(offset + index);
            }
        }
    }

    /** Fills {@code out} with the given rows, which are counted from {@code offset}. */
    public final void gather(int offset, int[] rows, int count, Vector out) {
        out.reset(count);
        gatherValues(offset, rows, count, out);
        if (nullCount > 0) {
            boolean[] nulls = out.nulls();
            for (int index = 0; index < count; index++) {
                nulls[index] = !validity.getBit(offset + rows[index]);
            }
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
            known = HyperLogLog.create(SKETCH_PRECISION);
            Vector values = eachValue();
            for (int row = 0; row < values.size(); row++) {
                if (!values.isNull(row)) {
                    known.add(values.hash(row));
                }
            }
            sketch = known;
        }
        return known;
    }

    /** A vector that has each of the chunk's values at least once, and no other. */
    Vector eachValue() {
        Vector values = Vector.of(type);
        read(0, size, values);
        return values;
    }

    /** The value of the first row with each stored number, where those lie in a short range from {@code min} on. */
    final Vector firstOfEach(PackedIntegers numbers, long min, int range) {
        boolean[] seen = new boolean[range];
        int[] rows = new int[range];
        int found = 0;
        for (int row = 0; row < size && found < range; row++) {
            int number = (int) (numbers.memory().getInteger(row, numbers.width()) - min);
            if (!seen[number] && isValid(row)) {
                seen[number] = true;
                rows[found++] = row;
            }
        }
        Vector values = Vector.of(type);
        gather(0, rows, found, values);
        return values;
    }

    ColumnStatistics findExtremes() {
        Vector values = eachValue();
        int least = -1;
        int greatest = -1;
        for (int row = 0; row < values.size(); row++) {
            if (!values.isNull(row)) {
                least = least < 0 || values.compare(row, values, least) < 0 ? row : least;
                greatest = greatest < 0 || values.compare(row, values, greatest) > 0 ? row : greatest;
            }
        }
        return new ColumnStatistics(Value.at(values, least), Value.at(values, greatest), nullCount);
    }

    final int nullCount() {
        return nullCount;
    }

    final boolean isValid(int row) {
        return validity.getBit(row);
    }

    final RawMemory data() {
        return new RawMemory(storage.getDataBuffer());
    }

    final FieldVector storage() {
        return storage;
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
            storage.close();
            releaseChildren();
        }
    }

    void releaseChildren() {}

    abstract void readValues(int offset, int count, Vector out);

    abstract void gatherValues(int offset, int[] rows, int count, Vector out);
}
