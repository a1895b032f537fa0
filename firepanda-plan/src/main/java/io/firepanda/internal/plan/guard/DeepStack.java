package io.firepanda.internal.plan.guard;

import io.firepanda.internal.core.Checkpoint;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.WorkerPool;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;

/**
 * Gives recursive walks the stack that they need. A chain of a thousand verbs is a plan a thousand levels tall, and the
 * caller's stack is not ours to size, so a walk of a tall plan moves to a thread of its own while the caller waits.
 */
public final class DeepStack {

    /** A level has been seen to take over 2 KB, so this many fit in half of a 512 KB stack. */
    private static final int SHALLOW = 100;

    private DeepStack() {}

    private static final class Walker extends Thread {
        Walker(Runnable work) {
            super(null, work, "firepanda-deep-plan", WorkerPool.STACK_BYTES);
            setDaemon(true);
        }
    }

    /** Does work that recurses through {@code height} levels, and gives or throws what it does. */
    public static <T> T call(int height, Supplier<T> work) {
        if (height <= SHALLOW || Thread.currentThread() instanceof Walker) {
            return work.get();
        }
        QueryContext statement = Checkpoint.statement();
        CompletableFuture<T> result = new CompletableFuture<>();
        result.completeAsync(() -> Checkpoint.during(statement, work), task -> runToEnd(new Walker(task)));
        try {
            return result.join();
        } catch (CompletionException wrapped) {
            if (wrapped.getCause() instanceof Error error) {
                throw error;
            }
            throw wrapped.getCause() instanceof RuntimeException failure ? failure : wrapped;
        }
    }

    /** An interruption is passed on to the thread, and stays set for the caller. */
    private static void runToEnd(Thread thread) {
        thread.start();
        boolean interrupted = false;
        while (thread.isAlive()) {
            try {
                thread.join();
            } catch (InterruptedException e) {
                interrupted = true;
                thread.interrupt();
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
