package io.firepanda.internal.core;

import io.firepanda.internal.core.jit.OutOfLine;
import io.firepanda.internal.core.vector.Batch;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Shares one statement's work between its own thread and helpers from the instance's {@link WorkerPool}, so that no more
 * than its setting of threads work at once. Help is never needed to make progress: whoever waits for work that has not
 * begun does it.
 *
 * <p>Waking a thread was measured at a millisecond, which is as long as many steps take. So a thread with nothing to do
 * spins for a moment before it sleeps, unless another statement is asking for it.
 */
public final class TaskScheduler implements AutoCloseable {
    /** The least work, in rows that are in memory, that pays for waking another thread. */
    public static final int ROWS_PER_WORKER = 15 * Batch.CAPACITY;

    private static final long SPIN_NANOS = 3_000_000;

    private final WorkerPool pool;
    private final QueryContext context;
    private final AtomicReference<@Nullable Throwable> firstFailure = new AtomicReference<>();

    /** Counts all that a waiting thread may want to know of. */
    private final AtomicLong events = new AtomicLong();

    private final Set<Thread> sleepers = ConcurrentHashMap.newKeySet();

    private volatile boolean closed;

    // Guarded by the lock.
    private final List<Job> openJobs = new ArrayList<>();
    private final Deque<FutureTask<?>> tasks = new ArrayDeque<>();
    private int helpers;
    private int idleHelpers;

    TaskScheduler(WorkerPool pool, QueryContext context) {
        this.pool = pool;
        this.context = context;
    }

    /**
     * Runs {@code work} as worker 0 on this thread, and under the next numbers on up to {@code workers - 1} threads that come
     * free before any of them returns. Each worker must therefore take work until none is left. Returns when all have
     * stopped. A failure cancels the statement, and is thrown here.
     */
    public void runParallel(int workers, IntConsumer work) {
        OutOfLine.run(
                workers <= 1
                        ? () -> work.accept(0)
                        : () -> share(Math.min(workers, context.settings().threads()), work));
    }

    /** The benchmarks find the share of work that could use more cores by looking for this method on the stack. */
    private void share(int size, IntConsumer work) {
        if (size == 1) {
            work.accept(0);
            return;
        }
        Job job = new Job(size, work);
        try {
            synchronized (this) {
                openJobs.add(job);
                announce();
            }
        } catch (RuntimeException | Error noThread) {
            fail(noThread);
        }
        job.run(0);
        // Only waits: other work could keep this thread long after the job has ended.
        await(() -> job.running == 0, false);
        throwIfFailed();
    }

    /** Runs tasks numbered from 0, in parallel if together they handle more than {@link #ROWS_PER_WORKER} of {@code rows}. */
    public void forEachTask(int count, long rows, IntConsumer task) {
        AtomicInteger next = new AtomicInteger();
        runParallel(rows > ROWS_PER_WORKER ? count : 1, worker -> {
            for (int index = next.getAndIncrement(); index < count; index = next.getAndIncrement()) {
                context.checkCancelled();
                task.accept(index);
            }
        });
        context.checkCancelled();
    }

    /** Offers a task to any thread that comes free. Tasks begin in the order in which they were forked. */
    public synchronized Task fork(Runnable work) {
        FutureTask<?> task = new FutureTask<>(work, true);
        tasks.add(task);
        announce();
        return new Task(task);
    }

    /**
     * Does the statement's pending work until a condition holds. Whoever makes it hold must {@link #signal}, unless that
     * happens in a task. An interrupt cancels the statement, but does not end the wait.
     */
    public void helpUntil(BooleanSupplier condition) {
        await(condition, true);
    }

    /** Makes the threads that wait test their conditions again. It takes no lock, so it may be called under any. */
    public void signal() {
        events.incrementAndGet();
        sleepers.forEach(LockSupport::unpark);
    }

    /** As {@link #helpUntil}, for a wait that may be long: the thread neither spins nor takes up other work. */
    void sleepUntil(BooleanSupplier condition) {
        for (long seen = events.get(); !condition.getAsBoolean(); seen = events.get()) {
            sleepUnlessChanged(seen);
        }
    }

    /** Wakes helpers ahead of the work that will need them, until so many are idle. */
    public synchronized void wakeHelpers(int wanted) {
        int most = context.settings().threads() - 1;
        for (; idleHelpers < wanted && helpers < most; helpers++, idleHelpers++) {
            pool.execute(this::serve, helpers + 1);
        }
    }

    /** Cancels the statement. The first failure is kept, since the later ones may only be its echoes. */
    public void fail(Throwable failure) {
        firstFailure.compareAndSet(null, failure);
        signal();
    }

    boolean hasFailed() {
        return firstFailure.get() != null;
    }

    /** Lets the statement go on, once all its work has stopped. */
    void forgetFailure() {
        firstFailure.set(null);
    }

    public void throwIfFailed() {
        rethrow(firstFailure.get());
    }

