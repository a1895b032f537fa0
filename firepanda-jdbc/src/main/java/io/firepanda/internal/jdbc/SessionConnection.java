package io.firepanda.internal.jdbc;

import io.firepanda.internal.core.Settings;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.memory.MemoryPool;
import io.firepanda.internal.session.Session;
import io.firepanda.internal.sql.SqlStatement;
import io.firepanda.internal.values.FromJava;
import io.firepanda.types.DataType;
import java.sql.Array;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** A connection. Each statement takes effect at once, and any number of threads may share it. */
public final class SessionConnection extends AutoCommitConnection {
    private static final Pattern ZONED_TYPE_NAME = Pattern.compile("(?i)timestamp(tz|[ _]with[ _]time ?zone)");

    private final Session session;
    private final boolean ownsSession;
    private final String url;
    private final Set<SessionStatement> statements = ConcurrentHashMap.newKeySet();
    private volatile boolean closed;

    /** A connection to a session, which it closes if it owns it. */
    public SessionConnection(Session session, boolean ownsSession, String url) {
        this.session = session;
        this.ownsSession = ownsSession;
        this.url = url;
    }

    /** A connection to a new instance. */
    public static Connection open(String url, Map<String, String> settings) throws SQLException {
        Session session = new Session(Settings.defaults(), new MemoryPool(MemoryPool.defaultLimit()), null);
        try {
            return SqlErrors.translating(() -> {
                session.configuration().initialize(settings);
                return new SessionConnection(session, true, url);
            });
        } catch (SQLException e) {
            session.close();
            throw e;
        }
    }

    Session session() throws SQLException {
        if (isClosed()) {
            throw new SQLNonTransientConnectionException("The connection is closed", "08003");
        }
        return session;
    }

    String url() {
        return url;
    }

    void forget(SessionStatement statement) {
        statements.remove(statement);
    }

    private <S extends SessionStatement> S track(S statement) throws SQLException {
        session();
        statements.add(statement);
        return statement;
    }

    @Override
    public Statement createStatement() throws SQLException {
        return track(new SessionStatement(this));
    }

    @Override
    public PreparedStatement prepareStatement(String sql) throws SQLException {
        Session open = session();
        List<SqlStatement> parsed = SqlErrors.translating(() -> open.call(operation -> operation.parse(sql)));
        if (parsed.size() != 1) {
            throw SqlErrors.misuse("A prepared statement takes one statement, not " + parsed.size());
        }
        return track(new ParameterizedStatement(this, parsed.get(0)));
    }

    @Override
    public DatabaseMetaData getMetaData() throws SQLException {
        session();
        return new CatalogMetaData(this);
    }

    @Override
    public Array createArrayOf(String typeName, Object[] elements) throws SQLException {
        boolean zoned = ZONED_TYPE_NAME.matcher(String.valueOf(typeName)).matches();
        return SqlErrors.translating(() -> {
            List<Value> values = Arrays.stream(elements)
                    .map(element -> Parameter.of(element, null))
                    .map(element -> zoned ? element.zoned() : element.value())
                    .toList();
            DataType type = FromJava.commonType(values);
            return new JdbcTypes.ListValue(new Value(
                    DataType.list(type),
                    values.stream()
                            .map(value -> FromJava.payloadAs(value, type))
                            .toList()));
        });
    }

    @Override
    public boolean isValid(int timeoutSeconds) {
        return !isClosed();
    }

    @Override
    public boolean isClosed() {
        return closed || session.isClosed();
    }

    @Override
    public void abort(java.util.concurrent.Executor executor) {
        executor.execute(this::close);
    }

    @Override
    public void close() {
        closed = true;
        statements.forEach(SessionStatement::close);
        if (ownsSession) {
            session.close();
        }
    }
}
