package io.firepanda.internal.exec.window;

/**
 * Two partial states for each row, of which any frame is at most two, for frames that only move forward. When a
 * frame starts past the last pivot, its end becomes the next one. The rows before a pivot get the state from
 * themselves up to it, and those after it the state from it up to themselves.
 */
final class SlidingStates {
    /** Queues the merge of one state into another. */
    @FunctionalInterface
    interface Merges {
        void add(int source, int target);
    }

    private final Frames frames;
    private final int size;
    private int pivot;

    /** State i starts as that of row i, and state {@code size + i} as empty. */
    SlidingStates(Frames frames, int size) {
        this.frames = frames;
        this.size = size;
    }

    /** Lists, in the order in which they must be made, the merges that turn those into the partial states. */
    void build(int[] owners, int count, Merges merges) {
        int reached = 0;
        pivot = 0;
        for (int frame = 0; frame < count; frame++) {
            int end = frames.end(owners[frame], 0);
            if (frames.start(owners[frame], 0) < end) {
                reached = movesPivot(owners[frame]) ? end : reached;
                for (; reached < end; reached++) {
                    if (reached > pivot) {
                        merges.add(size + reached - 1, size + reached);
                    }
                    merges.add(reached, size + reached);
                }
            }
        }
        // Only now, since this overwrites the rows' own states.
        pivot = 0;
        for (int frame = 0; frame < count; frame++) {
            int start = frames.start(owners[frame], 0);
            if (start < frames.end(owners[frame], 0) && movesPivot(owners[frame])) {
                for (int row = pivot - 2; row >= start; row--) {
                    merges.add(row + 1, row);
                }
            }
        }
        pivot = 0;
    }

    /**
     * Adds the states of a row's frame to a group. It must be called for the same rows as {@link #build} was given, in
     * order.
     */
    void addFrame(int row, int group, Merges merges) {
        int start = frames.start(row, 0);
        int end = frames.end(row, 0);
        if (start < end) {
            movesPivot(row);
            merges.add(start, group);
            if (end > pivot) {
                merges.add(size + end - 1, group);
            }
        }
    }

    private boolean movesPivot(int row) {
        boolean moves = frames.start(row, 0) >= pivot;
        pivot = moves ? frames.end(row, 0) : pivot;
        return moves;
    }
}
