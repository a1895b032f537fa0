package io.firepanda.internal.core.memory;

import io.firepanda.errors.MemoryLimitException;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The memory of one statement, and its place among those that compete for the instance's. It is found through the
 * thread.
 */
public final class Account implements AutoCloseable {
    private static final ThreadLocal<@Nullable Account> CURRENT = new ThreadLocal<>();

    /** What an account needs of its statement. */
    public interface Holder {
        /** Sleeps until a condition holds, and throws if the statement is cancelled first. */
        void sleepUntil(BooleanSupplier condition);

        /** Makes the statement's sleeping threads test their conditions again. */
        void wake();
    }

    private final Holder holder;
    private final Turns turns;
    private final Usage usage = new Usage(null);
    private final Heap.Scratch scratch = new Heap.Scratch();
    private final AtomicLong frameBytes = new AtomicLong();
    private final AtomicInteger pauses = new AtomicInteger();

    /**
     * The statement that this one runs inside, as from a Java function. It never waits for memory then, which could be
     * for ever.
     */
    private final @Nullable Account enclosing = current();

    private volatile boolean canRestart = true;

    Account(Holder holder, Turns turns) {
        this.holder = holder;
        this.turns = turns;
    }

    /** The account that this thread is working for. */
    public static @Nullable Account current() {
        return CURRENT.get();
    }

    /** Does some work for an account. */
    public static <T extends @Nullable Object> T during(@Nullable Account account, Supplier<T> work) {
        Account previous = CURRENT.get();
        CURRENT.set(account);
        try {
            return work.get();
        } finally {
            CURRENT.set(previous);
        }
    }

    public Holder holder() {
        return holder;
    }

    /** What the statement's operators have reserved, and the frames that it has made. */
    public Usage usage() {
        return usage;
    }

    /** Does some work, and starts it over alone if it ran out of memory that other statements held. */
    public <T extends @Nullable Object> T inTurn(Supplier<T> work, Runnable reset) {
        while (true) {
            long departures = turns.departures();
            try {
                return work.get();
            } catch (MemoryLimitException e) {
                if (!canRestart || isNested() || !turns.hadCompany(this, departures)) {
                    throw e;
                }
            }
            reset.run();
            usage.addHeld(-frameBytes.getAndSet(0));
            scratch.clear();
            turns.awaitSolitude(this);
        }
    }

    /** Says that the statement has done what cannot be done twice, such as handing rows to its reader. */
    public void forbidRestart() {
        canRestart = false;
    }

    /**
     * Waits for the host program. Meanwhile no other statement waits for this one, since the host may be waiting for
     * that.
     */
    public void pausing(Runnable wait) {
        pauses.incrementAndGet();
        try {
            turns.wakeAll();
            wait.run();
        } finally {
            pauses.decrementAndGet();
        }
    }

    long limit() {
        return turns.limit();
    }

    boolean isPaused() {
        return pauses.get() > 0;
    }

    public boolean isNested() {
        return enclosing != null;
    }

    /** Whether this thread is working for this statement, or for one inside it. */
    public boolean isCurrentOrEnclosing() {
        return Stream.iterate(current(), Objects::nonNull, account -> account.enclosing)
                .anyMatch(account -> account == this);
    }

    Heap.Scratch scratch() {
        return scratch;
    }

    long held() {
        return usage.heldBytes() + scratch.bytes();
    }

    void addReserved(long bytes) {
        usage.addHeld(bytes);
        if (scratch.bytes() > 0) {
            scratch.settle(Math.abs(bytes));
        }
    }

    void addFrameBytes(long bytes) {
        frameBytes.addAndGet(bytes);
        usage.addHeld(bytes);
    }

    @Override
    public void close() {
        scratch.clear();
        turns.leave(this);
    }
}
