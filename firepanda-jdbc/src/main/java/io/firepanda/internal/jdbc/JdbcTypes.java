package io.firepanda.internal.jdbc;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.number.Decimals;
import io.firepanda.internal.core.text.TextFormatter;
import io.firepanda.internal.values.FromJava;
import io.firepanda.internal.values.ToJava;
import io.firepanda.types.DataType;
import java.sql.Array;
import java.sql.Date;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Struct;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Calendar;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The JDBC view of types and values. {@code java.sql}'s dates and times are made from, and read as, their fields. */
final class JdbcTypes {
    private JdbcTypes() {}

    static int code(DataType type) {
        return switch (type.kind()) {
            case NULL -> Types.NULL;
            case BOOLEAN -> Types.BOOLEAN;
            case TINYINT -> Types.TINYINT;
            case SMALLINT -> Types.SMALLINT;
            case INTEGER -> Types.INTEGER;
            case BIGINT -> Types.BIGINT;
            case FLOAT -> Types.REAL;
            case DOUBLE -> Types.DOUBLE;
            case DECIMAL -> Types.DECIMAL;
            case VARCHAR -> Types.VARCHAR;
            case BLOB -> Types.VARBINARY;
            case DATE -> Types.DATE;
            case TIME -> Types.TIME;
            case TIMESTAMP -> Types.TIMESTAMP;
            case TIMESTAMPTZ -> Types.TIMESTAMP_WITH_TIMEZONE;
            case LIST -> Types.ARRAY;
            case STRUCT -> Types.STRUCT;
            case HUGEINT, INTERVAL -> Types.OTHER;
        };
    }

    /** The class that {@code getObject} gives. */
    static Class<?> classOf(DataType type) {
        return switch (type.kind()) {
            case TINYINT, SMALLINT -> Integer.class;
            case DATE -> Date.class;
            case TIME -> Time.class;
            case TIMESTAMP -> Timestamp.class;
            case TIMESTAMPTZ -> OffsetDateTime.class;
            case LIST -> Array.class;
            case STRUCT -> Struct.class;
            default -> ToJava.classOf(type);
        };
    }

    static int precision(DataType type) {
        return Decimals.isExact(type) ? Decimals.asDecimal(type).precision() : 0;
    }

    static @Nullable Object object(Value value, Class<?> wanted) {
        if (value.isNull()) {
            return null;
        } else if (wanted == Object.class) {
            return object(value, classOf(value.type()));
        } else if (wanted == Date.class) {
            return Date.valueOf(local(value).toLocalDate());
        } else if (wanted == Time.class) {
            return Time.valueOf(local(value).toLocalTime());
        } else if (wanted == Timestamp.class) {
            return ToJava.object(value) instanceof Instant instant
                    ? Timestamp.from(instant)
                    : Timestamp.valueOf(local(value));
        } else if (wanted == Array.class && value.type().kind() == DataType.Kind.LIST) {
            return new ListValue(value);
        } else if (wanted == Struct.class && value.type().kind() == DataType.Kind.STRUCT) {
            return new StructValue(value);
        }
        return ToJava.object(value, wanted);
    }

    /** The fields of a date, a time or a timestamp. */
    static LocalDateTime local(Value value) {
        Object object = ToJava.object(value);
        if (object instanceof LocalTime time) {
            return LocalDate.EPOCH.atTime(time);
        }
        return object instanceof Instant instant
                ? LocalDateTime.ofInstant(instant, ZoneOffset.UTC)
                : (LocalDateTime) requireNonNull(ToJava.object(value, LocalDateTime.class));
    }

    static Value parameter(@Nullable Object object) {
        if (object instanceof Date date) {
            return FromJava.value(date.toLocalDate());
        } else if (object instanceof Time time) {
            return FromJava.value(time.toLocalTime());
        } else if (object instanceof Timestamp timestamp) {
            return FromJava.value(timestamp.toLocalDateTime());
        } else if (object instanceof java.util.Date moment) {
            return parameter(new Timestamp(moment.getTime()));
        } else if (object instanceof Calendar calendar) {
            return FromJava.value(LocalDateTime.ofInstant(calendar.toInstant(), zone(calendar)));
        }
        return object instanceof ListValue list ? list.value() : FromJava.value(object);
    }

    static ZoneId zone(Calendar calendar) {
        return calendar.getTimeZone().toZoneId();
    }

    private static @Nullable Object[] members(Value value, IntFunction<DataType> types) {
        List<?> payloads = (List<?>) requireNonNull(value.payload());
        return IntStream.range(0, payloads.size())
                .mapToObj(index -> object(new Value(types.apply(index), payloads.get(index)), Object.class))
                .toArray();
    }

    /** A STRUCT. */
    record StructValue(Value value) implements Struct {
        @Override
        public String getSQLTypeName() {
            return value.type().toString();
        }

        @Override
        public @Nullable Object[] getAttributes() {
            return members(value, index -> value.type().fields().get(index).type());
        }

        @Override
        public @Nullable Object[] getAttributes(Map<String, Class<?>> map) throws SQLException {
            throw SqlErrors.unsupported("A type map");
        }

        @Override
        public String toString() {
            return TextFormatter.format(value, ZoneOffset.UTC);
        }
    }

    /** A LIST. */
    record ListValue(Value value) implements Array {
        @Override
        public String getBaseTypeName() {
            return value.type().elementType().toString();
        }

        @Override
        public int getBaseType() {
            return code(value.type().elementType());
        }

        @Override
        public Object getArray() {
            return members(value, index -> value.type().elementType());
        }

        @Override
        public Object getArray(long index, int count) {
            Object[] all = (Object[]) getArray();
            return Arrays.copyOfRange(all, (int) index - 1, (int) Math.min(all.length, index - 1 + count));
        }

        @Override
        public void free() {
            // The elements are on the heap.
        }

        @Override
        public String toString() {
            return TextFormatter.format(value, ZoneOffset.UTC);
        }

        @Override
        public Object getArray(Map<String, Class<?>> typeMap) throws SQLException {
            throw SqlErrors.unsupported("getArray");
        }

        @Override
        public Object getArray(long index, int count, Map<String, Class<?>> typeMap) throws SQLException {
            throw SqlErrors.unsupported("getArray");
        }

        @Override
        public ResultSet getResultSet() throws SQLException {
            throw SqlErrors.unsupported("getResultSet");
        }

        @Override
        public ResultSet getResultSet(Map<String, Class<?>> typeMap) throws SQLException {
            throw SqlErrors.unsupported("getResultSet");
        }

        @Override
        public ResultSet getResultSet(long index, int count) throws SQLException {
            throw SqlErrors.unsupported("getResultSet");
        }

        @Override
        public ResultSet getResultSet(long index, int count, Map<String, Class<?>> typeMap) throws SQLException {
            throw SqlErrors.unsupported("getResultSet");
        }
    }
}
