package io.firepanda.internal.jdbc;

import io.firepanda.internal.core.type.TypeDescriptor;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import io.firepanda.types.Schema;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;

/** The columns of a result. */
final class ColumnMetaData extends Unwrappable implements ResultSetMetaData {
    private final Schema schema;

    ColumnMetaData(Schema schema) {
        this.schema = schema;
    }

    /** A column's position from 0. */
    static int checked(int column, int count) throws SQLException {
        if (column < 1 || column > count) {
            throw new SQLException("There is no column " + column + ": the result has " + count, "07009");
        }
        return column - 1;
    }

    private Field field(int column) throws SQLException {
        return schema.field(checked(column, schema.size()));
    }

    @Override
    public int getColumnCount() {
        return schema.size();
    }

    @Override
    public boolean isAutoIncrement(int column) {
        return false;
    }

    @Override
    public boolean isCaseSensitive(int column) throws SQLException {
        return field(column).type().equals(DataType.VARCHAR);
    }

    @Override
    public boolean isSearchable(int column) {
        return true;
    }

    @Override
    public boolean isCurrency(int column) {
        return false;
    }

    @Override
    public int isNullable(int column) {
        return columnNullable;
    }

    @Override
    public boolean isSigned(int column) throws SQLException {
        DataType type = field(column).type();
        return type.isNumeric() && TypeDescriptor.of(type).range().min().signum() < 0;
    }

    @Override
    public int getColumnDisplaySize(int column) {
        return 0;
    }

    @Override
    public String getColumnLabel(int column) throws SQLException {
        return field(column).name();
    }

    @Override
    public String getColumnName(int column) throws SQLException {
        return field(column).name();
    }

    @Override
    public String getSchemaName(int column) {
        return "";
    }

    @Override
    public int getPrecision(int column) throws SQLException {
        return JdbcTypes.precision(field(column).type());
    }

    @Override
    public int getScale(int column) throws SQLException {
        return field(column).type().scale();
    }

    @Override
    public String getTableName(int column) {
        return "";
    }

    @Override
    public String getCatalogName(int column) {
        return "";
    }

    @Override
    public int getColumnType(int column) throws SQLException {
        return JdbcTypes.code(field(column).type());
    }

    @Override
    public String getColumnTypeName(int column) throws SQLException {
        DataType type = field(column).type();
        return type.kind() == DataType.Kind.ENUM ? type.kind().name() : type.toString();
    }

    @Override
    public boolean isReadOnly(int column) {
        return true;
    }

    @Override
    public boolean isWritable(int column) {
        return false;
    }

    @Override
    public boolean isDefinitelyWritable(int column) {
        return false;
    }

    @Override
    public String getColumnClassName(int column) throws SQLException {
        return JdbcTypes.classOf(field(column).type()).getName();
    }
}
