package io.firepanda.internal.exec.kernel;

import io.firepanda.internal.core.vector.ListVector;
import io.firepanda.internal.core.vector.RunExpansion;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.types.DataType;

/** The elements of a vector's lists laid end to end, in row order and without any that no row views. */
public final class FlatElements {
    private final Vector values;
    private final RunExpansion lists = new RunExpansion();
    private int[] offsets = new int[1];
    private int[] sources = new int[0];
    private int[] owners = new int[0];
    private int rows;

    public FlatElements(DataType listType) {
        values = Vector.of(listType.elementType());
    }

    /** Lays out the lists of {@code count} rows; a NULL list has no elements. The result borrows from them. */
    public void read(ListVector source, int count) {
        rows = count;
        offsets = Vector.grown(offsets, count + 1);
        lists.resetTo(source, count);
        int[] lengths = lists.lengths();
        long total = 0;
        for (int row = 0; row < count; row++) {
            total += lengths[row];
            offsets[row + 1] = (int) total;
        }
        int size = SizeLimits.elements((double) total);
        sources = Vector.grown(sources, size);
        owners = Vector.grown(owners, size);
        lists.next(owners, sources, size);
        values.gather(source.elements(), sources, size);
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
