package io.firepanda.internal.io.ipc;

import io.firepanda.internal.core.memory.MemoryPool;
import io.firepanda.internal.core.memory.OffHeapBuffer;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.ForeignAllocation;
import org.apache.arrow.memory.ReferenceManager;

/** Passes memory between the engine's buffers and Arrow Java's without copying it. */
final class SharedBuffers {
    private SharedBuffers() {}

    /** An Arrow buffer over the same memory, which it keeps alive. The caller closes it. */
    static ArrowBuf lend(OffHeapBuffer buffer, BufferAllocator allocator) {
        if (buffer.size() == 0) {
            return allocator.getEmpty();
        }
        Loan loan = new Loan(buffer);
        try {
            return allocator.wrapForeignAllocation(loan).writerIndex(buffer.size());
        } catch (RuntimeException | Error e) {
            loan.release0();
            throw e;
        }
    }

    /** A buffer of the pool over the same memory, which it keeps alive. The caller closes it. */
    static OffHeapBuffer adopt(ArrowBuf buffer, MemoryPool memory) {
        if (buffer.capacity() == 0) {
            return memory.allocate(0);
        }
        ReferenceManager references = buffer.getReferenceManager();
        boolean isCounted = references.getAllocator().getRoot() instanceof PoolAllocator own && own.drawsOn(memory);
        references.retain();
        try {
            return memory.adopt(buffer.memoryAddress(), buffer.capacity(), isCounted, references::release);
        } catch (RuntimeException | Error e) {
            references.release();
            throw e;
        }
    }

    private static final class Loan extends ForeignAllocation {
        private final Runnable giveBack;
        private boolean isOver;

        Loan(OffHeapBuffer buffer) {
            super(buffer.size(), buffer.memory().address());
            giveBack = buffer.lend();
        }

        /** Arrow calls this after some failures to wrap, and not after others. */
        @Override
        protected synchronized void release0() {
            if (!isOver) {
                isOver = true;
                giveBack.run();
            }
        }
    }
}
