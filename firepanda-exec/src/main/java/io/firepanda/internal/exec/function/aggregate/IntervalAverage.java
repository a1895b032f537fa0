package io.firepanda.internal.exec.function.aggregate;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.time.Timestamps;
import io.firepanda.internal.core.vector.Int128Vector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.kernel.Accumulator;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import java.util.Arrays;
import java.util.List;

/**
 * The average of intervals, as DuckDB has it. Months, days and microseconds are divided apart. The remainder of the months
 * is then shared out as days and that of the days as microseconds, while that of the microseconds is added whole.
 */
final class IntervalAverage implements Accumulator {
    /** For each group its count, months, days and microseconds. */
    private static final int WIDTH = 4;

    private static final DataType STATE = DataType.struct(
            Lists.map(List.of("count", "months", "days", "micros"), name -> new Field(name, DataType.BIGINT)));

    private long[] totals = new long[0];

    @Override
    public void ensureGroups(int groupCount) {
        totals = Vector.grown(totals, Math.multiplyExact(WIDTH, groupCount));
    }

    @Override
    public void update(Vector[] arguments, int[] groups, int count) {
        Int128Vector values = arguments[0].asInt128();
        for (int row = 0; row < count; row++) {
            add(WIDTH * groups[row], 1, values.months(row), values.days(row), values.micros(row));
        }
    }

    @Override
    public void merge(Accumulator source, int[] sourceGroups, int[] groups, int count) {
        long[] from = ((IntervalAverage) source).totals;
        for (int index = 0; index < count; index++) {
            int at = WIDTH * sourceGroups[index];
            add(WIDTH * groups[index], from[at], from[at + 1], from[at + 2], from[at + 3]);
        }
    }

    private void add(int at, long rows, long months, long days, long micros) {
        totals[at] += rows;
        totals[at + 1] += months;
        totals[at + 2] += days;
        try {
            totals[at + 3] = Math.addExact(totals[at + 3], micros);
        } catch (ArithmeticException e) {
            throw new DataException("Overflow in the sum of INTERVAL values", e);
        }
    }

    @Override
    public DataType stateType() {
        return STATE;
    }

    @Override
    public void exportStates(int firstGroup, int count, Vector out) {
        for (int part = 0; part < WIDTH; part++) {
            long[] column = out.asStruct().field(part).asLongs().values();
            for (int row = 0; row < count; row++) {
                column[row] = totals[WIDTH * (firstGroup + row) + part];
            }
        }
    }

    @Override
    public void importStates(Vector states, int[] groups, int count) {
        long[][] parts = new long[WIDTH][];
        Arrays.setAll(parts, part -> states.asStruct().field(part).asLongs().values());
        for (int row = 0; row < count; row++) {
            add(WIDTH * groups[row], parts[0][row], parts[1][row], parts[2][row], parts[3][row]);
        }
    }

    @Override
    public void finish(int firstGroup, int count, Vector out) {
        for (int row = 0; row < count; row++) {
            int at = WIDTH * (firstGroup + row);
            long rows = totals[at];
            if (rows == 0) {
                out.setNull(row);
                continue;
            }
            long spareDays = totals[at + 1] % rows * Timestamps.DAYS_PER_MONTH;
            long days = totals[at + 2] / rows + spareDays / rows;
            long spareMicros = dayShare(totals[at + 2] % rows + spareDays % rows, rows);
            long micros = totals[at + 3] / rows + totals[at + 3] % rows + spareMicros;
            out.asInt128().setInterval(row, (int) (totals[at + 1] / rows), (int) days, micros);
        }
    }

    /** The microseconds in {@code days / rows} days. Dividing first keeps a hundred million days from overflowing. */
    private static long dayShare(long days, long rows) {
        return days * (Timestamps.MICROS_PER_DAY / rows) + days * (Timestamps.MICROS_PER_DAY % rows) / rows;
    }

    @Override
    public long retainedBytes() {
        return (long) Long.BYTES * totals.length;
    }
}
