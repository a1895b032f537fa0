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
import java.sql.Struct;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** The part of a connection that follows from having no transactions, cursors, catalogs or network. */
abstract class AutoCommitConnection extends Unwrappable implements Connection {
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

    @Override
    public void setAutoCommit(boolean autoCommit) throws SQLException {
        if (!autoCommit) {
            throw SqlErrors.unsupported("A transaction");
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
    public boolean getAutoCommit() {
        return true;
    }

    @Override
    public @Nullable String getCatalog() {
        return null;
    }

    @Override
    public int getTransactionIsolation() {
        return TRANSACTION_NONE;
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
    public String getSchema() {
        return "main";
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
    public void commit() throws SQLException {
        throw SqlErrors.unsupported("commit");
    }

    @Override
    public void rollback() throws SQLException {
        throw SqlErrors.unsupported("rollback");
    }

    @Override
    public void setCatalog(String value) throws SQLException {
        throw SqlErrors.unsupported("setCatalog");
    }

    @Override
    public void setTransactionIsolation(int value) throws SQLException {
        throw SqlErrors.unsupported("setTransactionIsolation");
    }

    @Override
    public CallableStatement prepareCall(String sql, int second, int third) throws SQLException {
        throw SqlErrors.unsupported("prepareCall");
    }

    @Override
    public void setTypeMap(Map<String, Class<?>> typeMap) throws SQLException {
        throw SqlErrors.unsupported("setTypeMap");
    }

    @Override
    public void setHoldability(int value) throws SQLException {
        throw SqlErrors.unsupported("setHoldability");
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
    public void rollback(Savepoint value) throws SQLException {
        throw SqlErrors.unsupported("rollback");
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
    public PreparedStatement prepareStatement(String sql, int second) throws SQLException {
        throw SqlErrors.unsupported("prepareStatement");
    }

    @Override
    public PreparedStatement prepareStatement(String sql, int[] second) throws SQLException {
        throw SqlErrors.unsupported("prepareStatement");
    }

    @Override
    public PreparedStatement prepareStatement(String sql, String[] second) throws SQLException {
        throw SqlErrors.unsupported("prepareStatement");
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
    public String getClientInfo(String value) throws SQLException {
        throw SqlErrors.unsupported("getClientInfo");
    }

    @Override
    public Properties getClientInfo() throws SQLException {
        throw SqlErrors.unsupported("getClientInfo");
    }

    @Override
    public Struct createStruct(String first, Object[] second) throws SQLException {
        throw SqlErrors.unsupported("createStruct");
    }

    @Override
    public void setSchema(String value) throws SQLException {
        throw SqlErrors.unsupported("setSchema");
    }

    @Override
    public void setNetworkTimeout(java.util.concurrent.Executor first, int value) throws SQLException {
        throw SqlErrors.unsupported("setNetworkTimeout");
    }
}
