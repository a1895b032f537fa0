package io.firepanda.internal.exec.kernel;

import io.firepanda.internal.core.vector.ListVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.types.DataType;

/** The elements of a vector's lists laid end to end, in row order and without any that no row views. */
public final class FlatElements {
    private final Vector values;
    private int[] offsets = new int[1];
    private int[] sources = new int[0];
    private int[] owners = new int[0];
    private int rows;

    public FlatElements(DataType listType) {
        values = Vector.of(listType.elementType());
    }

    /** Lays out the lists of {@code count} rows; a NULL list has no elements. The result borrows from them. */
    public void read(ListVector lists, int count) {
        rows = count;
        if (offsets.length <= count) {
            offsets = new int[count + 1];
        }
        for (int row = 0; row < count; row++) {
            offsets[row + 1] = SizeLimits.elements((long) offsets[row] + (lists.isNull(row) ? 0 : lists.length(row)));
        }
        if (sources.length < size()) {
            sources = new int[size()];
            owners = new int[size()];
        }
        for (int row = 0; row < count; row++) {
            for (int at = offsets[row]; at < offsets[row + 1]; at++) {
                sources[at] = lists.start(row) + at - offsets[row];
                owners[at] = row;
            }
        }
        values.gather(lists.elements(), sources, size());
    }

    public Vector values() {
        return values;
    }

    public int size() {
        return offsets[rows];
    }

    /** For each element, the row whose list it is in. */
    public int[] owners() {
        return owners;
    }

    public int start(int row) {
        return offsets[row];
    }

    public int end(int row) {
        return offsets[row + 1];
    }

    /** Gives each list of {@code out} the range that its row has here. */
    public void copyShape(ListVector out) {
        for (int row = 0; row < rows; row++) {
            out.setView(row, start(row), end(row) - start(row));
        }
    }
}
