package io.firepanda.internal.session;

import static java.util.Objects.requireNonNull;

import io.firepanda.errors.FirepandaException;
import io.firepanda.internal.core.Checkpoint;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.source.BatchSink;
import io.firepanda.internal.core.source.FileReference;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.exec.Executor;
import io.firepanda.internal.exec.driver.Profile;
import io.firepanda.internal.io.FileFormats;
import io.firepanda.internal.io.TableFormat;
import io.firepanda.internal.io.format.TypeSyntax;
import io.firepanda.internal.optimizer.Optimizer;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.PlanArena;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.SortKey;
import io.firepanda.internal.plan.guard.Limits;
import io.firepanda.internal.plan.lower.Lowering;
import io.firepanda.internal.sql.SqlStatement;
import io.firepanda.internal.sql.catalog.CatalogEntry;
import io.firepanda.internal.sql.catalog.QualifiedName;
import io.firepanda.internal.sql.catalog.TableDefinition;
import io.firepanda.internal.sql.command.Command;
import io.firepanda.internal.storage.Table;
import io.firepanda.internal.storage.TableVersion;
import io.firepanda.types.Schema;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One statement or API call in progress. A name means the same frame throughout it, whatever other threads do. */
public final class Operation implements AutoCloseable {
    /** One object, since it is part of the key under which a file's schema is remembered. */
    public static final TypeSyntax SQL_TYPES = SqlStatement::parseType;

    private final Session session;
    private final QueryContext context;
    private final QueryLog log;
    private final Client client;
    private final OperationCatalog catalog;

    Operation(Session session, Client client, QueryContext context) {
        this.client = client;
        this.catalog = new OperationCatalog(this, client);
        context.findSequencesWith(catalog::sequence);
        this.session = session;
        this.context = context;
        this.log = new QueryLog(session.listener());
    }

    public QueryContext context() {
        return context;
    }

    public Session session() {
        return session;
    }

    /** Does some work, which stops planning when it is cancelled, with the JVM's own limits reported as typed errors. */
    public <T extends @Nullable Object> T call(Supplier<T> work) {
        try {
            return Checkpoint.during(context, () -> Limits.typingJvmErrors(work));
        } catch (RuntimeException | Error e) {
            log.failed(e);
            throw e;
        }
    }

    /**
     * Says what listeners are to call this operation, if it comes to run a query or to fail. The first description
     * holds.
     */
    public void describe(Supplier<String> text) {
        log.describe(text);
    }

    /** Parses statements, and stops if this operation is cancelled. */
    public List<SqlStatement> parse(String sql) {
        try {
            return call(() -> session.plans().parse(sql));
        } catch (FirepandaException e) {
            describe(() -> sql);
            throw e;
        }
    }

    public OperationCatalog catalog() {
        return catalog;
    }

    Client client() {
        return client;
    }

    /** Gives a frame a name, in place of whatever had it. The name takes a reference of its own on a table. */
    public void register(String name, Table rows) {
        TableVersion version = TableVersion.of(rows, context.memory());
        try {
            register(name, place -> new CatalogEntry.Table(place, TableDefinition.of(rows.schema()), version, true));
        } finally {
            version.release();
        }
    }

    public void register(String name, Function<QualifiedName, CatalogEntry> entry) {
        catalog.atomically(() -> {
            catalog.forWriting().put(catalog.entries().with(entry.apply(catalog.place(List.of(name)))));
            return Outcome.NOTHING;
        });
    }

    /** Binds and runs a statement. */
    public Outcome execute(SqlStatement statement, List<Value> parameters) {
        Supplier<Outcome> command = () -> new Commands(this).run(statement.bind(catalog, parameters));
        return run(
                statement,
                () -> statement.isQuery()
                        ? new Outcome(query(statement, parameters), 0)
                        : statement.isReading() ? command.get() : catalog.atomically(command));
    }

    /**
     * Runs an INSERT for many sets of parameters as one statement. It gives null, and does nothing, if they must run
     * one by one.
     */
    public @Nullable Outcome executeBatch(SqlStatement statement, BatchInsert.Parameters parameters) {
        catalog.runsStatement();
        return call(() -> statement.batchTypes(catalog)) == null
                ? null
                : run(statement, () -> catalog.atomically(() -> new BatchInsert(this, statement, parameters).run()));
    }

    private Outcome run(SqlStatement statement, Supplier<Outcome> work) {
        describe(statement::text);
        catalog.runsStatement();
        Outcome outcome = call(work);
        log.ran(outcome.rows() != null ? outcome.rows().rowCount() : outcome.changedRows());
        return outcome;
    }

    /** Binds a plain query, to be streamed. */
    public LogicalPlan bind(SqlStatement query, List<Value> parameters) {
        describe(query::text);
        catalog.runsStatement();
        return ((Command.Query) query.bind(catalog, parameters)).plan();
    }

    /** The columns that a statement which {@link SqlStatement#returnsRows} would give. */
    public Schema resultSchema(SqlStatement statement, List<Value> parameters) {
        Command command = statement.bind(catalog, parameters);
        return command instanceof Command.Query query
                ? query.plan().schema()
                : command instanceof Command.Write write
                        ? requireNonNull(write.returning()).schema()
                        : Commands.EXPLAIN_SCHEMA;
    }

