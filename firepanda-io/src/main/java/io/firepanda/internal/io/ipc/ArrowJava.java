package io.firepanda.internal.io.ipc;

import io.firepanda.internal.core.memory.RawMemory;

/**
 * The gate to Arrow Java's allocators and vectors. They use {@code sun.misc.Unsafe} and log through SLF4J, both of which may
 * print warnings, so only a user's call of an Arrow method may initialize them. IPC files need only Arrow's FlatBuffers.
 */
public final class ArrowJava {
    private ArrowJava() {}

    /** Throws if those classes cannot work in this JVM. */
    public static void require() {
        RawMemory.requireUnsafe("Exchanging Arrow vectors", "Arrow Java");
    }
}
