package io.firepanda.internal.exec.expression;

import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.Vector;

/** An expression, compiled for one worker. */
@FunctionalInterface
public interface Evaluator {
    /** The value on each row of a batch that is not empty. The result lasts until the next call. */
    Vector evaluate(Batch batch);

    /** Evaluates each of {@code evaluators} into {@code results}, which it returns. */
    static Vector[] evaluateAll(Evaluator[] evaluators, Batch batch, Vector[] results) {
        for (int index = 0; index < evaluators.length; index++) {
            results[index] = evaluators[index].evaluate(batch);
        }
        return results;
    }
}
