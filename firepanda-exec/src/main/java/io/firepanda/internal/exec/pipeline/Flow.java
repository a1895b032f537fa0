package io.firepanda.internal.exec.pipeline;

import io.firepanda.internal.core.scan.Scan;
import io.firepanda.internal.plan.PlanArena;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * The rows of a plan node, ready to run: pipelines that follow one another into one sink. UNION ALL has one for each
 * input, and a right join a last one for the build rows without a match.
 */
public record Flow(List<Pipeline> pipelines) {
    public static final Flow EMPTY = new Flow(List.of());

    /** Where a pipeline's rows come from. It is opened only when the pipelines before it are done. */
    public sealed interface Origin {}

    /** The morsels of a scan. */
    public record Scanned(Supplier<Scan> scan) implements Origin {}

    /** A whole flow, whose operators hold their memory only while it runs. */
    public record Deferred(Supplier<Flow> flow) implements Origin {}

    /**
     * An origin and the stages after it.
     *
     * @param serial whether one worker must take all its morsels, in order
     */
    public record Pipeline(Origin origin, List<Stage> stages, boolean serial) {}

    public static Flow of(Supplier<Scan> source) {
        return from(new Scanned(source));
    }

    public static Flow deferred(Supplier<Flow> flow) {
        return from(new Deferred(flow));
    }

    private static Flow from(Origin origin) {
        return new Flow(List.of(new Pipeline(origin, List.of(), false)));
    }

    public static Flow concat(List<Flow> flows) {
        return new Flow(flows.stream().flatMap(flow -> flow.pipelines.stream()).toList());
    }

    public Flow then(Stage stage) {
        return then(List.of(stage), false);
    }

    public Flow serial() {
        return then(List.of(), true);
    }

    Flow then(List<Stage> stages, boolean serial) {
        return map(pipeline ->
                new Pipeline(pipeline.origin, PlanArena.concat(pipeline.stages, stages), pipeline.serial || serial));
    }

    Flow mapOrigins(UnaryOperator<Origin> change) {
        return map(pipeline -> new Pipeline(change.apply(pipeline.origin), pipeline.stages, pipeline.serial));
    }

    private Flow map(UnaryOperator<Pipeline> change) {
        return new Flow(pipelines.stream().map(change).toList());
    }
}
