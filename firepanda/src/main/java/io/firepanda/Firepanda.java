package io.firepanda;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.Settings;
import io.firepanda.internal.core.memory.MemoryPool;
import io.firepanda.internal.core.scan.FileReference;
import io.firepanda.internal.core.scan.FileSource;
import io.firepanda.internal.frame.Backstage;
import io.firepanda.internal.frame.Links;
import io.firepanda.internal.frame.Query;
import io.firepanda.internal.frame.StoredPlans;
import io.firepanda.internal.io.FileFormats;
import io.firepanda.internal.plan.Source;
import io.firepanda.internal.plan.unbound.Relation;
import io.firepanda.internal.session.Configuration;
import io.firepanda.internal.session.HeldTable;
import io.firepanda.internal.session.Names;
import io.firepanda.internal.session.Session;
import io.firepanda.internal.sql.Command;
import io.firepanda.internal.values.Records;
import java.io.InputStream;
import java.lang.reflect.RecordComponent;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An engine: the owner of memory, worker threads and named frames. It is safe to share between threads. Closing it
 * cancels what is running and frees all its frames.
 */
public final class Firepanda implements AutoCloseable {
    static {
        Backstage.install(new Backstage.Door() {
            @Override
            public Session session(Firepanda instance) {
                return instance.session;
            }

            @Override
            public DataFrame frame(HeldTable table) {
                return new DataFrame(table, List.of());
            }

            @Override
            public HeldTable table(DataFrame frame) {
                return frame.held();
            }
        });
    }

    private final Session session;

