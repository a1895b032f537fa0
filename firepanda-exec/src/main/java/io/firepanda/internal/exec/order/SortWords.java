package io.firepanda.internal.exec.order;

import io.firepanda.internal.core.vector.BytesVector;
import io.firepanda.internal.core.vector.DoubleVector;
import io.firepanda.internal.core.vector.Int128Vector;
import io.firepanda.internal.core.vector.Lane;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Selections;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.types.DataType;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;

/** Reads each value of some sort keys as a series of 64-bit words that order, signed, as the value does. */
public final class SortWords {
    /** A string's word is seven of its bytes, and then how many it has left, up to eight. */
    private static final int BYTES_PER_WORD = 7;

    /** A dictionary is sorted first, on one thread, if its entries are longer than a word and come this often. */
    private static final int MIN_ROWS_PER_ENTRY = 8;

    private static final VarHandle BIG_ENDIAN =
            MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

    private final Vector[] keys;
    private final List<Direction> directions;
    /** For the first {@code count} rows of the keys. */
    SortWords(Vector[] keys, List<Direction> directions, int count) {
        this.keys = new Vector[keys.length];
        Arrays.setAll(this.keys, key -> ranked(NestedKeys.flat(keys[key], count), count));
        this.directions = directions;
    }

    /** In place of codes into a dictionary that is much smaller than they are, the rank of each one's string. */
    private static Vector ranked(Vector key, int count) {
        BytesVector entries = key instanceof BytesVector strings ? strings.dictionary() : null;
        if (entries == null
                || entries.size() > count / MIN_ROWS_PER_ENTRY
                || entries.totalLengthBound() <= (long) BYTES_PER_WORD * entries.size()) {
            return key;
        }
        int[] order = RowSorter.sort(new Vector[] {entries}, List.of(Direction.ASCENDING), entries.size());
        long[] ofEntry = new long[order.length];
        for (int place = 1; place < order.length; place++) {
            ofEntry[order[place]] =
                    entries.valueEquals(order[place], entries, order[place - 1]) ? ofEntry[order[place - 1]] : place;
        }
        LongVector ranks = new LongVector(DataType.BIGINT);
        ranks.reset(count);
        Selections.gather(ofEntry, key.asBytes().codes(), count, ranks.values());
        ranks.addNulls(key);
        return ranks;
    }

    int size() {
        return keys.length;
    }

    Vector vector(int key) {
        return keys[key];
    }

    boolean nullsFirst(int key) {
        return directions.get(key).nullsFirst();
    }

    /** Writes word {@code depth} of a range of {@code rows}, none NULL. */
    void load(int key, int depth, int[] rows, int from, int to, long[] words) {
        Vector vector = keys[key];
        long flip = flip(key);
        if (vector instanceof LongVector longs) {
            long[] values = longs.values();
            for (int index = from; index < to; index++) {
                words[index] = values[rows[index]] ^ flip;
            }
        } else if (vector instanceof DoubleVector doubles) {
            double[] values = doubles.values();
            for (int index = from; index < to; index++) {
                words[index] = DoubleVector.orderedBits(values[rows[index]]) ^ flip;
            }
        } else if (vector instanceof Int128Vector wide) {
            for (int index = from; index < to; index++) {
                words[index] =
                        (depth == 0 ? wide.orderedHigh(rows[index]) : wide.orderedLow(rows[index]) ^ Long.MIN_VALUE)
                                ^ flip;
            }
        } else {
            BytesVector strings = vector.asBytes();
            for (int index = from; index < to; index++) {
                words[index] = word(strings, rows[index], depth) ^ flip;
            }
        }
    }

    /** Whether values whose word {@code depth} is {@code word} may still differ. */
    boolean hasNextWord(int key, int depth, long word) {
        return keys[key] instanceof BytesVector
                ? ((word ^ flip(key)) & 0xFF) > BYTES_PER_WORD
                : keys[key] instanceof Int128Vector && depth == 0;
    }

    private long flip(int key) {
        return directions.get(key).descending() ? -1 : 0;
    }

    private static long word(BytesVector strings, int row, int depth) {
        byte[] data = strings.data();
        int start = strings.start(row) + depth * BYTES_PER_WORD;
        int left = strings.length(row) - depth * BYTES_PER_WORD;
        int taken = Math.min(left, BYTES_PER_WORD);
        long word = 0;
        if (start <= data.length - Long.BYTES) {
            word = (long) BIG_ENDIAN.get(data, start) & ~(-1L >>> Byte.SIZE * taken);
        } else {
            for (int offset = 0; offset < taken; offset++) {
                word |= (data[start + offset] & 0xFFL) << Byte.SIZE * (BYTES_PER_WORD - offset);
            }
        }
        return (word | Math.min(left, BYTES_PER_WORD + 1)) ^ Long.MIN_VALUE;
    }

    /** Whether a value's {@linkplain #prefixes prefix} is all of it. */
    public static boolean isOneWord(DataType type) {
        return Lane.of(type) == Lane.LONG || Lane.of(type) == Lane.DOUBLE;
    }

    /** Writes a word for each row of a key that is not nested. Rows in order have words in order, but different rows may tie. */
    public static void prefixes(Vector key, Direction direction, int count, long[] words) {
        long flip = direction.descending() ? -1 : 0;
        if (key instanceof LongVector longs) {
            long[] values = longs.values();
            for (int row = 0; row < count; row++) {
                words[row] = values[row] ^ flip;
            }
        } else if (key instanceof DoubleVector doubles) {
            double[] values = doubles.values();
            for (int row = 0; row < count; row++) {
                words[row] = DoubleVector.orderedBits(values[row]) ^ flip;
            }
        } else if (key instanceof Int128Vector wide) {
            boolean isInterval = key.type().equals(DataType.INTERVAL);
            for (int row = 0; row < count; row++) {
                long saturated = wide.fitsLong(row) ? wide.low()[row] : wide.high()[row] >> 63 ^ Long.MAX_VALUE;
                words[row] = (isInterval ? wide.orderedHigh(row) : saturated) ^ flip;
            }
        } else {
            for (int row = 0; row < count; row++) {
                words[row] = key.isNull(row) ? 0 : word(key.asBytes(), row, 0) ^ flip;
            }
        }
        for (int row = 0; key.mayHaveNulls() && row < count; row++) {
            words[row] = !key.isNull(row) ? words[row] : direction.nullsFirst() ? Long.MIN_VALUE : Long.MAX_VALUE;
        }
    }
}
