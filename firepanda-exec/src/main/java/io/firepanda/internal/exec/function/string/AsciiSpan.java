package io.firepanda.internal.exec.function.string;

import io.firepanda.internal.core.text.Utf8;
import io.firepanda.internal.core.vector.BytesVector;
import org.jspecify.annotations.Nullable;

/**
 * A range of a vector's data that holds all of its rows and is all ASCII. A kernel can treat it as one text, and so avoid
 * a short loop with a mispredicted end for each row.
 */
record AsciiSpan(int start, int end) {
    /** A filter leaves gaps between rows. Reading them pays for as long as they are not most of the span. */
    private static final int MAX_SPREAD = 2;

    /** The span of the rows that are not NULL, or null if they are scattered or it is not ASCII. */
    static @Nullable AsciiSpan of(BytesVector text, int count) {
        int start = Integer.MAX_VALUE;
        int end = 0;
        long total = 0;
        for (int row = 0; row < count; row++) {
            if (!text.isNull(row)) {
                start = Math.min(start, text.start(row));
                end = Math.max(end, text.start(row) + text.length(row));
                total += text.length(row);
            }
        }
        return total > 0 && end - start <= MAX_SPREAD * total && Utf8.isAscii(text.data(), start, end)
                ? new AsciiSpan(start, end)
                : null;
    }
}
