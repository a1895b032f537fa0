package io.firepanda.internal.exec.physical;

import java.util.List;
import java.util.function.Consumer;

/**
 * Pipelines and their dependencies.
 *
 * @param pipelines those that end in a sink of their own, each after all that it depends on
 * @param output the last pipeline's operators, whose rows go to whoever runs the plan
 */
public record PhysicalPlan(List<Pipeline> pipelines, Operator output) {
    /** Visits the operators of every pipeline, those of recursive steps too. */
    public void forEachOperator(Consumer<Operator> action) {
        Consumer<Operator> descending = operator -> {
            action.accept(operator);
            if (operator instanceof Operator.Recursion recursion) {
                recursion.step().forEachOperator(action);
            }
        };
        pipelines.forEach(pipeline -> pipeline.input().forEach(descending));
        output.forEach(descending);
    }
}
