package io.firepanda.internal.core.memory;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/**
 * Decides which statements may take memory when it is short. Those that hold more than a small allowance stand in a line.
 * The first may use all that there is. The others wait while the pool is crowded, so that the first can always finish.
 *
 * <p>If even the first runs out, it goes to the back and asks to be alone: those ahead of it finish, and those that come
 * after it stay within their allowance until it has.
 */
final class Turns {
    /** The pool is crowded when less than one part in this many is free. */
    private static final int HEADROOM_PART = 4;

    /** A statement that holds less than one part in this many waits only if there is no memory at all. */
    private static final int ALLOWANCE_PART = 512;

    private final MemoryPool pool;
    private final CopyOnWriteArrayList<Account> line = new CopyOnWriteArrayList<>();
    private final Set<Account> loners = ConcurrentHashMap.newKeySet();
    private final AtomicInteger sleepers = new AtomicInteger();
    private final AtomicLong departures = new AtomicLong();

    Turns(MemoryPool pool) {
        this.pool = pool;
    }

    /** Returns when a statement may take so many bytes, or when waiting would not bring them. */
    void await(Account account, long bytes, boolean onHeap) {
        boolean fits = bytes <= pool.free(onHeap);
        if (account.isNested() || (fits && account.held() + bytes <= allowance())) {
            return;
        }
        line.addIfAbsent(account);
        if (line.size() == 1) {
            return;
        }
        pool.caches().release(bytes + headroom() - pool.free(onHeap));
        sleepUntil(
                account, () -> isFirst(account) || (!followsLoner(account) && bytes + headroom() <= pool.free(onHeap)));
        if (bytes > pool.free(onHeap) && !loners.contains(account) && othersHoldMuch(account)) {
            awaitSolitude(account);
        }
    }

    void awaitSolitude(Account account) {
        synchronized (this) {
            loners.add(account);
            line.remove(account);
            line.add(account);
        }
        wakeAll();
        sleepUntil(account, () -> isFirst(account));
    }

    private void sleepUntil(Account account, BooleanSupplier condition) {
        if (!condition.getAsBoolean()) {
            sleepers.incrementAndGet();
            try {
                account.holder().sleepUntil(condition);
            } finally {
                sleepers.decrementAndGet();
            }
        }
    }

    private synchronized boolean isFirst(Account account) {
        return ahead(account).findAny().isEmpty();
    }

    private synchronized boolean followsLoner(Account account) {
        return ahead(account).anyMatch(loners::contains);
    }

    private Stream<Account> ahead(Account account) {
        return line.stream().takeWhile(other -> other != account).filter(other -> !other.isPaused());
    }

    /** Whether the memory that a statement lacks may yet come from others that are running. */
    boolean othersHoldMuch(Account account) {
        return line.stream().anyMatch(other -> other != account && !other.isPaused() && other.held() > allowance());
    }

    /** How many statements have left the line. */
    long departures() {
        return departures.get();
    }

    boolean hadCompany(Account account, long departuresAtStart) {
        return othersHoldMuch(account) || departures() != departuresAtStart;
    }

    void leave(Account account) {
        if (line.contains(account)) {
            departures.incrementAndGet();
            line.remove(account);
            loners.remove(account);
            wakeAll();
        }
    }

    void memoryFreed(boolean onHeap) {
        if (sleepers.get() > 0 && pool.free(onHeap) >= headroom()) {
            wakeAll();
        }
    }

    void wakeAll() {
        if (sleepers.get() > 0) {
            line.forEach(account -> account.holder().wake());
        }
    }

    long limit() {
        return pool.limit();
    }

    private long headroom() {
        return pool.heapCapacity() / HEADROOM_PART;
    }

    private long allowance() {
        return pool.heapCapacity() / ALLOWANCE_PART;
    }
}
