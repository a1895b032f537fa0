package io.firepanda.internal.session;

import static java.util.Objects.requireNonNull;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.ConflictException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.Sequence;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.core.source.DurableDatabase;
import io.firepanda.internal.core.source.FileReference;
import io.firepanda.internal.core.source.FileSource;
import io.firepanda.internal.core.source.TableSource;
import io.firepanda.internal.exec.Executor;
import io.firepanda.internal.io.FileFormats;
import io.firepanda.internal.io.TableFormat;
import io.firepanda.internal.io.WholeFiles;
import io.firepanda.internal.plan.ConstantEvaluator;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.Source;
import io.firepanda.internal.plan.function.HostTableFunction;
import io.firepanda.internal.plan.function.JavaScalar;
import io.firepanda.internal.plan.unbound.Relation;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.internal.sql.SqlStatement;
import io.firepanda.internal.sql.catalog.Catalog;
import io.firepanda.internal.sql.catalog.CatalogEntry;
import io.firepanda.internal.sql.catalog.Entries;
import io.firepanda.internal.sql.catalog.QualifiedName;
import io.firepanda.internal.sql.catalog.SchemaName;
import io.firepanda.internal.sql.report.SystemFunctions;
import io.firepanda.internal.sql.report.SystemViews;
import io.firepanda.internal.transaction.CatalogTransaction;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The catalog as one operation sees it: a snapshot, which is taken when a name is first looked up. */
public final class OperationCatalog implements Catalog {
    private final Operation operation;
    private final Client client;
    private final List<SchemaName> searchPath;
    private final Map<String, Relation> localViews = new HashMap<>();
    private final List<TableSource> read = new ArrayList<>();
    private @Nullable CatalogTransaction transaction;
    private @Nullable DurableCatalog durables;
    private boolean isStatement;
    private boolean writes;
    private boolean isReadOnly;

    OperationCatalog(Operation operation, Client client) {
        this.operation = operation;
        this.client = client;
        this.searchPath = client.searchPath();
    }

    /** Makes a name stand for a query, within this operation. */
    public void define(String name, Relation query) {
        localViews.put(Identifiers.fold(name), query);
    }

    /** Says that the operation is a statement, which without auto-commit begins a transaction. */
    void runsStatement() {
        isStatement = true;
    }

    /** A worker may be the first to ask, for a sequence. */
    private synchronized CatalogTransaction transaction() {
        if (transaction == null) {
            Client.Open open =
                    isStatement && !client.isAutoCommit() ? client.transactionForStatement() : client.transaction();
            isReadOnly = open != null && open.isReadOnly();
            transaction = (open == null ? operation.session().catalog() : open.statements()).begin(writes);
            durables = new DurableCatalog(open == null ? null : open.durable(), operation.context());
        }
        return transaction;
    }

    DurableCatalog durables() {
        transaction();
        return requireNonNull(durables);
    }

    /** The transaction of work that {@link #atomically} runs. */
    public CatalogTransaction forWriting() {
        CatalogTransaction open = transaction();
        if (isReadOnly) {
            throw new BindingException("The transaction is READ ONLY, and so can change nothing");
        }
        return open;
    }

    /**
     * Does some work on the latest snapshot, and commits all that it changes or nothing. If another statement has changed the same
     * meanwhile, the work starts over while no other can commit. Other processes cannot be held off, so for a durable table it starts over until it wins.
     */
    public Outcome atomically(Supplier<Outcome> work) {
        writes = true;
        CommitRetries retries = new CommitRetries(operation.context());
        while (true) {
            try {
                return attempt(work);
            } catch (ConflictException conflict) {
                if (transaction == null) {
                    throw conflict;
                } else if (!durables().hasChange()) {
                    return transaction.store().exclusively(operation.context(), () -> attempt(work));
                }
                retries.pauseAfter(conflict);
            }
        }
    }

    private Outcome attempt(Supplier<Outcome> work) {
        close();
        transaction = null;
        Outcome outcome = work.get();
        try {
            if (transaction != null) {
                transaction.commit(operation.context());
                durables().commit();
            }
        } catch (RuntimeException | Error e) {
            outcome.release();
            throw e;
        }
        return outcome;
    }

    /** Lets go of the tables that have not been looked up. No other can be afterwards. */
    synchronized void releaseSnapshot() {
        if (transaction != null) {
            transaction.close();
        }
    }

    void close() {
        releaseSnapshot();
        read.forEach(TableSource::release);
        read.clear();
        if (durables != null) {
            durables.close();
        }
    }

    @Override
    public Entries entries() {
        return transaction().entries().seeing(durables);
    }

    @Override
    public List<SchemaName> searchPath() {
        return searchPath;
    }

