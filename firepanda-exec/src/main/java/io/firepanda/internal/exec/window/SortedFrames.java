package io.firepanda.internal.exec.window;

import java.util.function.IntPredicate;

/** Each row's frame as if it were sorted in another order than the window's. */
final class SortedFrames {
    private final int[] order;
    private final WaveletMatrix places;

    /**
     * @param order all rows, sorted
     * @param counts which rows belong to frames at all
     */
    SortedFrames(Frames frames, int[] order, IntPredicate counts) {
        int[] placeOf = new int[order.length];
        for (int place = 0; place < order.length; place++) {
            placeOf[order[place]] = counts.test(order[place]) ? place : order.length;
        }
        this.order = order;
        this.places = new WaveletMatrix(placeOf, frames);
    }

    int size(int row) {
        return countBefore(row, order.length);
    }

    /** How many members of a row's frame come before a place in the order of all rows. */
    int countBefore(int row, int place) {
        return places.countBelow(row, place);
    }

    /** The member of a row's frame that has a rank, from 0 to below its {@link #size}. */
    int member(int row, int rank) {
        return order[places.select(row, rank)];
    }

    /** As {@link #member}, or -1 if the frame has no such rank. */
    int memberIfAny(int row, long rank) {
        return rank >= 0 && rank < size(row) ? member(row, (int) rank) : -1;
    }
}
