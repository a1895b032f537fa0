package io.firepanda.internal.exec.window;

import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.exec.aggregate.Measure;
import io.firepanda.internal.exec.kernel.Accumulator;
import io.firepanda.internal.exec.pipeline.Workspace;
import io.firepanda.internal.exec.rows.RowSequence;
import io.firepanda.internal.exec.window.WindowMorsel.Span;
import io.firepanda.internal.plan.AggregateCall;
import io.firepanda.internal.plan.WindowCall;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the slices of long partitions need to know of the rows beyond them. The partitions are cut into segments at
 * every place that a slice names, and one pass finds each segment's aggregate states and number of peer groups.
 */
final class PartitionSummary {
    private final WindowPass pass;
    private final Map<WindowCall, Measure> measures = new HashMap<>();
    private final TreeMap<Long, Segment> segments = new TreeMap<>();

    private final Map<SliceCall, long[]> series = new ConcurrentHashMap<>();

    private record SliceCall(WindowMorsel slice, WindowCall call) {}

    private static final class Segment {
        final Map<WindowCall, Accumulator> states = new HashMap<>();
        final Span span;
        final long partitionEnd;

        /** How many of its rows are followed by one that is no peer. */
        int peerEnds;

        Segment(Span span, long partitionEnd) {
            this.span = span;
            this.partitionEnd = partitionEnd;
        }
    }

    PartitionSummary(WindowPass pass, RowSequence rows, List<WindowMorsel> pieces, Workspace workspace) {
        this.pass = pass;
        List<WindowMorsel> slices =
                pieces.stream().filter(WindowMorsel::isSlice).toList();
        if (slices.isEmpty()) {
            return;
        }
        summarizeSeries(rows, slices, workspace);
        for (WindowCall call : pass.calls()) {
            AggregateCall aggregate =
                    FrameExtent.of(call, pass.execution().exprs()).summarized();
            if (aggregate != null) {
                Measure measure = Measure.of(aggregate, pass::position, pass.execution());
                measures.put(call, call.ignoreNulls() ? measure.skippingNulls() : measure);
            }
        }
        boolean countsPeers =
                pass.calls().stream().anyMatch(call -> call.call().function().equals("dense_rank"));
        if (countsPeers || !measures.isEmpty()) {
            slices.stream()
                    .collect(Collectors.groupingBy(WindowMorsel::partitions))
                    .forEach(this::addSegments);
            List<Segment> all = List.copyOf(segments.values());
            pass.execution()
                    .scheduler()
                    .forEachTask(all.size(), rows.size(), index -> summarize(all.get(index), rows, countsPeers));
        }
    }

    /** One task for each call of a {@link SeriesFunction} and each partition. */
    private void summarizeSeries(RowSequence rows, List<WindowMorsel> slices, Workspace workspace) {
        List<Runnable> tasks = new ArrayList<>();
        for (WindowCall call : pass.calls()) {
            SeriesFunction function = SeriesFunction.of(call, pass);
            if (function != null) {
                slices.stream()
                        .collect(Collectors.groupingBy(WindowMorsel::partitions))
                        .values()
                        .forEach(partition -> tasks.add(() -> {
                            Iterator<long[]> summaries = function.summarize(rows, partition, workspace)
                                    .iterator();
                            partition.forEach(slice -> series.put(new SliceCall(slice, call), summaries.next()));
                        }));
            }
        }
        if (!tasks.isEmpty()) {
            pass.execution()
                    .scheduler()
                    .forEachTask(
                            tasks.size(), rows.size(), index -> tasks.get(index).run());
        }
    }

    /** What a {@link SeriesFunction} has found for a slice; null for whole partitions. */
    long @Nullable [] ofSeries(WindowCall call, WindowMorsel piece) {
        return series.get(new SliceCall(piece, call));
    }

    private void addSegments(Span partition, List<WindowMorsel> slices) {
        long[] cuts = slices.stream()
                .flatMap(slice -> Stream.of(slice.read(), slice.peers()))
                .flatMapToLong(span -> LongStream.of(span.from(), span.to()))
                .sorted()
                .distinct()
                .toArray();
        for (int cut = 1; cut < cuts.length; cut++) {
            segments.put(cuts[cut - 1], new Segment(new Span(cuts[cut - 1], cuts[cut]), partition.to()));
        }
    }

    private void summarize(Segment segment, RowSequence rows, boolean countsPeers) {
        Span span = segment.span;
        Batch batch = rows.read(span.from(), span.to());
        int[] zeros = new int[batch.size()];
        measures.forEach((call, measure) -> {
            Accumulator state = measure.accumulators().get();
            state.ensureGroups(1);
            measure.newFeeder(pass.inputTypes()).update(state, batch, zeros, true);
            // A state may still hold the values that it replaced. Its copy does not.
            Accumulator copy = measure.accumulators().get();
            copy.ensureGroups(1);
            copy.merge(state, new int[1], new int[1], 1);
            segment.states.put(call, copy);
        });
        if (countsPeers) {
            Batch andNext = rows.read(span.from(), Math.min(segment.partitionEnd, span.to() + 1));
            int[] numbers = Partitions.Runs.of(pass.vectors(andNext, pass.orderKeys()), andNext.size(), null)
                    .numbers();
            segment.peerEnds = numbers[numbers.length - 1];
        }
    }

    /** The aggregate that computes a call on slices, if its frames reach beyond them. */
    @Nullable
    Measure measure(WindowCall call) {
        return measures.get(call);
    }

    /** The peer groups that end before a slice's first row. */
    int peerGroupsBefore(WindowMorsel slice) {
        return segments.subMap(slice.partitions().from(), slice.read().from()).values().stream()
                .mapToInt(segment -> segment.peerEnds)
                .sum();
    }

    /** Adds the rows from {@code from} up to {@code to}, both named by a slice, to a group. */
    void addTo(Accumulator target, int group, WindowCall call, long from, long to) {
        int[] only = {0};
        int[] groups = {group};
        for (Segment segment : segments.subMap(from, to).values()) {
            target.merge(Objects.requireNonNull(segment.states.get(call)), only, groups, 1);
        }
    }
}
