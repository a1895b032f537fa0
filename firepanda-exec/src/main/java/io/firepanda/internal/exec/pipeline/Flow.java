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

    /**
     * A source and the stages after it.
     *
     * @param source opened only when the pipelines before it are done
     * @param serial whether one worker must take all its morsels, in order
     */
    public record Pipeline(Supplier<Scan> source, List<Stage> stages, boolean serial) {}

    public static Flow of(Supplier<Scan> source) {
        return new Flow(List.of(new Pipeline(source, List.of(), false)));
    }

    public static Flow concat(List<Flow> flows) {
        return new Flow(flows.stream().flatMap(flow -> flow.pipelines.stream()).toList());
    }

    public Flow then(Stage stage) {
        return map(pipeline ->
                new Pipeline(pipeline.source, PlanArena.concat(pipeline.stages, List.of(stage)), pipeline.serial));
    }

    public Flow serial() {
        return map(pipeline -> new Pipeline(pipeline.source, pipeline.stages, true));
    }

    public Flow map(UnaryOperator<Pipeline> change) {
        return new Flow(pipelines.stream().map(change).toList());
    }
}
