package io.firepanda.internal.core.memory;

import io.firepanda.errors.MemoryLimitException;
import io.firepanda.internal.core.jit.OutOfLine;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.management.MemoryUsage;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAccumulator;

/**
 * Refuses a large array that would all but fill the JVM's heap. Reservations learn of an array only once it exists, and know
 * nothing of a kernel's scratch or of the host's own objects. An {@code OutOfMemoryError} could be caught, but it may strike
 * the host's threads too, and many servers are set to exit at the first.
 *
 * <p>The JVM tells how much is in use, but not how much of that is garbage, and forcing a collection would stop the host.
 * So where its figure leaves no room, the books decide: what all instances have reserved, their statements' latest large
 * arrays, and what the host had at the last collection of old objects.
 */
public final class Heap {
    private static final long MAX = Runtime.getRuntime().maxMemory();

    /** A few dozen smaller arrays fit in the share that is left free. */
    private static final long LARGE_BYTES = MAX / 256;

    /** The host's share may be long out of date, so it stops no array smaller than this. */
    private static final long HUGE_BYTES = MAX / 32;

    private static final double MOST_USED = 0.85;

    /** G1 moves no large array, so those that exist already may cut the free space into pieces. */
    private static final int FRAGMENTS = 3;

    private static final AtomicLong RESERVED = new AtomicLong();
    private static final AtomicLong SCRATCH = new AtomicLong();

    /** The most that was on the books since the collector's figure was last read. */
    private static final LongAccumulator PEAK = new LongAccumulator(Math::max, 0);

    /** G1 gives an array of half a region or more whole regions to itself. This is their size unless a flag sets it. */
    private static final long REGION_BYTES = Math.max(1 << 20, Math.min(32 << 20, Long.highestOneBit(MAX / 1024 - 1)));

    /** The headers of the arrays that one vector has for its rows. */
    private static final int HEADER_BYTES = 64;

    private Heap() {}

    /**
     * The size to give an array that may have spare room, so that it takes no more of the heap than it is counted for.
     */
    public static long filled(long bytes) {
        Account account = bytes + HEADER_BYTES < REGION_BYTES / 2 ? null : Account.current();
        // Up to half of such an array is waste, which does no harm under a memory limit far below the heap.
        return account == null || account.limit() < MAX / 4
                ? bytes
                : (bytes + HEADER_BYTES + REGION_BYTES - 1 & -REGION_BYTES) - HEADER_BYTES;
    }

    /** Call before allocating. Throws a {@link MemoryLimitException} if there is no room. */
    public static void admit(long bytes) {
        if (bytes >= LARGE_BYTES) {
            OutOfLine.run(() -> admitLarge(bytes));
        }
    }

    private static void admitLarge(long bytes) {
        long host = Tenured.hostBytes();
        long booked = RESERVED.get() + SCRATCH.get() + (bytes < HUGE_BYTES ? 0 : host);
        long used = Math.min(Tenured.used(), booked);
        // In a very small heap, the JVM's own regions lie scattered over much of it.
        long clear = Math.max(Tenured.CAPACITY / 4, Tenured.CAPACITY - 2 * MemoryPool.UNCOUNTED_BYTES);
        if (used + bytes > MOST_USED * Tenured.CAPACITY
                || used + FRAGMENTS * bytes > Tenured.CAPACITY
                || FRAGMENTS * bytes > clear) {
            throw new MemoryLimitException("Out of memory: an array of " + MemoryPool.size(bytes)
                    + " would fill this JVM's heap of " + MemoryPool.size(MAX) + ". A larger -Xmx raises that.");
        }
        Tenured.noteAdmitted(bytes);
        Account account = Account.current();
        if (account != null) {
            account.scratch().add(bytes);
        }
    }

    static void adjustReserved(long delta) {
        PEAK.accumulate(RESERVED.addAndGet(delta) + SCRATCH.get());
    }

    /** A statement's latest large arrays, which are taken to be alive until a reservation accounts for them. */
    static final class Scratch {
        /** A long value is copied about so often on its way from an operator's state into a frame. */
        private final long[] sizes = new long[6];

        private int next;
        private volatile long bytes;

        synchronized void add(long size) {
            long delta = size - sizes[next];
            sizes[next] = size;
            next = (next + 1) % sizes.length;
            bytes = bytes + delta;
            PEAK.accumulate(SCRATCH.addAndGet(delta) + RESERVED.get());
        }

        /**
         * Forgets so many bytes, oldest first. A reservation that grows has taken them over, and one that shrinks has
         * dropped them.
         */
        synchronized void settle(long amount) {
            long left = amount;
            for (int step = 0; step < sizes.length && left > 0; step++) {
                int index = (next + step) % sizes.length;
                long part = Math.min(left, sizes[index]);
                sizes[index] -= part;
                left -= part;
            }
            bytes = bytes - (amount - left);
            SCRATCH.addAndGet(left - amount);
        }

        long bytes() {
            return bytes;
        }

        void clear() {
            settle(Long.MAX_VALUE);
        }
    }

    /** Where large and lasting objects are. Loaded late, since finding it takes milliseconds. */
    private static final class Tenured {
        /** Young spaces, which are mostly garbage, have no usage threshold. */
        private static final List<MemoryPoolMXBean> POOLS = ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getType() == MemoryType.HEAP && pool.isUsageThresholdSupported())
                .toList();

        static final long CAPACITY = capacity();

        private static long lastCollected;
        private static long host;

        /** Our garbage that may have outlived the last collection, since G1 clears only some old regions at a time. */
        private static long debris;

        private static long capacity() {
            long stated = POOLS.stream()
                    .mapToLong(pool -> Math.max(0, pool.getUsage().getMax()))
                    .sum();
            return stated == 0 ? MAX : Math.min(MAX, stated);
        }

        static long used() {
            return POOLS.isEmpty()
                    ? MAX
                    : POOLS.stream()
                            .mapToLong(pool -> pool.getUsage().getUsed())
                            .sum();
        }

        /** A large array usually replaces as many bytes of smaller ones, and both end as garbage. */
        static synchronized void noteAdmitted(long bytes) {
            debris = Math.min(CAPACITY, debris + 2 * bytes);
        }

        /** What survived the last collection, less all that may have been ours. */
        static synchronized long hostBytes() {
            long collected = POOLS.stream()
                    .map(MemoryPoolMXBean::getCollectionUsage)
                    .filter(Objects::nonNull)
                    .mapToLong(MemoryUsage::getUsed)
                    .sum();
            long ours = PEAK.getThenReset();
            adjustReserved(0);
            if (collected == lastCollected) {
                host = Math.min(host, used());
            } else {
                host = Math.max(0, collected - ours - debris);
                debris /= 2;
            }
            lastCollected = collected;
            return host;
        }
    }
}
