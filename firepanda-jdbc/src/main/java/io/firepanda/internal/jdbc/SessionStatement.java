package io.firepanda.internal.jdbc;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.Settings;
import io.firepanda.internal.session.HeldTable;
import io.firepanda.internal.session.Operation;
import io.firepanda.internal.session.Outcome;
import io.firepanda.internal.session.Session;
import io.firepanda.internal.sql.SqlStatement;
import io.firepanda.types.Interval;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Runs SQL text. Of several statements in one text, the last one's result is kept. Results are held whole. */
class SessionStatement extends Unwrappable implements Statement {
    private final SessionConnection connection;
    private final List<Run> batch = new ArrayList<>();
    private volatile @Nullable QueryContext running;
    private volatile @Nullable TableResultSet result;
    private volatile boolean closed;
    private @Nullable SQLWarning warnings;
    private long updateCount = -1;
    private int timeoutSeconds;
    private long maxRows;
    private int fetchSize;
    private boolean closeOnCompletion;

    /** A statement with its parameters. */
    record Run(SqlStatement statement, List<Parameter> parameters) {
        Outcome execute(Operation operation) {
            Map<Integer, Interval> offsets = new HashMap<>();
            for (int index = 0; index < parameters.size(); index++) {
                Interval offset = parameters
                        .get(index)
                        .offset(operation.context().settings().timeZone());
                if (offset != null) {
                    offsets.put(index, offset);
                }
            }
            return operation.execute(
                    statement.withParameterOffsets(offsets),
                    parameters.stream().map(Parameter::value).toList());
        }
    }

    SessionStatement(SessionConnection connection) {
        this.connection = connection;
    }

    /** Runs statements in turn, and says whether the last gave rows. */
    final boolean run(List<Run> runs) throws SQLException {
        requireOpen();
        Session session = connection.session();
        discardResult();
        warnings = null;
        for (Run run : runs) {
            discardResult();
            SqlErrors.translating(() -> cancellable(session, operation -> run(operation, run)));
        }
        return result != null;
    }

    /** Does work that this statement's timeout and {@link #cancel} stop. */
    private <T> T cancellable(Session session, Function<Operation, T> work) {
        try (Operation operation = session.begin(this::withTimeout)) {
            running = operation.context();
            return work.apply(operation);
        } finally {
            running = null;
        }
    }

    private Outcome run(Operation operation, Run run) {
        Outcome outcome = run.execute(operation);
        if (outcome.rows() != null) {
            result = new TableResultSet(
                    this,
                    new HeldTable(operation.session(), outcome.rows()),
                    operation.context().settings().timeZone(),
                    maxRows);
        } else {
            updateCount = outcome.changedRows();
        }
        operation.context().warnings().forEach(this::warn);
        return outcome;
    }

    private Settings withTimeout(Settings settings) {
        Duration own = Duration.ofSeconds(timeoutSeconds);
        boolean shorter =
                !own.isZero() && (settings.queryTimeout().isZero() || own.compareTo(settings.queryTimeout()) < 0);
        return shorter ? settings.withQueryTimeout(own) : settings;
    }

    private void warn(String message) {
        SQLWarning warning = new SQLWarning(message, "01000");
        if (warnings == null) {
            warnings = warning;
        } else {
            warnings.setNextWarning(warning);
        }
    }

    final ResultSet query(List<Run> runs) throws SQLException {
        if (runs.isEmpty() || !runs.get(runs.size() - 1).statement().returnsRows()) {
            throw SqlErrors.misuse("The statement gives no rows: use execute or executeUpdate");
        }
        run(runs);
        return requireNonNull(result);
    }

    final long update(List<Run> runs) throws SQLException {
        if (!runs.isEmpty() && runs.get(runs.size() - 1).statement().returnsRows()) {
            throw SqlErrors.misuse("The statement gives rows: use execute or executeQuery");
        }
        run(runs);
        return Math.max(0, updateCount);
    }

    final void enqueue(List<Run> runs) throws SQLException {
        requireOpen();
        batch.addAll(runs);
    }

    final void requireOpen() throws SQLException {
        if (closed) {
            throw SqlErrors.misuse("The statement is closed");
        }
    }

    final void resultClosed(TableResultSet closing) {
        if (closeOnCompletion && closing == result) {
            close();
        }
    }

    private void discardResult() {
        TableResultSet old = result;
        result = null;
        updateCount = -1;
        if (old != null) {
            old.close();
        }
    }

    private List<Run> parse(String sql) throws SQLException {
        requireOpen();
        Session session = connection.session();
        return SqlErrors.translating(() -> cancellable(session, operation -> operation.parse(sql))).stream()
                .map(statement -> new Run(statement, List.of()))
                .toList();
    }

