package io.firepanda.internal.session;

import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.Settings;
import io.firepanda.internal.core.memory.MemoryPool;
import io.firepanda.internal.exec.Executor;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The state of one instance. Any number of threads may use it. */
public final class Session implements AutoCloseable {
    private final MemoryPool memory;
    private final Executor executor = new Executor();
    private final Names names = new Names();
    private final Configuration configuration;
    private final Set<Operation> running = new HashSet<>();
    private boolean closed;

    public Session(Settings settings, long memoryLimit) {
        this.memory = new MemoryPool(memoryLimit);
        this.configuration = new Configuration(settings, memory);
    }

    public MemoryPool memory() {
        return memory;
    }

    public Configuration configuration() {
        return configuration;
    }

    public Names names() {
        return names;
    }

    Executor executor() {
        return executor;
    }

    /** Starts a piece of work, which the caller closes. The instance does not close under it. */
    public Operation begin() {
        return begin(UnaryOperator.identity());
    }

    /** As {@link #begin()}, with settings changed for this work alone. */
    public synchronized Operation begin(UnaryOperator<Settings> change) {
        if (closed) {
            throw new IllegalStateException("This Firepanda has been closed");
        }
        Operation operation = new Operation(this, new QueryContext(change.apply(configuration.settings()), memory));
        running.add(operation);
        return operation;
    }

    /** Does one piece of work. */
    public <T extends @Nullable Object> T call(Function<Operation, T> work) {
        try (Operation operation = begin()) {
            return operation.call(() -> work.apply(operation));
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
            executor.close();
            names.clear();
            memory.close();
        }
    }

    private synchronized boolean stop() {
        if (closed) {
            return false;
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