    /** Runs a plain query, with the plan of its last run if that still holds. */
    private Table query(SqlStatement statement, List<Value> parameters) {
        PlanCache.Key key = new PlanCache.Key(
                statement.text(),
                statement.parameterOffsets(),
                statement.maxRows(),
                List.copyOf(parameters),
                context.settings());
        PlanCache.Entry entry = session.plans().take(key);
        if (entry == null || !entry.assumptions().test(catalog)) {
            RecordingCatalog recorder = new RecordingCatalog(this);
            Optimizer.Result optimized =
                    optimize(Lowering.apply(((Command.Query) statement.bind(recorder, parameters)).plan()));
            if (!recorder.isRepeatable()
                    || recorder.usesHostObjects()
                    || optimized.holdsRows()
                    || !context.warnings().isEmpty()) {
                return collectOptimized(optimized.plan());
            }
            entry = new PlanCache.Entry(optimized.plan(), recorder.assumptions());
        }
        Table rows = collectOptimized(entry.optimized());
        session.plans().put(key, entry);
        return rows;
    }

    /** A lowered plan through the passes that are turned on. */
    public Optimizer.Result optimize(LogicalPlan lowered) {
        return Optimizer.optimize(lowered, context.settings().disabledPasses(), catalog.evaluator());
    }

    /** The result of a plan, of which the caller holds the one reference. */
    public Table collect(LogicalPlan plan) {
        return collectOptimized(prepare(plan));
    }

    private Table collectOptimized(LogicalPlan plan) {
        Table table = context.inTurn(() -> new Materialization(plan, context).run());
        log.ran(table.rowCount());
        return table;
    }

    /** Runs an optimized plan for its measurements. */
    Profile profile(LogicalPlan optimized) {
        Profile profile = context.inTurn(() -> Executor.profile(optimized, context));
        log.ran(0);
        return profile;
    }

    /** Gives a plan's batches to {@code consumer}, in order, and gives the number of rows. */
    public long stream(LogicalPlan plan, Consumer<Batch> consumer) {
        LogicalPlan optimized = prepare(plan);
        catalog.releaseSnapshot();
        long rows = context.inTurn(() -> Executor.stream(optimized, context, batch -> {
            context.account().forbidRestart();
            consumer.accept(batch);
        }));
        log.ran(rows);
        return rows;
    }

    /** Writes a plan's rows to a file, a folder of partitions or a Delta table, and gives their number. */
    public long write(LogicalPlan plan, FileReference target) {
        if (target.format().equals(TableFormat.DELTA)) {
            long rows = new DurableWriter(this).copy(plan, target);
            log.ran(rows);
            return rows;
        }
        return write(
                sorted(plan, FileFormats.partitionKeys(target, plan.schema())),
                () -> FileFormats.create(session.redirected(target), plan.schema(), context));
    }

    /** Writes a plan's rows to a stream, and gives their number. */
    public long write(LogicalPlan plan, OutputStream output, String format, Map<String, String> options) {
        return write(plan, () -> {
            // A second attempt would send the first bytes again.
            context.account().forbidRestart();
            return FileFormats.create(output, format, options, plan.schema(), context);
        });
    }

    static LogicalPlan sorted(LogicalPlan plan, List<Integer> columns) {
        if (columns.isEmpty()) {
            return plan;
        }
        LogicalPlan copy = plan.workingCopy();
        PlanArena arena = copy.arena();
        List<Column> schema = arena.schema(copy.root());
        List<SortKey> keys =
                Lists.map(columns, column -> new SortKey(arena.exprs().column(schema.get(column)), false, false));
        return copy.withRoot(arena.add(new PlanNode.Order(schema, copy.root(), keys, PlanNode.NO_LIMIT)));
    }

    private long write(LogicalPlan plan, Supplier<BatchSink> destination) {
        LogicalPlan optimized = prepare(plan);
        long written = context.inTurn(() -> {
            try (BatchSink sink = destination.get()) {
                long rows = Executor.stream(optimized, context, sink::write);
                sink.commit();
                return rows;
            }
        });
        log.ran(written);
        return written;
    }

    LogicalPlan prepare(LogicalPlan plan) {
        return optimize(Lowering.apply(plan)).plan();
    }

    /** The rows of a small result. */
    List<List<Value>> values(LogicalPlan plan) {
        LogicalPlan optimized = prepare(plan);
        return context.inTurn(() -> {
            List<List<Value>> rows = new ArrayList<>();
            Executor.stream(optimized, context, batch -> {
                for (int index = 0; index < batch.size(); index++) {
                    int row = index;
                    rows.add(IntStream.range(0, plan.names().size())
                            .mapToObj(column -> Value.at(batch.column(column), row))
                            .toList());
                }
            });
            return rows;
        });
    }

    @Override
    public void close() {
        catalog.close();
        context.close();
        session.end(this);
        log.publish(context);
    }
}
