package io.firepanda.internal.jdbc;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.core.source.ListedRows;
import io.firepanda.internal.core.text.TextFormatter;
import io.firepanda.internal.core.vector.ByteBuilder;
import io.firepanda.internal.core.vector.BytesVector;
import io.firepanda.internal.core.vector.DoubleVector;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.values.ToJava;
import io.firepanda.types.Schema;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Calendar;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A cursor over rows that come to the heap a batch at a time. */
final class BatchResultSet extends LabelledResultSet {
    private final @Nullable SessionStatement statement;
    private final Schema schema;
    private final Iterator<Vector[]> batches;
    private final Runnable release;
    private final ZoneId zone;
    private final long maxRows;
    private final @Nullable TextFormatter[] formatters;
    private final ByteBuilder text = new ByteBuilder();
    private Vector[] batch = new Vector[0];
    private long batchStart;
    private long position = -1;
    private boolean isPastEnd;
    private boolean wasNull;
    private volatile boolean closed;

    /** {@code maxRows} is 0 for all of them. */
    BatchResultSet(
            @Nullable SessionStatement statement,
            Schema schema,
            Iterator<Vector[]> batches,
            Runnable release,
            ZoneId zone,
            long maxRows) {
        this.statement = statement;
        this.schema = schema;
        this.batches = batches;
        this.release = release;
        this.zone = zone;
        this.maxRows = maxRows == 0 ? Long.MAX_VALUE : maxRows;
        this.formatters = new TextFormatter[schema.size()];
    }

    BatchResultSet(
            @Nullable SessionStatement statement, Schema schema, Stream<Vector[]> batches, ZoneId zone, long maxRows) {
        this(statement, schema, batches.iterator(), batches::close, zone, maxRows);
    }

    /** Some rows that belong to no statement. Each is a list of {@link Value} payloads. */
    static BatchResultSet of(Schema schema, List<? extends List<? extends @Nullable Object>> rows) {
        return new BatchResultSet(
                null,
                schema,
                rows.isEmpty()
                        ? Stream.empty()
                        : Stream.<Vector[]>of(ListedRows.vectors(
                                schema, rows, IntStream.range(0, schema.size()).toArray())),
                ZoneOffset.UTC,
                0);
    }

    @Override
    public boolean next() throws SQLException {
        isPastEnd = !hasNext();
        if (!isPastEnd && isAtEndOfBatch()) {
            batch = batches.next();
            batchStart = position + 1;
        }
        position += isPastEnd ? 0 : 1;
        return !isPastEnd;
    }

    private boolean hasNext() throws SQLException {
        requireOpen();
        return position + 1 < maxRows && (!isAtEndOfBatch() || SqlErrors.translating(batches::hasNext));
    }

    private boolean isAtEndOfBatch() {
        return batch.length == 0 || position + 1 == batchStart + batch[0].size();
    }

    private void requireOpen() throws SQLException {
        if (closed) {
            throw SqlErrors.closedResult();
        }
    }

    /** The vector of a column, having noted whether its current row is NULL. */
    private Vector vector(int column) throws SQLException {
        requireOpen();
        if (position < 0 || isPastEnd) {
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
        int index = schema.indexOf(label);
        if (index < 0) {
            throw new SQLException(
                    "There is no column " + Identifiers.quote(label) + "."
                            + Identifiers.suggestion(label, schema.names()),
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
        if (type == String.class || type == Blob.class || type == Clob.class) {
            return type.cast(
                    type == String.class ? getString(column) : type == Blob.class ? getBlob(column) : getClob(column));
        }
        Value value = Value.at(vector(column), row());
        return SqlErrors.translating(() -> type.cast(JdbcTypes.object(Conversions.toward(value, type), type)));
    }

    /** A number as JDBC's getters see it: NULL is 0, and an integer's getter drops the fraction. */
    private Number number(int column, Class<? extends Number> type) throws SQLException {
        Value value = Value.at(vector(column), row());
        boolean isWhole = type != Number.class && type != BigDecimal.class;
        return value.isNull()
                ? 0
                : SqlErrors.translating(() -> (Number) requireNonNull(ToJava.object(
                        isWhole
                                ? Conversions.truncated(Conversions.toward(value, type))
                                : Conversions.toward(value, type),
                        type)));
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
        return wasNull
                ? null
                : SqlErrors.translating(
                        () -> type.cast(JdbcTypes.temporal(Conversions.toward(value, type), type, calendar)));
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            release.run();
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
        return new ColumnMetaData(schema);
    }

    @Override
    public boolean isBeforeFirst() throws SQLException {
        return position < 0 && hasNext();
    }

    @Override
    public boolean isAfterLast() {
        return position >= 0 && isPastEnd;
    }

    @Override
    public boolean isFirst() {
        return position == 0 && !isPastEnd;
    }

    @Override
    public boolean isLast() throws SQLException {
        return position >= 0 && !isPastEnd && !hasNext();
    }

    @Override
    public int getRow() {
        return isPastEnd ? 0 : SessionStatement.saturated(position + 1);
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
