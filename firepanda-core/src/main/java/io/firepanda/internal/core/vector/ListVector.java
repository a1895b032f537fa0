package io.firepanda.internal.core.vector;

import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** LIST. Each row is a view of {@link #elements}; views may come in any order, overlap, or leave elements out. */
public final class ListVector extends Vector {
    private final Vector own;
    private Vector elements;
    private int[] starts = new int[0];
    private int[] lengths = new int[0];

    public ListVector(DataType type) {
        super(type);
        own = Vector.of(type.elementType());
        elements = own;
    }

    /** The elements. After a reset they are empty, and the producer adds to them. */
    public Vector elements() {
        return elements;
    }

    public int start(int row) {
        return starts[row];
    }

    public int length(int row) {
        return lengths[row];
    }

    /** At least the sum of the lengths of the rows, as {@link BytesVector#totalLengthBound} is. */
    public long totalLengthBound() {
        return size() * Selections.unsignedOr(lengths, size());
    }

    /** Points a row at a range of {@link #elements}. */
    public void setView(int row, int start, int length) {
        starts[row] = start;
        lengths[row] = length;
    }

    /** Writes the start and the length of the first rows to arrays. A NULL is empty. */
    void copyViews(int count, int[] toStarts, int[] toLengths) {
        System.arraycopy(starts, 0, toStarts, 0, count);
        System.arraycopy(lengths, 0, toLengths, 0, count);
        if (mayHaveNulls()) {
            boolean[] nulls = nulls();
            for (int row = 0; row < count; row++) {
                toLengths[row] &= Selections.maskUnless(nulls[row]);
            }
        }
    }

    /** After a reset, makes the rows views of someone else's elements. */
    public void borrow(Vector otherElements) {
        elements = otherElements;
    }

    private Vector ownElements() {
        if (elements != own) {
            own.reset(0);
            for (int row = 0; row < size(); row++) {
                if (!isNull(row)) {
                    int start = own.size();
                    own.append(elements, starts[row], lengths[row]);
                    starts[row] = start;
                }
            }
            elements = own;
        }
        return own;
    }

    @Override
    void forget() {
        own.reset(0);
        elements = own;
    }

    @Override
    void prepareResize(int rows) {
        if (rows > size()) {
            ownElements();
        }
    }

    @Override
    void grow(int newCapacity) {
        starts = Arrays.copyOf(starts, newCapacity);
        lengths = Arrays.copyOf(lengths, newCapacity);
    }

    @Override
    void gatherValues(Vector source, int[] rows, int count) {
        ListVector from = source.asList();
        elements = from.elements;
        Selections.gather(from.starts, rows, count, starts);
        Selections.gather(from.lengths, rows, count, lengths);
    }

    @Override
    void copyValue(int row, Vector source, int sourceRow) {
        ListVector from = source.asList();
        Vector target = ownElements();
        setView(row, target.size(), from.lengths[sourceRow]);
        target.append(from.elements, from.starts[sourceRow], from.lengths[sourceRow]);
    }

    @Override
    Object box(int row) {
        List<@Nullable Object> items = new ArrayList<>(lengths[row]);
        for (int index = 0; index < lengths[row]; index++) {
            items.add(elements.get(starts[row] + index));
        }
        return Collections.unmodifiableList(items);
    }

    @Override
    void unbox(int row, Object payload) {
        List<?> items = (List<?>) payload;
        Vector target = ownElements();
        setView(row, target.size(), items.size());
        for (Object item : items) {
            target.set(target.addRow(), item);
        }
    }

    /** Whether two rows that are not NULL have the same elements. */
    public boolean valueEquals(int row, ListVector other, int otherRow) {
        int length = lengths[row];
        int from = starts[row];
        int otherFrom = other.starts[otherRow];
        if (length != other.lengths[otherRow]) {
            return false;
        } else if (elements.mayHaveNulls() || other.elements.mayHaveNulls()) {
            return compareValues(row, other, otherRow) == 0;
        } else if (elements instanceof LongVector longs) {
            long[] right = other.elements.asLongs().values();
            return Arrays.equals(longs.values(), from, from + length, right, otherFrom, otherFrom + length);
        } else if (elements instanceof BytesVector strings) {
            int index = 0;
            while (index < length && strings.valueEquals(from + index, other.elements.asBytes(), otherFrom + index)) {
                index++;
            }
            return index == length;
        }
        return compareValues(row, other, otherRow) == 0;
    }

    @Override
    int compareValues(int row, Vector other, int otherRow) {
        ListVector right = other.asList();
        int shared = Math.min(lengths[row], right.lengths[otherRow]);
        for (int index = 0; index < shared; index++) {
            int order = elements.compare(starts[row] + index, right.elements, right.starts[otherRow] + index);
            if (order != 0) {
                return order;
            }
        }
        return Integer.compare(lengths[row], right.lengths[otherRow]);
    }

    @Override
    long hashValue(int row) {
        long hash = Hashes.mix(lengths[row]);
        for (int index = 0; index < lengths[row]; index++) {
            hash = Hashes.combine(hash, elements.hash(starts[row] + index));
        }
        return hash;
    }

    @Override
    long valueBytes() {
        return 2L * Integer.BYTES * starts.length + own.retainedBytes();
    }
}
