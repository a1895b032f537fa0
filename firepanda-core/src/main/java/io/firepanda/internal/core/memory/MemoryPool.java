package io.firepanda.internal.core.memory;

import io.firepanda.errors.MemoryLimitException;
import java.lang.management.ManagementFactory;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.arrow.memory.AllocationListener;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.memory.unsafe.UnsafeAllocationManager;
import org.jspecify.annotations.Nullable;

/** An instance's memory: Arrow buffers off the heap, and the heap that operators reserve, under one limit. */
public final class MemoryPool implements AutoCloseable {
    private static final double DEFAULT_SHARE_OF_MACHINE = 0.8;

    /** Operators leave the rest of the heap to the host, and to the copy that a growing array makes. */
    private static final double SHARE_OF_HEAP = 0.6;

    /** Off-heap memory does not prompt the collector, so unclosed frames are looked for when use has doubled. */
    private static final long FIRST_COLLECTION_BYTES = 1L << 30;

    /** One part in this many is left for what cannot spill, such as the buffers of a file scan. */
    private static final int UNSPILLABLE_PART = 8;

    /** An operator may always count on one part in this many, since with less it would make no progress. */
    private static final int LEAST_BUDGET_PART = 32;

    private final RootAllocator root;
    private final BufferAllocator allocator;
    private final BufferAllocator exportAllocator;
    private final AtomicLong heapBytes = new AtomicLong();
    private final long heapLimit = (long) (Runtime.getRuntime().maxMemory() * SHARE_OF_HEAP);
    private final Owners owners = new Owners();
    private final AtomicLong spilledBytes = new AtomicLong();
    private volatile long limit;
    private volatile long spillLimit = Long.MAX_VALUE;
    private volatile long maxBudget = Long.MAX_VALUE;
    private volatile @Nullable Faults faults;
    private volatile long nextCollection = FIRST_COLLECTION_BYTES;

    public MemoryPool(long limit) {
        this.limit = limit;
        AllocationListener listener = new AllocationListener() {
            @Override
            public void onPreAllocation(long size) {
                admit(size, "a frame");
            }
        };
        // The manager is named because Netty's, which may be on a host's class path, fails on JDK 25.
        root = new RootAllocator(RootAllocator.configBuilder()
                .allocationManagerFactory(UnsafeAllocationManager.FACTORY)
                .roundingPolicy(size -> (size + 7) & ~7L)
                .listener(listener)
                .build());
        allocator = root.newChildAllocator("frames", 0, Long.MAX_VALUE);
        exportAllocator = root.newChildAllocator("exports", 0, Long.MAX_VALUE);
    }

    /** 80% of the machine's or the container's memory. */
    public static long defaultLimit() {
        return ManagementFactory.getOperatingSystemMXBean() instanceof com.sun.management.OperatingSystemMXBean system
                ? (long) (system.getTotalMemorySize() * DEFAULT_SHARE_OF_MACHINE)
                : Long.MAX_VALUE;
    }

    public BufferAllocator allocator() {
        return allocator;
    }

    /**
     * For buffers that a user reads directly. They count against the limit, and outlive the pool, since only the user knows when
     * the last read is over. One that is shared with a frame passes to this allocator when the frame lets go.
     */
    public BufferAllocator exportAllocator() {
        return exportAllocator;
    }

    /** The objects that hold memory on a user's behalf. */
    public Owners owners() {
        return owners;
    }

    public long inUse() {
        return root.getAllocatedMemory() + heapBytes.get();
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
    long budget(long held) {
        long capacity = Math.min(heapLimit, limit);
        long free = Math.min(heapLimit - heapBytes.get(), limit - inUse());
        return Math.min(
                maxBudget, Math.max(capacity / LEAST_BUDGET_PART, (free + held - capacity / UNSPILLABLE_PART) / 2));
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

    void adjustHeap(long delta, String holder) {
        if (delta > 0) {
            admit(delta, holder);
            if (heapBytes.get() + delta > heapLimit) {
                throw new MemoryLimitException("Out of memory in " + holder + ": operators may use " + size(heapLimit)
                        + " of this JVM's heap. A larger -Xmx raises that.");
            }
        }
        heapBytes.addAndGet(delta);
    }

    private void admit(long bytes, String holder) {
        reach(Faults.Point.ALLOCATION);
        owners.releaseUnreachable();
        if (inUse() + bytes > limit || root.getAllocatedMemory() > nextCollection) {
            owners.collect();
            nextCollection = Math.max(FIRST_COLLECTION_BYTES, 2 * root.getAllocatedMemory());
        }
        if (inUse() + bytes > limit) {
            throw new MemoryLimitException("Out of memory in " + holder + ": " + size(bytes) + " more is needed, with "
                    + size(inUse()) + " in use and a memory_limit of " + size(limit) + ".");
        }
    }

    /** A size as messages show it. */
    public static String size(long bytes) {
        return bytes < 100_000
                ? String.format(Locale.ROOT, "%.1f kB", bytes / 1e3)
                : String.format(Locale.ROOT, "%.1f MB", bytes / 1e6);
    }

    /** Releases what every owner holds. Throws if anything but exported buffers is still allocated, which is a leak. */
    @Override
    public void close() {
        owners.releaseAll();
        if (heapBytes.get() != 0) {
            throw new IllegalStateException(heapBytes.get() + " reserved bytes were never released");
        }
        allocator.close();
    }
}
