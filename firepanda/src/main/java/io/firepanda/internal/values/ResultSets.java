package io.firepanda.internal.values;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.DataException;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.number.Decimals;
import io.firepanda.internal.core.text.TextParser;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.plan.build.ColumnNames;
import io.firepanda.internal.storage.Table;
import io.firepanda.types.DataType;
import java.nio.charset.StandardCharsets;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Date;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads any driver's result into a table, with only a batch of it on the heap at a time. */
public final class ResultSets {
    /** A batch of wide rows ends early, since its objects are not counted against the memory limit. */
    private static final long MAX_BATCH_BYTES = 1 << 20;

    private static final int OBJECT_BYTES = 24;

    private ResultSets() {}

    @FunctionalInterface
    private interface Getter {
        @Nullable
        Object get(ResultSet rows, int column) throws SQLException;
    }

    /** How to read a column. Unless the type {@code isDeclared} in full, the values may widen it; an integer's always may. */
    private record Reading(DataType type, boolean isDeclared, Getter getter) {
        Reading(DataType type, Getter getter) {
            this(type, true, getter);
        }
    }

    /** One column's objects in the present batch, and the type that it has come to. */
    private static final class Pending {
        private final String name;
        private final Reading reading;
        private final List<@Nullable Object> objects = new ArrayList<>();
        private DataType known;

        Pending(String name, Reading reading) {
            this.name = name;
            this.reading = reading;
            this.known = reading.type();
        }

        /** Adds the present row's value, and gives its weight. */
        long add(ResultSet rows, int column) throws SQLException {
            Object value = reading.getter().get(rows, column);
            objects.add(rows.wasNull() ? null : value);
            return weight(value);
        }

        Vector take() {
            if (!reading.isDeclared()) {
                known = Columns.widened(name, known, objects);
            } else if (known.isInteger() && !holdsIntegers()) {
                known = DataType.BIGINT;
            }
            Vector vector = Columns.typed(
                    name, reading.isDeclared() ? known : Columns.stored(known), objects, JavaConversions.BUILT_IN);
            objects.clear();
            return vector;
        }

        /** SQLite keeps 64 bits in a column of any integer type. */
        private boolean holdsIntegers() {
            if (known.equals(DataType.BIGINT) || known.equals(DataType.HUGEINT)) {
                return true;
            }
            long min = Decimals.min(known);
            long max = Decimals.max(known);
            return objects.stream()
                    .noneMatch(object ->
                            object instanceof Number number && (number.longValue() < min || number.longValue() > max));
        }
    }

    /** The remaining rows, as a table of which the caller holds the one reference. A repeated label gets a suffix. */
    public static Table read(ResultSet rows, QueryContext context) {
        try {
            ResultSetMetaData metadata = rows.getMetaData();
            List<String> labels = new ArrayList<>();
            for (int column = 1; column <= metadata.getColumnCount(); column++) {
                labels.add(metadata.getColumnLabel(column));
            }
            if (labels.isEmpty()) {
                throw new BindingException("A frame needs at least one column");
            }
            List<String> names = ColumnNames.unique(labels);
            List<Pending> columns = new ArrayList<>();
            for (String name : names) {
                columns.add(new Pending(name, reading(metadata, columns.size() + 1)));
            }
            try (WideningWriter writer = new WideningWriter(names, context)) {
                boolean hasMore = true;
                while (hasMore) {
                    hasMore = readBatch(rows, columns, context);
                    writer.write(columns.stream().map(Pending::take).toArray(Vector[]::new));
                }
                return writer.takeTable();
            }
        } catch (SQLException e) {
            throw new DataException("The ResultSet could not be read: " + e.getMessage(), e);
        }
    }

    /** False if the rows have ended. */
    private static boolean readBatch(ResultSet rows, List<Pending> columns, QueryContext context) throws SQLException {
        long bytes = 0;
        for (int row = 0; row < Batch.MODEST_ROWS && bytes < MAX_BATCH_BYTES; row++) {
            context.checkCancelled();
            if (!rows.next()) {
                return false;
            }
            for (int index = 0; index < columns.size(); index++) {
                bytes += columns.get(index).add(rows, index + 1);
            }
        }
        return true;
    }

