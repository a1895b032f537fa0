package io.firepanda.internal.jdbc;

import io.firepanda.internal.core.Settings;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;

/** The options of a statement: those that a program may set, and those that have only one value. */
abstract class StatementOptions extends Unwrappable implements Statement {
    private int timeoutSeconds;
    private long maxRows;
    private int fetchSize;
    private boolean closeOnCompletion;

    final Settings withTimeout(Settings settings) {
        Duration own = Duration.ofSeconds(timeoutSeconds);
        boolean shorter =
                !own.isZero() && (settings.queryTimeout().isZero() || own.compareTo(settings.queryTimeout()) < 0);
        return shorter ? settings.withQueryTimeout(own) : settings;
    }

    @Override
    public void setQueryTimeout(int seconds) throws SQLException {
        timeoutSeconds = (int) notNegative(seconds);
    }

    @Override
    public int getQueryTimeout() {
        return timeoutSeconds;
    }

    @Override
    public void setLargeMaxRows(long rows) throws SQLException {
        maxRows = notNegative(rows);
    }

    @Override
    public void setMaxRows(int rows) throws SQLException {
        setLargeMaxRows(rows);
    }

    @Override
    public long getLargeMaxRows() {
        return maxRows;
    }

    @Override
    public int getMaxRows() {
        return saturated(maxRows);
    }

    @Override
    public void setFetchSize(int rows) throws SQLException {
        fetchSize = (int) notNegative(rows);
    }

    @Override
    public int getFetchSize() {
        return fetchSize;
    }

    @Override
    public void closeOnCompletion() {
        closeOnCompletion = true;
    }

    @Override
    public boolean isCloseOnCompletion() {
        return closeOnCompletion;
    }

    @Override
    public int getMaxFieldSize() {
        return 0;
    }

    @Override
    public void setMaxFieldSize(int value) throws SQLException {
        if (value != 0) {
            throw SqlErrors.unsupported("A maximum size of fields");
        }
    }

    @Override
    public void setEscapeProcessing(boolean value) {
        // There is nothing for this to change.
    }

    @Override
    public void setFetchDirection(int value) {
        // There is nothing for this to change.
    }

    @Override
    public int getFetchDirection() {
        return ResultSet.FETCH_FORWARD;
    }

    @Override
    public int getResultSetConcurrency() {
        return ResultSet.CONCUR_READ_ONLY;
    }

    @Override
    public int getResultSetType() {
        return ResultSet.TYPE_FORWARD_ONLY;
    }

    @Override
    public int getResultSetHoldability() {
        return ResultSet.HOLD_CURSORS_OVER_COMMIT;
    }

    @Override
    public void setPoolable(boolean value) {
        // There is nothing for this to change.
    }

    @Override
    public boolean isPoolable() {
        return false;
    }

    @Override
    public void setCursorName(String value) throws SQLException {
        throw SqlErrors.unsupported("setCursorName");
    }

    private static long notNegative(long value) throws SQLException {
        if (value < 0) {
            throw SqlErrors.misuse("The value cannot be negative: " + value);
        }
        return value;
    }

    static int saturated(long count) {
        return (int) Math.min(Integer.MAX_VALUE, count);
    }
}
