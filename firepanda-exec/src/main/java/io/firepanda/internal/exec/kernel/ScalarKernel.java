package io.firepanda.internal.exec.kernel;

import io.firepanda.internal.core.vector.Vector;

/** A scalar function or a cast over whole vectors. An instance serves one call site in one worker, so it may keep scratch. */
@FunctionalInterface
public interface ScalarKernel {
    /**
     * Writes {@code count} results, at least one; it may exceed a batch, as for a list's elements. A strict function is
     * given no row with a NULL argument, unless it {@link #toleratesNulls}. The kernel may make results NULL, and may
     * borrow from its arguments.
     *
     * @param arguments a vector of {@code count} rows for each argument but a lambda; constants are repeated
     * @param out already reset to {@code count} rows
     */
    void apply(Vector[] arguments, Vector out, int count);

    /**
     * Whether a strict kernel takes NULL rows too, which saves compacting them away. They are then already NULL in
     * {@code out}, their arguments are undefined, and the kernel must not raise for them.
     */
    default boolean toleratesNulls() {
        return false;
    }
}