    /** Lets idle helpers go at once. */
    @Override
    public void close() {
        closed = true;
    }

    private static void rethrow(@Nullable Throwable failure) {
        if (failure instanceof Error error) {
            throw error;
        } else if (failure instanceof RuntimeException exception) {
            throw exception;
        }
    }

    private void announce() {
        signal();
        int wanted = tasks.size();
        for (Job job : openJobs) {
            wanted += job.size - job.members.size();
        }
        wakeHelpers(wanted);
    }

    /** Work for the calling thread. Jobs come first, so that what has begun ends, and frees its memory, before more begins. */
    private synchronized @Nullable Runnable claim() {
        for (Job job : openJobs) {
            if (job.members.size() < job.size && job.members.add(Thread.currentThread())) {
                int worker = job.members.size() - 1;
                job.running = job.running + 1;
                return () -> job.run(worker);
            }
        }
        FutureTask<?> task = tasks.poll();
        return task == null ? null : () -> runTask(task);
    }

    private void runTask(FutureTask<?> task) {
        task.run();
        signal();
    }

    /** A helper's stay with this statement. */
    private void serve() {
        Checkpoint.during(context, () -> {
            for (Runnable work = nextForHelper(false); work != null; work = nextForHelper(true)) {
                work.run();
            }
            return true;
        });
    }

    /** Null if the helper has left. */
    private @Nullable Runnable nextForHelper(boolean wasBusy) {
        synchronized (this) {
            idleHelpers += wasBusy ? 1 : 0;
        }
        for (boolean stays = true; ; ) {
            long seen;
            synchronized (this) {
                seen = events.get();
                Runnable work = claim();
                if (work != null || !stays) {
                    idleHelpers--;
                    helpers -= work == null ? 1 : 0;
                    return work;
                }
            }
            spinUntil(() -> events.get() != seen || closed || pool.isWanted());
            stays = events.get() != seen && !closed && !pool.isWanted();
        }
    }

    /** Waits through an interrupt too, since memory must not be freed under a worker. */
    private void await(BooleanSupplier condition, boolean helps) {
        boolean interrupted = false;
        try {
            for (long spunAt = -1; ; ) {
                long seen = events.get();
                if (condition.getAsBoolean()) {
                    return;
                }
                Runnable work = helps ? claim() : null;
                if (work != null) {
                    work.run();
                } else if (spunAt != seen) {
                    spunAt = seen;
                    spinUntil(() -> events.get() != seen);
                } else {
                    sleepUnlessChanged(seen);
                    interrupted |= Thread.interrupted();
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** Wakes for a signal, an interrupt or the statement's timeout, and otherwise takes no time. */
    private void sleepUnlessChanged(long seen) {
        Thread self = Thread.currentThread();
        sleepers.add(self);
        long nanos = context.checkTime();
        if (events.get() == seen) {
            if (nanos == 0) {
                LockSupport.park(this);
            } else {
                LockSupport.parkNanos(this, nanos);
            }
        }
        sleepers.remove(self);
        if (self.isInterrupted()) {
            context.cancel(QueryContext.INTERRUPTED);
        }
    }

    private static void spinUntil(BooleanSupplier condition) {
        for (long start = System.nanoTime(); !condition.getAsBoolean() && System.nanoTime() - start < SPIN_NANOS; ) {
            Thread.yield();
        }
    }

    /** One call of {@link #runParallel}. Its state changes under the scheduler's lock. */
    private final class Job {
        final int size;
        final IntConsumer work;
        final Set<Thread> members = new HashSet<>(Set.of(Thread.currentThread()));
        volatile int running = 1;

        Job(int size, IntConsumer work) {
            this.size = size;
            this.work = work;
        }

        void run(int worker) {
            try {
                work.accept(worker);
            } catch (RuntimeException | Error e) {
                fail(e);
            } finally {
                synchronized (TaskScheduler.this) {
                    openJobs.remove(this);
                    running = running - 1;
                    signal();
                }
            }
        }
    }

    /** Forked work. Its failure is its own, and cancels nothing. */
    public final class Task {
        private final FutureTask<?> future;

        private Task(FutureTask<?> future) {
            this.future = future;
        }

        /** Waits for the work, or does it here if no thread has begun it, and throws its failure. */
        public void join() {
            if (withdraw()) {
                future.run();
            }
            helpUntil(future::isDone);
            try {
                future.get();
            } catch (ExecutionException e) {
                rethrow(e.getCause());
            } catch (InterruptedException e) {
                throw new AssertionError("A task that is done does not wait", e);
            }
        }

        /** Drops the work if it has not begun, and otherwise waits for it to end in any way. */
        public void abandon() {
            boolean dropped = withdraw();
            await(() -> dropped || future.isDone(), false);
        }

        private boolean withdraw() {
            synchronized (TaskScheduler.this) {
                return tasks.remove(future);
            }
        }
    }
}
