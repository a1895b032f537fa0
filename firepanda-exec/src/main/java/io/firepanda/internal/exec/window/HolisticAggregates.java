package io.firepanda.internal.exec.window;

import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.aggregate.Measure;
import io.firepanda.internal.exec.kernel.Accumulator;
import io.firepanda.internal.exec.kernel.OrderStatistic;
import io.firepanda.internal.exec.order.Direction;
import io.firepanda.internal.exec.order.RowSorter;
import io.firepanda.internal.plan.AggregateCall;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Quantiles, {@code mode}, and the counts, sums and averages of DISTINCT values over long frames, in O(log n) a
 * row, from an index in place of states.
 */
record HolisticAggregates(AggregateCall call, Frames frames, Partitions input) {
    /** The call's results, or null if it is none of those. {@code kernel} is an accumulator of the call. */
    @Nullable
    Vector compute(Accumulator kernel) {
        if (kernel instanceof OrderStatistic statistic) {
            return ranked(statistic);
        }
        if (call.order().isEmpty() && frames.onlyAdvance()) {
            if (call.function().equals("mode") && !call.distinct()) {
                return new SlidingValues(frames, input, values(), counts()).modes();
            } else if (call.distinct()
                    && List.of("sum", "avg").contains(call.function())
                    && values() instanceof LongVector) {
                return distinctSums();
            }
        }
        return call.function().equals("count") && call.distinct() && frames.pieces() == 1 ? distinctCounts() : null;
    }

    private Vector ranked(OrderStatistic statistic) {
        Vector values = values();
        SortedFrames sorted = new SortedFrames(frames, order(), counts());
        Vector out = Vector.of(call.type());
        out.reset(input.size());
        for (int index = 0; index < input.size(); index++) {
            int row = index;
            int count = sorted.size(row);
            if (count == 0) {
                out.setNull(row);
            } else {
                statistic.write(values, count, rank -> sorted.member(row, rank), out, row);
            }
            if (row % Batch.CAPACITY == 0) {
                input.context().checkCancelled();
            }
        }
        return out;
    }

    /** The plain aggregate turns the states into results. */
    private Vector distinctSums() {
        Accumulator plain = Measure.of(
                        AggregateCall.plain(call.function(), call.arguments(), call.type()),
                        input.pass()::position,
                        input.pass().execution())
                .accumulators()
                .get();
        plain.ensureGroups(input.size());
        plain.importStates(
                new SlidingValues(frames, input, values(), counts()).distinctSums(plain.stateType()),
                IntStream.range(0, input.size()).toArray(),
                input.size());
        Vector out = Vector.of(call.type());
        out.reset(input.size());
        plain.finish(0, input.size(), out);
        return out;
    }

    /** A frame has a distinct value for each of its rows whose value was last seen before the frame. */
    private Vector distinctCounts() {
        Vector values = values();
        IntPredicate counts = counts();
        int[] afterLastSeen = new int[input.size()];
        int previous = -1;
        // The sort is stable, so the rows of a value are in row order.
        for (int row : order()) {
            if (counts.test(row)) {
                afterLastSeen[row] = previous >= 0 && values.compare(previous, values, row) == 0 ? previous + 1 : 0;
                previous = row;
            } else {
                afterLastSeen[row] = input.size();
            }
        }
        WaveletMatrix index = new WaveletMatrix(afterLastSeen, frames);
        return WindowFunctions.integers(
                input, row -> index.countBelow(row, Math.min(frames.start(row, 0) + 1, input.size())));
    }

    private Vector values() {
        return input.values(call.arguments().get(0));
    }

    private int[] order() {
        return RowSorter.sort(new Vector[] {values()}, List.of(Direction.ASCENDING), input.size(), input.context());
    }

    private IntPredicate counts() {
        Vector values = values();
        LongVector filter =
                call.filter() == null ? null : input.values(call.filter()).asLongs();
        return row -> !values.isNull(row) && (filter == null || (!filter.isNull(row) && filter.values()[row] != 0));
    }
}
