package io.firepanda.internal.exec.expression;

import io.firepanda.internal.core.vector.Batch;
import java.util.List;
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

    /** The rows that pass all of one or more selectors, each of which sees only what those before it have left. */
    static Selector inSequence(List<Selector> selectors) {
        return (batch, rows, count, out) -> {
            int left = selectors.get(0).select(batch, rows, count, out);
            for (int index = 1; index < selectors.size() && left > 0; index++) {
                left = selectors.get(index).select(batch, out, left, out);
            }
            return left;
        };
    }
}
