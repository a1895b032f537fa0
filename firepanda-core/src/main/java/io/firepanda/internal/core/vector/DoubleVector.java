package io.firepanda.internal.core.vector;

import io.firepanda.types.DataType;
import java.util.Arrays;

/** DOUBLE, and FLOAT: a FLOAT kernel rounds each result to {@code float} before it stores it. */
public final class DoubleVector extends Vector {
    private double[] values = new double[0];

    public DoubleVector(DataType type) {
        super(type);
    }

    /** The values; the array may be longer than the vector. */
    public double[] values() {
        return values;
    }

    /** A {@code long} that orders and equates as SQL does the value: one zero, one NaN, and NaN on top. */
    public static long orderedBits(double value) {
        return flipNegative(Double.doubleToLongBits(value + 0.0));
    }

    /** Turns a double's bits into a number that is in its order, and back. */
    public static long flipNegative(long bits) {
        return bits ^ ((bits >> 63) >>> 1);
    }

    @Override
    void grow(int newCapacity) {
        values = Arrays.copyOf(values, newCapacity);
    }

    @Override
    void gatherValues(Vector source, int[] rows, int count) {
        double[] from = source.asDoubles().values;
        double[] to = values;
        for (int index = 0; index < count; index++) {
            to[index] = from[rows[index]];
        }
    }

    @Override
    void copyValue(int row, Vector source, int sourceRow) {
        values[row] = source.asDoubles().values[sourceRow];
    }

    @Override
    void appendValues(int start, Vector source, int offset, int count) {
        System.arraycopy(source.asDoubles().values, offset, values, start, count);
    }

    @Override
    Object box(int row) {
        return values[row];
    }

    @Override
    void unbox(int row, Object payload) {
        values[row] = (Double) payload;
    }

    @Override
    int compareValues(int row, Vector other, int otherRow) {
        return Long.compare(orderedBits(values[row]), orderedBits(other.asDoubles().values[otherRow]));
    }

    @Override
    long hashValue(int row) {
        return Hashes.mix(orderedBits(values[row]));
    }

    @Override
    long valueBytes() {
        return (long) Double.BYTES * values.length;
    }
}
