package io.firepanda.internal.core.memory;

import java.util.concurrent.atomic.AtomicInteger;

/** Counts the holders of a resource, from one. A count that has reached zero stays there. */
public final class ReferenceCount {
    private final AtomicInteger count = new AtomicInteger(1);

    /** Adds a holder; false if the resource is already gone. */
    public boolean tryRetain() {
        return count.getAndUpdate(holders -> holders == 0 ? 0 : holders + 1) > 0;
    }

    /** Removes a holder; true if it was the last. */
    public boolean release() {
        int left = count.decrementAndGet();
        assert left >= 0 : "released more often than retained";
        return left == 0;
    }
}
