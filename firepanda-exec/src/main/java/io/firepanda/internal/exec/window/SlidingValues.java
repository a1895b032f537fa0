package io.firepanda.internal.exec.window;

import io.firepanda.internal.core.hash.GroupTable;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.StructVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.types.DataType;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;

/**
 * Aggregates of how often each value is in a frame, for frames that only advance. Rows enter and leave one at a
 * time, so a frame costs what has changed and not its length.
 */
final class SlidingValues {
    private final Frames frames;
    private final Partitions input;
    private final Vector values;
    /** The number of each row's value, or -1 for a row that does not count. */
    private final int[] codes;
    /** The next row with the same value, or the number of rows. */
    private final int[] nextEqual;

    private final int[] counts;
    /** For each value in the frame, its first row there. */
    private final int[] firstRows;

    private int start;
    private int end;

    /** Is told of a row once the counts include it, for a change of 1, or no longer do, for -1. */
    @FunctionalInterface
    private interface Listener {
        void changed(int row, int change);
    }

    SlidingValues(Frames frames, Partitions input, Vector values, IntPredicate takesPart) {
        this.frames = frames;
        this.input = input;
        this.values = values;
        GroupTable table = new GroupTable(List.of(values.type()));
        codes = table.findOrAdd(new Vector[] {values}, input.size());
        counts = new int[table.size()];
        firstRows = new int[table.size()];
        nextEqual = new int[input.size()];
        Arrays.fill(firstRows, input.size());
        for (int row = input.size() - 1; row >= 0; row--) {
            if (takesPart.test(row)) {
                nextEqual[row] = firstRows[codes[row]];
                firstRows[codes[row]] = row;
            } else {
                codes[row] = -1;
            }
        }
    }

    private void moveTo(int row, Listener listener) {
        if (row % Batch.CAPACITY == 0) {
            input.context().checkCancelled();
        }
        for (; end < Math.max(frames.end(row, 0), frames.start(row, 0)); end++) {
            if (codes[end] >= 0) {
                counts[codes[end]]++;
                listener.changed(end, 1);
            }
        }
        for (; start < frames.start(row, 0); start++) {
            if (codes[start] >= 0) {
                counts[codes[start]]--;
                firstRows[codes[start]] = nextEqual[start];
                listener.changed(start, -1);
            }
        }
    }

    /**
     * The most frequent value, and of those the one that comes first. A tournament among the values is replayed from
     * the one that changed.
     */
    Vector modes() {
        int leaves = counts.length;
        int[] winners = new int[2 * leaves];
        for (int node = 2 * leaves - 1; node > 0; node--) {
            winners[node] = node >= leaves ? node - leaves : winners[2 * node];
        }
        Listener replay = (row, change) -> {
            for (int node = (leaves + codes[row]) / 2; node > 0; node /= 2) {
                int left = winners[2 * node];
                int right = winners[2 * node + 1];
                winners[node] = counts[left] > counts[right]
                                || (counts[left] == counts[right] && firstRows[left] < firstRows[right])
                        ? left
                        : right;
            }
        };
        int[] picked = new int[input.size()];
        for (int row = 0; row < picked.length; row++) {
            moveTo(row, replay);
            picked[row] = counts[winners[1]] == 0 ? -1 : firstRows[winners[1]];
        }
        Vector out = Vector.of(values.type());
        out.gatherOrNull(values, picked, picked.length);
        return out;
    }

    /**
     * The states of {@code sum(DISTINCT)} or {@code avg(DISTINCT)} of a LONG-lane column: a count, and a sum of 128
     * bits.
     */
    Vector distinctSums(DataType stateType) {
        StructVector states = new StructVector(stateType);
        states.reset(input.size());
        long[] numbers = values.asLongs().values();
        // The count, and the sums of the upper and the lower 32 bits, neither of which can overflow.
        long[] totals = new long[3];
        Listener sum = (row, change) -> {
            if (counts[codes[row]] == Math.max(change, 0)) {
                totals[0] += change;
                totals[1] += change * (numbers[row] >> Integer.SIZE);
                totals[2] += change * (numbers[row] & 0xFFFFFFFFL);
            }
        };
        for (int row = 0; row < input.size(); row++) {
            moveTo(row, sum);
            states.field(0).asLongs().values()[row] = totals[0];
            long upper = totals[1] + (totals[2] >> Integer.SIZE);
            states.field(1).asInt128().set(row, upper >> Integer.SIZE, upper << Integer.SIZE | totals[2] & 0xFFFFFFFFL);
        }
        return states;
    }
}