    @Override
    public Map<String, Value> variables() {
        return client.variables();
    }

    @Override
    public Map<String, Value> settings() {
        Map<String, Value> settings =
                new HashMap<>(operation.session().configuration().values());
        settings.put("schema", Value.varchar(searchPath.get(0).schema()));
        settings.put(
                "search_path",
                Value.varchar(
                        searchPath.equals(List.of(SchemaName.DEFAULT))
                                ? ""
                                : String.join(
                                        ",", Lists.map(searchPath, schema -> Identifiers.dotted(schema.parts())))));
        return settings;
    }

    @Override
    public @Nullable String prepared(String name) {
        return client.prepared().get(name);
    }

    @Override
    public Source.@Nullable Stored table(List<String> name) {
        return local(name) != null ? null : held(name, Catalog.super.table(name));
    }

    @Override
    public Source.@Nullable Stored numberedTable(List<String> name) {
        return local(name) != null ? null : held(name, Catalog.super.numberedTable(name));
    }

    private Source.@Nullable Stored held(List<String> name, Source.@Nullable Stored table) {
        if (table != null && table.data() instanceof FileSource) {
            QualifiedName found = require(CatalogEntry.Kind.RELATION, name).name();
            durables().reads(requireNonNull(entries().store(found.home())), found.name());
        } else if (table != null) {
            read.add(table.data().retain());
        }
        return table;
    }

    private @Nullable Relation local(List<String> name) {
        return name.size() == 1 ? localViews.get(Identifiers.fold(name.get(0))) : null;
    }

    @Override
    public @Nullable View view(List<String> name) {
        Relation local = local(name);
        View view = local != null ? new View(List.of(), local) : Catalog.super.view(name);
        String system = view == null && find(CatalogEntry.Kind.RELATION, name) == null ? SystemViews.find(name) : null;
        return system == null ? view : new View(List.of(), parseQuery(system, Map.of()));
    }

    /**
     * A name that the Java API or a stored plan gave as one text: that very name if an entry has it, and otherwise its
     * parts.
     */
    public List<String> partsOf(String name) {
        List<String> parts = Identifiers.split(name);
        return find(CatalogEntry.Kind.RELATION, List.of(name)) == null
                        && parts.size() > 1
                        && isSchema(parts.subList(0, parts.size() - 1))
                ? parts
                : List.of(name);
    }

    @Nullable
    Sequence sequence(String name) {
        return find(CatalogEntry.Kind.SEQUENCE, Identifiers.split(name)) instanceof CatalogEntry.Counter counter
                ? counter.sequence()
                : null;
    }

    @Override
    public Value sessionValue(String function, List<Value> arguments) {
        return SystemFunctions.scalar(function, arguments, this);
    }

    @Override
    public @Nullable DataType parseType(String text) {
        return SqlStatement.parseType(text, this::type);
    }

    @Override
    public Unbound parseExpression(String text, Map<String, Unbound> arguments) {
        return SqlStatement.parseExpression(text, this, arguments);
    }

    @Override
    public Relation parseQuery(String text, Map<String, Unbound> arguments) {
        return SqlStatement.parseQuery(text, this, arguments);
    }

    @Override
    public @Nullable JavaScalar function(String name) {
        return (JavaScalar) operation.context().hostFunction(name);
    }

    @Override
    public @Nullable HostTableFunction tableFunction(String name) {
        HostTableFunction hosted = operation.session().tableFunction(name);
        if (hosted == null && FileFormats.describesFiles(name)) {
            return (arguments, options) -> FileFormats.describe(
                    name,
                    operation.session().redirected(WholeFiles.reference(name, arguments, options)),
                    operation.context());
        }
        HostTableFunction durable = new DurableFunctions(operation).named(name);
        return hosted != null ? hosted : durable != null ? durable : SystemFunctions.table(name, this);
    }

    @Override
    public DurableDatabase attach(String path, String name, boolean isReadOnly) {
        FileReference folder =
                new FileReference(TableFormat.DELTA, List.of(path), Map.of("read_only", String.valueOf(isReadOnly)));
        return FileFormats.tables().attach(folder, name, new UnionWidening(), operation.context());
    }

    @Override
    public FileSource open(FileReference files) {
        FileSource source = FileFormats.open(
                operation.session().redirected(files), Operation.SQL_TYPES, new UnionWidening(), operation.context());
        source.warnings().forEach(operation.context()::warn);
        return source;
    }

    @Override
    public List<List<Value>> run(LogicalPlan plan) {
        return operation.values(plan);
    }

    @Override
    public ConstantEvaluator evaluator() {
        return Executor.constantEvaluator(operation.context());
    }
}
