package io.firepanda.internal.io.ipc;

import io.firepanda.internal.core.number.Int128;
import io.firepanda.internal.core.time.Timestamps;
import io.firepanda.internal.core.vector.ByteWords;
import io.firepanda.internal.core.vector.DoubleVector;
import io.firepanda.internal.core.vector.Int128Vector;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.io.binary.ByteCursor;
import io.firepanda.internal.io.binary.StoredValues;
import io.firepanda.internal.io.binary.TimeUnits;
import io.firepanda.internal.io.ipc.ArrayType.Unit;
import io.firepanda.types.DataType;

/** Converts little-endian values of a fixed width. What lies under a NULL is never held against the file. */
final class NumberReader {
    private static final int WIDE = 2 * Long.BYTES;

    private final ArrayType type;
    private final TimeUnits times;
    private long[] scratch = new long[0];

    NumberReader(ArrayType type, TimeUnits times) {
        this.type = type;
        this.times = times;
    }

    /** Fills a vector whose size and NULLs are set. */
    void read(ByteCursor in, Vector out) {
        if (type.type().equals(DataType.INTERVAL)) {
            readIntervals(in, out.asInt128());
        } else if (out instanceof DoubleVector doubles) {
            readFloats(integers(in, out.size()), doubles);
        } else if (out instanceof LongVector longs && type.width() < WIDE) {
            extend(in, longs.values(), out.size());
            if (type.unit() != Unit.AS_STORED && type.unit() != Unit.UNSIGNED) {
                convertTimes(longs.values(), out);
            }
        } else {
            readWide(in, out);
        }
        StoredValues.check(out);
    }

    /** The values as integers, or the low words of wide ones, in an array that lasts until the next call. */
    long[] integers(ByteCursor in, int count) {
        if (scratch.length < count) {
            scratch = new long[count];
        }
        extend(in, scratch, count);
        return scratch;
    }

    private void extend(ByteCursor in, long[] out, int count) {
        byte[] data = in.data();
        int start = in.position();
        int width = type.width();
        int spareBits = Long.SIZE - Byte.SIZE * Math.min(width, Long.BYTES);
        long mask = type.unit() == Unit.UNSIGNED ? -1L >>> spareBits : -1;
        for (int row = 0; row < count; row++) {
            out[row] = (ByteWords.get(data, start + row * width) << spareBits >> spareBits) & mask;
        }
    }

    private static long highWord(ByteCursor in, int row) {
        return ByteWords.get(in.data(), in.position() + row * WIDE + Long.BYTES);
    }

    private void readFloats(long[] bits, DoubleVector out) {
        for (int row = 0; row < out.size(); row++) {
            out.values()[row] = switch (type.width()) {
                case Short.BYTES -> StoredValues.halfFloat((short) bits[row]);
                case Float.BYTES -> Float.intBitsToFloat((int) bits[row]);
                default -> Double.longBitsToDouble(bits[row]);
            };
        }
    }

    private void readWide(ByteCursor in, Vector out) {
        long[] low = integers(in, out.size());
        Int128 value = new Int128();
        for (int row = 0; row < out.size(); row++) {
            long high = type.width() == WIDE ? highWord(in, row) : type.unit() == Unit.UNSIGNED ? 0 : low[row] >> 63;
            if (out.isNull(row)) {
                value.set(0);
            } else if (!value.set(high, low[row]).fitsLong() && out instanceof LongVector) {
                throw StoredValues.outOfRange(out.type());
            }
            value.store(out, row);
        }
    }

    private void convertTimes(long[] values, Vector out) {
        int count = out.size();
        for (int row = 0; row < count; row++) {
            values[row] = out.isNull(row) ? 0 : values[row];
        }
        if (out.type().equals(DataType.DATE)) {
            for (int row = 0; row < count; row++) {
                values[row] = Math.floorDiv(values[row], Timestamps.MICROS_PER_DAY / Timestamps.MICROS_PER_MILLI);
            }
        } else if (type.unit() == Unit.SECONDS) {
            TimeUnits.scaleUp(values, 0, count, Timestamps.MICROS_PER_SECOND);
        } else if (type.unit() == Unit.MILLIS) {
            TimeUnits.scaleUp(values, 0, count, Timestamps.MICROS_PER_MILLI);
        } else if (type.unit() != Unit.AS_STORED) {
            times.fromNanos(values, 0, count, false);
        }
    }

    private void readIntervals(ByteCursor in, Int128Vector out) {
        long[] words = integers(in, out.size());
        for (int row = 0; row < out.size(); row++) {
            int first = (int) words[row];
            int second = (int) (words[row] >> Integer.SIZE);
            switch (type.unit()) {
                case MONTHS -> out.setInterval(row, first, 0, 0);
                case DAYS_AND_MILLIS -> out.setInterval(row, 0, first, second * Timestamps.MICROS_PER_MILLI);
                case MONTHS_DAYS_AND_NANOS -> out.setInterval(row, first, second, highWord(in, row));
                default -> out.setInterval(row, 0, 0, words[row]);
            }
        }
        if (type.unit() == Unit.MONTHS || type.unit() == Unit.DAYS_AND_MILLIS) {
            return;
        }
        convertTimes(out.low(), out);
        for (int row = 0; row < out.size(); row++) {
            if (out.micros(row) == Timestamps.INVALID || Math.abs(out.micros(row)) == Timestamps.INFINITY) {
                throw StoredValues.outOfRange(DataType.INTERVAL);
            }
        }
    }
}
