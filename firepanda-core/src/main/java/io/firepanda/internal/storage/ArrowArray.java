package io.firepanda.internal.storage;

import io.firepanda.internal.core.memory.OffHeapBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A chunk's own memory, described as Arrow's C data interface describes an array. It is valid while the chunk is held.
 *
 * @param format the stored type in that interface's notation, which may be narrower than the column's: {@code "s"} for
 *     a BIGINT chunk of 16-bit values. With a dictionary, it is the type of the codes
 * @param buffers in Arrow's order. The first has the validity bits, and is empty if no row is NULL
 */
public record ArrowArray(
        String format,
        int length,
        int nullCount,
        List<OffHeapBuffer> buffers,
        List<ArrowArray> children,
        @Nullable ArrowArray dictionary) {}
