package io.firepanda.jdbc;

import io.firepanda.Firepanda;
import io.firepanda.internal.access.Internals;
import io.firepanda.internal.jdbc.SessionConnection;
import io.firepanda.internal.jdbc.SqlErrors;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.logging.Logger;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Connections to an existing instance. They all see its frames and settings, and closing one leaves it open. */
public final class FirepandaDataSource implements DataSource {
    private final Firepanda instance;
    private volatile @Nullable PrintWriter logWriter;
    private volatile int loginTimeout;

    /** A source of connections to this instance. */
    public FirepandaDataSource(Firepanda instance) {
        this.instance = instance;
    }

    @Override
    public Connection getConnection() {
        return new SessionConnection(Internals.session(instance), false, "jdbc:firepanda:");
    }

    /** There are no users, so this is {@link #getConnection()}. */
    @Override
    public Connection getConnection(@Nullable String user, @Nullable String password) {
        return getConnection();
    }

    @Override
    public @Nullable PrintWriter getLogWriter() {
        return logWriter;
    }

    @Override
    public void setLogWriter(@Nullable PrintWriter writer) {
        logWriter = writer;
    }

    @Override
    public int getLoginTimeout() {
        return loginTimeout;
    }

    @Override
    public void setLoginTimeout(int seconds) {
        loginTimeout = seconds;
    }

    @Override
    public Logger getParentLogger() throws SQLFeatureNotSupportedException {
        throw SqlErrors.unsupported("Logging");
    }

    @Override
    public <T> T unwrap(Class<T> type) throws SQLException {
        if (!isWrapperFor(type)) {
            throw new SQLException("This is not a " + type.getName());
        }
        return type.cast(type.isInstance(this) ? this : instance);
    }

    @Override
    public boolean isWrapperFor(Class<?> type) {
        return type.isInstance(this) || type.isInstance(instance);
    }
}
