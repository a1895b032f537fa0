package io.firepanda.internal.values;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.core.number.Decimals;
import io.firepanda.internal.core.vector.DoubleVector;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;

/** Reads one cell as a primitive: straight from its vector if that is of the kind, and otherwise by an exact conversion. */
public final class Cells {
    /** A double keeps any fifteen digits. */
    private static final long FIFTEEN_DIGITS = 999_999_999_999_999L;

    private Cells() {}

    public static long asLong(Vector values, int row, Field column) {
        if (values.type().isInteger() && !values.isNull(row)) {
            if (values instanceof LongVector longs) {
                return longs.values()[row];
            } else if (values.asInt128().high()[row] == values.asInt128().low()[row] >> (Long.SIZE - 1)) {
                return values.asInt128().low()[row];
            }
        }
        return (Long) converted(values, row, column, long.class);
    }

    public static int asInt(Vector values, int row, Field column) {
        if (values instanceof LongVector longs
                && longs.type().isInteger()
                && !longs.isNull(row)
                && longs.values()[row] == (int) longs.values()[row]) {
            return (int) longs.values()[row];
        }
        return (Integer) converted(values, row, column, int.class);
    }

    public static double asDouble(Vector values, int row, Field column) {
        if (values instanceof LongVector longs && Decimals.isExact(longs.type()) && !longs.isNull(row)) {
            long digits = longs.values()[row];
            if (digits >= -FIFTEEN_DIGITS && digits <= FIFTEEN_DIGITS) {
                return digits / Decimals.powerOfTenAsDouble(longs.type().scale());
            }
        }
        return values instanceof DoubleVector doubles && !doubles.isNull(row)
                ? doubles.values()[row]
                : (Double) converted(values, row, column, double.class);
    }

    public static float asFloat(Vector values, int row, Field column) {
        return values.type().kind() == DataType.Kind.FLOAT && !values.isNull(row)
                ? (float) values.asDoubles().values()[row]
                : (Float) converted(values, row, column, float.class);
    }

    public static boolean asBoolean(Vector values, int row, Field column) {
        return values.type().kind() == DataType.Kind.BOOLEAN && !values.isNull(row)
                ? values.asLongs().values()[row] != 0
                : (Boolean) converted(values, row, column, boolean.class);
    }

    private static Object converted(Vector values, int row, Field column, Class<?> primitive) {
        return requireNonNull(
                Records.ofColumn(column, primitive, JavaConversions.BUILT_IN).convert(values.get(row)));
    }
}
