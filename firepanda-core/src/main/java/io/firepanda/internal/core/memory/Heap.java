package io.firepanda.internal.core.memory;

import io.firepanda.errors.MemoryLimitException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.management.MemoryUsage;
import java.lang.ref.WeakReference;
import java.util.List;

/**
 * Refuses a large array that would all but fill the JVM's heap. Reservations learn of an array only once it exists, and
 * know nothing of a kernel's scratch or of the host's own objects. An {@code OutOfMemoryError} could be caught, but it
 * may strike the host's threads too, and many servers are set to exit at the first.
 */
public final class Heap {
    private static final long MAX = Runtime.getRuntime().maxMemory();

    /** A few dozen smaller arrays fit in the share that is left free. */
    private static final long LARGE_BYTES = MAX / 256;

    private static final double MOST_USED = 0.85;

    /** G1 moves no large array, so those that exist already may cut the free space into pieces. */
    private static final int FRAGMENTS = 3;

    private Heap() {}

    /** Call before allocating. Throws a {@link MemoryLimitException} if there is no room even after a collection. */
    public static void admit(long bytes) {
        if (bytes < LARGE_BYTES || Tenured.hasRoomFor(bytes)) {
            return;
        }
        WeakReference<Object> witness = new WeakReference<>(new Object());
        System.gc();
        // Where the host has switched explicit collections off, what is in use may be garbage.
        if (witness.refersTo(null) && !Tenured.hasRoomFor(bytes)) {
            throw new MemoryLimitException("Out of memory: an array of " + MemoryPool.size(bytes)
                    + " would fill this JVM's heap of " + MemoryPool.size(MAX) + ". A larger -Xmx raises that.");
        }
    }

    /** Where large and lasting objects are. Loaded late, since finding it takes milliseconds. */
    private static final class Tenured {
        /** Young spaces, which are mostly garbage, have no usage threshold. */
        private static final List<MemoryPoolMXBean> POOLS = ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getType() == MemoryType.HEAP && pool.isUsageThresholdSupported())
                .toList();

        static boolean hasRoomFor(long bytes) {
            long used = 0;
            long capacity = 0;
            for (MemoryPoolMXBean pool : POOLS) {
                MemoryUsage usage = pool.getUsage();
                used += usage.getUsed();
                capacity += Math.max(0, usage.getMax());
            }
            long whole = capacity == 0 ? MAX : Math.min(MAX, capacity);
            return used + bytes <= MOST_USED * whole && used + FRAGMENTS * bytes <= whole;
        }
    }
}
