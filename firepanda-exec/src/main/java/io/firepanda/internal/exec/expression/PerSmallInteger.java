package io.firepanda.internal.exec.expression;

import io.firepanda.errors.DataException;
import io.firepanda.errors.LimitExceededException;
import io.firepanda.internal.core.jit.OutOfLine;
import io.firepanda.internal.core.time.Timestamps;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Scratch;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.core.vector.VectorBatch;
import io.firepanda.types.DataType;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates an expression of one integer or date column once for each value within its bounds, if those are close, and then
 * looks results up. Ten years have only 3,653 dates, however many rows there are. A TIMESTAMP column stands for its dates. If a value within the bounds raises, the rows
 * are evaluated one by one from then on.
 */
final class PerSmallInteger implements Evaluator {
    /** The results stay in the L2 cache. */
    private static final int MAX_VALUES = 1 << 15;

    /** The table is made once it would have served this many rows for each of its values. */
    private static final int MIN_ROWS_PER_VALUE = 2;

    private final int position;
    private final Evaluator expression;
    private final DataType type;
    private final Scratch places = new Scratch();
    private long rowsSeen;
    private long min = Long.MAX_VALUE;
    private long max = Long.MIN_VALUE;

    /** The result for each value, or day, from {@code min} to {@code max}. */
    private @Nullable ResultTable results;

    /** {@code expression} reads the column at {@code position} as its column 0, and of a timestamp only the date. */
    PerSmallInteger(int position, Evaluator expression, DataType type) {
        this.position = position;
        this.expression = expression;
        this.type = type;
    }

    @Override
    public Vector evaluate(Batch batch) {
        LongVector input = batch.column(position).asLongs();
        int count = batch.size();
        ResultTable table = resultsFor(input, count);
        if (table == null) {
            return evaluate(input, count);
        }
        long[] values = input.values();
        int[] rows = places.ints(count);
        OutOfLine.run(
                stepOf(input) == 1
                        ? () -> placeValues(values, min, count, rows)
                        : () -> placeDays(values, min * Timestamps.MICROS_PER_DAY, count, rows));
        return table.lookUp(input, rows, count, rows);
    }

    private static long stepOf(LongVector input) {
        return input.type().equals(DataType.TIMESTAMP) ? Timestamps.MICROS_PER_DAY : 1;
    }

    private static void placeValues(long[] values, long first, int count, int[] rows) {
        for (int row = 0; row < count; row++) {
            rows[row] = (int) (values[row] - first);
        }
    }

    private static void placeDays(long[] timestamps, long first, int count, int[] rows) {
        for (int row = 0; row < count; row++) {
            rows[row] = (int) ((timestamps[row] - first) / Timestamps.MICROS_PER_DAY);
        }
    }

    private @Nullable ResultTable resultsFor(LongVector input, int count) {
        long step = stepOf(input);
        long least = Math.min(min, Math.floorDiv(input.min(), step));
        long greatest = Math.max(max, Math.floorDiv(input.max(), step));
        if (results != null && least == min && greatest == max) {
            return results;
        } else if (step > 1 && (least <= Long.MIN_VALUE / step || greatest >= Long.MAX_VALUE / step)) {
            // The infinities lie within these days.
            return null;
        }
        long span = greatest - least;
        rowsSeen += count;
        if (greatest < least
                || span < 0
                || span >= MAX_VALUES
                || rowsSeen < Math.max(Batch.MODEST_ROWS, MIN_ROWS_PER_VALUE * span)) {
            return null;
        }
        try {
            results = OutOfLine.get(() -> new ResultTable(
                    values -> evaluate(values, values.size()),
                    new LongVector(input.type()).resetToSeries(least * step, step, (int) span + 1),
                    type));
            min = least;
            max = greatest;
            rowsSeen = 0;
            return results;
        } catch (DataException | LimitExceededException raisedAgainIfARowHasTheValue) {
            rowsSeen = Long.MIN_VALUE;
            return null;
        }
    }

    private Vector evaluate(Vector values, int count) {
        return expression.evaluate(new VectorBatch(values).withSize(count));
    }
}
