package io.firepanda.internal.exec.window;

import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.order.Direction;
import io.firepanda.internal.exec.order.RowSorter;
import io.firepanda.internal.plan.AggregateCall;
import io.firepanda.internal.plan.WindowCall;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Ranking and value functions with an ORDER BY among their arguments, which work on the frame in that order. */
final class OrderedFunctions {
    private final WindowCall window;
    private final Partitions input;
    private final SortedFrames frames;

    /** Each row's place in the order, and the runs of places that tie. */
    private final int[] places;

    private final Partitions.Runs ties;

    OrderedFunctions(WindowCall window, Partitions input) {
        this.window = window;
        this.input = input;
        AggregateCall call = window.call();
        Vector[] keys = input.keys(call.order());
        int[] order = RowSorter.sort(keys, Direction.of(call.order()), input.size(), input.context());
        Vector skipsNullsOf =
                window.ignoreNulls() ? input.values(call.arguments().get(0)) : null;
        this.frames = new SortedFrames(
                new Frames(window, input), order, row -> skipsNullsOf == null || !skipsNullsOf.isNull(row));
        this.places = new int[order.length];
        for (int place = 0; place < order.length; place++) {
            places[order[place]] = place;
        }
        Vector[] sortedKeys = Vector.of(Stream.of(keys).map(Vector::type).toList());
        for (int key = 0; key < keys.length; key++) {
            sortedKeys[key].gather(keys[key], order, order.length);
        }
        this.ties = Partitions.Runs.of(sortedKeys, order.length, null);
    }

    Vector compute() {
        return switch (window.call().function()) {
            case "first_value", "nth_value" ->
                new ValueFunctions(window, input).nth((row, position) -> frames.memberIfAny(row, position - 1));
            case "last_value" ->
                new ValueFunctions(window, input).nth((row, unused) -> frames.memberIfAny(row, frames.size(row) - 1L));
            default -> fromOwnPlace();
        };
    }

    /** The functions that ask where the row itself stands, which is defined only if its frame is sure to hold it. */
    private Vector fromOwnPlace() {
        Frames bounds = new Frames(window, input);
        if (window.ignoreNulls()
                || bounds.pieces() > 1
                || IntStream.range(0, input.size())
                        .anyMatch(row -> row < bounds.start(row, 0) || row >= bounds.end(row, 0))) {
            throw unsupported(", with IGNORE NULLS or a frame that leaves out the current row,");
        }
        IntUnaryOperator before = row -> frames.countBefore(row, places[row]);
        IntUnaryOperator beforeTies = row -> frames.countBefore(row, ties.start(places[row]));
        ValueFunctions.Locator shift = (row, offset) -> frames.memberIfAny(row, before.applyAsInt(row) + offset);
        return switch (window.call().function()) {
            case "row_number" -> WindowFunctions.integers(input, row -> before.applyAsInt(row) + 1);
            case "rank" -> WindowFunctions.integers(input, row -> beforeTies.applyAsInt(row) + 1);
            case "percent_rank" -> WindowFunctions.fractions(input, beforeTies, row -> frames.size(row) - 1);
            case "cume_dist" ->
                WindowFunctions.fractions(input, row -> frames.countBefore(row, ties.end(places[row])), frames::size);
            case "ntile" -> WindowFunctions.tiles(window.call(), input, before, frames::size);
            case "lead" -> new ValueFunctions(window, input).shifted(1, shift);
            case "lag" -> new ValueFunctions(window, input).shifted(-1, shift);
            default -> throw unsupported("");
        };
    }

    private UnsupportedFeatureException unsupported(String circumstances) {
        return new UnsupportedFeatureException(
                "ORDER BY inside " + window.call().function() + "()" + circumstances + " is not supported");
    }
}
