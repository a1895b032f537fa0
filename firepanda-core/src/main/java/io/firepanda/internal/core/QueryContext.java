package io.firepanda.internal.core;

import io.firepanda.errors.CancelledException;
import io.firepanda.internal.core.memory.Faults;
import io.firepanda.internal.core.memory.MemoryPool;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** One statement's settings, memory, threads, warnings and stop signal, shared by all its workers. */
public final class QueryContext {
    static final String INTERRUPTED = "The query was cancelled because its thread was interrupted";

    private final Settings settings;
    private final TaskScheduler scheduler;
    private final MemoryPool memory;
    private final Map<String, ? extends HostFunction> hostFunctions;
    private final Instant startTime = Instant.now();
    private final long startNanos = System.nanoTime();
    private final CopyOnWriteArrayList<String> warnings = new CopyOnWriteArrayList<>();
    private final AtomicLong morselsPlanned = new AtomicLong();
    private final AtomicLong morselsDone = new AtomicLong();
    private volatile @Nullable String cancelReason;
    private volatile boolean hasReadClock;

    /** A context outside any instance. Threads that it starts end by themselves.*/
    public QueryContext(Settings settings, MemoryPool memory) {
        this(settings, memory, new WorkerPool(), Map.of());
    }

    public QueryContext(
            Settings settings,
            MemoryPool memory,
            WorkerPool workers,
            Map<String, ? extends HostFunction> hostFunctions) {
        this.scheduler = new TaskScheduler(workers, this);
        this.hostFunctions = hostFunctions;
        this.settings = settings;
        this.memory = memory;
    }

    public Settings settings() {
        return settings;
    }

    public MemoryPool memory() {
        return memory;
    }

    public TaskScheduler scheduler() {
        return scheduler;
    }

    /** The host's function of this folded name, as it was when the statement began. */
    public @Nullable HostFunction hostFunction(String name) {
        return hostFunctions.get(name);
    }

    /** What {@code now()} is throughout the statement. */
    public Instant startTime() {
        hasReadClock = true;
        return startTime;
    }

    /** Whether anything so far may depend on {@link #startTime}. */
    public boolean hasReadClock() {
        return hasReadClock;
    }

    public void warn(String message) {
        warnings.addIfAbsent(message);
    }

    public List<String> warnings() {
        return List.copyOf(warnings);
    }

    /** From 0 to 1: the share of morsels that are done, in the scans started so far. It falls when a scan starts. */
    public double progress() {
        return Math.min(1, morselsDone.get() / (double) Math.max(1, morselsPlanned.get()));
    }

    public void addProgress(long planned, long done) {
        morselsPlanned.addAndGet(planned);
        morselsDone.addAndGet(done);
    }

    /** Asks the statement to stop. Any thread may call this. */
    public void cancel(String reason) {
        cancelReason = reason;
    }

    /** Throws if the statement should stop. Every loop whose length depends on the data calls this once a batch. */
    public void checkCancelled() {
        memory.reach(Faults.Point.CANCEL_CHECK);
        Duration timeout = settings.queryTimeout();
        if (Thread.currentThread().isInterrupted()) {
            cancel(INTERRUPTED);
        } else if (!timeout.isZero()
                && Duration.ofNanos(System.nanoTime() - startNanos).compareTo(timeout) > 0) {
            cancel("The query was cancelled after its timeout of " + timeout.toMillis() + " ms");
        }
        String reason = cancelReason;
        if (reason != null) {
            throw new CancelledException(reason);
        }
    }
}
