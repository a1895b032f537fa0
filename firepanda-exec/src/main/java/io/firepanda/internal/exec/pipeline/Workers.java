package io.firepanda.internal.exec.pipeline;

import io.firepanda.internal.plan.guard.DeepStack;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * An instance's worker threads, started on demand. A query's own thread always works on it, and takes help only from
 * threads that are free, so a short query never waits behind a long one.
 */
public final class Workers implements AutoCloseable {
    private static final long IDLE_SECONDS = 30;

    private final ThreadPoolExecutor pool;
    private final Set<Thread> started = ConcurrentHashMap.newKeySet();

    public Workers() {
        AtomicInteger numbers = new AtomicInteger();
        pool = new ThreadPoolExecutor(
                1, Integer.MAX_VALUE, IDLE_SECONDS, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), work -> {
                    Thread thread =
                            new Thread(null, work, "firepanda-worker-" + numbers.incrementAndGet(), DeepStack.BYTES);
                    thread.setDaemon(true);
                    started.removeIf(old -> old.getState() == Thread.State.TERMINATED);
                    started.add(thread);
                    return thread;
                });
        pool.allowCoreThreadTimeOut(true);
    }

    /**
     * Runs {@code work} as worker 0 on this thread, and as workers 1 to {@code count - 1} on threads that are free
     * before that ends. Returns when all that started have stopped, and throws the first failure.
     *
     * @param onFailure tells the other workers to stop
     */
    void run(int count, IntConsumer work, Runnable onFailure) {
        if (count <= 1) {
            work.accept(0);
            return;
        }
        Team team = new Team(work, onFailure);
        synchronized (pool) {
            pool.setCorePoolSize(Math.max(pool.getCorePoolSize(), count - 1));
        }
        for (int worker = 1; worker < count; worker++) {
            pool.execute(team::help);
        }
        team.work(0);
        team.finish();
    }

    @Override
    public void close() {
        pool.shutdown();
        try {
            for (Thread thread : started) {
                thread.join();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static final class Team {
        private final IntConsumer work;
        private final Runnable onFailure;
        private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
        private int joined;
        private int running;
        private boolean closed;

        Team(IntConsumer work, Runnable onFailure) {
            this.work = work;
            this.onFailure = onFailure;
        }

        void help() {
            int worker;
            synchronized (this) {
                if (closed) {
                    return;
                }
                worker = ++joined;
                running++;
            }
            work(worker);
            synchronized (this) {
                running--;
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

        /** Waits through an interrupt too: memory must not be freed under a worker. */
        synchronized void finish() {
            closed = true;
            boolean interrupted = false;
            while (running > 0) {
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
            Throwable first = failure.get();
            if (first instanceof Error error) {
                throw error;
            } else if (first instanceof RuntimeException exception) {
                throw exception;
            }
        }
    }
}
