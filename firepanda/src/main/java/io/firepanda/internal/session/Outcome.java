package io.firepanda.internal.session;

import io.firepanda.internal.storage.Table;
import org.jspecify.annotations.Nullable;

/**
 * What a statement gave.
 *
 * @param rows a query's result or that of RETURNING, of which the receiver holds the one reference; null for other statements
 * @param changedRows how many rows were inserted, updated, deleted or written
 */
public record Outcome(@Nullable Table rows, long changedRows) {
    static final Outcome NOTHING = new Outcome(null, 0);

    /** Frees the rows, if nobody is to read them. */
    public void release() {
        if (rows != null) {
            rows.release();
        }
    }
}
