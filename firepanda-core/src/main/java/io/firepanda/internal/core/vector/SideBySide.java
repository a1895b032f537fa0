package io.firepanda.internal.core.vector;

/** The columns of one batch followed by those of another of the same size. */
public final class SideBySide implements Batch {
    private final int leftWidth;
    private Batch left = this;
    private Batch right = this;

    public SideBySide(int leftWidth) {
        this.leftWidth = leftWidth;
    }

    public Batch of(Batch newLeft, Batch newRight) {
        assert newLeft.size() == newRight.size();
        left = newLeft;
        right = newRight;
        return this;
    }

    @Override
    public int size() {
        return left.size();
    }

    @Override
    public Vector column(int column) {
        return column < leftWidth ? left.column(column) : right.column(column - leftWidth);
    }

    @Override
    public void gather(int column, int[] rows, int count, Vector out) {
        if (column < leftWidth) {
            left.gather(column, rows, count, out);
        } else {
            right.gather(column - leftWidth, rows, count, out);
        }
    }
}
