package io.firepanda.internal.core;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.core.vector.Lane;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.types.DataType;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * A typed constant. The payload is null for NULL, and otherwise what {@link Vector#get} gives:
 *
 * <ul>
 *   <li>{@code Long}: BOOLEAN (0 or 1), TINYINT to BIGINT, DECIMAL up to 18 digits (unscaled), DATE (days), TIME and
 *       timestamps (microseconds)
 *   <li>{@code Double}: FLOAT and DOUBLE
 *   <li>{@code BigInteger}: HUGEINT and wider DECIMAL (unscaled)
 *   <li>{@code Interval}: INTERVAL
 *   <li>{@code String}: VARCHAR, and BLOB with one ISO-8859-1 character a byte
 *   <li>{@code List} of payloads: LIST and STRUCT
 * </ul>
 */
public record Value(DataType type, @Nullable Object payload) {
    public static final Value TRUE = new Value(DataType.BOOLEAN, 1L);
    public static final Value FALSE = new Value(DataType.BOOLEAN, 0L);

    public static Value nullOf(DataType type) {
        return new Value(type, null);
    }

    public static Value of(boolean value) {
        return value ? TRUE : FALSE;
    }

    public static Value integer(int value) {
        return new Value(DataType.INTEGER, (long) value);
    }

    public static Value bigint(long value) {
        return new Value(DataType.BIGINT, value);
    }

    public static Value varchar(String value) {
        return new Value(DataType.VARCHAR, value);
    }

    /** An integer, or a decimal from its unscaled digits, which must fit the type. */
    public static Value exact(DataType type, BigInteger unscaled) {
        return new Value(type, Lane.of(type) == Lane.LONG ? (Object) unscaled.longValueExact() : unscaled);
    }

    public static Value at(Vector vector, int row) {
        return new Value(vector.type(), vector.get(row));
    }

    public boolean isNull() {
        return payload == null;
    }

    public long asLong() {
        return (Long) requireNonNull(payload);
    }

    public double asDouble() {
        return (Double) requireNonNull(payload);
    }

    public String asString() {
        return (String) requireNonNull(payload);
    }

    /** The digits of an integer or a decimal, in either lane. */
    public BigInteger unscaled() {
        return payload instanceof BigInteger wide ? wide : BigInteger.valueOf(asLong());
    }

    /** A vector of one row. */
    public Vector toVector() {
        Vector vector = Vector.of(type);
        vector.reset(1);
        vector.set(0, payload);
        return vector;
    }

    /** Orders two values of one type as ORDER BY does, NULL last. */
    public int compareWith(Value other) {
        if (payload instanceof Long own && other.payload instanceof Long others) {
            return Long.compare(own, others);
        }
        return toVector().compare(0, other.toVector(), 0);
    }
}
