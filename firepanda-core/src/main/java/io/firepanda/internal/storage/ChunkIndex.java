package io.firepanda.internal.storage;

import io.firepanda.internal.core.jit.OutOfLine;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.Selections;

/**
 * The rows of an {@link IntegerChunk} in buckets of neighbouring values. It finds candidates: every row with a wanted value, and
 * maybe others.
 *
 * <p>A value's code is the top {@value #CODE_BITS} bits of its distance from the least. The code's upper bits are the bucket, and
 * its lower ones are a tag, which is stored above the row's number so that most other values of the bucket are passed over.
 */
final class ChunkIndex {
    private static final int ROW_BITS = 17;
    private static final int ROW_MASK = (1 << ROW_BITS) - 1;

    /** A bucket of a full chunk then has about two values. With a quarter as many, keys that come in runs crowd them. */
    private static final int BUCKET_BITS = 16;

    private static final int CODE_BITS = BUCKET_BITS + Integer.SIZE - ROW_BITS;

    private final long min;
    private final int droppedBits;
    private final int tagBits;

    /** Where each bucket begins in {@link #entries}, and last their number. */
    private final int[] starts;

    private final int[] entries;

    /** Indexes the stored numbers, which lie from {@code min} to {@code max}, those under NULLs included. */
    ChunkIndex(PackedIntegers numbers, int rows, long min, long max) {
        assert rows <= ROW_MASK;
        int bits = Long.SIZE - Long.numberOfLeadingZeros(max - min);
        this.min = min;
        droppedBits = Math.max(0, bits - CODE_BITS);
        tagBits = Math.max(0, bits - droppedBits - BUCKET_BITS);
        starts = new int[(code(max) >>> tagBits) + 2];
        entries = new int[rows];
        long[] values = new long[Batch.CAPACITY];
        for (int first = 0; first < rows; first += values.length) {
            int count = Math.min(values.length, rows - first);
            numbers.read(first, count, values);
            OutOfLine.run(() -> count(values, count));
        }
        Selections.accumulate(starts);
        int[] next = starts.clone();
        for (int first = 0; first < rows; first += values.length) {
            int firstRow = first;
            int count = Math.min(values.length, rows - first);
            numbers.read(first, count, values);
            OutOfLine.run(() -> place(values, count, firstRow, next));
        }
    }

    /** The most that the index of so many rows takes. */
    static long bytes(int rows) {
        return (long) Integer.BYTES * (rows + (1 << BUCKET_BITS));
    }

    private int code(long value) {
        return (int) (value - min >>> droppedBits);
    }

    private void count(long[] values, int count) {
        for (int row = 0; row < count; row++) {
            starts[(code(values[row]) >>> tagBits) + 1]++;
        }
    }

    private void place(long[] values, int count, int firstRow, int[] next) {
        int tagMask = (1 << tagBits) - 1;
        for (int row = 0; row < count; row++) {
            int code = code(values[row]);
            entries[next[code >>> tagBits]++] = (code & tagMask) << ROW_BITS | firstRow + row;
        }
    }

    /** Sets the bit of each candidate for a range within the bounds, unless there are more than {@code most}. */
    boolean markRange(long from, long to, int most, long[] rows) {
        int first = starts[code(from) >>> tagBits];
        int end = starts[(code(to) >>> tagBits) + 1];
        if (end - first > most) {
            return false;
        }
        for (int entry = first; entry < end; entry++) {
            int row = entries[entry] & ROW_MASK;
            rows[row >>> 6] |= 1L << row;
        }
        return true;
    }

    /** As {@link #markRange}, for a run of keys. {@code most} limits the rows of their buckets. */
    boolean markKeys(long[] keys, int from, int to, int most, long[] rows) {
        if (OutOfLine.get(() -> fetchBuckets(keys, from, to)) > most) {
            return false;
        }
        for (int key = from; key < to; key++) {
            mark(code(keys[key]), rows);
        }
        return true;
    }

    /** Counts the entries of some keys' buckets, and brings them into the cache by a loop whose misses overlap. */
    private long fetchBuckets(long[] keys, int from, int to) {
        long count = 0;
        int fetched = 0;
        for (int key = from; key < to; key++) {
            int bucket = code(keys[key]) >>> tagBits;
            count += starts[bucket + 1] - starts[bucket];
            fetched |= entries[Math.min(starts[bucket], entries.length - 1)];
        }
        // One more makes no difference to the caller, and keeps the JIT from dropping the reads.
        return count + (fetched & 1);
    }

    private void mark(int code, long[] rows) {
        int tag = code & (1 << tagBits) - 1;
        int end = starts[(code >>> tagBits) + 1];
        // A while loop, which the JIT does not unroll: most buckets are too short to gain from that.
        int entry = starts[code >>> tagBits];
        while (entry < end) {
            int stored = entries[entry++];
            long isEqual = (stored >>> ROW_BITS ^ tag) - 1 >>> 31;
            rows[(stored & ROW_MASK) >>> 6] |= isEqual << stored;
        }
    }
}
