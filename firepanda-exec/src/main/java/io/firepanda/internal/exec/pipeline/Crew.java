package io.firepanda.internal.exec.pipeline;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The pool's threads that help one query. Waking a thread was measured at a millisecond, which is as long as many steps
 * take, so between two steps they wait awake for a moment, unless another query is asking for them.
 */
final class Crew implements AutoCloseable {
    private static final long AWAKE_NANOS = 3_000_000;

    private final Workers workers;
    private volatile @Nullable Team current;
    private volatile boolean closed;

    /** The helpers that have been called and have not left. */
    private int helpers;

    Crew(Workers workers) {
        this.workers = workers;
    }

    /** Calls helpers until there are {@code count}. */
    synchronized void muster(int count) {
        for (; helpers < count; helpers++) {
            workers.execute(this::serve, count);
        }
    }

    /**
     * Runs {@code work} as worker 0 on this thread, and as workers 1 to {@code count - 1} on threads that are free
     * before that ends. Returns when all that started have stopped, and throws the first failure. Only the query's own
     * thread may ask for more than one worker.
     *
     * @param onFailure tells the other workers to stop
     */
    void run(int count, IntConsumer work, Runnable onFailure) {
        if (count <= 1) {
            work.accept(0);
            return;
        }
        Team team = new Team(count, work, onFailure);
        current = team;
        try {
            muster(count - 1);
            team.work(0);
        } finally {
            current = null;
            team.finish();
        }
    }

    private void serve() {
        for (Team team = next(null); team != null; team = next(team)) {
            team.help();
        }
    }

    /** The next step after {@code done}, or null if the helper has left. */
    private @Nullable Team next(@Nullable Team done) {
        awaitAwake(() -> closed || workers.isWanted() || isNew(current, done));
        synchronized (this) {
            Team team = current;
            if (isNew(team, done)) {
                return team;
            }
            helpers--;
            return null;
        }
    }

    private static boolean isNew(@Nullable Team team, @Nullable Team done) {
        return team != null && team != done;
    }

    private static void awaitAwake(BooleanSupplier condition) {
        for (long start = System.nanoTime(); !condition.getAsBoolean() && System.nanoTime() - start < AWAKE_NANOS; ) {
            Thread.yield();
        }
    }

    @Override
    public void close() {
        closed = true;
    }

    /** One step. */
    private static final class Team {
        private final int size;
        private final IntConsumer work;
        private final Runnable onFailure;
        private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
        private final AtomicInteger running = new AtomicInteger();
        private int joined = 1;
        private boolean closed;

        Team(int size, IntConsumer work, Runnable onFailure) {
            this.size = size;
            this.work = work;
            this.onFailure = onFailure;
        }

        void help() {
            int worker;
            synchronized (this) {
                if (closed || joined == size) {
                    return;
                }
                worker = joined++;
                running.incrementAndGet();
            }
            work(worker);
            synchronized (this) {
                running.decrementAndGet();
                notifyAll();
            }
        }

        void work(int worker) {
            try {
                work.accept(worker);
            } catch (RuntimeException | Error e) {
                failure.compareAndSet(null, e);
                onFailure.run();
            }
        }

        void finish() {
            awaitAwake(() -> running.get() == 0);
            awaitHelpers();
            Throwable first = failure.get();
            if (first instanceof Error error) {
                throw error;
            } else if (first instanceof RuntimeException exception) {
                throw exception;
            }
        }

        /** Waits through an interrupt too: memory must not be freed under a worker. */
        private synchronized void awaitHelpers() {
            closed = true;
            boolean interrupted = false;
            while (running.get() > 0) {
                try {
                    wait();
                } catch (InterruptedException e) {
                    interrupted = true;
                    onFailure.run();
                }
            }
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
