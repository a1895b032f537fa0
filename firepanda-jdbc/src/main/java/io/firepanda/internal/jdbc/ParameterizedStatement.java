package io.firepanda.internal.jdbc;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.sql.SqlStatement;
import io.firepanda.types.DataType;
import java.io.InputStream;
import java.io.Reader;
import java.math.BigDecimal;
import java.net.URL;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.JDBCType;
import java.sql.NClob;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.Ref;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.RowId;
import java.sql.SQLException;
import java.sql.SQLType;
import java.sql.SQLXML;
import java.sql.Time;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Calendar;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A statement that is parsed once, and bound to its parameters' values on each run. */
final class ParameterizedStatement extends SessionStatement implements PreparedStatement {
    private final SqlStatement statement;
    private final TargetTypes targets;
    private final @Nullable Parameter[] parameters;

    ParameterizedStatement(SessionConnection connection, SqlStatement statement) throws SQLException {
        super(connection);
        this.targets = new TargetTypes(connection.session());
        this.statement = statement;
        this.parameters = new Parameter[statement.parameterCount()];
    }

    private List<Execution> bound() throws SQLException {
        List<Parameter> values = new ArrayList<>();
        for (Parameter parameter : parameters) {
            if (parameter == null) {
                throw new SQLException("Parameter " + (values.size() + 1) + " has no value", "07001");
            }
            values.add(parameter);
        }
        return List.of(new Execution(statement, values));
    }

    @Override
    public boolean execute() throws SQLException {
        return run(bound());
    }

    @Override
    public ResultSet executeQuery() throws SQLException {
        return query(bound());
    }

    @Override
    public long executeLargeUpdate() throws SQLException {
        return update(bound());
    }

    @Override
    public int executeUpdate() throws SQLException {
        return saturated(executeLargeUpdate());
    }

    @Override
    public void addBatch() throws SQLException {
        enqueue(bound());
    }

    @Override
    public void clearParameters() {
        Arrays.fill(parameters, null);
    }

    /**
     * The types of a result may depend on those of the parameters, and one that has no value yet counts as NULL. Null
     * if that does not bind.
     */
    @Override
    public @Nullable ResultSetMetaData getMetaData() throws SQLException {
        requireOpen();
        List<Value> values = Stream.of(parameters)
                .map(parameter -> parameter == null ? Value.nullOf(DataType.NULL) : parameter.value())
                .toList();
        try {
            return statement.returnsRows()
                    ? new ColumnMetaData(getConnection().call(operation -> operation.resultSchema(statement, values)))
                    : null;
        } catch (SQLException e) {
            if (Stream.of(parameters).allMatch(Objects::nonNull)) {
                throw e;
            }
            return null;
        }
    }

    @Override
    public void setObject(int index, @Nullable Object value) throws SQLException {
        setObject(index, value, JDBCType.OTHER);
    }

    @Override
    public void setObject(int index, @Nullable Object value, int sqlType) throws SQLException {
        setObject(index, value, sqlType, TargetTypes.ANY_SCALE);
    }

    /** NULL is of any type, even of one that only another driver knows. */
    @Override
    public void setObject(int index, @Nullable Object value, int sqlType, int scale) throws SQLException {
        setObject(index, value, value == null ? JDBCType.NULL : TargetTypes.of(sqlType), scale);
    }

    @Override
    public void setObject(int index, @Nullable Object value, SQLType sqlType) throws SQLException {
        setObject(index, value, sqlType, TargetTypes.ANY_SCALE);
    }

    @Override
    public void setObject(int index, @Nullable Object value, SQLType sqlType, int scale) throws SQLException {
        set(index, value, null, value == null ? JDBCType.NULL : TargetTypes.of(sqlType), scale);
    }

    private void set(int index, @Nullable Object value, @Nullable Calendar calendar, JDBCType target, int scale)
            throws SQLException {
        requireOpen();
        UntypedParameters.requireParameter(index, parameters.length);
        parameters[index - 1] = SqlErrors.translating(() -> targets.parameter(value, calendar, target, scale));
    }

    @Override
    public void setDate(int index, @Nullable Date value, @Nullable Calendar calendar) throws SQLException {
        set(index, value, calendar, JDBCType.OTHER, TargetTypes.ANY_SCALE);
    }

    @Override
    public void setTime(int index, @Nullable Time value, @Nullable Calendar calendar) throws SQLException {
        set(index, value, calendar, JDBCType.OTHER, TargetTypes.ANY_SCALE);
    }

