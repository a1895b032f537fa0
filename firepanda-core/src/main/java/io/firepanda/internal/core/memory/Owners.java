package io.firepanda.internal.core.memory;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Lets go of memory for objects that users need not close. Each release runs once: when its claim is closed, when its
 * owner has been collected, or when the instance closes. Allocation drives it, so it needs a thread only while an owner keeps another thread waiting.
 */
public final class Owners {
    private final Set<Claim> claims = ConcurrentHashMap.newKeySet();
    private final ReferenceQueue<Object> unreachable = new ReferenceQueue<>();

    Owners() {}

    /** One owner's hold on memory. */
    public final class Claim extends WeakReference<Object> implements AutoCloseable {
        private final Runnable release;
        private final AtomicBoolean open = new AtomicBoolean(true);

        private Claim(Object owner, Runnable release) {
            super(owner, unreachable);
            this.release = release;
        }

        public boolean isOpen() {
            return open.get();
        }

        @Override
        public void close() {
            if (open.getAndSet(false)) {
                try {
                    release.run();
                } finally {
                    claims.remove(this);
                }
            }
        }
    }

    /** Ties {@code release}, which must not refer to {@code owner}, to the owner's life. */
    public Claim claim(Object owner, Runnable release) {
        Claim claim = new Claim(owner, release);
        claims.add(claim);
        return claim;
    }

    void releaseUnreachable() {
        for (Reference<?> next = unreachable.poll(); next != null; next = unreachable.poll()) {
            ((Claim) next).close();
        }
    }

    /**
     * Asks for a collection, and releases what it found without waiting for the reference queue. False if the JVM
     * ignored that.
     */
    public boolean collect() {
        if (claims.isEmpty()) {
            return true;
        }
        WeakReference<Object> witness = new WeakReference<>(new Object());
        System.gc();
        claims.stream().filter(claim -> claim.refersTo(null)).forEach(Claim::close);
        return witness.refersTo(null);
    }

    /** Releases for each owner as soon as it has been collected, until this thread is interrupted. */
    public void watch() {
        try {
            while (true) {
                ((Claim) unreachable.remove()).close();
            }
        } catch (InterruptedException stop) {
            Thread.currentThread().interrupt();
        }
    }

    /** Also waits for the releases that other threads have begun, whose memory would otherwise look like a leak. */
    void releaseAll() {
        while (!claims.isEmpty()) {
            claims.forEach(Claim::close);
            Thread.yield();
        }
    }
}
