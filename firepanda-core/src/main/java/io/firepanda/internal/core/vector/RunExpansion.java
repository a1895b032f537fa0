package io.firepanda.internal.core.vector;

import io.firepanda.internal.core.jit.OutOfLine;
import java.util.Arrays;

/**
 * Lists the members of runs, such as the elements of lists or the matches of a join's rows. Run {@code r} has the places from
 * {@code starts[r]} on, and may be empty.
 */
public final class RunExpansion {
    /** A loop for each run is mispredicted where it ends, which was measured to pay only from this mean length on. */
    private static final int MIN_LENGTH_TO_LOOP = 12;

    private int[] starts = new int[0];
    private int[] lengths = new int[0];

    /** Where each run begins in the output. */
    private int[] offsets = new int[0];

    private int count;
    private int nextRun;
    private int endRun;

    /** Starts over with so many runs, whose {@link #starts} and {@link #lengths} the caller then writes. */
    public void reset(int runs) {
        starts = Vector.grown(starts, runs);
        lengths = Vector.grown(lengths, runs);
        offsets = Vector.grown(offsets, runs);
        count = runs;
        nextRun = 0;
    }

    public int[] starts() {
        return starts;
    }

    public int[] lengths() {
        return lengths;
    }

    /** Starts over with a run for each of the first lists, which is empty for a NULL. */
    public void resetTo(ListVector lists, int rows) {
        reset(rows);
        OutOfLine.run(() -> lists.copyViews(rows, starts, lengths));
    }

    /** Writes the run and the place of up to {@code most} further members, and gives their number: 0 once there are no more. */
    public int next(int[] runs, int[] places, int most) {
        int first = nextRun;
        int members = OutOfLine.getAsInt(() -> takeRuns(most));
        if (members == 0) {
            return 0;
        }
        OutOfLine.run(
                members / MIN_LENGTH_TO_LOOP >= endRun - first
                        ? () -> listLongRuns(first, members, runs, places)
                        : () -> listShortRuns(first, members, runs, places));
        int last = endRun - 1;
        int taken = members - offsets[last];
        starts[last] += taken;
        lengths[last] -= taken;
        nextRun = lengths[last] > 0 ? last : endRun;
        return members;
    }

    private int takeRuns(int most) {
        long total = 0;
        int run = nextRun;
        for (; run < count && total < most; run++) {
            offsets[run] = (int) total;
            total += lengths[run];
        }
        endRun = run;
        return (int) Math.min(total, most);
    }

    private void listLongRuns(int first, int members, int[] runs, int[] places) {
        for (int run = first; run < endRun; run++) {
            int shift = starts[run] - offsets[run];
            int end = offsets[run] + Math.min(lengths[run], members - offsets[run]);
            for (int member = offsets[run]; member < end; member++) {
                runs[member] = run;
                places[member] = member + shift;
            }
        }
    }

    /** Each run marks where it begins, over any empty one before it, and a running maximum carries the marks on. */
    private void listShortRuns(int first, int members, int[] runs, int[] places) {
        Arrays.fill(runs, 0, members, 0);
        for (int run = first; run < endRun; run++) {
            runs[offsets[run]] = run;
        }
        int run = 0;
        for (int member = 0; member < members; member++) {
            run = Math.max(run, runs[member]);
            runs[member] = run;
            places[member] = starts[run] + member - offsets[run];
        }
    }
}
