package io.firepanda.internal.core.memory;

import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The most memory that some reservations held together, and what their holders spilled. */
public final class Usage {
    private final @Nullable Usage whole;
    private final AtomicLong held = new AtomicLong();
    private final AtomicLong peak = new AtomicLong();
    private final AtomicLong spilled = new AtomicLong();

    /** Usage that also counts toward {@code whole}, if there is one. */
    public Usage(@Nullable Usage whole) {
        this.whole = whole;
    }

    void addHeld(long bytes) {
        peak.accumulateAndGet(held.addAndGet(bytes), Math::max);
        if (whole != null) {
            whole.addHeld(bytes);
        }
    }

    public void addSpilled(long bytes) {
        spilled.addAndGet(bytes);
        if (whole != null) {
            whole.addSpilled(bytes);
        }
    }

    long heldBytes() {
        return held.get();
    }

    public long peakBytes() {
        return peak.get();
    }

    public long spilledBytes() {
        return spilled.get();
    }
}
