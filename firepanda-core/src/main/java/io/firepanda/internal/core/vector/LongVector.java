package io.firepanda.internal.core.vector;

import io.firepanda.types.DataType;
import java.util.Arrays;

/**
 * Booleans, integers, decimals of up to 18 digits, dates, times and timestamps.
 *
 * <p>It carries bounds on its non-NULL values. Scans take them from statistics and kernels pass them on, which lets
 * arithmetic skip its overflow check and a small key range index an array.
 */
public final class LongVector extends Vector {
    private long[] values = new long[0];
    private long min = Long.MIN_VALUE;
    private long max = Long.MAX_VALUE;

    public LongVector(DataType type) {
        super(type);
    }

    /** The values; the array may be longer than the vector. */
    public long[] values() {
        return values;
    }

    /** No non-NULL value is below this. */
    public long min() {
        return min;
    }

    /** No non-NULL value is above this. */
    public long max() {
        return max;
    }

    /** States bounds, once the values are written. Any change of size or {@code copy} and {@code set} forget them. */
    public void setBounds(long newMin, long newMax) {
        min = newMin;
        max = newMax;
    }

    /** Starts over with {@code count} values, at least one, that go from {@code first} in equal steps. */
    public LongVector resetToSeries(long first, long step, int count) {
        reset(count);
        for (int row = 0; row < count; row++) {
            values[row] = first + row * step;
        }
        setBounds(Math.min(first, values[count - 1]), Math.max(first, values[count - 1]));
        return this;
    }

    /** Makes the bounds exact by reading the values. With no value but NULL, both are 0. */
    public void tightenBounds() {
        long least = Long.MAX_VALUE;
        long greatest = Long.MIN_VALUE;
        for (int row = 0, size = size(); row < size; row++) {
            // A branch that is seldom taken, where a minimum and a maximum would each wait for the last.
            if ((values[row] < least || values[row] > greatest) && !isNull(row)) {
                least = Math.min(least, values[row]);
                greatest = Math.max(greatest, values[row]);
            }
        }
        setBounds(least > greatest ? 0 : least, least > greatest ? 0 : greatest);
    }

    /** States bounds of up to twice the largest magnitude. An OR vectorizes, where a minimum of longs does not. */
    public void boundByMagnitude() {
        long signs = 0;
        long magnitude = 0;
        for (int row = 0, size = size(); row < size; row++) {
            signs |= values[row];
            magnitude |= values[row] ^ values[row] >> 63;
        }
        setBounds(signs < 0 ? ~magnitude : 0, magnitude);
    }

    @Override
    void forget() {
        setBounds(Long.MIN_VALUE, Long.MAX_VALUE);
    }

    @Override
    void prepareResize(int rows) {
        forget();
    }

    @Override
    void grow(int newCapacity) {
        values = Arrays.copyOf(values, newCapacity);
    }

    @Override
    void gatherValues(Vector source, int[] rows, int count) {
        LongVector longs = source.asLongs();
        Selections.gather(longs.values, rows, count, values);
        setBounds(longs.min, longs.max);
    }

    @Override
    void copyValue(int row, Vector source, int sourceRow) {
        forget();
        values[row] = source.asLongs().values[sourceRow];
    }

    @Override
    void appendValues(int start, Vector source, int offset, int count) {
        System.arraycopy(source.asLongs().values, offset, values, start, count);
    }

    @Override
    Object box(int row) {
        return values[row];
    }

    @Override
    void unbox(int row, Object payload) {
        forget();
        values[row] = (Long) payload;
    }

    @Override
    int compareValues(int row, Vector other, int otherRow) {
        return Long.compare(values[row], other.asLongs().values[otherRow]);
    }

    @Override
    long hashValue(int row) {
        return Hashes.mix(values[row]);
    }

    @Override
    long valueBytes() {
        return (long) Long.BYTES * values.length;
    }
}
