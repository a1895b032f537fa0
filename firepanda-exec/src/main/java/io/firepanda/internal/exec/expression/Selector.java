package io.firepanda.internal.exec.expression;

import io.firepanda.internal.core.vector.Batch;
import org.jspecify.annotations.Nullable;

/** A predicate, compiled for one worker. */
@FunctionalInterface
public interface Selector {
    /**
     * Selects the candidates for which the predicate is true. It is not evaluated on other rows.
     *
     * @param rows at least one candidate, or null for all rows
     * @param out receives the selection, and may be {@code rows}
     * @return the number of rows selected
     */
    int select(Batch batch, int @Nullable [] rows, int count, int[] out);
}
