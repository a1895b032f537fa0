package io.firepanda.internal.exec.function.statistic;

import com.tdunning.math.stats.MergingDigest;
import com.tdunning.math.stats.ScaleFunction;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * A t-digest that is fed runs of neighbouring values, each as one centroid. That was measured to take a third less time than feeding
 * it single values, which the library sorts slowly.
 */
final class Digest {
    /** With its buffers. */
    static final int BYTES = 72_000;

    /** A digest has at most about so many centroids. */
    private static final double COMPRESSION = 200;

    private static final int BUFFERED = 2048;

    /** A run in the middle of the buffer is 0.4% of it, which is half of a centroid there. */
    private static final int LONGEST_RUN = 8;

    /**
     * The library asserts, when it merges, that the least and the greatest centroid are single values. Part of a series of runs
     * breaks that, so a merge is forced between two series, before its buffer is full.
     */
    private static final int MAX_UNMERGED = 1200;

    private final MergingDigest centroids = new MergingDigest(COMPRESSION, 2 * MAX_UNMERGED);
    private final double[] buffer = new double[BUFFERED];
    private int count;
    private int unmerged;

    Digest() {
        // The default scale spends its centroids on the tails, and leaves the quartiles coarse.
        centroids.setScaleFunction(ScaleFunction.K_1);
    }

    /** As in DuckDB, it passes over NaN and the infinities. */
    void add(double value) {
        if (Double.isFinite(value)) {
            buffer[count++] = value;
            if (count == BUFFERED) {
                flush();
            }
        }
    }

    /** Takes in what another's {@link #toBytes} gave. */
    void add(byte[] bytes) {
        MergingDigest other = MergingDigest.fromBytes(ByteBuffer.wrap(bytes));
        centroids.add(other);
        endSeries(other.centroidCount());
    }

    private void endSeries(int added) {
        unmerged += added;
        if (unmerged > MAX_UNMERGED) {
            centroids.compress();
            unmerged = 0;
        }
    }

    /** Runs shorten toward the ends, down to single values, as centroids do. */
    private void flush() {
        Arrays.sort(buffer, 0, count);
        int runs = 0;
        for (int start = 0, length; start < count; start += length, runs++) {
            length = Math.min(LONGEST_RUN, 1 + Math.min(start, count - 1 - start) / LONGEST_RUN);
            double mean = 0;
            for (int index = start; index < start + length; index++) {
                mean += buffer[index] / length;
            }
            // Rounding must not move the mean of equal values.
            centroids.add(Math.max(buffer[start], Math.min(mean, buffer[start + length - 1])), length);
        }
        count = 0;
        endSeries(runs);
    }

    boolean isEmpty() {
        return count == 0 && centroids.size() == 0;
    }

    double quantile(double fraction) {
        flush();
        return centroids.quantile(fraction);
    }

    byte[] toBytes() {
        flush();
        ByteBuffer bytes = ByteBuffer.allocate(centroids.byteSize());
        centroids.asBytes(bytes);
        return bytes.array();
    }
}
