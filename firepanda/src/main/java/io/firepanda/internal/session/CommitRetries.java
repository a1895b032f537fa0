package io.firepanda.internal.session;

import io.firepanda.errors.ConflictException;
import io.firepanda.internal.core.QueryContext;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;

/** Paces the attempts of a statement whose commit to a durable table lost to another writer's. */
final class CommitRetries {
    private static final int MAX_ATTEMPTS = 100;

    /** The longest pause, as a multiple of an attempt's time. It lets about so many writers through one after another. */
    private static final int MAX_PAUSE_FACTOR = 16;

    private static final long POLL_NANOS = 5_000_000;

    private final QueryContext context;
    private int attempts;
    private long started = System.nanoTime();

    CommitRetries(QueryContext context) {
        this.context = context;
    }

    /** Waits for a random time, which grows with each conflict, or throws if there have been too many. */
    void pauseAfter(ConflictException conflict) {
        if (++attempts >= MAX_ATTEMPTS) {
            throw conflict;
        }
        long now = System.nanoTime();
        long end =
                now + ThreadLocalRandom.current().nextLong(1 + (now - started) * Math.min(attempts, MAX_PAUSE_FACTOR));
        for (started = now; started - end < 0; started = System.nanoTime()) {
            context.checkCancelled();
            LockSupport.parkNanos(Math.min(POLL_NANOS, end - started));
        }
    }
}