    @Override
    public boolean execute(String sql) throws SQLException {
        return run(parse(sql));
    }

    @Override
    public ResultSet executeQuery(String sql) throws SQLException {
        return query(parse(sql));
    }

    @Override
    public long executeLargeUpdate(String sql) throws SQLException {
        return update(parse(sql));
    }

    @Override
    public int executeUpdate(String sql) throws SQLException {
        return saturated(executeLargeUpdate(sql));
    }

    static int saturated(long count) {
        return (int) Math.min(Integer.MAX_VALUE, count);
    }

    @Override
    public void addBatch(String sql) throws SQLException {
        enqueue(parse(sql));
    }

    @Override
    public void clearBatch() {
        batch.clear();
    }

    @Override
    public long[] executeLargeBatch() throws SQLException {
        long[] counts = new long[batch.size()];
        int done = 0;
        try {
            for (; done < counts.length; done++) {
                counts[done] = update(List.of(batch.get(done)));
            }
            return counts;
        } catch (SQLException e) {
            throw new BatchUpdateException(e.getMessage(), e.getSQLState(), 0, Arrays.copyOf(counts, done), e);
        } finally {
            batch.clear();
        }
    }

    @Override
    public int[] executeBatch() throws SQLException {
        return LongStream.of(executeLargeBatch())
                .mapToInt(SessionStatement::saturated)
                .toArray();
    }

    @Override
    public boolean getMoreResults() {
        discardResult();
        return false;
    }

    @Override
    public void cancel() {
        QueryContext context = running;
        if (context != null) {
            context.cancel("The query was cancelled");
        }
    }

    @Override
    public void close() {
        closed = true;
        cancel();
        discardResult();
        connection.forget(this);
    }

    @Override
    public void setQueryTimeout(int seconds) throws SQLException {
        timeoutSeconds = (int) notNegative(seconds);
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
    public void setFetchSize(int rows) throws SQLException {
        fetchSize = (int) notNegative(rows);
    }

    private static long notNegative(long value) throws SQLException {
        if (value < 0) {
            throw SqlErrors.misuse("The value cannot be negative: " + value);
        }
        return value;
    }

    @Override
    public void clearWarnings() {
        warnings = null;
    }

    @Override
    public void closeOnCompletion() {
        closeOnCompletion = true;
    }

    @Override
    public int getMaxFieldSize() {
        return 0;
    }

    @Override
    public int getMaxRows() {
        return saturated(maxRows);
    }

    @Override
    public void setEscapeProcessing(boolean value) {
        // There is nothing for this to change.
    }

    @Override
    public int getQueryTimeout() {
        return timeoutSeconds;
    }

    @Override
    public @Nullable SQLWarning getWarnings() {
        return warnings;
    }

    @Override
    public @Nullable ResultSet getResultSet() {
        return result;
    }

    @Override
    public int getUpdateCount() {
        return saturated(updateCount);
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
    public int getFetchSize() {
        return fetchSize;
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
    public Connection getConnection() {
        return connection;
    }

    @Override
    public int getResultSetHoldability() {
        return ResultSet.HOLD_CURSORS_OVER_COMMIT;
    }

    @Override
    public boolean isClosed() {
        return closed;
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
    public boolean isCloseOnCompletion() {
        return closeOnCompletion;
    }

    @Override
    public long getLargeUpdateCount() {
        return updateCount;
    }

    @Override
    public long getLargeMaxRows() {
        return maxRows;
    }

    @Override
    public void setMaxFieldSize(int value) throws SQLException {
        throw SqlErrors.unsupported("setMaxFieldSize");
    }

    @Override
    public void setCursorName(String value) throws SQLException {
        throw SqlErrors.unsupported("setCursorName");
    }

    @Override
    public boolean getMoreResults(int value) throws SQLException {
        throw SqlErrors.unsupported("getMoreResults");
    }

    @Override
    public ResultSet getGeneratedKeys() throws SQLException {
        throw SqlErrors.unsupported("getGeneratedKeys");
    }

    @Override
    public int executeUpdate(String sql, int second) throws SQLException {
        throw SqlErrors.unsupported("executeUpdate");
    }

    @Override
    public int executeUpdate(String sql, int[] second) throws SQLException {
        throw SqlErrors.unsupported("executeUpdate");
    }

    @Override
    public int executeUpdate(String sql, String[] second) throws SQLException {
        throw SqlErrors.unsupported("executeUpdate");
    }

    @Override
    public boolean execute(String sql, int second) throws SQLException {
        throw SqlErrors.unsupported("execute");
    }

    @Override
    public boolean execute(String sql, int[] second) throws SQLException {
        throw SqlErrors.unsupported("execute");
    }

    @Override
    public boolean execute(String sql, String[] second) throws SQLException {
        throw SqlErrors.unsupported("execute");
    }
}
