package io.firepanda.internal.core.memory;

import org.jspecify.annotations.Nullable;

/** The heap that one piece of operator state has declared. Its holder keeps it up to date, and closes it. */
public final class Reservation implements AutoCloseable {
    private final MemoryPool pool;
    private final String holder;
    private final @Nullable Usage usage;
    private volatile long bytes;

    Reservation(MemoryPool pool, String holder, @Nullable Usage usage) {
        this.usage = usage;
        this.pool = pool;
        this.holder = holder;
    }

    /** States the present size. Past the limit it throws, and the reservation stays as it was. */
    public synchronized void resize(long newBytes) {
        if (newBytes != bytes) {
            pool.adjustHeap(newBytes - bytes, holder);
            if (usage != null) {
                usage.addHeld(newBytes - bytes);
            }
            bytes = newBytes;
        }
    }

    public synchronized void add(long moreBytes) {
        resize(bytes + moreBytes);
    }

    public long bytes() {
        return bytes;
    }

    /**
     * The size past which a holder that can spill should. It is half of what others have left, so that the operators
     * and queries that come later find room too, and it changes as they come and go.
     */
    public long budget() {
        return pool.budget(bytes);
    }

    /** A share of this reservation for one worker's state. */
    public Part newPart() {
        return new Part();
    }

    /** One worker's share. It is released with the whole. */
    public final class Part {
        private long partBytes;

        public void resize(long newBytes) {
            if (newBytes != partBytes) {
                add(newBytes - partBytes);
                partBytes = newBytes;
            }
        }
    }

    @Override
    public void close() {
        resize(0);
    }
}
