package io.firepanda.internal.core.vector;

import io.firepanda.internal.core.jit.OutOfLine;
import io.firepanda.internal.core.time.Timestamps;
import io.firepanda.internal.core.type.PhysicalType;
import io.firepanda.internal.core.type.TypeDescriptor;
import io.firepanda.types.DataType;
import io.firepanda.types.Interval;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * HUGEINT and DECIMAL of over 18 digits, in two's complement; and INTERVAL, with months and days in the high word and
 * microseconds in the low one.
 */
public final class Int128Vector extends Vector {
    private final boolean isInterval;
    private long[] high = new long[0];
    private long[] low = new long[0];

    public Int128Vector(DataType type) {
        super(type);
        isInterval = TypeDescriptor.of(type).physical() == PhysicalType.INTERVAL;
    }

    public long[] high() {
        return high;
    }

    public long[] low() {
        return low;
    }

    public void set(int row, long highWord, long lowWord) {
        high[row] = highWord;
        low[row] = lowWord;
    }

    public void setLong(int row, long value) {
        set(row, value >> 63, value);
    }

    /** Completes rows of which only the low words have been written. */
    public void extendSigns(int count) {
        OutOfLine.run(() -> {
            for (int row = 0; row < count; row++) {
                high[row] = low[row] >> 63;
            }
        });
    }

    public boolean fitsLong(int row) {
        return high[row] == low[row] >> 63;
    }

    public BigInteger getBigInteger(int row) {
        return fitsLong(row)
                ? BigInteger.valueOf(low[row])
                : new BigInteger(ByteBuffer.allocate(2 * Long.BYTES)
                        .putLong(high[row])
                        .putLong(low[row])
                        .array());
    }

    /** Stores a value, which must fit in 128 bits. */
    public void setBigInteger(int row, BigInteger value) {
        assert value.bitLength() < 128 : value;
        set(row, value.shiftRight(Long.SIZE).longValue(), value.longValue());
    }

    public int months(int row) {
        return (int) (high[row] >> Integer.SIZE);
    }

    public int days(int row) {
        return (int) high[row];
    }

    public long micros(int row) {
        return low[row];
    }

    public void setInterval(int row, int months, int days, long micros) {
        set(row, (long) months << Integer.SIZE | Integer.toUnsignedLong(days), micros);
    }

    /** The signed first half of a key that orders and equates as SQL does. An interval's is its whole days. */
    public long orderedHigh(int row) {
        return isInterval
                ? (long) months(row) * Timestamps.DAYS_PER_MONTH
                        + days(row)
                        + Math.floorDiv(low[row], Timestamps.MICROS_PER_DAY)
                : high[row];
    }

    /** The unsigned second half of that key. */
    public long orderedLow(int row) {
        return isInterval ? Math.floorMod(low[row], Timestamps.MICROS_PER_DAY) : low[row];
    }

    @Override
    void grow(int newCapacity) {
        high = Arrays.copyOf(high, newCapacity);
        low = Arrays.copyOf(low, newCapacity);
    }

    @Override
    void gatherValues(Vector source, int[] rows, int count) {
        Selections.gather(source.asInt128().high, rows, count, high);
        Selections.gather(source.asInt128().low, rows, count, low);
    }

    @Override
    void copyValue(int row, Vector source, int sourceRow) {
        set(row, source.asInt128().high[sourceRow], source.asInt128().low[sourceRow]);
    }

    @Override
    void appendValues(int start, Vector source, int offset, int count) {
        System.arraycopy(source.asInt128().high, offset, high, start, count);
        System.arraycopy(source.asInt128().low, offset, low, start, count);
    }

    @Override
    Object box(int row) {
        return isInterval ? new Interval(months(row), days(row), micros(row)) : getBigInteger(row);
    }

    @Override
    void unbox(int row, Object payload) {
        if (payload instanceof Interval interval) {
            setInterval(row, interval.months(), interval.days(), interval.micros());
        } else {
            setBigInteger(row, (BigInteger) payload);
        }
    }

    @Override
    int compareValues(int row, Vector other, int otherRow) {
        Int128Vector wide = other.asInt128();
        int order = Long.compare(orderedHigh(row), wide.orderedHigh(otherRow));
        return order != 0 ? order : Long.compareUnsigned(orderedLow(row), wide.orderedLow(otherRow));
    }

    @Override
    long hashValue(int row) {
        return Hashes.combine(Hashes.mix(orderedHigh(row)), orderedLow(row));
    }

    @Override
    long valueBytes() {
        return 2L * Long.BYTES * low.length;
    }
}
