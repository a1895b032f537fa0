package io.firepanda.internal.core;

import io.firepanda.internal.core.vector.Vector;

/** A scalar function that the host program supplies, as the executor sees it. */
public interface HostFunction {
    String name();

    /** Computes {@code count} rows, none with a NULL argument, on any number of threads at once. */
    void apply(Vector[] arguments, Vector out, int count);
}
