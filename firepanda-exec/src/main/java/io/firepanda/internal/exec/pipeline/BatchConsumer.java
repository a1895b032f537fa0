package io.firepanda.internal.exec.pipeline;

import io.firepanda.internal.core.vector.Batch;

/** One worker's instance of an operator. */
@FunctionalInterface
public interface BatchConsumer {
    /** Takes a batch that is not empty. False means that no more rows of this morsel are wanted. */
    boolean accept(Batch batch);
}
