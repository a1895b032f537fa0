package io.firepanda.internal.storage;

import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.ForeignAllocation;
import org.apache.arrow.memory.ReferenceManager;

/** Passes Arrow memory between allocators without copying it. */
public final class SharedBuffers {
    private SharedBuffers() {}

    /** A new reference on a buffer's memory, counted by {@code allocator}. The caller closes it. */
    public static ArrowBuf share(ArrowBuf buffer, BufferAllocator allocator) {
        if (buffer.capacity() == 0) {
            return allocator.getEmpty();
        }
        ReferenceManager references = buffer.getReferenceManager();
        if (references.getAllocator().getRoot().equals(allocator.getRoot())) {
            return references.retain(buffer, allocator);
        }
        ArrowBuf shared =
                allocator.wrapForeignAllocation(new ForeignAllocation(buffer.capacity(), buffer.memoryAddress()) {
                    @Override
                    protected void release0() {
                        references.release();
                    }
                });
        references.retain();
        return shared;
    }
}
