package io.firepanda.internal.exec.function.string;

import io.firepanda.internal.core.Checkpoint;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.jit.OutOfLine;
import io.firepanda.internal.core.vector.ByteWords;
import io.firepanda.internal.core.vector.BytesVector;
import io.firepanda.internal.exec.kernel.KernelCall;
import io.firepanda.internal.exec.kernel.Row;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A byte string to search for. Eight positions are tried at once, on the needle's first and last byte. */
final class Needle {
    private final Checkpoint checkpoint = new Checkpoint();
    private byte[] bytes = new byte[0];
    private int offset;
    private int length;
    private long firstBytes;
    private long lastBytes;
    private @Nullable BlockSearch blocks;

    /** The empty string. */
    Needle() {}

    Needle(byte[] bytes) {
        reset(bytes, 0, bytes.length);
    }

    /** Becomes a range of an array, without copying it, so that each row may have a needle of its own. */
    Needle reset(byte[] data, int start, int count) {
        bytes = data;
        offset = start;
        length = count;
        firstBytes = count == 0 ? 0 : repeated(0);
        lastBytes = count == 0 ? 0 : repeated(count - 1);
        blocks = null;
        return this;
    }

    /** The needle in an argument, which holds until the next row's is asked for. */
    static Function<Row, Needle> in(KernelCall call, int position) {
        Value constant = call.constant(position);
        if (constant == null || constant.isNull()) {
            Needle each = new Needle();
            return row -> each.reset(row.data(position), row.start(position), row.length(position));
        }
        Needle same = new Needle(constant.asString().getBytes(StandardCharsets.UTF_8));
        return row -> same;
    }

    int length() {
        return length;
    }

    byte firstByte() {
        return bytes[offset];
    }

    /** A word with one of the needle's bytes in every lane. */
    long repeated(int index) {
        return ByteWords.ONES * (bytes[offset + index] & 0xFF);
    }

    /** Whether the needle is at this position, where there must be room for it. */
    boolean isAt(byte[] data, int position) {
        for (int index = 0; index < length; index++) {
            if (data[position + index] != bytes[offset + index]) {
                checkpoint.spend(index);
                return false;
            }
        }
        return true;
    }

    /**
     * Writes 1 for each row that contains the needle, and 0 for the others and for NULL. Rows that lie in order and close together
     * are searched as one text, since the end of each short search is a mispredicted branch.
     */
    void flagRows(BytesVector text, int count, long[] flags) {
        int end = length == 0 ? -1 : OutOfLine.getAsInt(() -> text.endIfClose(count));
        if (end < 0) {
            OutOfLine.run(() -> flagEachRow(text, count, flags));
            return;
        }
        BlockSearch search = blocks == null ? new BlockSearch(this) : blocks;
        blocks = search;
        search.open(text.data(), end);
        Arrays.fill(flags, 0, count, 0);
        OutOfLine.run(() -> flagOccurrences(text, count, search, flags));
    }

    private void flagOccurrences(BytesVector text, int count, BlockSearch search, long[] flags) {
        int found = -1;
        for (int row = 0; row < count; row++) {
            if (text.isNull(row)) {
                continue;
            }
            int start = text.start(row);
            if (found < start) {
                found = OutOfLine.getAsInt(() -> search.next(start));
                if (found < 0) {
                    return;
                }
            }
            flags[row] = found + length - 1 - start - text.length(row) >>> 31;
        }
    }

    private void flagEachRow(BytesVector text, int count, long[] flags) {
        byte[] data = text.data();
        for (int row = 0; row < count; row++) {
            flags[row] =
                    !text.isNull(row) && find(data, text.start(row), text.start(row) + text.length(row)) >= 0 ? 1 : 0;
        }
    }

    /** The position of the first occurrence within a range, or -1. */
    int find(byte[] data, int start, int end) {
        int last = length - 1;
        if (last <= 0) {
            return last < 0 ? start : findByte(data, start, end);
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

    /** As {@link #find}, for a needle of one byte, whose first candidate is an occurrence. */
    private int findByte(byte[] data, int start, int end) {
        int at = start;
        for (int wordLimit = Math.min(end, data.length - Long.BYTES + 1); at < wordLimit; at += Long.BYTES) {
            long hits = zeroLanes(ByteWords.get(data, at) ^ firstBytes);
            if (hits != 0) {
                int found = at + (Long.numberOfTrailingZeros(hits) >>> 3);
                return found < end ? found : -1;
            }
        }
        for (; at < end; at++) {
            if (data[at] == bytes[offset]) {
                return at;
            }
        }
        return -1;
    }

    /** The top bit of each lane that is zero, and maybe of some lanes above such a one. */
    static long zeroLanes(long word) {
        return (word - ByteWords.ONES) & ~word & ByteWords.HIGH_BITS;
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
        return zeroLanes((ByteWords.get(data, at) ^ firstBytes) | (ByteWords.get(data, at + length - 1) ^ lastBytes));
    }
}
