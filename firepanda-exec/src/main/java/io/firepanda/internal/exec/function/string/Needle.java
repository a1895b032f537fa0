package io.firepanda.internal.exec.function.string;

import io.firepanda.internal.core.Checkpoint;
import io.firepanda.internal.core.jit.OutOfLine;
import io.firepanda.internal.core.text.ByteWords;
import io.firepanda.internal.core.vector.BytesVector;
import io.firepanda.internal.exec.kernel.Compiled;
import io.firepanda.internal.exec.kernel.KernelCall;

/** A byte string to search for. Eight positions are tried at once, on the needle's first and last byte. */
final class Needle {

    private final byte[] bytes;
    private final long firstBytes;
    private final long lastBytes;
    private final Checkpoint checkpoint = new Checkpoint();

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

    byte firstByte() {
        return bytes[0];
    }

    /** Whether the needle is at this position, where there must be room for it. */
    boolean isAt(byte[] data, int position) {
        for (int index = 0; index < bytes.length; index++) {
            if (data[position + index] != bytes[index]) {
                checkpoint.spend(index);
                return false;
            }
        }
        return true;
    }

    /**
     * Writes 1 for each row that contains the needle, and 0 for the others and for NULL. Rows that lie back to back are
     * searched as one text, since the end of each short search is a mispredicted branch.
     */
    void flagRows(BytesVector text, int count, long[] flags) {
        byte[] data = text.data();
        if (bytes.length == 0 || !isOneRun(text, count)) {
            OutOfLine.run(() -> flagEachRow(text, count, flags));
            return;
        }
        int runEnd = text.start(count - 1) + text.length(count - 1);
        int found = findOutOfLine(data, text.start(0), runEnd);
        for (int row = 0; row < count; row++) {
            int end = text.start(row) + text.length(row);
            flags[row] = 0;
            if (found >= 0 && found < end) {
                flags[row] = found + bytes.length <= end ? 1 : 0;
                found = findOutOfLine(data, end, runEnd);
            }
        }
    }

    private void flagEachRow(BytesVector text, int count, long[] flags) {
        byte[] data = text.data();
        for (int row = 0; row < count; row++) {
            flags[row] =
                    !text.isNull(row) && find(data, text.start(row), text.start(row) + text.length(row)) >= 0 ? 1 : 0;
        }
    }

    private int findOutOfLine(byte[] data, int start, int end) {
        return OutOfLine.getAsInt(() -> find(data, start, end));
    }

    private static boolean isOneRun(BytesVector text, int count) {
        int gaps = text.mayHaveNulls() ? 1 : 0;
        for (int row = 1; row < count && gaps == 0; row++) {
            gaps = text.start(row) - text.start(row - 1) - text.length(row - 1);
        }
        return gaps == 0;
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
        for (at = nextCandidates(data, at, wordLimit);
                at < wordLimit;
                at = nextCandidates(data, at + Long.BYTES, wordLimit)) {
            for (long hits = candidates(data, at); hits != 0; hits &= hits - 1) {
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
        checkpoint.spend((end - start) / Long.BYTES);
        return -1;
    }

    /**
     * The first word with a candidate. The loop does nothing else, so that the JIT unrolls it and drops its range
     * checks.
     */
    private int nextCandidates(byte[] data, int from, int limit) {
        int at = from;
        while (at < limit && candidates(data, at) == 0) {
            at += Long.BYTES;
        }
        return at;
    }

    /** The top bit of each of eight positions at which the first and the last byte may match. */
    private long candidates(byte[] data, int at) {
        long differences =
                (ByteWords.get(data, at) ^ firstBytes) | (ByteWords.get(data, at + bytes.length - 1) ^ lastBytes);
        return (differences - ByteWords.ONES) & ~differences & ByteWords.HIGH_BITS;
    }
}
