package io.firepanda.internal.core.memory;

import io.firepanda.internal.core.jit.OutOfLine;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The heap that one piece of operator state has declared. Its holder keeps it up to date, and closes it. */
public final class Reservation implements AutoCloseable {
    private final MemoryPool pool;
    private final String holder;
    private final @Nullable Usage usage;
    private final @Nullable Account account = Account.current();
    private final AtomicLong bytes = new AtomicLong();

    Reservation(MemoryPool pool, String holder, @Nullable Usage usage) {
        this.usage = usage;
        this.pool = pool;
        this.holder = holder;
    }

    /** States the present size, as {@link #add} would. */
    public synchronized void resize(long newBytes) {
        add(newBytes - bytes.get());
    }

    /** Any number of threads may add at once. Past the limit it throws, and the reservation stays as it was. */
    public void add(long moreBytes) {
        if (moreBytes != 0) {
            OutOfLine.run(() -> pool.adjustHeap(moreBytes, holder));
            if (usage != null) {
                usage.addHeld(moreBytes);
            }
            if (account != null) {
                account.addReserved(moreBytes);
            }
            bytes.addAndGet(moreBytes);
        }
    }

    public long bytes() {
        return bytes.get();
    }

    /**
     * The size past which a holder that can spill should. It is half of what others have left, so that the operators
     * and queries that come later find room too, and it changes as they come and go.
     */
    public long budget() {
        return pool.budget(bytes.get());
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
