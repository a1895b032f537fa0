package io.firepanda.internal.exec.kernel;

import io.firepanda.errors.LimitExceededException;

/**
 * Bounds on what one call of a kernel builds. A kernel's scratch is outside the memory pool, so these keep a function
 * such as {@code repeat} or {@code range} from exhausting the heap.
 */
public final class SizeLimits {
    private static final int MAX_ELEMENTS = 1 << 26;
    private static final int MAX_BYTES = 1 << 29;

    private SizeLimits() {}

    /** Checks a number of list elements. */
    public static int elements(double count) {
        if (count > MAX_ELEMENTS) {
            throw new LimitExceededException(
                    "The lists of one batch cannot hold more than " + MAX_ELEMENTS + " elements");
        }
        return (int) count;
    }

    /** Checks a number of bytes of text. */
    public static int bytes(double count) {
        if (count > MAX_BYTES) {
            throw new LimitExceededException(
                    "A function cannot build more than " + (MAX_BYTES >> 20) + " MiB of text for one batch");
        }
        return (int) count;
    }
}
