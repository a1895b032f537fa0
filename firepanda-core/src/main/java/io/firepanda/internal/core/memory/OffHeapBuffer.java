package io.firepanda.internal.core.memory;

/**
 * Memory off the heap that counts against a {@link MemoryPool}. It has one owner, who closes it before the pool closes,
 * and may be lent to users, who may keep it longer. The last of them to let go frees it.
 */
public final class OffHeapBuffer implements AutoCloseable {
    private final MemoryPool pool;
    private final RawMemory memory;
    private final long countedBytes;
    private final boolean isAdopted;
    private final Runnable free;
    private final ReferenceCount references = new ReferenceCount();

    OffHeapBuffer(MemoryPool pool, RawMemory memory, long countedBytes, boolean isAdopted, Runnable free) {
        this.isAdopted = isAdopted;
        this.pool = pool;
        this.memory = memory;
        this.countedBytes = countedBytes;
        this.free = free;
        pool.adjustOffHeap(countedBytes);
        pool.adjustOpenBuffers(1);
    }

    public RawMemory memory() {
        return memory;
    }

    public long size() {
        return memory.size();
    }

    /** Whether it belongs to an allocator of the host, which cannot close while it is held. */
    public boolean isAdopted() {
        return isAdopted;
    }

    /** Keeps the memory, and keeps it counted, until the result is run, which must be once. */
    public Runnable lend() {
        if (!references.tryRetain()) {
            throw new IllegalStateException("The buffer has been freed");
        }
        return this::release;
    }

    @Override
    public void close() {
        pool.adjustOpenBuffers(-1);
        release();
    }

    private void release() {
        if (references.release()) {
            memory.markFreed();
            pool.adjustOffHeap(-countedBytes);
            free.run();
        }
    }
}
