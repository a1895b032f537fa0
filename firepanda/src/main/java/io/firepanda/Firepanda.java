package io.firepanda;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.Settings;
import io.firepanda.internal.core.memory.MemoryPool;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.core.time.TimeZones;
import io.firepanda.internal.frame.ArrowScans;
import io.firepanda.internal.frame.Dependencies;
import io.firepanda.internal.frame.Query;
import io.firepanda.internal.frame.StoredPlans;
import io.firepanda.internal.frame.TimeSeries;
import io.firepanda.internal.hosted.HostedSource;
import io.firepanda.internal.io.ipc.ArrowImport;
import io.firepanda.internal.io.ipc.ArrowJava;
import io.firepanda.internal.plan.Source;
import io.firepanda.internal.plan.unbound.Relation;
import io.firepanda.internal.session.Configuration;
import io.firepanda.internal.session.HeldTable;
import io.firepanda.internal.session.QueryRecord;
import io.firepanda.internal.session.Session;
import io.firepanda.internal.sql.catalog.CatalogEntry;
import io.firepanda.internal.storage.Table;
import io.firepanda.internal.values.JavaConversions;
import io.firepanda.internal.values.ResultSets;
import io.firepanda.source.TableFunction;
import io.firepanda.source.TableSource;
import io.firepanda.types.Schema;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalAmount;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.jspecify.annotations.Nullable;

/**
 * An engine: the owner of memory, worker threads and named frames. It is safe to share between threads. Closing it
 * cancels what is running and frees all its frames.
 */
public final class Firepanda extends FrameInput implements AutoCloseable {
    private final Session session;

    private Firepanda(Session session) {
        this.session = session;
    }

    @Override
    Session session() {
        return session;
    }

    /** An instance that uses all cores and at most 80% of the machine's memory. */
    public static Firepanda open() {
        return builder().open();
    }

    /** Settings for a new instance. */
    public static Builder builder() {
        return new Builder();
    }

    /**
     * A SQL query. It is checked now and runs when it is collected, on the frames that its table names stand for then.
     * DESCRIBE, SUMMARIZE, SHOW, EXPLAIN, EXECUTE and a statement with RETURNING run at once.
     *
     * @param parameters a value for each {@code ?} or {@code $1}; or one {@code Map}, for each {@code $name}
     */
    public LazyFrame query(String sql, @Nullable Object... parameters) {
        return new SqlRunner(session).query(sql, parameters, null);
    }

    /**
     * Runs statements such as CREATE TABLE, INSERT, COPY or SET, separated by semicolons.
     *
     * @param parameters as for {@link #query}; only a single statement may have any
     * @return how many rows the last statement inserted, updated, deleted or wrote
     */
    public long execute(String sql, @Nullable Object... parameters) {
        return new SqlRunner(session).execute(sql, parameters);
    }

    /**
     * Gives a frame a name in SQL, in place of whatever had it. A {@link DataFrame} becomes a table, which keeps its rows
     * until it is dropped, and a {@link LazyFrame} a view.
     */
    public void register(String name, Frame<?> frame) {
        Query query = frame.query();
        if (query.session() != session) {
            throw new BindingException("A frame can be registered only with the Firepanda that made it");
        }
        session.call(operation -> {
            if (frame instanceof DataFrame data) {
                Table rows = data.held().table().retain();
                try {
                    operation.register(name, rows);
                } finally {
                    rows.release();
                }
            } else {
                operation.register(
                        name,
                        place -> new CatalogEntry.View(
                                place,
                                query.relation(),
                                query.schema(),
                                null,
                                query.dependencies().owners()));
            }
            return name;
        });
    }

    /**
     * Gives Java code a name, in any letter case, by which SQL and {@link Exprs#call} can call it. It takes the place of any Java
     * function of that name in the queries that start afterwards. The name of a built-in function is refused.
     */
    public void registerFunction(String name, JavaFunction function) {
        session.define(function.named(Identifiers.fold(name)));
    }

    /**
     * Gives a source of rows a name, in any letter case, by which SQL can call it after FROM. It takes the place of any Java
     * table function of that name. The name of a built-in one is refused.
     */
    public void registerTableFunction(String name, TableFunction function) {
        session.define(
                Identifiers.fold(name), (arguments, options) -> HostedSource.call(name, function, arguments, options));
    }

