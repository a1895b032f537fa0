package io.firepanda.internal.jdbc;

import java.sql.Blob;
import java.sql.CallableStatement;
import java.sql.Clob;
import java.sql.Connection;
import java.sql.NClob;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLClientInfoException;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.SQLXML;
import java.sql.Savepoint;
import java.sql.Statement;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/**
 * The part of a connection that follows from having one level of isolation, and no savepoints, cursors or network.
 */
abstract class LocalConnection extends Unwrappable implements Connection {
    private volatile boolean readOnly;

    @Override
    public Statement createStatement(int type, int concurrency) throws SQLException {
        requireForwardOnly(type, concurrency);
        return createStatement();
    }

    @Override
    public Statement createStatement(int type, int concurrency, int holdability) throws SQLException {
        return createStatement(type, concurrency);
    }

    @Override
    public PreparedStatement prepareStatement(String sql, int type, int concurrency) throws SQLException {
        requireForwardOnly(type, concurrency);
        return prepareStatement(sql);
    }

    @Override
    public PreparedStatement prepareStatement(String sql, int type, int concurrency, int holdability)
            throws SQLException {
        return prepareStatement(sql, type, concurrency);
    }

    private static void requireForwardOnly(int type, int concurrency) throws SQLException {
        if (type != ResultSet.TYPE_FORWARD_ONLY || concurrency != ResultSet.CONCUR_READ_ONLY) {
            throw SqlErrors.unsupported("A scrollable or updatable result set");
        }
    }

    /** JDBC makes this a hint, and nothing here acts on it. */
    @Override
    public void setReadOnly(boolean value) {
        readOnly = value;
    }

    @Override
    public boolean isReadOnly() {
        return readOnly;
    }

    @Override
    public void setClientInfo(String name, String value) throws SQLClientInfoException {
        throw new SQLClientInfoException("Client info is not supported", Map.of());
    }

    @Override
    public void setClientInfo(Properties properties) throws SQLClientInfoException {
        setClientInfo("", "");
    }

    @Override
    public String nativeSQL(String sql) {
        return sql;
    }

    @Override
    public @Nullable SQLWarning getWarnings() {
        return null;
    }

    @Override
    public void clearWarnings() {
        // There is nothing for this to change.
    }

    @Override
    public Map<String, Class<?>> getTypeMap() {
        return Map.of();
    }

    @Override
    public int getHoldability() {
        return ResultSet.HOLD_CURSORS_OVER_COMMIT;
    }

    @Override
    public int getNetworkTimeout() {
        return 0;
    }

    @Override
    public CallableStatement prepareCall(String sql) throws SQLException {
        throw SqlErrors.unsupported("prepareCall");
    }

    @Override
    public CallableStatement prepareCall(String sql, int second, int third) throws SQLException {
        throw SqlErrors.unsupported("prepareCall");
    }

    @Override
    public Savepoint setSavepoint() throws SQLException {
        throw SqlErrors.unsupported("setSavepoint");
    }

    @Override
    public Savepoint setSavepoint(String value) throws SQLException {
        throw SqlErrors.unsupported("setSavepoint");
    }

    @Override
    public void releaseSavepoint(Savepoint value) throws SQLException {
        throw SqlErrors.unsupported("releaseSavepoint");
    }

    @Override
    public CallableStatement prepareCall(String sql, int second, int third, int fourth) throws SQLException {
        throw SqlErrors.unsupported("prepareCall");
    }

    @Override
    public Clob createClob() throws SQLException {
        throw SqlErrors.unsupported("createClob");
    }

    @Override
    public Blob createBlob() throws SQLException {
        throw SqlErrors.unsupported("createBlob");
    }

    @Override
    public NClob createNClob() throws SQLException {
        throw SqlErrors.unsupported("createNClob");
    }

    @Override
    public SQLXML createSQLXML() throws SQLException {
        throw SqlErrors.unsupported("createSQLXML");
    }

    @Override
    public void setNetworkTimeout(java.util.concurrent.Executor first, int value) throws SQLException {
        throw SqlErrors.unsupported("setNetworkTimeout");
    }

    @Override
    public int getTransactionIsolation() {
        return TRANSACTION_REPEATABLE_READ;
    }

    /** Snapshot isolation gives all that the weaker levels promise, as JDBC allows, but is not serializable. */
    @Override
    public void setTransactionIsolation(int level) throws SQLException {
        if (!getMetaData().supportsTransactionIsolationLevel(level)) {
            throw SqlErrors.unsupported(
                    level == TRANSACTION_SERIALIZABLE
                            ? "The isolation level SERIALIZABLE"
                            : "The isolation level " + level);
        }
    }

    @Override
    public void rollback(Savepoint savepoint) throws SQLException {
        throw SqlErrors.unsupported("A savepoint");
    }

    @Override
    public @Nullable String getClientInfo(String name) {
        return null;
    }

    @Override
    public Properties getClientInfo() {
        return new Properties();
    }

    @Override
    public void setTypeMap(Map<String, Class<?>> typeMap) throws SQLException {
        JdbcTypes.requireNoTypeMap(typeMap);
    }

    @Override
    public void setHoldability(int holdability) throws SQLException {
        if (holdability != ResultSet.HOLD_CURSORS_OVER_COMMIT) {
            throw SqlErrors.unsupported("Closing results at a commit");
        }
    }
}
