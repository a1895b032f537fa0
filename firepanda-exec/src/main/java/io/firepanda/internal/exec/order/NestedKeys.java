package io.firepanda.internal.exec.order;

import io.firepanda.internal.core.Checkpoint;
import io.firepanda.internal.core.vector.ByteBuilder;
import io.firepanda.internal.core.vector.ByteWords;
import io.firepanda.internal.core.vector.BytesVector;
import io.firepanda.internal.core.vector.DoubleVector;
import io.firepanda.internal.core.vector.Int128Vector;
import io.firepanda.internal.core.vector.ListVector;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.types.DataType;

/** Spells lists and structs as bytes that are in the order of the values, so that they sort as strings do. */
final class NestedKeys {
    // Each member begins with one of these, which sort a shorter list first and NULL last.
    private static final byte END = 0;
    private static final byte PRESENT = 1;
    private static final byte NULL = 2;

    private final BytesVector spellings = new BytesVector(DataType.BLOB);
    private final Checkpoint checkpoint = new Checkpoint();

    private NestedKeys() {}

    /** The first rows of a key, which is spelled if it is nested. NULL stays NULL. */
    static Vector flat(Vector key, int count) {
        return key.type().isNested() ? new NestedKeys().spellAll(key, count) : key;
    }

    private Vector spellAll(Vector key, int count) {
        spellings.reset(count);
        spellings.addNulls(key);
        ByteBuilder out = spellings.beginValue();
        for (int row = 0; row < count; row++) {
            int start = out.length();
            if (!key.isNull(row)) {
                value(key, row, out);
            }
            spellings.endValue(row, start);
            checkpoint.spend(1 + out.length() - start);
        }
        return spellings;
    }

    private static void member(Vector vector, int row, ByteBuilder out) {
        if (vector.isNull(row)) {
            out.append(NULL);
        } else {
            value(vector, row, out.append(PRESENT));
        }
    }

    private static void value(Vector vector, int row, ByteBuilder out) {
        if (vector instanceof LongVector longs) {
            signed(longs.values()[row], out);
        } else if (vector instanceof DoubleVector doubles) {
            signed(DoubleVector.orderedBits(doubles.values()[row]), out);
        } else if (vector instanceof Int128Vector wide) {
            signed(wide.orderedHigh(row), out);
            signed(wide.orderedLow(row) ^ Long.MIN_VALUE, out);
        } else if (vector instanceof BytesVector strings) {
            text(strings.data(), strings.start(row), strings.length(row), out);
        } else if (vector instanceof ListVector list) {
            for (int index = 0; index < list.length(row); index++) {
                member(list.elements(), list.start(row) + index, out);
            }
            out.append(END);
        } else {
            for (Vector field : vector.asStruct().fields()) {
                member(field, row, out);
            }
        }
    }

    /** A byte that grows with the number's sign and length, and then its significant bytes, the highest first. */
    private static void signed(long number, ByteBuilder out) {
        int length = Long.BYTES - Long.numberOfLeadingZeros(number ^ number >> 63) / Byte.SIZE;
        int at = out.extend(1 + Long.BYTES);
        out.bytes()[at] = (byte) (number < 0 ? Long.BYTES - length : Long.BYTES + 1 + length);
        ByteWords.set(out.bytes(), at + 1, Long.reverseBytes(number << Byte.SIZE * (Long.BYTES - length)));
        out.truncate(at + 1 + length);
    }

    /** Two zeros end a string, so a zero within it is followed by a one. */
    private static void text(byte[] data, int start, int length, ByteBuilder out) {
        for (int at = start; at < start + length; at++) {
            out.append(data[at]);
            if (data[at] == END) {
                out.append(PRESENT);
            }
        }
        out.append(END).append(END);
    }
}
