package io.firepanda.internal.jdbc;

import java.sql.ParameterMetaData;
import java.sql.SQLException;
import java.sql.Types;

/** A statement's parameters. Each takes a value of any type, or NULL, so there is little to tell but their number. */
final class UntypedParameters extends Unwrappable implements ParameterMetaData {
    private final int count;

    UntypedParameters(int count) {
        this.count = count;
    }

    static void requireParameter(int index, int count) throws SQLException {
        if (index < 1 || index > count) {
            throw new SQLException("There is no parameter " + index + ": the statement has " + count, "07009");
        }
    }

    private <T> T of(int index, T answer) throws SQLException {
        requireParameter(index, count);
        return answer;
    }

    @Override
    public int getParameterCount() {
        return count;
    }

    @Override
    public int isNullable(int index) throws SQLException {
        return of(index, parameterNullable);
    }

    @Override
    public boolean isSigned(int index) throws SQLException {
        return of(index, true);
    }

    @Override
    public int getPrecision(int index) throws SQLException {
        return of(index, 0);
    }

    @Override
    public int getScale(int index) throws SQLException {
        return of(index, 0);
    }

    @Override
    public int getParameterType(int index) throws SQLException {
        return of(index, Types.OTHER);
    }

    @Override
    public String getParameterTypeName(int index) throws SQLException {
        return of(index, "ANY");
    }

    @Override
    public String getParameterClassName(int index) throws SQLException {
        return of(index, Object.class.getName());
    }

    @Override
    public int getParameterMode(int index) throws SQLException {
        return of(index, parameterModeIn);
    }
}
