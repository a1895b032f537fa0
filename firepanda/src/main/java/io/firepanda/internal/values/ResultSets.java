package io.firepanda.internal.values;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.plan.build.ColumnNames;
import io.firepanda.types.DataType;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Reads any driver's result into columns. */
public final class ResultSets {
    private ResultSets() {}

    @FunctionalInterface
    private interface Getter {
        @Nullable
        Object get(ResultSet rows, int column) throws SQLException;
    }

    /** How to read a column. Unless the type {@code isDeclared} in full, the values may widen it. */
    private record Reading(DataType type, boolean isDeclared, Getter getter) {
        Reading(DataType type, Getter getter) {
            this(type, true, getter);
        }
    }

    /** Gives each column of the remaining rows to {@code consumer}, with its label. A repeated label gets a suffix. */
    public static void read(ResultSet rows, BiConsumer<String, Vector> consumer) {
        try {
            ResultSetMetaData metadata = rows.getMetaData();
            List<String> labels = new ArrayList<>();
            List<Reading> readings = new ArrayList<>();
            List<List<@Nullable Object>> values = new ArrayList<>();
            for (int column = 1; column <= metadata.getColumnCount(); column++) {
                labels.add(metadata.getColumnLabel(column));
                readings.add(reading(metadata, column));
                values.add(new ArrayList<>());
            }
            while (rows.next()) {
                for (int index = 0; index < readings.size(); index++) {
                    Object value = readings.get(index).getter().get(rows, index + 1);
                    values.get(index).add(rows.wasNull() ? null : value);
                }
            }
            List<String> names = ColumnNames.unique(labels);
            for (int index = 0; index < names.size(); index++) {
                Reading reading = readings.get(index);
                String name = names.get(index);
                List<@Nullable Object> objects = values.set(index, List.of());
                consumer.accept(
                        name,
                        reading.isDeclared()
                                ? Columns.typed(name, reading.type(), objects)
                                : Columns.inferred(name, reading.type(), objects));
            }
        } catch (SQLException e) {
            throw new DataException("The ResultSet could not be read: " + e.getMessage(), e);
        }
    }

    private static Reading reading(ResultSetMetaData metadata, int column) throws SQLException {
        return switch (metadata.getColumnType(column)) {
            case Types.BOOLEAN -> new Reading(DataType.BOOLEAN, ResultSet::getBoolean);
            case Types.TINYINT -> integer(metadata.isSigned(column) ? DataType.TINYINT : DataType.SMALLINT);
            case Types.SMALLINT -> integer(metadata.isSigned(column) ? DataType.SMALLINT : DataType.INTEGER);
            case Types.INTEGER -> integer(metadata.isSigned(column) ? DataType.INTEGER : DataType.BIGINT);
            case Types.BIGINT ->
                metadata.isSigned(column)
                        ? integer(DataType.BIGINT)
                        : new Reading(DataType.HUGEINT, ResultSet::getBigDecimal);
            case Types.REAL, Types.FLOAT ->
                Float.class.getName().equals(metadata.getColumnClassName(column))
                        ? new Reading(DataType.FLOAT, ResultSet::getFloat)
                        : new Reading(DataType.DOUBLE, ResultSet::getDouble);
            case Types.DOUBLE -> new Reading(DataType.DOUBLE, ResultSet::getDouble);
            case Types.DECIMAL, Types.NUMERIC -> decimal(metadata.getPrecision(column), metadata.getScale(column));
            case Types.CHAR,
                    Types.VARCHAR,
                    Types.LONGVARCHAR,
                    Types.CLOB,
                    Types.NCHAR,
                    Types.NVARCHAR,
                    Types.LONGNVARCHAR,
                    Types.NCLOB -> new Reading(DataType.VARCHAR, ResultSet::getString);
            case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB ->
                new Reading(DataType.BLOB, ResultSet::getBytes);
            case Types.DATE -> temporal(DataType.DATE, LocalDate.class);
            case Types.TIME -> temporal(DataType.TIME, LocalTime.class);
            // PostgreSQL's driver reports both kinds of timestamp under one code.
            case Types.TIMESTAMP ->
                "timestamptz".equalsIgnoreCase(metadata.getColumnTypeName(column))
                        ? temporal(DataType.TIMESTAMPTZ, OffsetDateTime.class)
                        : temporal(DataType.TIMESTAMP, LocalDateTime.class);
            case Types.TIMESTAMP_WITH_TIMEZONE -> temporal(DataType.TIMESTAMPTZ, OffsetDateTime.class);
            default -> new Reading(DataType.NULL, false, (rows, index) -> plain(rows.getObject(index)));
        };
    }

    /** Not {@code getLong}, which would cut off the fraction that a loosely typed database may hold there. */
    private static Reading integer(DataType type) {
        return new Reading(type, ResultSet::getObject);
    }

    /** A database may declare no digits, or more than a DECIMAL has, and then the values decide. */
    private static Reading decimal(int precision, int scale) {
        boolean fits = precision >= 1 && precision <= DataType.MAX_PRECISION && scale >= 0 && scale <= precision;
        return new Reading(
                fits ? DataType.decimal(precision, scale) : DataType.decimal(1, 0), fits, ResultSet::getBigDecimal);
    }

    private static Reading temporal(DataType type, Class<?> as) {
        return new Reading(type, (rows, column) -> rows.getObject(column, as));
    }

    /** An object of {@code java.sql} as that of {@code java.util} or {@code java.time} which it stands for. */
    private static @Nullable Object plain(@Nullable Object value) throws SQLException {
        if (value instanceof Array array && array.getArray() instanceof Object[] elements) {
            List<@Nullable Object> list = new ArrayList<>();
            for (Object element : elements) {
                list.add(plain(element));
            }
            return list;
        } else if (value instanceof Timestamp timestamp) {
            return timestamp.toLocalDateTime();
        }
        return value instanceof java.sql.Date date ? date.toLocalDate() : value;
    }
}
