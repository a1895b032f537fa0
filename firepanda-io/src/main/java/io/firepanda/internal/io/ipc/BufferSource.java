package io.firepanda.internal.io.ipc;

import io.firepanda.internal.io.binary.ByteCursor;
import java.util.function.LongConsumer;

/** Where one thread finds the buffers of {@link StoredArray}s: in a file, or in a caller's vectors. */
interface BufferSource {
    /** Tells {@code reserve} each number of bytes that the result keeps, before it allocates them. */
    Contents load(StoredArray.Range range, StoredArray.Codec codec, LongConsumer reserve);

    /** One buffer. */
    interface Contents {
        /** Some of its bytes, or a {@link DataException} if it lacks them. */
        ByteCursor range(long start, long count);
    }
}
