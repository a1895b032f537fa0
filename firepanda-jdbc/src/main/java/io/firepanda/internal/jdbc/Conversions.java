package io.firepanda.internal.jdbc;

import static java.util.Objects.requireNonNull;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.text.TextParser;
import io.firepanda.internal.values.FromJava;
import io.firepanda.internal.values.ToJava;
import io.firepanda.types.DataType;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.sql.Date;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The conversions between text, numbers, booleans and times that JDBC asks of its getters. */
final class Conversions {
    /** The type that text is read as, for each class. */
    private static final Map<Class<?>, DataType> PARSED = Map.of(
            Boolean.class,
            DataType.BOOLEAN,
            Date.class,
            DataType.DATE,
            LocalDate.class,
            DataType.DATE,
            Time.class,
            DataType.TIME,
            LocalTime.class,
            DataType.TIME,
            Timestamp.class,
            DataType.TIMESTAMP,
            LocalDateTime.class,
            DataType.TIMESTAMP,
            OffsetDateTime.class,
            DataType.TIMESTAMPTZ);

    private Conversions() {}

    /** A value of the kind that a class holds, if JDBC converts to that; otherwise the value itself. */
    static Value toward(Value value, Class<?> wanted) {
        boolean wantsNumber = Number.class.isAssignableFrom(wanted);
        if (value.isNull() || wanted == Object.class) {
            return value;
        } else if (value.type().equals(DataType.VARCHAR)) {
            return wantsNumber
                    ? number(value.asString())
                    : wanted == byte[].class
                            ? FromJava.value(value.asString().getBytes(StandardCharsets.UTF_8))
                            : parsed(value, PARSED.get(wanted));
        } else if (value.type().isNumeric() && wanted == Boolean.class) {
            return Value.of(((Number) requireNonNull(ToJava.object(value))).doubleValue() != 0);
        }
        return wantsNumber && value.type().equals(DataType.BOOLEAN) ? Value.bigint(value.asLong()) : value;
    }

    private static Value number(String text) {
        try {
            return FromJava.value(new BigDecimal(text.strip()));
        } catch (NumberFormatException e) {
            throw new DataException("The text '" + text + "' is not a number", e);
        }
    }

    private static Value parsed(Value text, @Nullable DataType type) {
        Value value = type == null ? text : TextParser.parse(text.asString(), type);
        if (value == null) {
            throw new DataException("The text '" + text.asString() + "' is not a " + type);
        }
        return value;
    }

    /** A number without its fraction. */
    static Value truncated(Value value) {
        if (value.type().isFloatingPoint()) {
            return new Value(
                    value.type(), value.asDouble() < 0 ? Math.ceil(value.asDouble()) : Math.floor(value.asDouble()));
        }
        return value.type().kind() == DataType.Kind.DECIMAL
                ? FromJava.value(new BigDecimal(value.unscaled(), value.type().scale()).toBigInteger())
                : value;
    }
}
