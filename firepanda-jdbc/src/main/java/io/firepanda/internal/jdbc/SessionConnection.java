package io.firepanda.internal.jdbc;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.Settings;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.memory.MemoryPool;
import io.firepanda.internal.session.Client;
import io.firepanda.internal.session.Operation;
import io.firepanda.internal.session.Session;
import io.firepanda.internal.sql.SqlStatement;
import io.firepanda.internal.sql.catalog.SchemaName;
import io.firepanda.internal.values.FromJava;
import io.firepanda.types.DataType;
import java.sql.Array;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Struct;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A connection, with a transaction, a search path and variables of its own. Any number of threads may share it. */
public final class SessionConnection extends LocalConnection {
    /** Names of types that leave the number of digits open, as JDBC's FLOAT does. */
    private static final Pattern KEEPS_OWN_DIGITS = Pattern.compile("(?i)decimal|numeric|float");

    private final Session session;
    private final Client client;
    private final boolean ownsSession;
    private final String url;
    private final Set<SessionStatement> statements = ConcurrentHashMap.newKeySet();
    private volatile boolean closed;

    /** A connection to a session, which it closes if it owns it. */
    public SessionConnection(Session session, boolean ownsSession, String url) {
        this.session = session;
        this.client = session.connect();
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
            throw SqlErrors.closedConnection();
        }
        return session;
    }

    Client client() {
        return client;
    }

    /** Does a piece of work for this connection. */
    <T extends @Nullable Object> T call(Function<Operation, T> work) throws SQLException {
        Session open = session();
        return SqlErrors.translating(() -> open.call(client, work));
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
        return prepare(sql, KeyRequest.NONE);
    }

    @Override
    public PreparedStatement prepareStatement(String sql, int generatedKeys) throws SQLException {
        return prepare(sql, KeyRequest.of(generatedKeys));
    }

    @Override
    public PreparedStatement prepareStatement(String sql, int[] columns) throws SQLException {
        return prepare(sql, KeyRequest.of(columns));
    }

    @Override
    public PreparedStatement prepareStatement(String sql, String[] columns) throws SQLException {
        return prepare(sql, KeyRequest.of(columns));
    }

    private PreparedStatement prepare(String sql, KeyRequest keys) throws SQLException {
        List<SqlStatement> parsed = call(
                operation -> Lists.map(operation.parse(sql), statement -> keys.apply(statement, operation.catalog())));
        if (parsed.size() != 1) {
            throw SqlErrors.misuse("A prepared statement takes one statement, not " + parsed.size());
        }
        return track(new ParameterizedStatement(this, parsed.get(0)));
    }

    @Override
    public boolean getAutoCommit() throws SQLException {
        session();
        return client.isAutoCommit();
    }

    @Override
    public void setAutoCommit(boolean isAutoCommit) throws SQLException {
        if (isAutoCommit != getAutoCommit()) {
            if (isAutoCommit) {
                end(true);
            }
            client.setAutoCommit(isAutoCommit);
        }
    }

    @Override
    public void commit() throws SQLException {
        end(true);
    }

    @Override
    public void rollback() throws SQLException {
        end(false);
    }

    private void end(boolean commits) throws SQLException {
        boolean isAutoCommit = getAutoCommit();
        if (!SqlErrors.translating(() -> client.end(client.transaction(), commits)) && isAutoCommit) {
            throw new SQLException("There is no transaction to end, since auto-commit is on", "25000");
        }
    }

    @Override
    public String getCatalog() throws SQLException {
        session();
        return client.searchPath().get(0).database();
    }

    @Override
    public void setCatalog(@Nullable String catalog) throws SQLException {
        if (catalog != null && !catalog.equalsIgnoreCase(getCatalog())) {
            use(catalog, SchemaName.MAIN);
        }
    }

    @Override
    public String getSchema() throws SQLException {
        session();
        return client.searchPath().get(0).schema();
    }

    @Override
    public void setSchema(@Nullable String schema) throws SQLException {
        use(getCatalog(), Objects.requireNonNullElse(schema, SchemaName.MAIN));
    }

    private void use(String database, String schema) throws SQLException {
        SchemaName found = call(operation ->
                operation.catalog().entries().requireSchema(List.of(database, schema), client.searchPath()));
        client.use(List.of(found));
    }

    @Override
    public DatabaseMetaData getMetaData() throws SQLException {
        session();
        return new CatalogMetaData(this);
    }

    @Override
    public Array createArrayOf(String typeName, Object[] elements) throws SQLException {
        DataType named = KEEPS_OWN_DIGITS.matcher(String.valueOf(typeName)).matches()
                        && Stream.of(elements).anyMatch(Objects::nonNull)
                ? null
                : type(typeName);
        return call(operation -> {
            List<Value> values = Stream.of(elements)
                    .map(element -> named == null ? Parameter.of(element, null).value() : as(element, named))
                    .toList();
            DataType type = named == null ? FromJava.commonType(values) : named;
            return new JdbcTypes.ListValue(new Value(
                    DataType.list(type),
                    values.stream()
                            .map(value -> named == null ? FromJava.payloadAs(value, type) : value.payload())
                            .toList()));
        });
    }

    @Override
    public Struct createStruct(String typeName, Object[] attributes) throws SQLException {
        DataType type = type(typeName);
        if (type == null || type.kind() != DataType.Kind.STRUCT || type.fields().size() != attributes.length) {
            throw SqlErrors.misuse(typeName + " is not the name of a STRUCT of " + attributes.length + " fields");
        }
        return call(operation -> new JdbcTypes.StructValue(new Value(
                type,
                IntStream.range(0, attributes.length)
                        .mapToObj(field -> as(
                                        attributes[field],
                                        type.fields().get(field).type())
                                .payload())
                        .toList())));
    }

    private @Nullable DataType type(@Nullable String name) throws SQLException {
        return call(operation -> operation
                .catalog()
                .parseType(String.valueOf(name).replaceFirst("(?i)^timestamp[ _]with[ _]timezone$", "TIMESTAMPTZ")));
    }

    private Value as(@Nullable Object object, DataType type) {
        return new TargetTypes(session).cast(Parameter.of(object, null).valueFor(type), type);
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
        client.end(client.transaction(), false);
        if (ownsSession) {
            session.close();
        }
    }
}
