package io.firepanda.internal.core.hash;

import io.firepanda.internal.core.jit.OutOfLine;
import io.firepanda.internal.core.vector.BytesVector;
import io.firepanda.internal.core.vector.DoubleVector;
import io.firepanda.internal.core.vector.Hashes;
import io.firepanda.internal.core.vector.Int128Vector;
import io.firepanda.internal.core.vector.ListVector;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Selections;
import io.firepanda.internal.core.vector.StructVector;
import io.firepanda.internal.core.vector.Vector;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Hashes and compares keys a column at a time. NULL equals NULL here; a caller that disagrees leaves NULLs out. */
public final class Keys {
    /** The hashes of a dictionary stay with it, uncounted, so only those of a small one are kept. */
    private static final int MAX_CACHED_HASHES = 1 << 17;

    private Keys() {}

    /** Writes the hash of each of {@code count} rows, from {@code offset} on, to the start of {@code hashes}. */
    public static void hash(Vector[] keys, int offset, int count, long[] hashes) {
        Arrays.fill(hashes, 0, count, 0);
        for (Vector key : keys) {
            OutOfLine.run(hashing(key, offset, count, hashes));
        }
        // Once for all keys, in a loop that the JIT vectorizes.
        OutOfLine.run(() -> mixAll(hashes, count));
    }

    private static void mixAll(long[] hashes, int count) {
        for (int row = 0; row < count; row++) {
            hashes[row] = Hashes.mix(hashes[row]);
        }
    }

    private static Runnable hashing(Vector key, int offset, int count, long[] hashes) {
        if (key instanceof LongVector longs) {
            return key.mayHaveNulls()
                    ? () -> hashIntegersOrNulls(longs, offset, count, hashes)
                    : offset == 0
                            ? () -> hashIntegers(longs.values(), count, hashes)
                            : () -> hashIntegers(longs.values(), offset, count, hashes);
        } else if (key instanceof BytesVector strings
                && strings.dictionary() != null
                && strings.dictionary().size() <= MAX_CACHED_HASHES) {
            long[] entries = strings.dictionary().entryHashes();
            return () -> hashCodes(strings, entries, offset, count, hashes);
        } else if (key instanceof BytesVector strings) {
            return () -> hashStrings(strings, offset, count, hashes);
        } else if (key instanceof DoubleVector doubles) {
            return () -> hashDoubles(doubles, offset, count, hashes);
        } else if (key instanceof Int128Vector wide) {
            return () -> hashWide(wide, offset, count, hashes);
        } else if (key instanceof StructVector struct) {
            return () -> hashStructs(struct, offset, count, hashes);
        }
        return () -> hashAny(key, offset, count, hashes);
    }

    /** Apart from the next, since the JIT vectorizes it only without an offset. */
    private static void hashIntegers(long[] values, int count, long[] hashes) {
        for (int row = 0; row < count; row++) {
            hashes[row] = Hashes.add(hashes[row], values[row]);
        }
    }

    private static void hashIntegers(long[] values, int offset, int count, long[] hashes) {
        for (int row = 0; row < count; row++) {
            hashes[row] = Hashes.add(hashes[row], values[offset + row]);
        }
    }

    private static void hashIntegersOrNulls(LongVector key, int offset, int count, long[] hashes) {
        long[] values = key.values();
        boolean[] nulls = key.nulls();
        for (int row = 0; row < count; row++) {
            long present = Selections.maskUnless(nulls[offset + row]);
            hashes[row] = Hashes.add(hashes[row], values[offset + row] & present | Hashes.NULL & ~present);
        }
    }

    private static void hashCodes(BytesVector key, long[] entries, int offset, int count, long[] hashes) {
        int[] codes = key.codes();
        for (int row = 0; row < count; row++) {
            hashes[row] =
                    Hashes.add(hashes[row], key.isNull(offset + row) ? Hashes.NULL : entries[codes[offset + row]]);
        }
    }

    private static void hashStrings(BytesVector key, int offset, int count, long[] hashes) {
        byte[] data = key.data();
        for (int row = 0; row < count; row++) {
            int at = offset + row;
            hashes[row] = Hashes.add(
                    hashes[row], key.isNull(at) ? Hashes.NULL : Hashes.digest(data, key.start(at), key.length(at)));
        }
    }

    private static void hashDoubles(DoubleVector key, int offset, int count, long[] hashes) {
        double[] values = key.values();
        for (int row = 0; row < count; row++) {
            long present = Selections.maskUnless(key.isNull(offset + row));
            hashes[row] = Hashes.add(
                    hashes[row], DoubleVector.orderedBits(values[offset + row]) & present | Hashes.NULL & ~present);
        }
    }

    private static void hashWide(Int128Vector key, int offset, int count, long[] hashes) {
        for (int row = 0; row < count; row++) {
            long present = Selections.maskUnless(key.isNull(offset + row));
            long both = Hashes.mix(key.orderedHigh(offset + row)) + key.orderedLow(offset + row);
            hashes[row] = Hashes.add(hashes[row], both & present | Hashes.NULL & ~present);
        }
    }

    private static void hashStructs(StructVector key, int offset, int count, long[] hashes) {
        long[] ofFields = new long[count];
        if (key.mayHaveNulls()) {
            // The fields under a NULL are undefined, and must not be read.
            int[] present = IntStream.range(offset, offset + count)
                    .filter(row -> !key.isNull(row))
                    .toArray();
            StructVector dense = new StructVector(key.type());
            dense.gatherPresent(key, present, present.length);
            hash(dense.fields(), 0, present.length, ofFields);
        } else {
            hash(key.fields(), offset, count, ofFields);
        }
        for (int row = 0, next = 0; row < count; row++) {
            hashes[row] = Hashes.add(hashes[row], key.isNull(offset + row) ? Hashes.NULL : ofFields[next++]);
        }
    }