    /** The rows of a program's own source, which is read each time that the frame runs. {@link #register} names it in SQL. */
    public LazyFrame scan(TableSource<?> source) {
        return from(new Relation.Stored(new Source.Stored(HostedSource.of(source), null)), Dependencies.NONE);
    }

    /** The table or view of this name, which may follow that of its schema and a dot. */
    public LazyFrame table(String name) {
        return from(
                new Relation.Named(session.call(operation -> operation.catalog().partsOf(name))), Dependencies.NONE);
    }

    /**
     * Begins a transaction, as SQL's BEGIN does. It belongs to the calling thread: until it ends, all that this thread runs sees the
     * tables as they are now, with its own changes, which other threads do not see.
     */
    public Transaction begin() {
        return new Transaction(
                session.client(), session.call(operation -> session.client().begin(false)));
    }

    /** An appender to the table of this name, which the caller closes. */
    public Appender appender(String table) {
        return new Appender(session, table);
    }

    /** The dates or timestamps from {@code start} up to and with {@code end}, in a column named {@code date}. */
    public LazyFrame dateRange(Temporal start, Temporal end, TemporalAmount step) {
        return new LazyFrame(TimeSeries.dateRange(session, start, end, step));
    }

    /** The BIGINTs from {@code start} up to but without {@code stop}, in a column named {@code range}. */
    public LazyFrame range(long start, long stop) {
        return range(start, stop, 1);
    }

    /** As {@link #range(long, long)}, in steps. */
    public LazyFrame range(long start, long stop, long step) {
        return from(new Relation.TableCall("range", Expr.trees(Expr.all(start, stop, step)), false), Dependencies.NONE);
    }

    /** SQL's VALUES: rows of constants or expressions, under the given column names. */
    public LazyFrame values(List<String> names, List<? extends List<?>> rows) {
        if (rows.isEmpty()) {
            throw new BindingException("VALUES needs at least one row");
        }
        List<List<Expr>> cells =
                rows.stream().map(row -> Expr.all(row.toArray())).toList();
        Relation values = new Relation.Values(cells.stream().map(Expr::trees).toList());
        return from(
                new Relation.Alias(values, "values", names),
                Expr.dependencies(cells.stream().flatMap(List::stream).toList()));
    }

    /** Builds a frame a column at a time. */
    public FrameBuilder newFrame() {
        return new FrameBuilder(session);
    }

    /**
     * A frame with a row for each record, and a column for each component. An enum becomes text, an empty optional NULL, a
     * list, a set or an array a LIST, a map a LIST of its entries, and a nested record or bean a STRUCT. A {@code BigDecimal} column takes the largest scale in its data.
     */
    public <R extends Record> DataFrame fromRecords(Class<R> type, Collection<? extends R> records) {
        return newFrame().properties(type, records).build();
    }

    /**
     * As {@link #fromRecords(Class, Collection)}, with the columns of a schema. Each is filled from the component that matches its
     * name, snake_case matching camelCase, and its type must hold the values exactly.
     */
    public <R extends Record> DataFrame fromRecords(Class<R> type, Collection<? extends R> records, Schema schema) {
        return newFrame().properties(type, records, schema).build();
    }

    /** As {@link #fromRecords(Class, Collection)}, with a column for each public getter, in the order of the class's fields. A class without getters gives its public fields, and its methods that are named like fields. */
    public <B> DataFrame fromBeans(Class<B> type, Collection<? extends B> beans) {
        return newFrame().properties(type, beans).build();
    }

    /** As {@link #fromRecords(Class, Collection, Schema)}, for beans. */
    public <B> DataFrame fromBeans(Class<B> type, Collection<? extends B> beans, Schema schema) {
        return newFrame().properties(type, beans, schema).build();
    }

    /**
     * The remaining rows of any JDBC driver's result, which is left open. They are stored a batch at a time, under the memory limit and the query timeout. Columns have the types that the driver declares; where that is none of
     * JDBC's scalar types, the objects decide. An integer column that holds more than it declares, as SQLite's may, is a BIGINT.
     */
    public DataFrame fromResultSet(ResultSet rows) {
        return session.call(operation ->
                new DataFrame(new HeldTable(session, ResultSets.read(rows, operation.context())), List.of()));
    }

