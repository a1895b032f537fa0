package io.firepanda.internal.session;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.core.ClosedException;
import io.firepanda.internal.core.memory.Owners;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The threads that run an instance's streams, and one that stops the streams whose readers are gone, while any of
 * them waits.
 */
final class StreamThreads implements AutoCloseable {
    private final Owners owners;
    private final Set<Thread> threads = new HashSet<>();
    private @Nullable Thread watcher;
    private int watched;
    private boolean closed;

    StreamThreads(Owners owners) {
        this.owners = owners;
    }

    /** Starts a thread that {@link #close} waits for. Its work must end once its operations are cancelled. */
    synchronized Thread start(Runnable work) {
        if (closed) {
            throw ClosedException.instance();
        }
        return start(work, "firepanda-stream");
    }

    private Thread start(Runnable work, String name) {
        Thread thread = new Thread(work, name);
        thread.setDaemon(true);
        thread.start();
        threads.removeIf(old -> !old.isAlive());
        threads.add(thread);
        return thread;
    }

    /** Has lost readers noticed until the matching {@link #unwatch}. The caller is inside an operation. */
    synchronized void watch() {
        if (watcher == null) {
            watcher = start(owners::watch, "firepanda-stream-watcher");
        }
        watched++;
    }

    synchronized void unwatch() {
        if (--watched == 0) {
            requireNonNull(watcher).interrupt();
            watcher = null;
        }
    }

    /** Waits through an interrupt too, which it leaves set. */
    static void join(Thread thread) {
        boolean interrupted = false;
        while (thread.isAlive() && thread != Thread.currentThread()) {
            try {
                thread.join();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    /** Waits for all threads. No operation is running. */
    @Override
    public void close() {
        List<Thread> started;
        synchronized (this) {
            closed = true;
            started = List.copyOf(threads);
        }
        started.forEach(StreamThreads::join);
    }
}
