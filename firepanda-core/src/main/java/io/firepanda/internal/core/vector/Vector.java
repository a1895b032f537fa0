package io.firepanda.internal.core.vector;

import io.firepanda.errors.LimitExceededException;
import io.firepanda.internal.core.jit.OutOfLine;
import io.firepanda.internal.core.memory.Heap;
import io.firepanda.types.DataType;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A growable run of values of one type, with NULL flags.
 *
 * <p>Whoever creates a vector is the only one to write it, and reuses it from batch to batch. A reader may rely on it
 * only until that producer's next batch, and keeps values by {@link #append} or {@link #copy}. What lies under a NULL
 * is undefined: a kernel may compute on it in a fixed-width lane, but must neither raise for it nor follow it.
 */
public abstract sealed class Vector
        permits LongVector, DoubleVector, Int128Vector, BytesVector, ListVector, StructVector {
    /** The longest array that every JVM allocates. */
    static final int MAX_ARRAY_LENGTH = Integer.MAX_VALUE - 16;

    private static final boolean[] NO_NULLS = new boolean[Batch.CAPACITY];

    private final DataType type;
    private int size;
    private int capacity;

    /** Meaningful only while {@code mayHaveNulls}, so that vectors without NULLs never touch it. */
    private boolean[] nulls = new boolean[0];

    private boolean mayHaveNulls;

    Vector(DataType type) {
        this.type = type;
    }

    /** An empty vector in the type's lane. */
    public static Vector of(DataType type) {
        return OutOfLine.get(() -> create(type));
    }

    private static Vector create(DataType type) {
        return switch (Lane.of(type)) {
            case LONG -> new LongVector(type);
            case DOUBLE -> new DoubleVector(type);
            case INT128 -> new Int128Vector(type);
            case BYTES -> new BytesVector(type);
            case LIST -> new ListVector(type);
            case STRUCT -> new StructVector(type);
        };
    }

    public static Vector[] of(List<DataType> types) {
        Vector[] vectors = new Vector[types.size()];
        Arrays.setAll(vectors, index -> of(types.get(index)));
        return vectors;
    }

    public final DataType type() {
        return type;
    }

    public final int size() {
        return size;
    }

    /** Starts over with {@code rows} rows, none NULL, whose values are yet to be written. */
    public final void reset(int rows) {
        size = 0;
        mayHaveNulls = false;
        forget();
        resize(rows);
    }

    /** Keeps the first rows. New rows are not NULL, and their values are yet to be written. Arrays may move. */
    public final void resize(int rows) {
        if (rows < 0) {
            throw new LimitExceededException("An operator cannot hold more than " + MAX_ARRAY_LENGTH + " rows");
        }
        prepareResize(rows);
        if (rows > capacity) {
            OutOfLine.run(() -> growTo(rows));
        }
        if (mayHaveNulls && rows > size) {
            if (nulls.length < capacity) {
                nulls = Arrays.copyOf(nulls, capacity);
            }
            Arrays.fill(nulls, size, rows, false);
        }
        size = rows;
    }

    private void growTo(int rows) {
        capacity = grownCapacity(capacity, rows, this instanceof Int128Vector ? 2 * Long.BYTES : Long.BYTES);
        grow(capacity);
    }

    /** Adds one row, yet to be written, and gives its index. */
    public final int addRow() {
        resize(size + 1);
        return size - 1;
    }

    /** Empties the vector, and makes room for so many rows. */
    public final void expectRows(int rows) {
        reset(rows);
        reset(0);
    }

    /** The length to grow an array of numbers to, once the {@link Heap} has admitted it. */
    public static int grownCapacity(int capacity, int needed) {
        return grownCapacity(capacity, needed, Long.BYTES);
    }

    /** The length of an array with two numbers for each row. */
    public static int pairs(int rows) {
        if (rows > MAX_ARRAY_LENGTH / 2) {
            throw new LimitExceededException("An operator cannot hold more than " + MAX_ARRAY_LENGTH / 2 + " sums");
        }
        return 2 * rows;
    }

    /** The array itself if it has this length, and otherwise a longer copy. */
    public static int[] grown(int[] array, int length) {
        return array.length >= length
                ? array
                : Arrays.copyOf(array, grownCapacity(array.length, length, Integer.BYTES));
    }

    public static long[] grown(long[] array, int length) {
        return array.length >= length ? array : Arrays.copyOf(array, grownCapacity(array.length, length));
    }

    static int grownCapacity(int capacity, int needed, int elementBytes) {
        return OutOfLine.getAsInt(() -> {
            long filled = Heap.filled(Math.max(needed, 2L * capacity) * elementBytes) / elementBytes;
            int grown = (int) Math.max(needed, Math.min(filled, MAX_ARRAY_LENGTH));
            Heap.admit((long) grown * elementBytes);
            return grown;
        });
    }

    /** False promises that no row is NULL. */
    public final boolean mayHaveNulls() {
        return mayHaveNulls;
    }

    public final boolean isNull(int row) {
        return mayHaveNulls && nulls[row];
    }

    /** The NULL flags, for reading when {@link #mayHaveNulls}, or for the vector's producer to write. */
    public final boolean[] nulls() {
        if (!mayHaveNulls) {
            if (nulls.length < capacity) {
                nulls = new boolean[capacity];
            } else {
                Arrays.fill(nulls, 0, size, false);
            }
            mayHaveNulls = true;
        }
        return nulls;
    }

    public final void setNull(int row) {
        nulls()[row] = true;
    }

    public final void clearNull(int row) {
        if (mayHaveNulls) {
            nulls[row] = false;
        }
    }

    /** Makes {@link #mayHaveNulls} exact, so that kernels take their quicker loops where no row is NULL. */
    public final void tightenNulls() {
        for (int first = 0; mayHaveNulls && first < size; first += NO_NULLS.length) {
            int count = Math.min(NO_NULLS.length, size - first);
            if (!Arrays.equals(nulls, first, first + count, NO_NULLS, 0, count)) {
                return;
            }
        }
        mayHaveNulls = false;
    }

    /** Starts over with {@code rows} NULLs. */
    public final void resetToNulls(int rows) {
        reset(rows);
        Arrays.fill(nulls(), 0, rows, true);
    }

    /** Also makes NULL each row that is NULL in {@code other}. */
    public final void addNulls(Vector other) {
        if (other.mayHaveNulls && !mayHaveNulls) {
            System.arraycopy(other.nulls, 0, nulls(), 0, size);
        } else if (other.mayHaveNulls) {
            OutOfLine.run(() -> Selections.addFlags(other.nulls, size, nulls));
        }
    }

    /**
     * Becomes the given rows of {@code source}, another vector of the same lane and shape. Strings and list elements
     * are borrowed, not copied, so the result lasts only while the source stays as it is.
     */
    public final void gather(Vector source, int[] rows, int count) {
        gatherPresent(source, rows, count);
        if (source.mayHaveNulls) {
            gatherNulls(source, rows, count);
        }
    }

    /** As {@link #gather}, for rows that are known not to be NULL. */
    public final void gatherPresent(Vector source, int[] rows, int count) {
        OutOfLine.run(() -> {
            reset(count);
            gatherValues(source, rows, count);
        });
    }

    final void gatherNulls(Vector source, int[] rows, int count) {
        OutOfLine.run(() -> Selections.gather(source.nulls, rows, count, nulls()));
    }

    /** As {@link #gather}, where a negative row gives NULL. */
    public final void gatherOrNull(Vector source, int[] rows, int count) {
        if (source.size == 0) {
            resetToNulls(count);
            return;
        }
        int[] clamped = new int[count];
        boolean hasNulls = Selections.clampNegatives(rows, count, clamped);
        gather(source, clamped, count);
        if (hasNulls) {
            Selections.flagNegatives(rows, count, nulls());
        }
    }

    /** Overwrites one row with a deep copy of a row of another vector. */
    public final void copy(int row, Vector source, int sourceRow) {
        if (source.isNull(sourceRow)) {
            setNull(row);
        } else {
            clearNull(row);
            copyValue(row, source, sourceRow);
        }
    }

    /** Adds a deep copy of all of {@code source}. */
    public final void append(Vector source) {
        append(source, 0, source.size);
    }

    /** Adds a deep copy of {@code count} rows of {@code source}, from {@code offset} on. */
    public final void append(Vector source, int offset, int count) {
        int start = size;
        resize(start + count);
        appendValues(start, source, offset, count);
        if (source.mayHaveNulls) {
            System.arraycopy(source.nulls, offset, nulls(), start, count);
        }
    }

    /** As {@link #append}, for operator state, which may go on sharing what never changes: a dictionary. */
    public final void appendSharing(Vector source, int offset, int count) {
        OutOfLine.run(() -> appendOrShare(source, offset, count));
    }

    void appendOrShare(Vector source, int offset, int count) {
        append(source, offset, count);
    }

    /** One row as a {@link io.firepanda.internal.core.Value} payload. It boxes: not for hot loops. */
    public final @Nullable Object get(int row) {
        return isNull(row) ? null : box(row);
    }

    /** Overwrites one row with a {@link io.firepanda.internal.core.Value} payload. */
    public final void set(int row, @Nullable Object payload) {
        if (payload == null) {
            setNull(row);
        } else {
            clearNull(row);
            unbox(row, payload);
        }
    }

    /** The total order of ORDER BY: NULL is last, NaN is above every number and equals itself, -0.0 equals 0.0. */
    public final int compare(int row, Vector other, int otherRow) {
        boolean isNull = isNull(row);
        boolean otherIsNull = other.isNull(otherRow);
        return isNull || otherIsNull ? Boolean.compare(isNull, otherIsNull) : compareValues(row, other, otherRow);
    }

    /** A well-mixed hash that is the same for rows that {@link #compare} as equal. */
    public final long hash(int row) {
        return isNull(row) ? Hashes.NULL : hashValue(row);
    }

    /** The heap that this vector owns. */
    public final long retainedBytes() {
        return nulls.length + valueBytes();
    }

    public final LongVector asLongs() {
        return (LongVector) this;
    }

    public final DoubleVector asDoubles() {
        return (DoubleVector) this;
    }

    public final Int128Vector asInt128() {
        return (Int128Vector) this;
    }

    public final BytesVector asBytes() {
        return (BytesVector) this;
    }

    public final ListVector asList() {
        return (ListVector) this;
    }

    public final StructVector asStruct() {
        return (StructVector) this;
    }

    /** Drops all that is known about, or borrowed for, the old values. */
    void forget() {}

    /** Called before the size changes. */
    void prepareResize(int rows) {}

    abstract void grow(int newCapacity);

    abstract void gatherValues(Vector source, int[] rows, int count);

    abstract void copyValue(int row, Vector source, int sourceRow);

    void appendValues(int start, Vector source, int offset, int count) {
        for (int index = 0; index < count; index++) {
            if (!source.isNull(offset + index)) {
                copyValue(start + index, source, offset + index);
            }
        }
    }

    abstract Object box(int row);

    abstract void unbox(int row, Object payload);

    abstract int compareValues(int row, Vector other, int otherRow);

    abstract long hashValue(int row);

    abstract long valueBytes();
}