    @Override
    public void setTimestamp(int index, @Nullable Timestamp value, @Nullable Calendar calendar) throws SQLException {
        set(index, value, calendar, JDBCType.OTHER, TargetTypes.ANY_SCALE);
    }

    @Override
    public void setNull(int index, int value) throws SQLException {
        setObject(index, null);
    }

    @Override
    public void setBoolean(int index, boolean value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setByte(int index, byte value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setShort(int index, short value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setInt(int index, int value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setLong(int index, long value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setFloat(int index, float value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setDouble(int index, double value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setBigDecimal(int index, BigDecimal value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setString(int index, String value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setBytes(int index, byte[] value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setDate(int index, Date value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setTime(int index, Time value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setTimestamp(int index, Timestamp value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setArray(int index, Array value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setNull(int index, int value, String third) throws SQLException {
        setObject(index, null);
    }

    @Override
    public void setNString(int index, String value) throws SQLException {
        setObject(index, value);
    }

    @Override
    @Deprecated
    public void setUnicodeStream(int index, InputStream value, int length) throws SQLException {
        throw SqlErrors.unsupported("setUnicodeStream");
    }

    @Override
    public void setRef(int index, Ref value) throws SQLException {
        throw SqlErrors.unsupported("setRef");
    }

    @Override
    public ParameterMetaData getParameterMetaData() {
        return new UntypedParameters(parameters.length);
    }

    @Override
    public void setRowId(int index, RowId value) throws SQLException {
        throw SqlErrors.unsupported("setRowId");
    }

    @Override
    public void setSQLXML(int index, SQLXML value) throws SQLException {
        throw SqlErrors.unsupported("setSQLXML");
    }

    @Override
    public void setAsciiStream(int index, @Nullable InputStream value) throws SQLException {
        setAsciiStream(index, value, LargeObjects.WHOLE);
    }

    @Override
    public void setAsciiStream(int index, @Nullable InputStream value, int length) throws SQLException {
        setObject(index, LargeObjects.ascii(value, length));
    }

    @Override
    public void setAsciiStream(int index, @Nullable InputStream value, long length) throws SQLException {
        setObject(index, LargeObjects.ascii(value, length));
    }

    @Override
    public void setBinaryStream(int index, @Nullable InputStream value) throws SQLException {
        setBinaryStream(index, value, LargeObjects.WHOLE);
    }

    @Override
    public void setBinaryStream(int index, @Nullable InputStream value, int length) throws SQLException {
        setObject(index, LargeObjects.bytes(value, length));
    }

    @Override
    public void setBinaryStream(int index, @Nullable InputStream value, long length) throws SQLException {
        setObject(index, LargeObjects.bytes(value, length));
    }

    @Override
    public void setBlob(int index, @Nullable InputStream value) throws SQLException {
        setBlob(index, value, LargeObjects.WHOLE);
    }

    @Override
    public void setBlob(int index, @Nullable InputStream value, long length) throws SQLException {
        setObject(index, LargeObjects.bytes(value, length));
    }

    @Override
    public void setCharacterStream(int index, @Nullable Reader value) throws SQLException {
        setCharacterStream(index, value, LargeObjects.WHOLE);
    }

    @Override
    public void setCharacterStream(int index, @Nullable Reader value, int length) throws SQLException {
        setObject(index, LargeObjects.text(value, length));
    }

    @Override
    public void setCharacterStream(int index, @Nullable Reader value, long length) throws SQLException {
        setObject(index, LargeObjects.text(value, length));
    }

    @Override
    public void setNCharacterStream(int index, @Nullable Reader value) throws SQLException {
        setNCharacterStream(index, value, LargeObjects.WHOLE);
    }

    @Override
    public void setNCharacterStream(int index, @Nullable Reader value, long length) throws SQLException {
        setObject(index, LargeObjects.text(value, length));
    }

    @Override
    public void setClob(int index, @Nullable Reader value) throws SQLException {
        setClob(index, value, LargeObjects.WHOLE);
    }

    @Override
    public void setClob(int index, @Nullable Reader value, long length) throws SQLException {
        setObject(index, LargeObjects.text(value, length));
    }

    @Override
    public void setNClob(int index, @Nullable Reader value) throws SQLException {
        setNClob(index, value, LargeObjects.WHOLE);
    }

    @Override
    public void setNClob(int index, @Nullable Reader value, long length) throws SQLException {
        setObject(index, LargeObjects.text(value, length));
    }

    @Override
    public void setBlob(int index, @Nullable Blob value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setClob(int index, @Nullable Clob value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setNClob(int index, @Nullable NClob value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setURL(int index, @Nullable URL value) throws SQLException {
        setObject(index, value == null ? null : value.toString());
    }
}
