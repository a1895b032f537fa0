package io.firepanda.internal.exec.window;

import io.firepanda.errors.DataException;
import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.vector.DoubleVector;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Vector;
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
        if (FunctionRegistry.builtIn().find(call.function()) instanceof AggregateFunction) {
            return new FramedAggregate(call, new Frames(window, input), input).compute();
        }
        if (!call.order().isEmpty() || call.distinct() || call.filter() != null) {
            throw new UnsupportedFeatureException(
                    "ORDER BY, DISTINCT or FILTER inside " + call.function() + "() is not supported");
        }
        Partitions.Runs partitions = input.partitions();
        return switch (call.function()) {
            case "row_number" -> integers(input, row -> row - partitions.start(row) + 1);
            case "rank" -> integers(input, row -> input.peers().start(row) - partitions.start(row) + 1);
            case "dense_rank" ->
                integers(
                        input,
                        row -> input.peers().numbers()[row] - input.peers().numbers()[partitions.start(row)] + 1);
            case "percent_rank" -> fractions(input, row -> input.peers().start(row), 1);
            case "cume_dist" -> fractions(input, row -> input.peers().end(row), 0);
            case "ntile" -> tiles(input, input.values(call.arguments().get(0)).asLongs());
            case "lead" -> new ValueFunctions(window, input).shifted(1);
            case "lag" -> new ValueFunctions(window, input).shifted(-1);
            case "first_value", "nth_value" -> new ValueFunctions(window, input).nth();
            case "last_value" -> new ValueFunctions(window, input).last();
            default ->
                throw new UnsupportedFeatureException("The window function " + call.function() + " is not supported");
        };
    }

    private static LongVector integers(Partitions input, IntUnaryOperator value) {
        LongVector out = new LongVector(DataType.BIGINT);
        out.reset(input.size());
        for (int row = 0; row < input.size(); row++) {
            out.values()[row] = value.applyAsInt(row);
        }
        out.setBounds(0, input.size());
        return out;
    }

    /** How far into its partition a place is, as a share of the partition's size less {@code shortening}. */
    private static Vector fractions(Partitions input, IntUnaryOperator place, int shortening) {
        DoubleVector out = new DoubleVector(DataType.DOUBLE);
        out.reset(input.size());
        for (int row = 0; row < input.size(); row++) {
            int start = input.partitions().start(row);
            out.values()[row] = (place.applyAsInt(row) - start)
                    / (double) Math.max(1, input.partitions().end(row) - start - shortening);
        }
        return out;
    }

    /** Tiles differ in size by at most one row, and the larger ones come first. */
    private static Vector tiles(Partitions input, LongVector counts) {
        LongVector out = integers(input, row -> {
            if (counts.isNull(row)) {
                return 0;
            } else if (counts.values()[row] < 1) {
                throw new DataException("The argument of ntile must be above zero");
            }
            int place = row - input.partitions().start(row);
            int size = input.partitions().end(row) - input.partitions().start(row);
            int tiles = (int) Math.min(size, counts.values()[row]);
            int small = size / tiles;
            int inLargeTiles = size % tiles * (small + 1);
            return 1 + (place < inLargeTiles ? place / (small + 1) : size % tiles + (place - inLargeTiles) / small);
        });
        out.addNulls(counts);
        return out;
    }
}
