package io.firepanda.internal.jdbc;

import static java.util.Objects.requireNonNull;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.core.text.TextFormatter;
import io.firepanda.internal.core.vector.ByteBuilder;
import io.firepanda.internal.core.vector.BytesVector;
import io.firepanda.internal.core.vector.DoubleVector;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.session.HeldTable;
import io.firepanda.internal.values.FromJava;
import io.firepanda.internal.values.ToJava;
import io.firepanda.types.DataType;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.Date;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.ZoneId;
import java.util.Calendar;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A cursor over a table, which it copies to the heap a batch at a time. */
final class TableResultSet extends LabelledResultSet {
    private final @Nullable SessionStatement statement;
    private final HeldTable table;
    private final ZoneId zone;
    private final long rowCount;
    private final int[] allColumns;
    private final @Nullable TextFormatter[] formatters;
    private final ByteBuilder text = new ByteBuilder();
    private Vector[] batch = new Vector[0];
    private long batchStart;
    private long position = -1;
    private boolean wasNull;
    private volatile boolean closed;

    /** {@code maxRows} is 0 for all of them. */
    TableResultSet(@Nullable SessionStatement statement, HeldTable table, ZoneId zone, long maxRows) {
        this.statement = statement;
        this.table = table;
        this.zone = zone;
        this.rowCount = maxRows == 0 ? table.rowCount() : Math.min(maxRows, table.rowCount());
        this.allColumns = IntStream.range(0, table.schema().size()).toArray();
        this.formatters = new TextFormatter[allColumns.length];
    }

    @Override
    public boolean next() throws SQLException {
        requireOpen();
        position = Math.min(rowCount, position + 1);
        if (position < rowCount && (batch.length == 0 || position == batchStart + batch[0].size())) {
            batch = SqlErrors.translating(() -> table.read(position, allColumns));
            batchStart = position;
        }
        return position < rowCount;
    }

    private void requireOpen() throws SQLException {
        if (closed) {
            throw SqlErrors.misuse("The result set is closed");
        }
    }

    /** The vector of a column, having noted whether its current row is NULL. */
    private Vector vector(int column) throws SQLException {
        requireOpen();
        if (position < 0 || position >= rowCount) {
            throw new SQLException("The cursor is not on a row", "24000");
        }
        Vector vector = batch[ColumnMetaData.checked(column, batch.length)];
        wasNull = vector.isNull(row());
        return vector;
    }

    private int row() {
        return (int) (position - batchStart);
    }

    @Override
    public int findColumn(String label) throws SQLException {
        int index = table.schema().indexOf(label);
        if (index < 0) {
            throw new SQLException(
                    "There is no column " + Identifiers.quote(label) + "."
                            + Identifiers.suggestion(label, table.schema().names()),
                    "42703");
        }
        return index + 1;
    }

    @Override
    public @Nullable String getString(int column) throws SQLException {
        Vector vector = vector(column);
        if (wasNull) {
            return null;
        }
        TextFormatter formatter = formatters[column - 1];
        if (formatter == null) {
            formatter = TextFormatter.of(vector.type(), zone);
            formatters[column - 1] = formatter;
        }
        text.clear();
        formatter.format(vector, row(), text);
        return text.toString();
    }

    @Override
    public @Nullable Object getObject(int column) throws SQLException {
        return getObject(column, Object.class);
    }

    @Override
    public <T> @Nullable T getObject(int column, Class<T> type) throws SQLException {
        if (type == String.class) {
            return type.cast(getString(column));
        }
        Value value = Value.at(vector(column), row());
        return SqlErrors.translating(() -> type.cast(JdbcTypes.object(value, type)));
    }

    /** A number as JDBC's getters see it: NULL is 0, a boolean is 0 or 1, and text is parsed. */
    private Number number(int column, Class<? extends Number> type) throws SQLException {
        Value value = Value.at(vector(column), row());
        return value.isNull()
                ? 0
                : SqlErrors.translating(() -> (Number) requireNonNull(ToJava.object(numeric(value), type)));
    }