    /** Roughly the heap that an object takes. */
    private static long weight(@Nullable Object value) {
        long bytes = OBJECT_BYTES;
        if (value instanceof String text) {
            bytes += text.length();
        } else if (value instanceof byte[] blob) {
            bytes += blob.length;
        } else if (value instanceof Collection<?> items) {
            bytes += items.stream().mapToLong(ResultSets::weight).sum();
        } else if (value instanceof Map<?, ?> map) {
            bytes += weight(map.keySet()) + weight(map.values());
        } else if (value != null && value.getClass().isArray()) {
            bytes += (long) OBJECT_BYTES * java.lang.reflect.Array.getLength(value);
        }
        return bytes;
    }

    private static Reading reading(ResultSetMetaData metadata, int column) throws SQLException {
        return switch (metadata.getColumnType(column)) {
            case Types.BOOLEAN -> loose(DataType.BOOLEAN, ResultSet::getBoolean);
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
                        : loose(DataType.DOUBLE, ResultSet::getDouble);
            case Types.DOUBLE -> loose(DataType.DOUBLE, ResultSet::getDouble);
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
            case Types.DATE, Types.TIME, Types.TIMESTAMP, Types.TIMESTAMP_WITH_TIMEZONE -> temporal(metadata, column);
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

    private static Reading temporal(ResultSetMetaData metadata, int column) throws SQLException {
        String name = metadata.getColumnTypeName(column);
        DataType type = switch (metadata.getColumnType(column)) {
            // SQLite's driver reports a DATETIME as a DATE, depending on the first row.
            case Types.DATE -> "datetime".equalsIgnoreCase(name) ? DataType.TIMESTAMP : DataType.DATE;
            case Types.TIME -> DataType.TIME;
            // PostgreSQL's driver reports both kinds of timestamp under one code.
            case Types.TIMESTAMP -> "timestamptz".equalsIgnoreCase(name) ? DataType.TIMESTAMPTZ : DataType.TIMESTAMP;
            default -> DataType.TIMESTAMPTZ;
        };
        Class<?> as = type.equals(DataType.TIMESTAMPTZ) ? OffsetDateTime.class : ToJava.classOf(type);
        Getter getter = (rows, index) -> plain(rows.getObject(index, as));
        boolean holdsTextOrNumbers =
                String.valueOf(metadata.getColumnClassName(column)).startsWith("java.lang.");
        return holdsTextOrNumbers ? loose(type, getter) : new Reading(type, getter);
    }

    /**
     * A column in which a loosely typed database may keep text. A driver's getter makes 0 of text that is no number, and a date of a
     * date with a time, so text is parsed here. What is not of the type is passed on, to be refused with the column's name.
     */
    private static Reading loose(DataType type, Getter getter) {
        Class<?> natural = ToJava.classOf(type);
        return new Reading(type, (rows, column) -> {
            Object value = rows.getObject(column);
            if (value instanceof String text) {
                return parsed(text, type);
            }
            return value == null || natural.isInstance(value) ? value : getter.get(rows, column);
        });
    }

    /** As in SQLite's own functions, text with an offset stands for that time in UTC. */
    private static @Nullable Object parsed(String text, DataType type) {
        boolean hasDate = type.equals(DataType.DATE) || type.equals(DataType.TIMESTAMP);
        Vector out = Vector.of(hasDate ? DataType.TIMESTAMPTZ : type);
        out.reset(1);
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        if (!TextParser.of(out.type(), ZoneOffset.UTC).parse(bytes, 0, bytes.length, out, 0)) {
            return text;
        }
        Object value = ToJava.object(new Value(hasDate ? DataType.TIMESTAMP : type, out.get(0)));
        return type.equals(DataType.DATE)
                        && value instanceof LocalDateTime time
                        && time.toLocalTime().equals(LocalTime.MIDNIGHT)
                ? time.toLocalDate()
                : value;
    }

    /** An object of {@code java.sql} as that of {@code java.util} or {@code java.time} which it stands for. */
    private static @Nullable Object plain(@Nullable Object value) throws SQLException {
        if (value instanceof Array array && array.getArray() instanceof Object[] elements) {
            List<@Nullable Object> list = new ArrayList<>();
            for (Object element : elements) {
                list.add(plain(element));
            }
            return list;
        } else if (value instanceof OffsetDateTime time) {
            return SqlDates.instant(time);
        }
        return value instanceof Date date ? SqlDates.local(date, null) : value;
    }
}
