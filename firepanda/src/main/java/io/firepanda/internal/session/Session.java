package io.firepanda.internal.session;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.ClosedException;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.Randomness;
import io.firepanda.internal.core.Settings;
import io.firepanda.internal.core.WorkerPool;
import io.firepanda.internal.core.memory.MemoryPool;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.core.source.FileReference;
import io.firepanda.internal.io.ipc.ArrowJava;
import io.firepanda.internal.io.ipc.PoolAllocator;
import io.firepanda.internal.plan.build.TableFunctions;
import io.firepanda.internal.plan.function.FunctionRegistry;
import io.firepanda.internal.plan.function.HostTableFunction;
import io.firepanda.internal.plan.function.JavaScalar;
import io.firepanda.internal.sql.catalog.Entries;
import io.firepanda.internal.transaction.CatalogStore;
import io.firepanda.internal.values.JavaConversions;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.arrow.memory.BufferAllocator;
import org.jspecify.annotations.Nullable;

/** The state of one instance. Any number of threads may use it. */
public final class Session implements AutoCloseable {
    private final MemoryPool memory;
    private final WorkerPool workers = new WorkerPool();
    private final CatalogStore catalog = new CatalogStore(Entries.INITIAL);
    private final Client client = new Client(this, true);
    private final Randomness randomness = new Randomness();
    private final PlanCache plans = new PlanCache();
    private final Configuration configuration;
    private final JavaConversions conversions;
    private final Set<Operation> running = new HashSet<>();
    private final StreamThreads streams;
    private final @Nullable Consumer<QueryRecord> listener;
    private Map<String, JavaScalar> functions = Map.of();
    private final Map<String, HostTableFunction> tableFunctions = new HashMap<>();
    private @Nullable BufferAllocator arrowAllocator;
    private boolean closed;
    private volatile UnaryOperator<FileReference> redirection = UnaryOperator.identity();

    /** Takes over the pool. The listener is told of each query that has ended. */
    public Session(Settings settings, MemoryPool memory, @Nullable Consumer<QueryRecord> listener) {
        this(settings, memory, listener, JavaConversions.BUILT_IN);
    }

    /** With the program's own conversions of Java objects. */
    public Session(
            Settings settings,
            MemoryPool memory,
            @Nullable Consumer<QueryRecord> listener,
            JavaConversions conversions) {
        this.conversions = conversions;
        this.listener = listener;
        this.streams = new StreamThreads(memory.owners());
        this.memory = memory;
        this.configuration = new Configuration(settings, memory);
    }

    public JavaConversions conversions() {
        return conversions;
    }

    public MemoryPool memory() {
        return memory;
    }

    /** Holds the Arrow vectors that users are given. It is made on first use, which initializes Arrow Java. */
    synchronized BufferAllocator arrowAllocator() {
        if (arrowAllocator == null) {
            ArrowJava.require();
            arrowAllocator = PoolAllocator.of(memory);
        }
        return arrowAllocator;
    }

    public Configuration configuration() {
        return configuration;
    }

    CatalogStore catalog() {
        return catalog;
    }

    /** The client of the Java API. */
    public Client client() {
        return client;
    }

    /** A client for a new connection. */
    public Client connect() {
        return new Client(this, false);
    }

    /** Has statements read and write other files in place of those that they name. */
    public void redirectFiles(UnaryOperator<FileReference> change) {
        redirection = change;
    }

    FileReference redirected(FileReference files) {
        return redirection.apply(files);
    }

    PlanCache plans() {
        return plans;
    }

    /** Starts a piece of work, which the caller closes. The instance does not close under it. */
    public Operation begin() {
        return begin(client, UnaryOperator.identity());
    }

    /** As {@link #begin()}, for any client, with settings changed for this work alone. */
    public synchronized Operation begin(Client user, UnaryOperator<Settings> change) {
        requireOpen();
        Operation operation = new Operation(
                this,
                user,
                new QueryContext(change.apply(configuration.settings()), memory, workers, functions, randomness));
        running.add(operation);

        return operation;
    }

    /** Does one piece of work for the Java API. */
    public <T extends @Nullable Object> T call(Function<Operation, T> work) {
        return call(client, work);
    }

    public <T extends @Nullable Object> T call(Client user, Function<Operation, T> work) {
        try (Operation operation = begin(user, UnaryOperator.identity())) {
            return operation.call(() -> work.apply(operation));
        }
    }

    /** Makes a function visible to the work that begins from now on. */
    public synchronized void define(JavaScalar function) {
        requireOpen();
        if (FunctionRegistry.isReserved(function.name())) {
            throw new BindingException(
                    "The name " + Identifiers.quote(function.name()) + " is that of a built-in function");
        }
        Map<String, JavaScalar> more = new HashMap<>(functions);
        more.put(function.name(), function);
        functions = Map.copyOf(more);
    }

    /** Makes a table function visible under a folded name. */
    public synchronized void define(String name, HostTableFunction function) {
        requireOpen();
        if (TableFunctions.isBuiltIn(name)) {
            throw new BindingException("The name " + Identifiers.quote(name) + " is that of a built-in table function");
        }
        tableFunctions.put(name, function);
    }

    synchronized @Nullable HostTableFunction tableFunction(String name) {
        return tableFunctions.get(name);
    }

    StreamThreads streams() {
        return streams;
    }

    @Nullable
    Consumer<QueryRecord> listener() {
        return listener;
    }

    private void requireOpen() {
        if (closed) {
            throw ClosedException.instance();
        }
    }

    public synchronized boolean isClosed() {
        return closed;
    }

    synchronized void end(Operation operation) {
        running.remove(operation);

        notifyAll();
    }

    /** Cancels what is running, waits for it to stop, and frees everything. */
    @Override
    public void close() {
        if (stop()) {
            streams.close();
            workers.close();
            catalog.close();
            memory.close();
        }
    }

    private synchronized boolean stop() {
        if (closed) {
            return false;
        }
        if (running.stream().anyMatch(operation -> operation.context().account().isCurrentOrEnclosing())) {
            throw new IllegalStateException(
                    "A Firepanda cannot be closed by code that one of its own queries is running");
        }
        closed = true;
        running.forEach(
                operation -> operation.context().cancel("The query was cancelled because its Firepanda was closed"));
        boolean interrupted = false;
        while (!running.isEmpty()) {
            try {
                wait();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        return true;
    }
}
