package io.firepanda.internal.session;

import io.firepanda.errors.FirepandaException;
import io.firepanda.internal.core.Checkpoint;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.core.source.BatchSink;
import io.firepanda.internal.core.source.FileReference;
import io.firepanda.internal.core.source.FileSource;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.exec.Executor;
import io.firepanda.internal.exec.driver.Profile;
import io.firepanda.internal.io.FileFormats;
import io.firepanda.internal.io.format.TypeSyntax;
import io.firepanda.internal.optimizer.Optimizer;
import io.firepanda.internal.plan.ConstantEvaluator;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.Source;
import io.firepanda.internal.plan.function.HostTableFunction;
import io.firepanda.internal.plan.function.JavaScalar;
import io.firepanda.internal.plan.guard.Limits;
import io.firepanda.internal.plan.lower.Lowering;
import io.firepanda.internal.plan.unbound.Relation;
import io.firepanda.internal.sql.SqlStatement;
import io.firepanda.internal.sql.command.Catalog;
import io.firepanda.internal.sql.command.Command;
import io.firepanda.internal.sql.command.TableDefinition;
import io.firepanda.internal.storage.Table;
import io.firepanda.types.DataType;
import io.firepanda.types.Schema;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One statement or API call in progress. A name means the same frame throughout it, whatever other threads do. */
public final class Operation implements Catalog, AutoCloseable {
    /** One object, since it is part of the key under which a file's schema is remembered. */
    public static final TypeSyntax SQL_TYPES = SqlStatement::parseType;

    private final Session session;
    private final QueryContext context;
    private final QueryLog log;
    private final Map<String, Names.Entry> seen = new HashMap<>();

    Operation(Session session, QueryContext context) {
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
            return call(() -> SqlStatement.parse(sql));
        } catch (FirepandaException e) {
            describe(() -> sql);
            throw e;
        }
    }

    /** Makes a name stand for a query, within this operation. */
    public void define(String name, Relation query, Schema schema) {
        seen.put(Identifiers.fold(name), new Names.View(name, query, schema, Set.of()));
    }

    /** Binds and runs a statement. */
    public Outcome execute(SqlStatement statement, List<Value> parameters) {
        describe(statement::text);
        Outcome outcome = call(() -> statement.asRelation(parameters) != null
                ? new Outcome(query(statement, parameters), 0)
                : new Commands(this).run(statement.bind(this, parameters)));
        log.ran(outcome.rows() != null ? outcome.rows().rowCount() : outcome.changedRows());
        return outcome;
    }

    /** Runs a plain query, with the plan of its last run if that still holds. */
    private Table query(SqlStatement statement, List<Value> parameters) {
        PlanCache.Key key = new PlanCache.Key(
                statement.text(), statement.parameterOffsets(), List.copyOf(parameters), context.settings());
        PlanCache.Entry entry = session.plans().take(key);
        if (entry == null || !entry.assumptions().test(this)) {
            RecordingCatalog catalog = new RecordingCatalog(this);
            LogicalPlan optimized = prepare(((Command.Query) statement.bind(catalog, parameters)).plan());
            if (!catalog.isRepeatable()
                    || catalog.usesHostObjects()
                    || !context.warnings().isEmpty()) {
                return collectOptimized(optimized);
            }
            entry = new PlanCache.Entry(optimized, catalog.assumptions());
        }
        Table rows = collectOptimized(entry.optimized());
        session.plans().put(key, entry);
        return rows;
    }

    /** A lowered plan through the passes that are turned on. */
    public Optimizer.Result optimize(LogicalPlan lowered) {
        return Optimizer.optimize(lowered, context.settings().disabledPasses(), evaluator());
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
        long rows = context.inTurn(() -> Executor.stream(optimized, context, batch -> {
            context.account().forbidRestart();
            consumer.accept(batch);
        }));
        log.ran(rows);
        return rows;
    }

    /** Writes a plan's rows to a file, and gives their number. */
    public long write(LogicalPlan plan, FileReference target) {
        LogicalPlan optimized = prepare(plan);
        long written = context.inTurn(() -> {
            try (BatchSink sink = FileFormats.create(target, plan.schema(), context)) {
                long rows = Executor.stream(optimized, context, sink::write);
                sink.commit();
                return rows;
            }
        });
        log.ran(written);
        return written;
    }

    private LogicalPlan prepare(LogicalPlan plan) {
        return optimize(Lowering.apply(plan)).plan();
    }

    @Override
    public Source.@Nullable Stored table(String name) {
        return entry(name) instanceof Names.Frame frame ? new Source.Stored(frame.table(), frame.name()) : null;
    }

    @Override
    public @Nullable Relation view(String name) {
        return entry(name) instanceof Names.View view ? view.query() : null;
    }

    @Override
    public @Nullable TableDefinition definition(String name) {
        return entry(name) instanceof Names.Frame frame ? frame.definition() : null;
    }

    private Names.@Nullable Entry entry(String name) {
        return seen.computeIfAbsent(Identifiers.fold(name), session.names()::retain);
    }

    @Override
    public @Nullable DataType type(String name) {
        return session.names().type(name);
    }

    @Override
    public @Nullable DataType parseType(String text) {
        return SqlStatement.parseType(text, this::type);
    }

    @Override
    public @Nullable JavaScalar function(String name) {
        return (JavaScalar) context.hostFunction(name);
    }

    @Override
    public @Nullable HostTableFunction tableFunction(String name) {
        return session.tableFunction(name);
    }

    @Override
    public Collection<String> names() {
        return session.names().entries().stream().map(Names.Entry::name).toList();
    }

    @Override
    public FileSource open(FileReference files) {
        FileSource source = FileFormats.open(files, SQL_TYPES, context);
        source.warnings().forEach(context::warn);
        return source;
    }

    @Override
    public List<List<Value>> run(LogicalPlan plan) {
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
    public ConstantEvaluator evaluator() {
        return Executor.constantEvaluator(context);
    }

    @Override
    public void close() {
        seen.values().forEach(Names.Entry::release);
        seen.clear();
        context.close();
        session.end(this);
        log.publish(context);
    }
}
