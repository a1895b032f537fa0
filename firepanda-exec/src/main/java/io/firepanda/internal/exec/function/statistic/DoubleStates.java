package io.firepanda.internal.exec.function.statistic;

import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.kernel.Accumulator;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An accumulator whose state is a few doubles for each group, the first of them the number of rows. Adding a row is
 * merging the state of that row alone, so each statistic has one formula. A group without rows is NULL.
 */
abstract class DoubleStates implements Accumulator {
    private final int width;
    private final double[] single;
    private double[] parts = new double[0];

    /** The state of one row is 1, then its arguments, then zeros. */
    DoubleStates(int width) {
        this.width = width;
        single = new double[width];
        single[0] = 1;
    }

    /** Adds the state at {@code from} to that at {@code at}, but for the count. Both have rows. */
    abstract void combine(double[] state, int at, double[] other, int from);

    /** The result of a state that has rows; null for NULL. */
    abstract @Nullable Double result(double[] state, int at);

    @Override
    public final void ensureGroups(int groupCount) {
        if ((long) groupCount * width > parts.length) {
            parts = Arrays.copyOf(parts, Vector.grownCapacity(parts.length, Math.multiplyExact(groupCount, width)));
        }
    }

    @Override
    public final void update(Vector[] arguments, int[] groups, int count) {
        double[] first = arguments[0].asDoubles().values();
        double[] last = arguments[arguments.length - 1].asDoubles().values();
        for (int row = 0; row < count; row++) {
            single[1] = first[row];
            single[arguments.length] = last[row];
            add(groups[row] * width, single, 0);
        }
    }

    @Override
    public final void merge(Accumulator source, int[] sourceGroups, int[] groups, int count) {
        for (int index = 0; index < count; index++) {
            add(groups[index] * width, ((DoubleStates) source).parts, sourceGroups[index] * width);
        }
    }

    private void add(int at, double[] other, int from) {
        if (parts[at] == 0) {
            System.arraycopy(other, from, parts, at, width);
        } else if (other[from] > 0) {
            combine(parts, at, other, from);
            parts[at] += other[from];
        }
    }

    @Override
    public final DataType stateType() {
        return DataType.struct(IntStream.range(0, width)
                .mapToObj(part -> new Field(part == 0 ? "count" : "part" + part, DataType.DOUBLE))
                .toList());
    }

    @Override
    public final void exportStates(int firstGroup, int count, Vector out) {
        for (int part = 0; part < width; part++) {
            double[] column = out.asStruct().field(part).asDoubles().values();
            for (int row = 0; row < count; row++) {
                column[row] = parts[(firstGroup + row) * width + part];
            }
        }
    }

    @Override
    public final void importStates(Vector states, int[] groups, int count) {
        double[][] columns = new double[width][];
        Arrays.setAll(columns, part -> states.asStruct().field(part).asDoubles().values());
        double[] state = new double[width];
        for (int row = 0; row < count; row++) {
            for (int part = 0; part < width; part++) {
                state[part] = columns[part][row];
            }
            add(groups[row] * width, state, 0);
        }
    }

    @Override
    public final void finish(int firstGroup, int count, Vector out) {
        for (int row = 0; row < count; row++) {
            int at = (firstGroup + row) * width;
            out.set(row, parts[at] == 0 ? null : result(parts, at));
        }
    }

    @Override
    public final long retainedBytes() {
        return (long) Double.BYTES * parts.length;
    }
}