    private static Value numeric(Value value) {
        try {
            if (value.type().equals(DataType.VARCHAR)) {
                return FromJava.value(new BigDecimal(value.asString().strip()));
            }
            return value.type().equals(DataType.BOOLEAN) ? Value.bigint(value.asLong()) : value;
        } catch (NumberFormatException e) {
            throw new DataException("The text '" + value.asString() + "' is not a number", e);
        }
    }

    @Override
    public long getLong(int column) throws SQLException {
        return vector(column) instanceof LongVector longs && longs.type().isInteger()
                ? (wasNull ? 0 : longs.values()[row()])
                : number(column, Long.class).longValue();
    }

    @Override
    public int getInt(int column) throws SQLException {
        long value = getLong(column);
        return value == (int) value
                ? (int) value
                : number(column, Integer.class).intValue();
    }

    /** The nearest double, since JDBC defines this getter for every number. */
    @Override
    public double getDouble(int column) throws SQLException {
        return vector(column) instanceof DoubleVector doubles
                ? (wasNull ? 0 : doubles.values()[row()])
                : number(column, Number.class).doubleValue();
    }

    @Override
    public boolean getBoolean(int column) throws SQLException {
        String written = vector(column) instanceof BytesVector ? getString(column) : null;
        return "true".equalsIgnoreCase(written) || (!"false".equalsIgnoreCase(written) && getDouble(column) != 0);
    }

    @Override
    public @Nullable BigDecimal getBigDecimal(int column) throws SQLException {
        Number number = number(column, BigDecimal.class);
        return wasNull ? null : (BigDecimal) number;
    }

    @Override
    public @Nullable Date getDate(int column, @Nullable Calendar calendar) throws SQLException {
        return temporal(column, Date.class, calendar);
    }

    @Override
    public @Nullable Time getTime(int column, @Nullable Calendar calendar) throws SQLException {
        return temporal(column, Time.class, calendar);
    }

    @Override
    public @Nullable Timestamp getTimestamp(int column, @Nullable Calendar calendar) throws SQLException {
        return temporal(column, Timestamp.class, calendar);
    }

    private <T> @Nullable T temporal(int column, Class<T> type, @Nullable Calendar calendar) throws SQLException {
        Value value = Value.at(vector(column), row());
        return wasNull ? null : SqlErrors.translating(() -> type.cast(JdbcTypes.temporal(value, type, calendar)));
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            table.close();
            if (statement != null) {
                statement.resultClosed(this);
            }
        }
    }

    @Override
    public boolean wasNull() {
        return wasNull;
    }

    @Override
    public byte getByte(int column) throws SQLException {
        return number(column, Byte.class).byteValue();
    }

    @Override
    public short getShort(int column) throws SQLException {
        return number(column, Short.class).shortValue();
    }

    @Override
    public float getFloat(int column) throws SQLException {
        return (float) getDouble(column);
    }

    @Override
    public byte @Nullable [] getBytes(int column) throws SQLException {
        return getObject(column, byte[].class);
    }

    @Override
    public @Nullable Date getDate(int column) throws SQLException {
        return getObject(column, Date.class);
    }

    @Override
    public @Nullable Time getTime(int column) throws SQLException {
        return getObject(column, Time.class);
    }

    @Override
    public @Nullable Timestamp getTimestamp(int column) throws SQLException {
        return getObject(column, Timestamp.class);
    }

    @Override
    public ResultSetMetaData getMetaData() {
        return new ColumnMetaData(table.schema());
    }

    @Override
    public boolean isBeforeFirst() {
        return position < 0 && rowCount > 0;
    }

    @Override
    public boolean isAfterLast() {
        return position == rowCount && rowCount > 0;
    }

    @Override
    public boolean isFirst() {
        return position == 0 && rowCount > 0;
    }

    @Override
    public boolean isLast() {
        return position == rowCount - 1 && rowCount > 0;
    }

    @Override
    public int getRow() {
        return position < rowCount ? SessionStatement.saturated(position + 1) : 0;
    }

    @Override
    public @Nullable Statement getStatement() {
        return statement;
    }

    @Override
    public @Nullable Array getArray(int column) throws SQLException {
        return getObject(column, Array.class);
    }

    @Override
    public boolean isClosed() {
        return closed;
    }

    @Override
    public @Nullable String getNString(int column) throws SQLException {
        return getString(column);
    }
}
