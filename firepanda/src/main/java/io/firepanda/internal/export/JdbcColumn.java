package io.firepanda.internal.export;

import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.values.FromJava;
import io.firepanda.internal.values.ToJava;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * How a column of a frame goes to another database.
 *
 * @param typeNames what databases call its type, the best first and the commonest last
 */
record JdbcColumn(Field field, int sqlType, List<String> typeNames) {
    private JdbcColumn(Field field, int sqlType, String... typeNames) {
        this(field, sqlType, List.of(typeNames));
    }

    /** Refuses a type that JDBC has no portable form of. */
    static JdbcColumn of(Field field) {
        Class<?> values = ToJava.classOf(field.type());
        if (field.type().equals(DataType.NULL) || values == String.class || values == UUID.class) {
            return new JdbcColumn(field, Types.VARCHAR, "LONGTEXT", "TEXT", "VARCHAR");
        } else if (values == Boolean.class) {
            return new JdbcColumn(field, Types.BOOLEAN, "BOOLEAN");
        } else if (values == Byte.class || values == Short.class) {
            return new JdbcColumn(field, Types.SMALLINT, "SMALLINT");
        } else if (values == Integer.class) {
            return new JdbcColumn(field, Types.INTEGER, "INTEGER");
        } else if (values == Long.class) {
            return new JdbcColumn(field, Types.BIGINT, "BIGINT");
        } else if (values == BigInteger.class) {
            return new JdbcColumn(field, Types.DECIMAL, "DECIMAL(38,0)");
        } else if (values == BigDecimal.class) {
            return new JdbcColumn(field, Types.DECIMAL, field.type().toString());
        } else if (values == Float.class) {
            return new JdbcColumn(field, Types.REAL, "REAL");
        } else if (values == Double.class) {
            return new JdbcColumn(field, Types.DOUBLE, "DOUBLE PRECISION");
        } else if (values == byte[].class) {
            return new JdbcColumn(field, Types.VARBINARY, "BYTEA", "LONGBLOB", "BLOB");
        } else if (values == LocalDate.class) {
            return new JdbcColumn(field, Types.DATE, "DATE");
        } else if (values == LocalTime.class) {
            return new JdbcColumn(field, Types.TIME, "TIME");
        } else if (values == LocalDateTime.class && !field.type().equals(DataType.TIMESTAMP_NS)) {
            return new JdbcColumn(field, Types.TIMESTAMP, "TIMESTAMP");
        } else if (values == Instant.class) {
            return new JdbcColumn(field, Types.TIMESTAMP_WITH_TIMEZONE, "TIMESTAMP WITH TIME ZONE");
        }
        throw new UnsupportedFeatureException("The " + field.type() + " column " + Identifiers.quote(field.name())
                + " is not supported in writeJdbc. Cast it to VARCHAR or JSON.");
    }

    /**
     * The type in a CREATE TABLE.
     *
     * @param known the database's names of types in upper case, and whether each takes a parameter
     */
    String declaration(Map<String, Boolean> known) {
        String name =
                typeNames.stream().filter(known::containsKey).findFirst().orElse(typeNames.get(typeNames.size() - 1));
        boolean hasFraction = sqlType == Types.TIME || sqlType == Types.TIMESTAMP;
        // Without a precision, the standard's TIME has whole seconds.
        return hasFraction && known.getOrDefault(name, false) ? name + "(6)" : name;
    }

    void bind(PreparedStatement statement, int parameter, @Nullable Object value) throws SQLException {
        if (value == null) {
            statement.setNull(parameter, sqlType);
        } else if (value instanceof BigInteger integer) {
            statement.setBigDecimal(parameter, new BigDecimal(integer));
        } else if (value instanceof Instant instant) {
            statement.setObject(parameter, ToJava.object(FromJava.value(instant), OffsetDateTime.class));
        } else {
            statement.setObject(parameter, value instanceof UUID ? value.toString() : value);
        }
    }
}
