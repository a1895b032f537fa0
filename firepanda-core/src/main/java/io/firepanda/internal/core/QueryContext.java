package io.firepanda.internal.core;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.CancelledException;
import io.firepanda.internal.core.memory.Account;
import io.firepanda.internal.core.memory.Faults;
import io.firepanda.internal.core.memory.MemoryPool;
import io.firepanda.internal.core.memory.Usage;
import io.firepanda.internal.core.name.Identifiers;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One statement's settings, memory, threads, warnings and stop signal, shared by all its workers. */
public final class QueryContext implements Account.Holder, AutoCloseable {
    static final String INTERRUPTED = "The query was cancelled because its thread was interrupted";

    private final Settings settings;
    private final TaskScheduler scheduler;
    private final MemoryPool memory;
    private final Account account;
    private final Randomness randomness;
    private final Map<String, ? extends HostFunction> hostFunctions;
    private final Instant startTime;
    private final long startNanos = System.nanoTime();
    private final CopyOnWriteArrayList<String> warnings = new CopyOnWriteArrayList<>();
    private final AtomicLong morselsPlanned = new AtomicLong();
    private final AtomicLong morselsDone = new AtomicLong();
    private final Map<Class<?>, Attachment> attachments = new ConcurrentHashMap<>();
    private volatile @Nullable String cancelReason;
    private volatile boolean hasReadClock;
    private @Nullable SpillFile spillFile;
    private volatile Function<String, @Nullable Sequence> sequences = name -> null;
    private volatile long stoppedNanos;
    private volatile long stoppedAt = -1;

    /** A context outside any instance. Threads that it starts end by themselves.*/
    public QueryContext(Settings settings, MemoryPool memory) {
        this(settings, memory, new WorkerPool(), Map.of(), new Randomness());
    }

    public QueryContext(
            Settings settings,
            MemoryPool memory,
            WorkerPool workers,
            Map<String, ? extends HostFunction> hostFunctions,
            Randomness randomness) {
        this(settings, memory, workers, hostFunctions, randomness, Instant.now());
    }

    /** For a part of a statement that began at {@code startTime}, perhaps in another JVM. */
    public QueryContext(
            Settings settings,
            MemoryPool memory,
            WorkerPool workers,
            Map<String, ? extends HostFunction> hostFunctions,
            Randomness randomness,
            Instant startTime) {
        this.startTime = startTime;
        this.randomness = randomness;
        this.scheduler = new TaskScheduler(workers, this);
        this.hostFunctions = hostFunctions;
        this.settings = settings;
        this.memory = memory;
        this.account = memory.open(this);
    }

    public Settings settings() {
        return settings;
    }

    public MemoryPool memory() {
        return memory;
    }

    public Randomness randomness() {
        return randomness;
    }

    public Account account() {
        return account;
    }

    /**
     * A file for state that no operator's workspace holds. It is made when it is first asked for, and lasts as long as
     * the statement.
     */
    public synchronized SpillFile spillFile() {
        if (spillFile == null) {
            spillFile = new SpillFile("an aggregate", this, new Usage(null));
        }
        return spillFile;
    }

    /** State that another module keeps for as long as a statement runs. */
    public interface Attachment {
        void close();
    }

    /** The statement's one attachment of a class, which is made when it is first asked for. */
    public <T extends Attachment> T attachment(Class<T> kind, Supplier<T> maker) {
        return kind.cast(attachments.computeIfAbsent(kind, absent -> maker.get()));
    }

    public TaskScheduler scheduler() {
        return scheduler;
    }

    /** The host's function of this folded name, as it was when the statement began. */
    public @Nullable HostFunction hostFunction(String name) {
        return hostFunctions.get(name);
    }

    /** Says how the statement finds a sequence by its name. */
    public void findSequencesWith(Function<String, @Nullable Sequence> finder) {
        sequences = finder;
    }

    public Sequence sequence(String name) {
        Sequence sequence = sequences.apply(name);
        if (sequence == null) {
            throw new BindingException("There is no sequence named " + Identifiers.quote(name));
        }
        return sequence;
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
        boolean isNews = cancelReason == null;
        cancelReason = reason;
        if (isNews) {
            wake();
        }
    }

    @Override
    public void sleepUntil(BooleanSupplier condition) {
        scheduler.sleepUntil(() -> {
            checkCancelled();
            return condition.getAsBoolean();
        });
    }

    @Override
    public void wake() {
        scheduler.signal();
    }

    /**
     * Cancels the statement if its time is up. Gives the nanoseconds until it is, or zero if there is no such moment
     * to wait for.
     */
    long checkTime() {
        Duration timeout = settings.queryTimeout();
        if (timeout.isZero() || cancelReason != null || stoppedAt >= 0) {
            return 0;
        }
        long left = TimeUnit.NANOSECONDS.convert(timeout) - (System.nanoTime() - startNanos - stoppedNanos);
        if (left <= 0) {
            cancel("The query was cancelled after its timeout of " + timeout.toMillis() + " ms");
        }
        return Math.max(0, left);
    }

    /** Waits for something whose time does not count toward the timeout. One thread at a time may call this. */
    public void offTheClock(Runnable wait) {
        stoppedAt = System.nanoTime() - startNanos;
        try {
            wait.run();
        } finally {
            stoppedNanos = stoppedNanos + System.nanoTime() - startNanos - stoppedAt;
            stoppedAt = -1;
            wake();
        }
    }

    /** The time since the statement began. */
    public Duration elapsed() {
        return Duration.ofNanos(System.nanoTime() - startNanos);
    }

    /** Throws if the statement should stop. Every loop whose length depends on the data calls this once a batch. */
    public void checkCancelled() {
        memory.reach(Faults.Point.CANCEL_CHECK);
        if (Thread.currentThread().isInterrupted()) {
            cancel(INTERRUPTED);
        }
        checkTime();
        String reason = cancelReason;
        if (reason != null || scheduler.hasFailed()) {
            throw new CancelledException(reason != null ? reason : "The query was cancelled");
        }
    }

    /** Does some work, which starts over alone if it lacked memory that other statements held. */
    public <T extends @Nullable Object> T inTurn(Supplier<T> work) {
        return account.inTurn(work, scheduler::forgetFailure);
    }

    /** Lets go of the statement's helpers, its spill file and its place in the line for memory. */
    @Override
    public synchronized void close() {
        if (spillFile != null) {
            spillFile.close();
        }
        attachments.values().forEach(Attachment::close);
        attachments.clear();
        scheduler.close();
        account.close();
    }
}
