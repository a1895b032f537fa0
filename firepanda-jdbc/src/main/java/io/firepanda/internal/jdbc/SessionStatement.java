package io.firepanda.internal.jdbc;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.session.HeldTable;
import io.firepanda.internal.session.Operation;
import io.firepanda.internal.session.Outcome;
import io.firepanda.internal.session.RowStream;
import io.firepanda.internal.session.Session;
import io.firepanda.internal.sql.SqlStatement;
import io.firepanda.types.Schema;
import java.sql.BatchUpdateException;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLSyntaxErrorException;
import java.sql.SQLWarning;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs SQL text. Of several statements in one text, the last one's result is kept. A result is held whole, unless
 * a fetch size is set.
 */
class SessionStatement extends StatementOptions {
    private final SessionConnection connection;
    private final List<Execution> batch = new ArrayList<>();
    private final List<HeldTable> generatedKeys = Collections.synchronizedList(new ArrayList<>());
    private final AtomicReference<@Nullable QueryContext> running = new AtomicReference<>();
    private volatile @Nullable BatchResultSet result;
    private volatile boolean closed;
    private @Nullable SQLWarning warnings;
    private long updateCount = -1;
    private long changedRows;

    SessionStatement(SessionConnection connection) {
        this.connection = connection;
    }

    /** Runs statements in turn, and says whether the last gave rows. */
    final boolean run(List<Execution> executions) throws SQLException {
        start();
        for (Execution execution : executions) {
            run(execution, getFetchSize() > 0 && execution == executions.get(executions.size() - 1));
        }
        return result != null;
    }

    private void start() throws SQLException {
        requireOpen();
        discardResult();
        discardKeys();
        warnings = null;
    }

    private void run(Execution execution, boolean mayStream) throws SQLException {
        Session session = connection.session();
        discardResult();
        result = SqlErrors.translating(() -> mayStream && execution.statement().isQuery()
                ? stream(session, execution)
                : cancellable(session, operation -> {
                    ZoneId zone = operation.context().settings().timeZone();
                    return deliver(
                            operation,
                            execution.statement(),
                            operation.execute(execution.in(zone).withMaxRows(getLargeMaxRows()), execution.values()));
                }));
    }

    /** Does work that this statement's timeout and {@link #cancel} stop. */
    private <T extends @Nullable Object> T cancellable(Session session, Function<Operation, T> work) {
        try (Operation operation = session.begin(connection.client(), this::withTimeout)) {
            running.set(operation.context());
            try {
                return work.apply(operation);
            } finally {
                running.compareAndSet(operation.context(), null);
            }
        }
    }

    /** Rows that the statement has only because generated keys were asked for are those, and no result. */
    private @Nullable BatchResultSet deliver(Operation operation, SqlStatement statement, Outcome outcome) {
        operation.context().warnings().forEach(this::warn);
        changedRows = outcome.changedRows();
        HeldTable rows = outcome.rows() == null ? null : new HeldTable(operation.session(), outcome.rows());
        if (rows != null && (statement.returnsRows() || statement.isExecute())) {
            return new BatchResultSet(
                    this,
                    rows.schema(),
                    rows.batches().onClose(rows::close),
                    operation.context().settings().timeZone(),
                    getLargeMaxRows());
        } else if (rows != null) {
            generatedKeys.add(rows);
        }
        updateCount = changedRows;
        return null;
    }

    /**
     * A result whose query runs as it is read. It waits for the first rows, so that an error in the query's text shows
     * at once.
     */
    private BatchResultSet stream(Session session, Execution execution) {
        ZoneId zone = session.configuration().settings().timeZone();
        SqlStatement query = execution.in(zone).withMaxRows(getLargeMaxRows());
        AtomicReference<Schema> schema = new AtomicReference<>();
        List<String> remarks = new CopyOnWriteArrayList<>();
        Stream<Vector[]> batches = RowStream.of(
                session,
                work -> cancellable(
                        session,
                        operation -> operation.call(() -> {
                            LogicalPlan plan = operation.bind(query, execution.values());
                            schema.set(plan.schema());
                            remarks.addAll(operation.context().warnings());
                            work.accept(operation, plan);
                            return plan;
                        })),
                Batch.MODEST_ROWS,
                false);
        Iterator<Vector[]> cursor = batches.iterator();
        boolean isEmpty = !cursor.hasNext();
        remarks.forEach(this::warn);
        return new BatchResultSet(
                this,
                requireNonNull(schema.get()),
                isEmpty ? Collections.emptyIterator() : cursor,
                batches::close,
                zone,
                0);
    }

    private void warn(String message) {
        SQLWarning warning = new SQLWarning(message, "01000");
        if (warnings == null) {
            warnings = warning;
        } else {
            warnings.setNextWarning(warning);
        }
    }

    final ResultSet query(List<Execution> executions) throws SQLException {
        SqlStatement last = executions.isEmpty()
                ? null
                : executions.get(executions.size() - 1).statement();
        if (last == null || !(last.returnsRows() || last.isExecute()) || !run(executions)) {
            throw SqlErrors.misuse("The statement gives no rows: use execute or executeUpdate");
        }
        return requireNonNull(result);
    }

    final long update(List<Execution> executions) throws SQLException {
        if (!executions.isEmpty()) {
            requireUpdate(executions.get(executions.size() - 1));
        }
        changedRows = 0;
        run(executions);
        return endUpdate();
    }

    private static void requireUpdate(Execution execution) throws SQLException {
        if (execution.statement().isReading()) {
            throw SqlErrors.misuse("The statement gives rows: use execute or executeQuery");
        }
    }

    /** Drops the rows of RETURNING. */
    private long endUpdate() {
        discardResult();
        updateCount = changedRows;
        return changedRows;
    }