    private static void hashAny(Vector key, int offset, int count, long[] hashes) {
        for (int row = 0; row < count; row++) {
            hashes[row] = Hashes.add(hashes[row], key.hash(offset + row));
        }
    }

    /** Keeps, in place, the pairs of rows whose keys are equal, and gives their number. */
    public static int keepEqual(Vector[] left, int[] leftRows, Vector[] right, int[] rightRows, int count) {
        int pairs = count;
        for (int key = 0; key < left.length; key++) {
            pairs = keepEqual(left[key], leftRows, right[key], rightRows, pairs);
        }
        return pairs;
    }

    private static int keepEqual(Vector left, int[] leftRows, Vector right, int[] rightRows, int count) {
        if (OutOfLine.get(() -> allIdentical(left, leftRows, right, rightRows, count))) {
            return count;
        } else if (left instanceof StructVector struct && !left.mayHaveNulls() && !right.mayHaveNulls()) {
            return keepEqual(struct.fields(), leftRows, right.asStruct().fields(), rightRows, count);
        } else if (right instanceof BytesVector stored) {
            stored.fetch(rightRows, 0, count);
        }
        int kept = 0;
        for (int index = 0; index < count; index++) {
            int leftRow = leftRows[index];
            int rightRow = rightRows[index];
            boolean equal;
            if (left.isNull(leftRow) || right.isNull(rightRow)) {
                equal = left.isNull(leftRow) && right.isNull(rightRow);
            } else if (left instanceof LongVector longs) {
                equal = longs.values()[leftRow] == right.asLongs().values()[rightRow];
            } else if (left instanceof BytesVector strings) {
                equal = strings.valueEquals(leftRow, right.asBytes(), rightRow);
            } else if (left instanceof ListVector lists) {
                equal = lists.valueEquals(leftRow, right.asList(), rightRow);
            } else {
                equal = left.compare(leftRow, right, rightRow) == 0;
            }
            if (equal) {
                leftRows[kept] = leftRow;
                rightRows[kept++] = rightRow;
            }
        }
        return kept;
    }

    /** Pairs with equal hashes are almost always equal. This loop only reads, so its cache misses overlap. */
    private static boolean allEqual(long[] left, int[] leftRows, long[] right, int[] rightRows, int count) {
        long differences = 0;
        for (int index = 0; index < count; index++) {
            differences |= left[leftRows[index]] ^ right[rightRows[index]];
        }
        return differences == 0;
    }

    private static boolean allEqualOrNull(
            LongVector left, int[] leftRows, LongVector right, int[] rightRows, int count) {
        long differences = 0;
        for (int index = 0; index < count; index++) {
            long present = Selections.maskUnless(left.isNull(leftRows[index]));
            differences |= (left.values()[leftRows[index]] ^ right.values()[rightRows[index]]) & present
                    | present ^ Selections.maskUnless(right.isNull(rightRows[index]));
        }
        return differences == 0;
    }

    private static boolean allEqualOrNull(
            DoubleVector left, int[] leftRows, DoubleVector right, int[] rightRows, int count) {
        long differences = 0;
        for (int index = 0; index < count; index++) {
            long present = Selections.maskUnless(left.isNull(leftRows[index]));
            differences |= (Double.doubleToRawLongBits(left.values()[leftRows[index]])
                                    ^ Double.doubleToRawLongBits(right.values()[rightRows[index]]))
                            & present
                    | present ^ Selections.maskUnless(right.isNull(rightRows[index]));
        }
        return differences == 0;
    }

    /** Whether all pairs are numbers with the same bits, or NULLs. It may miss that they are. */
    private static boolean allIdentical(Vector left, int[] leftRows, Vector right, int[] rightRows, int count) {
        if (left instanceof DoubleVector doubles) {
            return allEqualOrNull(doubles, leftRows, right.asDoubles(), rightRows, count);
        } else if (left.mayHaveNulls() || right.mayHaveNulls()) {
            return left instanceof LongVector longs
                    && allEqualOrNull(longs, leftRows, right.asLongs(), rightRows, count);
        } else if (left instanceof Int128Vector wide) {
            return allEqual(wide.low(), leftRows, right.asInt128().low(), rightRows, count)
                    && allEqual(wide.high(), leftRows, right.asInt128().high(), rightRows, count);
        }
        return left instanceof LongVector longs
                && allEqual(longs.values(), leftRows, right.asLongs().values(), rightRows, count);
    }

    /** Sets to 1 the flag of each row whose value is not that of the row before. */
    public static void flagChanges(Vector key, int count, int[] flags) {
        if (key instanceof LongVector longs && !key.mayHaveNulls()) {
            long[] values = longs.values();
            for (int row = 1; row < count; row++) {
                long change = values[row] ^ values[row - 1];
                flags[row] |= (int) ((change | -change) >>> 63);
            }
            return;
        }
        for (int row = 1; row < count; row++) {
            flags[row] |= key.compare(row - 1, key, row) == 0 ? 0 : 1;
        }
    }

    public static boolean equal(Vector[] left, int leftRow, Vector[] right, int rightRow) {
        for (int key = 0; key < left.length; key++) {
            if (left[key].compare(leftRow, right[key], rightRow) != 0) {
                return false;
            }
        }
        return true;
    }
}
