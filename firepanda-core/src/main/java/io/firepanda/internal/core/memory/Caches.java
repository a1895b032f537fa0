package io.firepanda.internal.core.memory;

import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Heap that is held only to save work, such as an index that can be built again. It counts against the limit,
 * takes a bounded share of it, and is given up, oldest first, before anything else is refused.
 */
public final class Caches {
    /** Together they take at most one part in this many of the memory limit, and of the heap that operators may use. */
    private static final int SHARE = 8;

    private final MemoryPool pool;
    private final Set<Entry<?>> entries = new LinkedHashSet<>();
    private long bytes;

    Caches(MemoryPool pool) {
        this.pool = pool;
    }

    /** One cached object. Whoever has taken it may go on reading it after it is dropped. */
    public final class Entry<T> implements AutoCloseable {
        private final long size;
        private volatile @Nullable T value;

        private Entry(T value, long size) {
            this.value = value;
            this.size = size;
        }
        /** Null once it has been dropped. */
        public @Nullable T get() {
            return value;
        }

        @Override
        public void close() {
            synchronized (Caches.this) {
                if (entries.remove(this)) {
                    value = null;
                    bytes -= size;
                    pool.adjustCached(-size);
                }
            }
        }
    }

    /** What the pool has in use, less these. */
    public synchronized long inUseElsewhere() {
        return pool.inUse() - bytes;
    }

    /** Whether an object of this size could be kept without dropping another, and with half of the limit still free. */
    public synchronized boolean hasRoomFor(long size) {
        return bytes + size <= pool.heapCapacity() / SHARE && pool.inUse() + size <= pool.limit() / 2;
    }

    /** Keeps an object until its entry is closed or its room is needed. One that is too large is dropped at once. */
    public synchronized <T> Entry<T> keep(T value, long size) {
        Entry<T> entry = new Entry<>(value, size);
        long capacity = pool.heapCapacity() / SHARE;
        if (size > capacity || pool.inUse() + size > pool.limit()) {
            entry.value = null;
            return entry;
        }
        release(bytes + size - capacity);
        entries.add(entry);
        bytes += size;
        pool.adjustCached(size);
        return entry;
    }

    /** Drops entries until they have given up so many bytes, or none is left. */
    synchronized void release(long wanted) {
        for (long target = bytes - wanted; bytes > target && !entries.isEmpty(); ) {
            entries.iterator().next().close();
        }
    }
}
