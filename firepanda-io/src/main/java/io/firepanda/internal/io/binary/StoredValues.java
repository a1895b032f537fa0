package io.firepanda.internal.io.binary;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.number.Int128;
import io.firepanda.internal.core.text.TextParser;
import io.firepanda.internal.core.text.Utf8;
import io.firepanda.internal.core.type.PhysicalType;
import io.firepanda.internal.core.type.Range;
import io.firepanda.internal.core.type.TypeDescriptor;
import io.firepanda.internal.core.type.Uuids;
import io.firepanda.internal.core.vector.BytesVector;
import io.firepanda.internal.core.vector.Int128Vector;
import io.firepanda.internal.core.vector.ListVector;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.MapKeys;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.types.DataType;
import java.nio.ByteBuffer;

/** The checks and widenings that make what a file stores a value of one of firepanda's types. */
public final class StoredValues {
    /** Neither format has an integer of 128 bits, so that is written as the widest decimal. */
    private static final Range WIDEST_DECIMAL =
            TypeDescriptor.of(DataType.decimal(DataType.MAX_PRECISION, 0)).range();

    private StoredValues() {}

    /** Refuses a 128-bit number that the widest decimal cannot hold. */
    public static void checkWritable(Int128Vector values, int row, String column) {
        if (!WIDEST_DECIMAL.contains(values.high()[row], values.low()[row])) {
            throw new DataException("The HUGEINT " + values.get(row) + " of the column " + column
                    + " does not fit the DECIMAL(38,0) that it is written as. Cast it to VARCHAR");
        }
    }

    /** Refuses a value that its type does not have, and gives a LONG vector the bounds that were found on the way. */
    public static void check(Vector values) {
        DataType type = values.type();
        Range range = TypeDescriptor.of(type).range();
        if (values instanceof ListVector lists && type.kind() != DataType.Kind.LIST) {
            checkLists(lists);
        } else if (values instanceof LongVector longs && values.size() > 0) {
            longs.tightenBounds();
            if (longs.min() < range.longMin() || longs.max() > range.longMax()) {
                throw outOfRange(type);
            }
        } else if (values instanceof Int128Vector && type.kind() == DataType.Kind.DECIMAL) {
            Int128 value = new Int128();
            for (int row = 0; row < values.size(); row++) {
                if (!values.isNull(row) && !value.load(values, row).fits(range)) {
                    throw outOfRange(type);
                }
            }
        }
    }

    private static void checkLists(ListVector lists) {
        for (int row = 0; row < lists.size(); row++) {
            if (!lists.isNull(row) && lists.type().kind() == DataType.Kind.MAP) {
                MapKeys.check(lists, row);
            } else if (!lists.isNull(row) && lists.length(row) != lists.type().arrayLength()) {
                throw outOfRange(lists.type());
            }
        }
    }

    /** Whether a type's bytes must be UTF-8. */
    public static boolean isText(DataType type) {
        return TypeDescriptor.of(type).physical() == PhysicalType.UTF8;
    }

    /**
     * Fills the rows of an ENUM or a UUID from {@code offset} on with what the stored bytes stand for. Rows that are
     * NULL stay so.
     */
    public static void decode(BytesVector stored, TextParser labels, Vector out, int offset) {
        for (int row = 0; row < stored.size(); row++) {
            if (out.isNull(offset + row)) {
                continue;
            }
            if (out instanceof Int128Vector ids) {
                ByteBuffer bytes = ByteBuffer.wrap(stored.data(), stored.start(row), Uuids.BYTES);
                ids.set(offset + row, Uuids.flip(bytes.getLong()), bytes.getLong());
            } else if (!labels.parse(stored.data(), stored.start(row), stored.length(row), out, offset + row)) {
                throw outOfRange(out.type());
            }
        }
    }

    /** The labels of an ENUM's rows. */
    public static BytesVector labels(LongVector positions) {
        BytesVector text = new BytesVector(DataType.VARCHAR);
        for (int row = 0; row < positions.size(); row++) {
            text.set(
                    text.addRow(),
                    positions.isNull(row)
                            ? null
                            : positions.type().labels().get((int) positions.values()[row]));
        }
        return text;
    }

    /** Refuses text that is not UTF-8, in the rows from {@code firstRow} on, whose bytes lie from {@code start} to {@code end}. */
    public static void checkText(BytesVector text, int firstRow, int start, int end) {
        if (!Utf8.isAscii(text.data(), start, end)) {
            checkEachText(text, firstRow);
        }
    }

    /** As {@link #checkText}, for rows that lie far apart. */
    public static void checkEachText(BytesVector text, int firstRow) {
        for (int row = firstRow; row < text.size(); row++) {
            if (!text.isNull(row) && !Utf8.isValid(text.data(), text.start(row), text.start(row) + text.length(row))) {
                throw new DataException("a string is not valid UTF-8");
            }
        }
    }

    /** Unless types are to be exact, an unsigned integer takes the next wider signed type. */
    public static DataType integerType(int bits, boolean isSigned, boolean isExact) {
        return switch (bits) {
            case Byte.SIZE -> isSigned ? DataType.TINYINT : isExact ? DataType.UTINYINT : DataType.SMALLINT;
            case Short.SIZE -> isSigned ? DataType.SMALLINT : isExact ? DataType.USMALLINT : DataType.INTEGER;
            case Integer.SIZE -> isSigned ? DataType.INTEGER : isExact ? DataType.UINTEGER : DataType.BIGINT;
            case Long.SIZE -> isSigned ? DataType.BIGINT : isExact ? DataType.UBIGINT : DataType.HUGEINT;
            default -> throw new DataException("its schema has an integer of " + bits + " bits");
        };
    }

    /** IEEE 754 binary16: a sign, five bits of exponent and ten of fraction. */
    public static double halfFloat(short bits) {
        int exponent = bits >> 10 & 0x1F;
        int fraction = bits & 0x3FF;
        double magnitude = switch (exponent) {
            case 0 -> Math.scalb((double) fraction, -24);
            case 0x1F -> fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN;
            default -> Math.scalb((double) (fraction | 0x400), exponent - 25);
        };
        return bits < 0 ? -magnitude : magnitude;
    }

    public static DataException outOfRange(DataType type) {
        return new DataException("a value is outside the range of " + type);
    }
}