    /** A copy of Arrow vectors, which stay the caller's. Dictionary-encoded ones need {@link #fromArrow(ArrowReader)}. */
    public DataFrame fromArrow(VectorSchemaRoot root) {
        return imported(context -> ArrowImport.from(root, ArrowImport.Ownership.COPY, context));
    }

    /** A copy of the batches that a reader has yet to load. The reader is left open. */
    public DataFrame fromArrow(ArrowReader reader) {
        return imported(context -> ArrowImport.from(reader, ArrowImport.Ownership.COPY, context));
    }

    /**
     * As {@link #fromArrow(VectorSchemaRoot)}, taking over the vectors' memory where its layout allows. They are left empty, and
     * their allocator must stay open for as long as the frame's rows are held.
     */
    public DataFrame takeArrow(VectorSchemaRoot root) {
        return imported(context -> ArrowImport.from(root, ArrowImport.Ownership.TAKE, context));
    }

    /** As {@link #takeArrow(VectorSchemaRoot)}, for each batch that a reader has yet to load. */
    public DataFrame takeArrow(ArrowReader reader) {
        return imported(context -> ArrowImport.from(reader, ArrowImport.Ownership.TAKE, context));
    }

    /**
     * Arrow vectors, read in place. Each time that the frame runs, it reads the rows that the root has then, and only the
     * columns that it needs, a batch at a time. No column is copied whole, and none counts toward the memory limit.
     *
     * <p>The vectors stay the caller's, who may fill them anew between runs, but must not write to them during one. A running
     * scan holds a reference on their buffers, so their allocator must stay open until it ends. A run that finds a vector
     * closed throws a {@link io.firepanda.errors.DataException}.
     */
    public LazyFrame scanArrow(VectorSchemaRoot root) {
        return new LazyFrame(ArrowScans.of(session, root, null));
    }

    /** As {@link #scanArrow(VectorSchemaRoot)}, with the dictionaries of its encoded columns, which stay the caller's too. */
    public LazyFrame scanArrow(VectorSchemaRoot root, DictionaryProvider dictionaries) {
        return new LazyFrame(ArrowScans.of(session, root, dictionaries));
    }

    /**
     * The query that {@link Plan#toJson} stored. Its named frames and files are looked up and checked now.
     *
     * @param unnamed the frames that had no registered name, in the order in which the plan reads them
     */
    public LazyFrame planFromJson(String json, DataFrame... unnamed) {
        return new LazyFrame(StoredPlans.load(
                session, json, Stream.of(unnamed).map(DataFrame::held).toList()));
    }

    /** The bytes that frames and running queries hold. Caches, which give way to them, are left out. */
    public long memoryInUse() {
        return session.memory().caches().inUseElsewhere();
    }

    @Override
    public void close() {
        session.close();
    }

    private DataFrame imported(Function<QueryContext, Table> load) {
        ArrowJava.require();
        return session.call(operation -> new DataFrame(
                new HeldTable(session, load.apply(operation.context())),
                operation.context().warnings()));
    }

    private LazyFrame from(Relation source, Dependencies dependencies) {
        return new LazyFrame(Query.resolving(session, source, dependencies));
    }

    /** The settings of a new instance. */
    public static final class Builder {
        private Settings settings = Settings.defaults();
        private JavaConversions conversions = JavaConversions.BUILT_IN;
        private long memoryLimit = -1;
        private long spillLimit = Long.MAX_VALUE;
        private @Nullable Consumer<QueryRecord> listener;

        private Builder() {}

        /** How many threads may work on one query, the caller's included. */
        public Builder threads(int count) {
            settings = settings.withThreads(Configuration.threads(count));
            return this;
        }

        /** The most that frames and running queries may hold together. */
        public Builder memoryLimit(long bytes) {
            if (bytes <= 0) {
                throw new BindingException("The memory limit must be above zero");
            }
            memoryLimit = bytes;
            return this;
        }

        /** Where temporary files go. */
        public Builder tempDirectory(Path directory) {
            settings = settings.withTempDirectory(directory);
            return this;
        }

