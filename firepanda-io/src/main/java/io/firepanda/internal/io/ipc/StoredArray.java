package io.firepanda.internal.io.ipc;

import java.util.List;

/**
 * Where one array of a record batch lies in its {@link BufferSource}.
 *
 * @param children those in the same batch; for dictionary codes, the dictionary followed by the deltas that add to it
 */
record StoredArray(
        ArrayType type, int length, boolean hasNulls, Codec codec, List<Range> buffers, List<StoredArray> children) {
    record Range(long position, int length) {}

    enum Codec {
        NONE,
        LZ4_FRAME,
        ZSTD
    }
}
