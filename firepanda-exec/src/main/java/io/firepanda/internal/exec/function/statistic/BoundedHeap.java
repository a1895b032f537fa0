package io.firepanda.internal.exec.function.statistic;

import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.order.Direction;

/**
 * Finds the first rows by a key, with a binary heap that has the worst of them on top. It moves its entries as C++'s
 * standard heap does, so rows that tie come out as they do from DuckDB.
 */
final class BoundedHeap {
    private final Vector keys;
    private final Direction direction;
    private final int[] rows;

    private BoundedHeap(Vector keys, boolean greatest, int capacity) {
        this.keys = keys;
        this.direction = new Direction(greatest, false);
        this.rows = new int[capacity];
    }

    /** The {@code count} rows with the least or the greatest keys, best first and NULLs last. There must be that many. */
    static int[] first(Vector keys, boolean greatest, int count) {
        BoundedHeap heap = new BoundedHeap(keys, greatest, count);
        for (int row = 0; row < keys.size(); row++) {
            if (row < count) {
                heap.siftUp(row, row);
            } else if (heap.beats(row, heap.rows[0])) {
                heap.moveTopTo(count - 1);
                heap.siftUp(count - 1, row);
            }
        }
        for (int last = count - 1; last > 0; last--) {
            heap.moveTopTo(last);
        }
        return heap.rows;
    }

    private boolean beats(int row, int other) {
        return direction.compare(keys, row, keys, other) < 0;
    }

    private void siftUp(int from, int row) {
        int hole = from;
        for (; hole > 0 && beats(rows[(hole - 1) / 2], row); hole = (hole - 1) / 2) {
            rows[hole] = rows[(hole - 1) / 2];
        }
        rows[hole] = row;
    }

    /** Puts the worst row in the last place, and makes a heap of the places before it. */
    private void moveTopTo(int last) {
        int displaced = rows[last];
        rows[last] = rows[0];
        int hole = 0;
        for (int left = 1; left < last; left = 2 * hole + 1) {
            int child = left + 1 < last && !beats(rows[left + 1], rows[left]) ? left + 1 : left;
            rows[hole] = rows[child];
            hole = child;
        }
        siftUp(hole, displaced);
    }
}
