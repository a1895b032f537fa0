package io.firepanda.internal.exec.pipeline;

import io.firepanda.internal.core.Lists;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * The rows of a pipeline, ready to run: segments whose rows follow one another into one sink. UNION ALL has one for each
 * input, and a right join a last one for the build rows without a match. Segments run side by side, unless one is
 * {@link Deferred} or serial.
 */
public record Flow(List<Segment> segments) {
    public static final Flow EMPTY = new Flow(List.of());

    /** Where a segment's rows come from. */
    public sealed interface Origin {}

    /** Morsels, which may be opened and read before the segments in front of them have ended. */
    public record Morsels(Supplier<MorselSource> source) implements Origin {}

    /** A barrier, and then a flow that is made only once all segments in front of it have ended. */
    public record Deferred(Supplier<Flow> flow) implements Origin {}

    /**
     * An origin and the stages after it.
     *
     * @param serial whether one worker must take all its morsels, in order, with no other segment running
     */
    public record Segment(Origin origin, List<Stage> stages, boolean serial) {}

    public static Flow of(Supplier<MorselSource> source) {
        return from(new Morsels(source));
    }

    public static Flow deferred(Supplier<Flow> flow) {
        return from(new Deferred(flow));
    }

    private static Flow from(Origin origin) {
        return new Flow(List.of(new Segment(origin, List.of(), false)));
    }

    public static Flow concat(List<Flow> flows) {
        return new Flow(flows.stream().flatMap(flow -> flow.segments.stream()).toList());
    }

    public Flow then(Stage stage) {
        return then(List.of(stage), false);
    }

    public Flow serial() {
        return then(List.of(), true);
    }

    /** These rows, and when they have all been consumed, those of another flow. */
    public Flow followedBy(Supplier<Flow> rest) {
        return concat(List.of(this, deferred(rest)));
    }

    Flow then(List<Stage> stages, boolean serial) {
        return map(
                segment -> new Segment(segment.origin, Lists.concat(segment.stages, stages), segment.serial || serial));
    }

    /** The same stages after other origins. */
    public Flow mapOrigins(UnaryOperator<Origin> change) {
        return map(segment -> new Segment(change.apply(segment.origin), segment.stages, segment.serial));
    }

    private Flow map(UnaryOperator<Segment> change) {
        return new Flow(Lists.map(segments, change));
    }
}