    final void enqueue(List<Execution> executions) throws SQLException {
        requireOpen();
        batch.addAll(executions);
    }

    private void discardKeys() {
        List.copyOf(generatedKeys).forEach(HeldTable::close);
        generatedKeys.clear();
    }

    final void requireOpen() throws SQLException {
        if (closed) {
            throw SqlErrors.misuse("The statement is closed");
        }
    }

    final void resultClosed(BatchResultSet closing) {
        if (isCloseOnCompletion() && closing == result) {
            close();
        }
    }

    private void discardResult() {
        BatchResultSet old = result;
        result = null;
        updateCount = -1;
        if (old != null) {
            old.close();
        }
    }

    private List<Execution> parse(String sql) throws SQLException {
        return parse(sql, KeyRequest.NONE);
    }

    private List<Execution> parse(String sql, KeyRequest keys) throws SQLException {
        requireOpen();
        Session session = connection.session();
        return SqlErrors.translating(() -> cancellable(
                session,
                operation -> Lists.map(
                        operation.parse(sql),
                        statement -> new Execution(keys.apply(statement, operation.catalog()), List.of()))));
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
        LongStream.Builder counts = LongStream.builder();
        try {
            start();
            runBatch(batch, counts);
            return counts.build().toArray();
        } catch (SQLException e) {
            throw new BatchUpdateException(
                    e.getMessage(), e.getSQLState(), 0, counts.build().toArray(), e);
        } finally {
            batch.clear();
        }
    }

    /**
     * An INSERT runs once for all its rows. If one of them is refused, the halves run apart, so that the rows before
     * that one stay.
     */
    private void runBatch(List<Execution> executions, LongStream.Builder counts) throws SQLException {
        boolean isDone;
        try {
            isDone = executions.size() > 1 && insertAll(executions);
        } catch (SQLDataException | SQLSyntaxErrorException e) {
            runBatch(executions.subList(0, executions.size() / 2), counts);
            runBatch(executions.subList(executions.size() / 2, executions.size()), counts);
            return;
        }
        for (Execution execution : executions) {
            if (!isDone) {
                requireUpdate(execution);
                run(execution, false);
            }
            counts.add(isDone ? 1 : endUpdate());
        }
    }

    private boolean insertAll(List<Execution> executions) throws SQLException {
        SqlStatement statement = executions.get(0).statement();
        Session session = connection.session();
        return statement.parameterCount() > 0
                && !statement.returnsRows()
                && executions.stream()
                        .allMatch(execution -> execution.statement().equals(statement))
                && SqlErrors.translating(() -> cancellable(session, operation -> {
                    Outcome outcome = operation.executeBatch(statement, Execution.parametersOf(executions));
                    if (outcome != null) {
                        deliver(operation, statement, outcome);
                    }
                    return outcome != null;
                }));
    }

    @Override
    public int[] executeBatch() throws SQLException {
        return LongStream.of(executeLargeBatch())
                .mapToInt(StatementOptions::saturated)
                .toArray();
    }

    @Override
    public boolean getMoreResults() {
        discardResult();
        return false;
    }

    @Override
    public void cancel() {
        QueryContext context = running.get();
        if (context != null) {
            context.cancel("The query was cancelled");
        }
    }

    @Override
    public void close() {
        closed = true;
        cancel();
        discardResult();
        discardKeys();
        connection.forget(this);
    }

    @Override
    public void clearWarnings() {
        warnings = null;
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
    public SessionConnection getConnection() {
        return connection;
    }

    @Override
    public boolean isClosed() {
        return closed;
    }

    @Override
    public long getLargeUpdateCount() {
        return updateCount;
    }

    @Override
    public boolean getMoreResults(int current) throws SQLException {
        if (current == KEEP_CURRENT_RESULT) {
            throw SqlErrors.unsupported("Several open results of one statement");
        }
        return getMoreResults();
    }

    @Override
    public ResultSet getGeneratedKeys() throws SQLException {
        requireOpen();
        List<HeldTable> keys = List.copyOf(generatedKeys);
        return new BatchResultSet(
                this,
                keys.isEmpty() ? new Schema(List.of()) : keys.get(0).schema(),
                keys.stream().flatMap(HeldTable::batches),
                connection.session().configuration().settings().timeZone(),
                0);
    }

    @Override
    public boolean execute(String sql, int keys) throws SQLException {
        return run(parse(sql, KeyRequest.of(keys)));
    }

    @Override
    public long executeLargeUpdate(String sql, int keys) throws SQLException {
        return update(parse(sql, KeyRequest.of(keys)));
    }

    @Override
    public int executeUpdate(String sql, int keys) throws SQLException {
        return saturated(executeLargeUpdate(sql, keys));
    }

    @Override
    public boolean execute(String sql, int[] keys) throws SQLException {
        return run(parse(sql, KeyRequest.of(keys)));
    }

    @Override
    public long executeLargeUpdate(String sql, int[] keys) throws SQLException {
        return update(parse(sql, KeyRequest.of(keys)));
    }

    @Override
    public int executeUpdate(String sql, int[] keys) throws SQLException {
        return saturated(executeLargeUpdate(sql, keys));
    }

    @Override
    public boolean execute(String sql, String[] keys) throws SQLException {
        return run(parse(sql, KeyRequest.of(keys)));
    }

    @Override
    public long executeLargeUpdate(String sql, String[] keys) throws SQLException {
        return update(parse(sql, KeyRequest.of(keys)));
    }

    @Override
    public int executeUpdate(String sql, String[] keys) throws SQLException {
        return saturated(executeLargeUpdate(sql, keys));
    }
}
