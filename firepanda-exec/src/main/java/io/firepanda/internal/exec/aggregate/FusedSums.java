package io.firepanda.internal.exec.aggregate;

import io.firepanda.internal.core.jit.OutOfLine;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Scratch;
import io.firepanda.internal.exec.kernel.Accumulator;
import io.firepanda.internal.exec.kernel.SumOfIntegers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Computes the counts and integer sums of one worker's batch together, where there are few groups. One pass over the rows serves up to
 * four columns, and a {@code sum} and an {@code avg} of one column share theirs. The loops are the same for every query: a class
 * generated for each would have to be compiled for each.
 */
final class FusedSums {
    /** The totals of more groups would take longer to hand over than the fusing saves. */
    private static final int MIN_ROWS_PER_GROUP = 16;

    private static final int COLUMNS_PER_PASS = 4;

    /** A batch of such values has a sum that fits a {@code long}. */
    private static final long MAX_MAGNITUDE = Long.MAX_VALUE / 2 / Batch.CAPACITY;

    private final List<Measure> measures;
    private final Scratch scratch = new Scratch();

    /** For each measure its place among a group's totals, or -1 if it was not served. */
    private final int[] places;

    /** The distinct batch columns that are summed. The first total is the count, so each is at its index plus one. */
    private final List<Integer> columns = new ArrayList<>();

    FusedSums(List<Measure> measures) {
        this.measures = measures;
        this.places = new int[measures.size()];
    }

    /** Whether the last {@link #update} has added its batch to a measure. */
    boolean hasServed(int measure) {
        return places[measure] >= 0;
    }

    void update(Accumulator[] accumulators, Batch batch, int[] groups, int groupCount) {
        columns.clear();
        boolean areFew = groupCount <= batch.size() / MIN_ROWS_PER_GROUP && batch.size() <= Batch.CAPACITY;
        int served = 0;
        for (int index = 0; index < places.length; index++) {
            places[index] = areFew && accumulators[index] instanceof SumOfIntegers sum
                    ? place(measures.get(index), sum, batch)
                    : -1;
            served += places[index] < 0 ? 0 : 1;
        }
        if (served < 2 || columns.isEmpty()) {
            Arrays.fill(places, -1);
            return;
        }
        int stride = 1 + columns.size();
        long[] totals = scratch.clearedLongs(stride * groupCount);
        long[][] values = columns.stream()
                .map(column -> batch.column(column).asLongs().values())
                .toArray(long[][]::new);
        sum(values, groups, batch.size(), totals);
        for (int index = 0; index < places.length; index++) {
            if (places[index] >= 0) {
                ((SumOfIntegers) accumulators[index]).addTotals(totals, stride, places[index], groupCount);
            }
        }
    }

    private int place(Measure measure, SumOfIntegers sum, Batch batch) {
        if (measure.skipsRows(batch)) {
            return -1;
        } else if (!sum.needsSums()) {
            return 0;
        }
        int column = measure.inputs()[0];
        if (!(batch.column(column) instanceof LongVector longs)
                || longs.min() < -MAX_MAGNITUDE
                || longs.max() > MAX_MAGNITUDE) {
            return -1;
        } else if (!columns.contains(column)) {
            columns.add(column);
        }
        return 1 + columns.indexOf(column);
    }

    /** The first pass takes one column and the count, which leaves whole fours and then single ones. */
    private static void sum(long[][] values, int[] groups, int count, long[] totals) {
        int stride = 1 + values.length;
        OutOfLine.run(() -> countAndSum(values[0], groups, count, totals, stride));
        for (int next = 1; next < values.length; ) {
            int first = next;
            boolean isWhole = values.length - first >= COLUMNS_PER_PASS;
            OutOfLine.run(
                    isWhole
                            ? () -> sumFour(values, first, groups, count, totals)
                            : () -> sumOne(values[first], first + 1, groups, count, totals, stride));
            next += isWhole ? COLUMNS_PER_PASS : 1;
        }
    }

    private static void countAndSum(long[] values, int[] groups, int count, long[] totals, int stride) {
        for (int row = 0; row < count; row++) {
            int at = stride * groups[row];
            totals[at]++;
            totals[at + 1] += values[row];
        }
    }

    private static void sumOne(long[] values, int place, int[] groups, int count, long[] totals, int stride) {
        for (int row = 0; row < count; row++) {
            totals[stride * groups[row] + place] += values[row];
        }
    }

    private static void sumFour(long[][] values, int from, int[] groups, int count, long[] totals) {
        int stride = 1 + values.length;
        long[] first = values[from];
        long[] second = values[from + 1];
        long[] third = values[from + 2];
        long[] fourth = values[from + 3];
        for (int row = 0; row < count; row++) {
            int at = stride * groups[row] + from + 1;
            totals[at] += first[row];
            totals[at + 1] += second[row];
            totals[at + 2] += third[row];
            totals[at + 3] += fourth[row];
        }
    }
}
