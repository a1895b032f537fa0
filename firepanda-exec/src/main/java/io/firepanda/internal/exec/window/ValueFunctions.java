package io.firepanda.internal.exec.window;

import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.kernel.Elementwise;
import io.firepanda.internal.plan.WindowCall;
import java.util.function.IntUnaryOperator;

/** The window functions that pick another row's value. Under IGNORE NULLS they count only rows that have one. */
final class ValueFunctions {
    private final WindowCall window;
    private final Partitions input;
    private final Vector[] arguments;

    /** The rows that count, and for each row how many of them come before it. */
    private int[] counted = new int[0];

    private int[] countBefore = new int[0];

    /** Finds the row whose value a row takes, given its offset or position; -1 for none. */
    @FunctionalInterface
    interface Locator {
        int find(int row, long number);
    }

    ValueFunctions(WindowCall window, Partitions input) {
        this.window = window;
        this.input = input;
        this.arguments = input.pass().vectors(input.rows(), window.call().arguments());
    }

    private void countRows() {
        counted = new int[input.size()];
        countBefore = new int[input.size() + 1];
        for (int row = 0; row < input.size(); row++) {
            counted[countBefore[row]] = row;
            countBefore[row + 1] = countBefore[row] + (window.ignoreNulls() && arguments[0].isNull(row) ? 0 : 1);
        }
    }

    /** {@code lead} for a direction of 1, and {@code lag} for -1. */
    Vector shifted(int direction) {
        if (!window.ignoreNulls() && (arguments.length < 2 || !arguments[1].mayHaveNulls())) {
            Partitions.Runs partitions = input.partitions();
            return pickOrDefault(Elementwise.tabulate(
                    row -> {
                        long target = row + direction * numberArgument(row);
                        return target >= input.cut(partitions.start(row)) && target < input.cut(partitions.end(row))
                                ? (int) target
                                : -1;
                    },
                    input.size()));
        }
        countRows();
        return shifted(direction, (row, offset) -> {
            long target = offset > 0 ? countBefore[row + 1] + offset - 1 : countBefore[row] + offset;
            boolean inside = target >= countBefore[input.cut(input.partitions().start(row))]
                    && target < countBefore[input.cut(input.partitions().end(row))];
            return offset == 0 ? row : inside ? counted[(int) target] : -1;
        });
    }

    Vector shifted(int direction, Locator locator) {
        return pickOrDefault(sources(row -> locator.find(row, direction * numberArgument(row))));
    }

    private Vector pickOrDefault(int[] sources) {
        Vector out = pick(sources);
        for (int row = 0; arguments.length > 2 && row < sources.length; row++) {
            if (sources[row] < 0 && !arguments[1].isNull(row)) {
                out.copy(row, arguments[2], row);
            }
        }
        return out;
    }

    Vector nth() {
        countRows();
        Frames frames = new Frames(window, input);
        return nth((row, position) -> {
            long skip = position - 1;
            for (int piece = 0; piece < frames.pieces() && skip >= 0; piece++) {
                int first = countBefore[frames.start(row, piece)];
                int available = Math.max(0, countBefore[frames.end(row, piece)] - first);
                if (skip < available) {
                    return counted[first + (int) skip];
                }
                skip -= available;
            }
            return -1;
        });
    }

    Vector nth(Locator locator) {
        return pick(sources(row -> locator.find(row, numberArgument(row))));
    }

    Vector last() {
        countRows();
        Frames frames = new Frames(window, input);
        return pick(sources(row -> {
            for (int piece = frames.pieces() - 1; piece >= 0; piece--) {
                int end = countBefore[frames.end(row, piece)];
                if (end > countBefore[frames.start(row, piece)]) {
                    return counted[end - 1];
                }
            }
            return -1;
        }));
    }

    /** The offset or the position, which is 1 if it is not given, within a range that cannot overflow. */
    private long numberArgument(int row) {
        return arguments.length < 2
                ? 1
                : Math.max(
                        -Integer.MAX_VALUE,
                        Math.min(Integer.MAX_VALUE, arguments[1].asLongs().values()[row]));
    }

    private int[] sources(IntUnaryOperator source) {
        return Elementwise.tabulate(
                arguments.length > 1 && arguments[1].mayHaveNulls()
                        ? row -> arguments[1].isNull(row) ? -1 : source.applyAsInt(row)
                        : source,
                input.size());
    }

    private Vector pick(int[] sources) {
        Vector out = Vector.of(window.call().type());
        out.gatherOrNull(arguments[0], sources, sources.length);
        return out;
    }
}