    private Firepanda(Session session) {
        this.session = session;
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
     * DESCRIBE, SUMMARIZE, SHOW and EXPLAIN run at once.
     *
     * @param parameters a value for each {@code ?} or {@code $1}; or one {@code Map}, for each {@code $name}
     */
    public LazyFrame query(String sql, @Nullable Object... parameters) {
        return new SqlDoor(session).query(sql, parameters, null);
    }

    /**
     * Runs statements such as CREATE TABLE, INSERT, COPY or SET, separated by semicolons.
     *
     * @param parameters as for {@link #query}; only a single statement may have any
     * @return how many rows the last statement inserted or wrote
     */
    public long execute(String sql, @Nullable Object... parameters) {
        return new SqlDoor(session).execute(sql, parameters);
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
            session.names()
                    .put(
                            frame instanceof DataFrame data
                                    ? new Names.Frame(name, data.held().table().retain(), null)
                                    : new Names.View(
                                            name,
                                            query.relation(),
                                            query.schema(),
                                            query.links().owners()),
                            Command.IfExists.REPLACE);
            return name;
        });
    }

    /** The table or view of this name. */
    public LazyFrame table(String name) {
        return from(new Relation.Named(List.of(name)), Links.NONE);
    }

    /** The BIGINTs from {@code start} up to but without {@code stop}, in a column named {@code range}. */
    public LazyFrame range(long start, long stop) {
        return range(start, stop, 1);
    }

    /** As {@link #range(long, long)}, in steps. */
    public LazyFrame range(long start, long stop, long step) {
        return from(new Relation.TableCall("range", Expr.trees(Expr.all(start, stop, step)), false), Links.NONE);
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
                Expr.links(cells.stream().flatMap(List::stream).toList()));
    }

    /** Builds a frame a column at a time. */
    public FrameBuilder newFrame() {
        return new FrameBuilder(session);
    }

    /** A frame with a row for each record, and a column for each component. */
    public <R extends Record> DataFrame fromRecords(Class<R> type, Collection<? extends R> records) {
        FrameBuilder builder = newFrame();
        for (RecordComponent component : type.getRecordComponents()) {
            builder.inferred(
                    component.getName(),
                    Records.declaredType(component.getGenericType()),
                    Records.component(component, records));
        }
        return builder.build();
    }

    /**
     * A CSV file, or those of a folder or a glob. Its dialect and types are found now, from all of it, and its rows are read
     * each time that the frame runs. {@link Frame#warnings} tells what was guessed.
     */
    public LazyFrame scanCsv(Path file) {
        return scanCsv(file, CsvOptions.defaults());
    }

    /** As {@link #scanCsv(Path)}, with options. */
    public LazyFrame scanCsv(Path file, CsvOptions options) {
        return scanCsv(List.of(file), options);
    }

    /** Several CSV files as one frame, in order, their columns matched by name. */
    public LazyFrame scanCsv(List<Path> files, CsvOptions options) {
        return scan(FileReference.of("csv", files, options.values()));
    }

    /** As {@link #scanCsv(Path)}, read now. */
    public DataFrame readCsv(Path file) {
        return scanCsv(file).collect();
    }

    /** As {@link #scanCsv(Path, CsvOptions)}, read now. */
    public DataFrame readCsv(Path file, CsvOptions options) {
        return scanCsv(file, options).collect();
    }

    /** As {@link #scanCsv(List, CsvOptions)}, read now. */
    public DataFrame readCsv(List<Path> files, CsvOptions options) {
        return scanCsv(files, options).collect();
    }

    /** CSV from a stream, which is read to its end through a temporary file, and left open. */
    public DataFrame readCsv(InputStream input) {
        return readCsv(input, CsvOptions.defaults());
    }

    /** As {@link #readCsv(InputStream)}, with options. */
    public DataFrame readCsv(InputStream input, CsvOptions options) {
        return read(input, "csv", options.values());
    }

    /**
     * A file of JSON Lines or of one JSON array, or those of a folder or a glob. Its types are found now, from all of it,
     * and its rows are read each time that the frame runs.
     */
    public LazyFrame scanJson(Path file) {
        return scanJson(List.of(file));
    }

    /** Several JSON files as one frame, in order, with the keys of all of them. */
    public LazyFrame scanJson(List<Path> files) {
        return scan(FileReference.of("json", files, Map.of()));
    }

    /** As {@link #scanJson(Path)}, read now. */
    public DataFrame readJson(Path file) {
        return scanJson(file).collect();
    }

    /** As {@link #scanJson(List)}, read now. */
    public DataFrame readJson(List<Path> files) {
        return scanJson(files).collect();
    }

    /** JSON from a stream, which is read to its end through a temporary file, and left open. */
    public DataFrame readJson(InputStream input) {
        return read(input, "json", Map.of());
    }

    /**
     * A Parquet file, or those of a folder or a glob. Its footer is read now. Each time that the frame runs, it reads only
     * the columns and row groups that it needs.
     */
    public LazyFrame scanParquet(Path file) {
        return scanParquet(List.of(file));
    }

    /** Several Parquet files as one frame, in order, their columns matched by name. */
    public LazyFrame scanParquet(List<Path> files) {
        return scan(FileReference.of("parquet", files, Map.of()));
    }

    /** As {@link #scanParquet(Path)}, read now. */
    public DataFrame readParquet(Path file) {
        return scanParquet(file).collect();
    }

    /** As {@link #scanParquet(List)}, read now. */
    public DataFrame readParquet(List<Path> files) {
        return scanParquet(files).collect();
    }

    /**
     * An Arrow IPC file or stream on disk, or those of a folder or a glob. Each time that the frame runs, it reads only
     * the columns that it needs.
     */
    public LazyFrame scanIpc(Path file) {
        return scanIpc(List.of(file));
    }

    /** Several Arrow IPC files as one frame, in order, their columns matched by name. */
    public LazyFrame scanIpc(List<Path> files) {
        return scan(FileReference.of("ipc", files, Map.of()));
    }

    /** As {@link #scanIpc(Path)}, read now. */
    public DataFrame readIpc(Path file) {
        return scanIpc(file).collect();
    }

    /** As {@link #scanIpc(List)}, read now. */
    public DataFrame readIpc(List<Path> files) {
        return scanIpc(files).collect();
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

    /** The bytes that frames and running queries hold. */
    public long memoryInUse() {
        return session.memory().inUse();
    }

    @Override
    public void close() {
        session.close();
    }

    private LazyFrame scan(FileReference files) {
        FileSource source = session.call(operation -> operation.open(files));
        return scan(source);
    }

    private DataFrame read(InputStream input, String format, Map<String, String> options) {
        return session.call(operation -> FileFormats.withStream(
                input,
                format,
                options,
                operation.context(),
                source -> scan(source).collect()));
    }

    private LazyFrame scan(FileSource source) {
        return from(new Relation.Stored(new Source.Stored(source, null)), Links.warning(source.warnings()));
    }

    private LazyFrame from(Relation source, Links links) {
        return new LazyFrame(Query.resolving(session, source, links));
    }

    /** The settings of a new instance. */
    public static final class Builder {
        private Settings settings = Settings.defaults();
        private long memoryLimit = -1;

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

        /** Turns off optimizer passes by name, or all of them with {@code "all"}. */
        public Builder disablePasses(String... names) {
            settings = settings.withDisabledPasses(Configuration.passes(List.of(names)));
            return this;
        }

        /** A new instance, which the caller closes. */
        public Firepanda open() {
            return new Firepanda(new Session(settings, memoryLimit < 0 ? MemoryPool.defaultLimit() : memoryLimit));
        }
    }
}