        /** The most that spill files may hold together; zero to never spill. Without it only the disk limits them. */
        public Builder maxTempDirectorySize(long bytes) {
            if (bytes < 0) {
                throw new BindingException("The size of the temporary directory cannot be negative");
            }
            spillLimit = bytes;
            return this;
        }

        /** How long a query may run before it is cancelled; zero for ever. */
        public Builder queryTimeout(Duration timeout) {
            if (timeout.isNegative()) {
                throw new BindingException("The query timeout cannot be negative");
            }
            settings = settings.withQueryTimeout(timeout);
            return this;
        }

        /** With false, every read or write of a file is refused, and SQL cannot loosen that or the other limits. */
        public Builder fileAccess(boolean allowed) {
            settings = settings.withFileAccess(allowed);
            return this;
        }

        /**
         * With true, paths may be URLs: {@code http://}, {@code https://} and, with {@code firepanda-s3}, {@code s3://}.
         * SQL cannot turn that on, and it needs file access.
         */
        public Builder networkAccess(boolean allowed) {
            settings = settings.withNetwork(settings.network().withAccess(allowed));
            return this;
        }

        /**
         * With true, files and Java objects keep MAP, UUID, JSON, ENUM, ARRAY, unsigned and nanosecond types. By default
         * they are read as lists, text, and the nearest signed or microsecond type.
         */
        public Builder exactTypes(boolean exact) {
            settings = settings.withExactTypes(exact);
            return this;
        }

        /** The zone in which a TIMESTAMPTZ is printed, taken apart and cast, as SQL's {@code SET TimeZone} gives it. */
        public Builder timeZone(ZoneId zone) {
            settings = settings.withTimeZone(zone.normalized().equals(ZoneOffset.UTC) ? ZoneOffset.UTC : zone);
            return this;
        }

        /** As {@link #timeZone(ZoneId)}, by a name such as {@code Europe/Oslo}. */
        public Builder timeZone(String name) {
            return timeZone(TimeZones.require(name));
        }

        /**
         * Stores the objects of a class as those of another, and reads them back: in records, beans, columns, rows, SQL parameters and
         * appenders. A literal in an expression and a {@link JavaFunction} belong to no instance, and take the stored form.
         *
         * <pre>{@code
         * Firepanda.builder().conversion(Money.class, BigDecimal.class, Money::amount, Money::new).open();
         * }</pre>
         *
         * <p>Neither function sees a null, and what they throw becomes the cause of a {@link io.firepanda.errors.DataException}.
         *
         * @param type a class, an interface or an enum; not one of the engine's own, such as {@code String} or {@code List}
         * @param stored any class that stands for a type, a record included
         */
        public <T, S> Builder conversion(
                Class<T> type,
                Class<S> stored,
                Function<? super T, ? extends @Nullable S> toStored,
                Function<? super S, ? extends @Nullable T> fromStored) {
            conversions = conversions.with(type, stored, toStored, fromStored);
            return this;
        }

        /** Turns off optimizer passes by name, or all of them with {@code "all"}. */
        public Builder disablePasses(String... names) {
            settings = settings.withDisabledPasses(Configuration.passes(List.of(names)));
            return this;
        }

        /**
         * Adds a listener, which is told of each query and statement that has ended, well or not. It is called on the
         * thread that ran the query, after the query has freed its memory, and so may be called by several threads at
         * once. What it throws is logged, and does not fail the query.
         */
        public Builder onQueryFinished(Consumer<? super QueryReport> added) {
            Consumer<QueryRecord> next = query -> added.accept(new QueryReport(
                    query.text(),
                    query.time(),
                    query.rows(),
                    query.peakMemoryBytes(),
                    query.spilledBytes(),
                    query.error()));
            listener = listener == null ? next : listener.andThen(next);
            return this;
        }

        /** A new instance, which the caller closes. */
        public Firepanda open() {
            MemoryPool memory = new MemoryPool(memoryLimit < 0 ? MemoryPool.defaultLimit() : memoryLimit);
            memory.setSpillLimit(spillLimit);
            return new Firepanda(new Session(settings, memory, listener, conversions));
        }
    }
}
