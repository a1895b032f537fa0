package io.firepanda.internal.exec.window;

import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.exec.aggregate.Measure;
import io.firepanda.internal.exec.kernel.Accumulator;
import io.firepanda.internal.plan.WindowCall;

/**
 * Completes the frames of one slice of a long partition. A frame such as {@code UNBOUNDED PRECEDING} has rows that the slice
 * does not hold. They always run to the edge of the partition or of a group of peers, so four aggregate states, taken from
 * the {@link PartitionSummary}, stand for all of them.
 */
final class FrameRemainder {
    private static final int PARTITION_BEFORE = 0;
    private static final int PEERS_BEFORE = 1;
    private static final int PEERS_AFTER = 2;
    private static final int PARTITION_AFTER = 3;

    private final Frames frames;
    private final Partitions input;
    private final Accumulator states;
    private final int[] sources = new int[Batch.CAPACITY];
    private final int[] targets = new int[Batch.CAPACITY];

    FrameRemainder(WindowCall call, Measure measure, Frames frames, Partitions input) {
        this.frames = frames;
        this.input = input;
        WindowMorsel slice = input.piece();
        PartitionSummary summary = input.summary();
        states = measure.accumulators().get();
        states.ensureGroups(PARTITION_AFTER + 1);
        summary.addTo(
                states,
                PARTITION_BEFORE,
                call,
                slice.partitions().from(),
                slice.read().from());
        summary.addTo(
                states, PEERS_BEFORE, call, slice.peers().from(), slice.read().from());
        summary.addTo(
                states, PEERS_AFTER, call, slice.read().to(), slice.peers().to());
        summary.addTo(
                states,
                PARTITION_AFTER,
                call,
                slice.read().to(),
                slice.partitions().to());
    }

    /** Group i of {@code results} is the frame of row {@code owners[first + i]}. */
    void addEarlierRows(Accumulator results, int[] owners, int first, int count) {
        int pending = 0;
        for (int group = 0; group < count; group++) {
            int start = frames.uncutStart(owners[first + group]);
            sources[pending] = start == input.partitions().start(0) ? PARTITION_BEFORE : PEERS_BEFORE;
            targets[pending] = group;
            pending += start < 0 ? 1 : 0;
        }
        results.merge(states, sources, targets, pending);
    }

    void addLaterRows(Accumulator results, int[] owners, int first, int count) {
        int pending = 0;
        for (int group = 0; group < count; group++) {
            int end = frames.uncutEnd(owners[first + group]);
            sources[pending] = end == input.partitions().end(0) ? PARTITION_AFTER : PEERS_AFTER;
            targets[pending] = group;
            pending += end > input.size() ? 1 : 0;
        }
        results.merge(states, sources, targets, pending);
    }
}
