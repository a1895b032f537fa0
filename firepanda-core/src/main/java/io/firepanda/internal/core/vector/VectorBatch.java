package io.firepanda.internal.core.vector;

/** A batch whose vectors are all there. */
public final class VectorBatch implements Batch {
    private final Vector[] columns;
    private int size;

    /** An empty batch over the given vectors. The array is shared, so its producer may swap vectors in it. */
    public VectorBatch(Vector... columns) {
        this.columns = columns;
    }

    /** States the number of rows, which a batch without columns has too. */
    public VectorBatch withSize(int rows) {
        size = rows;
        return this;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public Vector column(int column) {
        return columns[column];
    }
}
