package io.firepanda.internal.exec.window;

import io.firepanda.errors.DataException;
import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.vector.DoubleVector;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.aggregate.Measure;
import io.firepanda.internal.exec.kernel.Elementwise;
import io.firepanda.internal.plan.AggregateCall;
import io.firepanda.internal.plan.WindowCall;
import io.firepanda.internal.plan.function.AggregateFunction;
import io.firepanda.internal.plan.function.FunctionRegistry;
import io.firepanda.types.DataType;
import java.util.function.IntUnaryOperator;

/** Computes a call over some partitions, and holds the ranking functions. */
final class WindowFunctions {
    private WindowFunctions() {}

    static Vector compute(WindowCall window, Partitions input) {
        AggregateCall call = window.call();
        SeriesFunction series = SeriesFunction.of(window, input.pass());
        if (series != null) {
            return series.compute(input, input.summary().ofSeries(window, input.piece()));
        }
        Measure summarized = input.piece().isSlice() ? input.summary().measure(window) : null;
        if (summarized != null) {
            Frames frames = new Frames(window, input);
            return new FramedAggregate(call, summarized, frames, input)
                    .compute(new FrameRemainder(window, summarized, frames, input));
        } else if (FunctionRegistry.builtIn().find(call.function()) instanceof AggregateFunction) {
            Measure measure =
                    Measure.of(call, input.pass()::position, input.pass().execution());
            return new FramedAggregate(call, measure, new Frames(window, input), input).compute(null);
        } else if (call.function().equals("fill")) {
            return new Fill(window, input).compute();
        } else if (!call.order().isEmpty()) {
            return new OrderedFunctions(window, input).compute();
        }
        Partitions.Runs partitions = input.partitions();
        return switch (call.function()) {
            case "row_number" -> integers(input, row -> row - partitions.start(row) + 1);
            case "rank" -> integers(input, row -> input.peers().start(row) - partitions.start(row) + 1);
            case "dense_rank" -> denseRanks(input);
            case "percent_rank" ->
                fractions(
                        input,
                        row -> input.peers().start(row) - partitions.start(row),
                        row -> partitions.length(row) - 1);
            case "cume_dist" ->
                fractions(input, row -> input.peers().end(row) - partitions.start(row), partitions::length);
            case "ntile" -> tiles(call, input, row -> row - partitions.start(row), partitions::length);
            case "lead" -> new ValueFunctions(window, input).shifted(1);
            case "lag" -> new ValueFunctions(window, input).shifted(-1);
            case "first_value", "nth_value" -> new ValueFunctions(window, input).nth();
            case "last_value" -> new ValueFunctions(window, input).last();
            default ->
                throw new UnsupportedFeatureException("The window function " + call.function() + " is not supported");
        };
    }

    private static Vector denseRanks(Partitions input) {
        int[] numbers = input.peers().numbers();
        int first = 1 + input.summary().peerGroupsBefore(input.piece());
        return integers(
                input,
                row -> first
                        + numbers[row]
                        - numbers[input.cut(input.partitions().start(row))]);
    }

    static LongVector integers(Partitions input, IntUnaryOperator value) {
        LongVector out = new LongVector(DataType.BIGINT);
        out.reset(input.size());
        Elementwise.loopsOf(value).tabulate(value, out.values(), input.size());
        out.setBounds(0, input.piece().partitions().length() + 1);
        return out;
    }

    /** A part of each row's whole, or 0 where the whole is nothing. */
    static Vector fractions(Partitions input, IntUnaryOperator part, IntUnaryOperator whole) {
        DoubleVector out = new DoubleVector(DataType.DOUBLE);
        out.reset(input.size());
        for (int row = 0; row < input.size(); row++) {
            int divisor = whole.applyAsInt(row);
            out.values()[row] = divisor > 0 ? part.applyAsInt(row) / (double) divisor : 0;
        }
        return out;
    }

    /** Tiles differ in size by at most one row, and the larger ones come first. */
    static Vector tiles(AggregateCall call, Partitions input, IntUnaryOperator places, IntUnaryOperator sizes) {
        LongVector counts = input.values(call.arguments().get(0)).asLongs();
        LongVector out = integers(input, row -> {
            if (counts.isNull(row)) {
                return 0;
            } else if (counts.values()[row] < 1) {
                throw new DataException("The argument of ntile must be above zero");
            }
            int place = places.applyAsInt(row);
            int size = sizes.applyAsInt(row);
            int tiles = (int) Math.min(size, counts.values()[row]);
            int small = size / tiles;
            int inLargeTiles = size % tiles * (small + 1);
            return 1 + (place < inLargeTiles ? place / (small + 1) : size % tiles + (place - inLargeTiles) / small);
        });
        out.addNulls(counts);
        return out;
    }
}
