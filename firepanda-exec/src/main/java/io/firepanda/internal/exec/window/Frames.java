package io.firepanda.internal.exec.window;

import static java.util.Objects.requireNonNull;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.vector.Selections;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.kernel.Elementwise;
import io.firepanda.internal.exec.order.Direction;
import io.firepanda.internal.plan.WindowCall;
import io.firepanda.internal.plan.WindowFrame;
import java.util.function.IntUnaryOperator;

/** The frame of each row: a range of its partition, which EXCLUDE may cut into as many as three pieces. */
final class Frames {
    private final WindowCall call;
    private final Partitions input;
    private final int[] starts;
    private final int[] ends;
    private final int pieces;

    Frames(WindowCall call, Partitions input) {
        this.call = call;
        this.input = input;
        this.starts = bounds(call.frame().start(), false);
        this.ends = bounds(call.frame().end(), true);
        this.pieces = switch (call.frame().exclusion()) {
            case NONE -> 1;
            case CURRENT_ROW, GROUP -> 2;
            case TIES -> 3;
        };
    }

    int pieces() {
        return pieces;
    }

    /** A piece is empty if it does not start before its end. Pieces are in row order. */
    int start(int row, int piece) {
        if (piece == 0) {
            return input.cut(starts[row]);
        }
        int after = call.frame().exclusion() == WindowFrame.Exclusion.CURRENT_ROW
                ? row + 1
                : input.peers().end(row);
        return Math.max(starts[row], piece == pieces() - 1 ? after : row);
    }

    int end(int row, int piece) {
        if (piece == pieces() - 1) {
            return input.cut(ends[row]);
        }
        int before = call.frame().exclusion() == WindowFrame.Exclusion.CURRENT_ROW
                ? row
                : input.peers().start(row);
        return Math.min(ends[row], piece == 0 ? before : row + 1);
    }

    /** Where the frame starts, which in a slice may be before its first row. */
    int uncutStart(int row) {
        return starts[row];
    }

    int uncutEnd(int row) {
        return ends[row];
    }

    /** Whether a row's frame is known to be that of the row before it. */
    boolean repeats(int row) {
        return row > 0 && pieces() == 1 && starts[row] == starts[row - 1] && ends[row] == ends[row - 1];
    }

    /** Whether each frame runs from the start of its partition to its row, or to that row's last peer. */
    boolean areCumulative() {
        return pieces == 1
                && call.frame().start().edge() == WindowFrame.Edge.UNBOUNDED_PRECEDING
                && call.frame().end().edge() == WindowFrame.Edge.CURRENT_ROW;
    }

    /** Whether each frame is one piece, and neither of its edges ever moves back. */
    boolean onlyAdvance() {
        int steps = 0;
        for (int row = 1; row < input.size(); row++) {
            steps |= input.cut(starts[row]) - input.cut(starts[row - 1])
                    | input.cut(ends[row]) - input.cut(ends[row - 1]);
        }
        return pieces == 1 && steps >= 0;
    }

    private int[] bounds(WindowFrame.Bound bound, boolean isEnd) {
        Partitions.Runs partitions = input.partitions();
        IntUnaryOperator place = switch (bound.edge()) {
            case UNBOUNDED_PRECEDING -> partitions::start;
            case UNBOUNDED_FOLLOWING -> partitions::end;
            case CURRENT_ROW ->
                call.frame().unit() == WindowFrame.Unit.ROWS
                        ? row -> isEnd ? row + 1 : row
                        : row -> peerBound(row, isEnd);
            case PRECEDING, FOLLOWING -> {
                Vector offsets = input.values(requireNonNull(bound.offset()));
                int sign = bound.edge() == WindowFrame.Edge.PRECEDING ? -1 : 1;
                yield switch (call.frame().unit()) {
                    case ROWS ->
                        row -> clamp(
                                row + sign * count(offsets, row) + (isEnd ? 1 : 0),
                                partitions.start(row),
                                partitions.end(row));
                    case GROUPS -> row -> groupBound(row, sign * count(offsets, row) + (isEnd ? 1 : 0));
                    case RANGE -> new RangeEdge(offsets, sign, isEnd);
                };
            }
        };
        return Elementwise.tabulate(place, input.size());
    }

    private int peerBound(int row, boolean isEnd) {
        return isEnd ? input.peers().end(row) : input.peers().start(row);
    }

    private static long count(Vector offsets, int row) {
        if (offsets.isNull(row)) {
            throw new DataException("The offset of a window frame cannot be NULL");
        }
        return Math.max(
                -Integer.MAX_VALUE,
                Math.min(Integer.MAX_VALUE, offsets.asLongs().values()[row]));
    }

    private int groupBound(int row, long groupsAhead) {
        int[] numbers = input.peers().numbers();
        int first = numbers[input.partitions().start(row)];
        int afterLast = numbers[input.partitions().end(row) - 1] + 1;
        return input.peers().starts()[clamp(numbers[row] + groupsAhead, first, afterLast)];
    }

    /** Finds one edge of the RANGE frame of each row in turn. It is mostly a few rows after that of the row before. */
    private final class RangeEdge implements IntUnaryOperator {
        private final Vector key = input.values(call.order().get(0).expression());
        private final Direction direction = Direction.of(call.order()).get(0);
        private final Vector boundaries;
        private final int sign;
        private final boolean isEnd;
        private int previous;

        RangeEdge(Vector boundaries, int sign, boolean isEnd) {
            this.boundaries = boundaries;
            this.sign = sign;
            this.isEnd = isEnd;
        }

        @Override
        public int applyAsInt(int row) {
            if (key.isNull(row)) {
                return peerBound(row, isEnd);
            } else if (boundaries.isNull(row)) {
                throw new DataException("The offset of a window frame cannot be NULL");
            } else if (direction.compare(boundaries, row, key, row) * sign < 0) {
                throw new DataException("The offset of a RANGE frame cannot be negative");
            }
            int low = input.partitions().start(row);
            int high = input.partitions().end(row);
            if (previous > low && previous <= high && !isAtOrPast(previous - 1, row)) {
                low = previous;
                // Steps double until one goes too far.
                for (long step = 1; step <= high - low; step *= 2) {
                    int tried = (int) (low + step - 1);
                    if (isAtOrPast(tried, row)) {
                        high = tried;
                    } else {
                        low = tried + 1;
                    }
                }
            }
            previous = Selections.firstWhere(low, high, other -> isAtOrPast(other, row));
            return previous;
        }

        private boolean isAtOrPast(int other, int row) {
            return direction.compare(key, other, boundaries, row) >= (isEnd ? 1 : 0);
        }
    }

    private static int clamp(long value, int min, int max) {
        return (int) Math.max(min, Math.min(max, value));
    }
}
