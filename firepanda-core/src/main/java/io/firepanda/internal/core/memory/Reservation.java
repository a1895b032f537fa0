package io.firepanda.internal.core.memory;

/** The heap that one piece of operator state has declared. Its holder keeps it up to date, and closes it. */
public final class Reservation implements AutoCloseable {
    private final MemoryPool pool;
    private final String holder;
    private long bytes;

    Reservation(MemoryPool pool, String holder) {
        this.pool = pool;
        this.holder = holder;
    }

    /** States the present size. Past the limit it throws, and the reservation stays as it was. */
    public synchronized void resize(long newBytes) {
        if (newBytes != bytes) {
            pool.adjustHeap(newBytes - bytes, holder);
            bytes = newBytes;
        }
    }

    public synchronized void add(long moreBytes) {
        resize(bytes + moreBytes);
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
