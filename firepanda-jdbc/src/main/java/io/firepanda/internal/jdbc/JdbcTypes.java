package io.firepanda.internal.jdbc;

import static java.util.Objects.requireNonNull;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.text.TextFormatter;
import io.firepanda.internal.core.type.Range;
import io.firepanda.internal.core.type.TypeDescriptor;
import io.firepanda.internal.core.vector.Lane;
import io.firepanda.internal.values.SqlDates;
import io.firepanda.internal.values.ToJava;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import io.firepanda.types.Schema;
import java.sql.Array;
import java.sql.Date;
import java.sql.JDBCType;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Struct;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Calendar;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The JDBC view of types and values. */
final class JdbcTypes {
    private JdbcTypes() {}

    static int code(DataType type) {
        return JDBCType.valueOf(TypeDescriptor.of(type).jdbc().name()).getVendorTypeNumber();
    }

    /** The class that {@code getObject} gives. */
    static Class<?> classOf(DataType type) {
        return switch (TypeDescriptor.of(type).jdbc()) {
            case TINYINT, SMALLINT -> Integer.class;
            case DATE -> Date.class;
            case TIME -> Time.class;
            case TIMESTAMP -> Timestamp.class;
            case TIMESTAMP_WITH_TIMEZONE -> OffsetDateTime.class;
            case ARRAY -> Array.class;
            case STRUCT -> Struct.class;
            default -> ToJava.classOf(type);
        };
    }

    static int precision(DataType type) {
        return TypeDescriptor.of(type).precision();
    }

    static @Nullable Object object(Value value, Class<?> wanted) {
        if (value.isNull()) {
            return null;
        } else if (wanted == Object.class) {
            Class<?> usual = classOf(value.type());
            return usual != OffsetDateTime.class && isInfinite(value) ? ToJava.object(value) : object(value, usual);
        } else if (wanted == Date.class || wanted == Time.class || wanted == Timestamp.class) {
            return temporal(value, wanted, null);
        } else if (wanted == Array.class && Lane.of(value.type()) == Lane.LIST) {
            return new ListValue(value);
        } else if (wanted == Struct.class && value.type().kind() == DataType.Kind.STRUCT) {
            return new StructValue(value);
        }
        return ToJava.object(value, wanted);
    }

    /**
     * A value as a {@code Date}, a {@code Time} or a {@code Timestamp}, in a calendar's zone or else the JVM's. A TIMESTAMPTZ gives
     * its instant, or the day or the time that it is there. The others give their fields.
     */
    static java.util.Date temporal(Value value, Class<?> wanted, @Nullable Calendar calendar) {
        if (isInfinite(value)) {
            throw new DataException(
                    "A " + wanted.getName() + " cannot hold " + TextFormatter.format(value, ZoneOffset.UTC)
                            + ": read it as a " + ToJava.classOf(value.type()).getSimpleName() + " or a String");
        }
        Object natural = ToJava.object(value);
        LocalDateTime fields;
        if (natural instanceof Instant instant) {
            if (wanted == Timestamp.class) {
                return Timestamp.from(instant);
            }
            fields = SqlDates.fields(instant, calendar);
        } else if (natural instanceof LocalTime time) {
            fields = LocalDate.EPOCH.atTime(time);
        } else {
            fields = (LocalDateTime) requireNonNull(ToJava.object(value, LocalDateTime.class));
        }
        if (wanted == Date.class) {
            return new Date(
                    SqlDates.instant(fields.with(LocalTime.MIDNIGHT), calendar).toEpochMilli());
        } else if (wanted == Time.class) {
            return new Time(
                    SqlDates.instant(fields.with(LocalDate.EPOCH), calendar).toEpochMilli());
        }
        return Timestamp.from(SqlDates.instant(fields, calendar));
    }

    static void requireNoTypeMap(@Nullable Map<String, Class<?>> typeMap) throws SQLException {
        if (typeMap != null && !typeMap.isEmpty()) {
            throw SqlErrors.unsupported("A type map");
        }
    }

    private static boolean isInfinite(Value value) {
        Range range = TypeDescriptor.of(value.type()).range();
        return range.endsAreInfinite() && !range.isFinite(value.asLong());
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
            requireNoTypeMap(map);
            return getAttributes();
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
            requireNoTypeMap(typeMap);
            return getArray();
        }

        @Override
        public Object getArray(long index, int count, Map<String, Class<?>> typeMap) throws SQLException {
            requireNoTypeMap(typeMap);
            return getArray(index, count);
        }

        @Override
        public ResultSet getResultSet() {
            return getResultSet(1, Integer.MAX_VALUE);
        }

        @Override
        public ResultSet getResultSet(Map<String, Class<?>> typeMap) throws SQLException {
            requireNoTypeMap(typeMap);
            return getResultSet();
        }

        @Override
        public ResultSet getResultSet(long index, int count) {
            List<?> elements = (List<?>) requireNonNull(value.payload());
            return BatchResultSet.of(
                    Schema.of(
                            new Field("INDEX", DataType.INTEGER),
                            new Field("VALUE", value.type().elementType())),
                    LongStream.rangeClosed(Math.max(1, index), Math.min(elements.size(), index - 1 + count))
                            .mapToObj(place -> Arrays.asList(place, elements.get((int) place - 1)))
                            .toList());
        }

        @Override
        public ResultSet getResultSet(long index, int count, Map<String, Class<?>> typeMap) throws SQLException {
            requireNoTypeMap(typeMap);
            return getResultSet(index, count);
        }
    }
}
