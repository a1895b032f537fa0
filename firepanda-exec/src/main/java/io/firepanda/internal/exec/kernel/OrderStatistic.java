package io.firepanda.internal.exec.kernel;

import io.firepanda.internal.core.vector.Vector;
import java.util.function.IntUnaryOperator;

/**
 * An aggregate that needs only a few of its values, by their rank. An {@link Accumulator} that also implements this lets
 * a window find those values without sorting each frame.
 */
@FunctionalInterface
public interface OrderStatistic {
    /** Writes the result for {@code count} values, one or more. {@code sorted} gives the row that has a rank, from 0. */
    void write(Vector values, int count, IntUnaryOperator sorted, Vector out, int row);
}
