package io.firepanda.internal.core.memory;

import io.firepanda.errors.MemoryLimitException;
import java.lang.management.ManagementFactory;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** An instance's memory: buffers off the heap, and the heap that operators reserve, under one limit. */
public final class MemoryPool implements AutoCloseable {
    private static final double DEFAULT_SHARE_OF_MACHINE = 0.8;

    /** Operators leave the rest of the heap to the host, and to the copy that a growing array makes. */
    private static final double SHARE_OF_HEAP = 0.6;

    private static final long MAX_HEAP = Runtime.getRuntime().maxMemory();

    /**
     * The JVM's own objects, its young generation and the workers' batches take about this much however small the heap
     * is.
     */
    static final long UNCOUNTED_BYTES = 24L << 20;

    /**
     * Off-heap memory does not prompt the collector, so unclosed frames are looked for once frames hold half of the
     * limit, and at least this.
     */
    private static final long FIRST_COLLECTION_BYTES = 1L << 30;

    /** One part in this many is left for what cannot spill, such as the buffers of a file scan. */
    private static final int UNSPILLABLE_PART = 8;

    /** An operator may always count on one part in this many, since with less it would make no progress. */
    private static final int LEAST_BUDGET_PART = 32;

    private final AtomicLong offHeapBytes = new AtomicLong();
    private final AtomicLong openBuffers = new AtomicLong();
    private final AtomicLong heapBytes = new AtomicLong();
    private final long heapLimit = (long) (Math.max(MAX_HEAP / 2, MAX_HEAP - UNCOUNTED_BYTES) * SHARE_OF_HEAP);
    private final Owners owners = new Owners();
    private final Caches caches = new Caches(this);
    private final RangeCache ranges = new RangeCache(caches);
    private final Turns turns = new Turns(this);
    private final AtomicLong spilledBytes = new AtomicLong();
    private volatile long limit;
    private volatile long spillLimit = Long.MAX_VALUE;
    private volatile long maxBudget = Long.MAX_VALUE;
    private volatile @Nullable Faults faults;
    private volatile long nextCollection = FIRST_COLLECTION_BYTES;

    public MemoryPool(long limit) {
        RawMemory.requireAvailable();
        this.limit = limit;
    }

    /** 80% of the machine's or the container's memory. */
    public static long defaultLimit() {
        return ManagementFactory.getOperatingSystemMXBean() instanceof com.sun.management.OperatingSystemMXBean system
                ? (long) (system.getTotalMemorySize() * DEFAULT_SHARE_OF_MACHINE)
                : Long.MAX_VALUE;
    }

    /** A new buffer with any contents, which the caller closes. Past the limit it throws. */
    public OffHeapBuffer allocate(long bytes) {
        long counted = RawMemory.padded(bytes);
        admitOffHeap(counted);
        RawMemory memory = RawMemory.allocate(bytes);
        return new OffHeapBuffer(this, memory, counted, false, memory::free);
    }

    /**
     * A buffer over memory that Arrow Java allocated, which the caller closes. Past the limit it throws, and runs nothing.
     *
     * @param isCounted whether this pool counts that memory already
     * @param release lets go of the memory, once the buffer has no more use for it
     */
    public OffHeapBuffer adopt(long address, long bytes, boolean isCounted, Runnable release) {
        long counted = isCounted ? 0 : bytes;
        admitOffHeap(counted);
        return new OffHeapBuffer(this, RawMemory.at(address, bytes), counted, true, release);
    }

    /** The objects that hold memory on a user's behalf. */
    public Owners owners() {
        return owners;
    }

    public Caches caches() {
        return caches;
    }

    public RangeCache ranges() {
        return ranges;
    }

    /** The most heap that operators and caches may hold. */
    long heapCapacity() {
        return Math.min(heapLimit, limit);
    }

    void adjustCached(long delta) {
        heapBytes.addAndGet(delta);
        Heap.adjustReserved(delta);
    }

    /** An account for a new statement, which the caller closes. */
    public Account open(Account.Holder statement) {
        return new Account(statement, turns);
    }

    /** How much more may be reserved on the heap, or allocated off it. */
    long free(boolean onHeap) {
        return Math.min(onHeap ? heapLimit - heapBytes.get() : Long.MAX_VALUE, limit - inUse());
    }

    public long inUse() {
        return offHeapBytes.get() + heapBytes.get();
    }

    public long limit() {
        return limit;
    }

    public void setLimit(long bytes) {
        limit = bytes;
    }

    /** The most that the instance's spill files may hold together. */
    public long spillLimit() {
        return spillLimit;
    }

    public void setSpillLimit(long bytes) {
        spillLimit = bytes;
    }

