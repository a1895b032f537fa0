package io.firepanda.internal.exec.function.string;

import io.firepanda.internal.core.text.ByteWords;
import io.firepanda.internal.exec.kernel.Compiled;
import io.firepanda.internal.exec.kernel.KernelCall;

/** A byte string to search for. Eight positions are tried at once, on the needle's first and last byte. */
final class Needle {

    private final byte[] bytes;
    private final long firstBytes;
    private final long lastBytes;

    Needle(byte[] bytes) {
        this.bytes = bytes;
        firstBytes = bytes.length == 0 ? 0 : ByteWords.ONES * (bytes[0] & 0xFF);
        lastBytes = bytes.length == 0 ? 0 : ByteWords.ONES * (bytes[bytes.length - 1] & 0xFF);
    }

    /** The needle in an argument. */
    static Compiled<Needle> in(KernelCall call, int position) {
        return new Compiled<>(call, row -> new Needle(row.getBytes(position)), position);
    }

    int length() {
        return bytes.length;
    }

    /** Whether the needle is at this position, where there must be room for it. */
    boolean isAt(byte[] data, int position) {
        for (int index = 0; index < bytes.length; index++) {
            if (data[position + index] != bytes[index]) {
                return false;
            }
        }
        return true;
    }

    /** The position of the first occurrence within a range, or -1. */
    int find(byte[] data, int start, int end) {
        int last = bytes.length - 1;
        if (last < 0) {
            return start;
        }
        int limit = end - last;
        // A word may reach past the range, but not past the array.
        int wordLimit = Math.min(limit, data.length - last - Long.BYTES + 1);
        int at = start;
        for (; at < wordLimit; at += Long.BYTES) {
            long differences = (ByteWords.get(data, at) ^ firstBytes) | (ByteWords.get(data, at + last) ^ lastBytes);
            for (long hits = (differences - ByteWords.ONES) & ~differences & ByteWords.HIGH_BITS;
                    hits != 0;
                    hits &= hits - 1) {
                int candidate = at + (Long.numberOfTrailingZeros(hits) >>> 3);
                if (candidate < limit && isAt(data, candidate)) {
                    return candidate;
                }
            }
        }
        for (; at < limit; at++) {
            if (isAt(data, at)) {
                return at;
            }
        }
        return -1;
    }
}
