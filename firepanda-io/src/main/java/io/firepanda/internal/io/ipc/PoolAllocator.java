package io.firepanda.internal.io.ipc;

import io.firepanda.internal.core.memory.MemoryPool;
import io.firepanda.internal.core.memory.OffHeapBuffer;
import io.firepanda.internal.core.memory.RawMemory;
import org.apache.arrow.memory.AllocationManager;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.ReferenceManager;
import org.apache.arrow.memory.RootAllocator;

/**
 * An Arrow allocator whose memory comes from a {@link MemoryPool}, for the vectors that a user is given. They count against
 * the limit, and outlive the pool, since only the user knows when the last read is over. It needs no closing.
 */
public final class PoolAllocator extends RootAllocator {
    private final MemoryPool pool;

    private PoolAllocator(MemoryPool pool) {
        super(configBuilder()
                .allocationManagerFactory(new Source(pool))
                .roundingPolicy(size -> (size + 7) & ~7L)
                .build());
        this.pool = pool;
    }

    /** A new allocator. This initializes Arrow Java, so {@link ArrowJava#require} comes first. */
    public static BufferAllocator of(MemoryPool pool) {
        return new PoolAllocator(pool);
    }

    boolean drawsOn(MemoryPool other) {
        return pool == other;
    }

    private record Source(MemoryPool pool) implements AllocationManager.Factory {
        @Override
        public AllocationManager create(BufferAllocator allocator, long size) {
            try (OffHeapBuffer buffer = pool.allocate(size)) {
                return new Allocation(allocator, buffer);
            }
        }

        @Override
        public ArrowBuf empty() {
            return new ArrowBuf(ReferenceManager.NO_OP, null, 0, 0);
        }
    }

    private static final class Allocation extends AllocationManager {
        private final RawMemory memory;
        private final Runnable giveBack;

        Allocation(BufferAllocator allocator, OffHeapBuffer buffer) {
            super(allocator);
            memory = buffer.memory();
            giveBack = buffer.lend();
        }

        @Override
        public long getSize() {
            return memory.size();
        }

        @Override
        protected long memoryAddress() {
            return memory.address();
        }

        @Override
        protected void release0() {
            giveBack.run();
        }
    }
}