    /** Notes that spill files have grown or shrunk, and gives what they hold now. */
    public long adjustSpilled(long delta) {
        return spilledBytes.addAndGet(delta);
    }

    /** An empty reservation of heap. An error at the limit names {@code holder}, such as "the hash join". */
    public Reservation reserve(String holder) {
        return new Reservation(this, holder, null);
    }

    /** As {@link #reserve(String)}, and measured in {@code usage}. */
    public Reservation reserve(String holder, @Nullable Usage usage) {
        return new Reservation(this, holder, usage);
    }

    /** See {@link Reservation#budget}. */
    public long budget(long held) {
        long capacity = heapCapacity();

        return Math.min(
                maxBudget,
                Math.max(capacity / LEAST_BUDGET_PART, (free(true) + held - capacity / UNSPILLABLE_PART) / 2));
    }

    /** Makes operators spill past this size, however much is free. For tests. */
    public void capBudgets(long bytes) {
        maxBudget = bytes;
    }

    /** For tests; null removes them. */
    public void inject(@Nullable Faults newFaults) {
        faults = newFaults;
    }

    /** Passes a place at which an injected fault may strike. */
    public void reach(Faults.Point point) {
        Faults injected = faults;
        if (injected != null) {
            injected.at(point);
        }
    }

    void adjustOffHeap(long delta) {
        offHeapBytes.addAndGet(delta);
        if (delta < 0) {
            turns.memoryFreed(false);
        }
    }

    void adjustOpenBuffers(int delta) {
        openBuffers.addAndGet(delta);
    }

    void adjustHeap(long delta, String holder) {
        if (delta > 0) {
            admit(delta, true, holder);
        }
        adjustCached(delta);
        if (delta < 0) {
            turns.memoryFreed(true);
        }
    }

    private void admitOffHeap(long bytes) {
        if (bytes > 0) {
            admit(bytes, false, "a frame");
            Account account = Account.current();
            if (account != null) {
                account.addFrameBytes(bytes);
            }
        }
    }

    private void admit(long bytes, boolean onHeap, String holder) {
        reach(Faults.Point.ALLOCATION);
        owners.releaseUnreachable();
        if (bytes > free(onHeap)) {
            caches.release(bytes - free(onHeap));
        }
        Account account = Account.current();
        if (account != null) {
            turns.await(account, bytes, onHeap);
        }
        boolean couldCollect = true;
        if (bytes > free(onHeap) ? mayBeUnclosed(bytes - free(onHeap), account) : isCollectionDue(account)) {
            couldCollect = owners.collect();
            nextCollection = Math.max(FIRST_COLLECTION_BYTES, 2 * offHeapBytes.get());
        }
        if (bytes > free(false)) {
            throw new MemoryLimitException(
                    "Out of memory in " + holder + ": " + size(bytes) + " more is needed, with "
                            + size(inUse()) + " in use and a memory_limit of " + size(limit) + "."
                            + (couldCollect
                                    ? ""
                                    : " Close the frames that you are done with: this JVM ignores System.gc(), so those that are unreachable cannot be found."));
        } else if (bytes > free(onHeap)) {
            throw new MemoryLimitException("Out of memory in " + holder + ": operators may use " + size(heapLimit)
                    + " of this JVM's heap. A larger -Xmx raises that.");
        }
    }

    /** Whether frames and streams that nobody closed are the only hope for what is lacking. */
    private boolean mayBeUnclosed(long lacking, @Nullable Account account) {
        return account == null || (heldByOthers(account) >= lacking && !turns.othersHoldMuch(account));
    }

    private boolean isCollectionDue(@Nullable Account account) {
        return offHeapBytes.get() > Math.max(nextCollection, limit / 2) && heldByOthers(account) > limit / 2;
    }

    private long heldByOthers(@Nullable Account account) {
        return inUse() - (account == null ? 0 : account.usage().heldBytes());
    }

    /** A size as messages show it. */
    public static String size(long bytes) {
        return bytes < 100_000
                ? String.format(Locale.ROOT, "%.1f kB", bytes / 1e3)
                : String.format(Locale.ROOT, "%.1f MB", bytes / 1e6);
    }

    /** Releases what every owner holds. Throws if anything but lent buffers is still allocated, which is a leak. */
    @Override
    public void close() {
        owners.releaseAll();
        ranges.setEnabled(false);
        if (heapBytes.get() != 0) {
            throw new IllegalStateException(heapBytes.get() + " reserved bytes were never released");
        }
        if (openBuffers.get() != 0) {
            throw new IllegalStateException(openBuffers.get() + " buffers were never closed");
        }
    }
}
