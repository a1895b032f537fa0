package io.firepanda.internal.core;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * An instance's worker threads, started on demand. A query's own thread always works on it, and takes help only from
 * threads that are free, so a short query never waits behind a long one.
 */
public final class WorkerPool implements AutoCloseable {
    /** Room to recurse through the tallest plan. It is address space: only the part that is used takes memory. */
    public static final long STACK_BYTES = 128L << 20;

    private static final long IDLE_SECONDS = 30;

    private final ThreadPoolExecutor pool;
    private final Set<Thread> started = ConcurrentHashMap.newKeySet();

    public WorkerPool() {
        AtomicInteger numbers = new AtomicInteger();
        pool = new ThreadPoolExecutor(
                1, Integer.MAX_VALUE, IDLE_SECONDS, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), work -> {
                    Thread thread =
                            new Thread(null, work, "firepanda-worker-" + numbers.incrementAndGet(), STACK_BYTES);
                    thread.setDaemon(true);
                    started.removeIf(old -> old.getState() == Thread.State.TERMINATED);
                    started.add(thread);
                    return thread;
                });
        pool.allowCoreThreadTimeOut(true);
    }

    /** Runs a task on a thread that is free, of which there may be as many as {@code threads}. */
    synchronized void execute(Runnable task, int threads) {
        if (threads > pool.getCorePoolSize()) {
            pool.setCorePoolSize(threads);
        }
        pool.execute(task);
    }

    /** Whether some task is waiting for a thread. */
    boolean isWanted() {
        return !pool.getQueue().isEmpty();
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
}
