package io.firepanda.internal.session;

import io.firepanda.internal.storage.Table;
import org.jspecify.annotations.Nullable;

/**
 * What a statement gave.
 *
 * @param rows a query's result, of which the receiver holds the one reference; null for other statements
 * @param changedRows how many rows were inserted or written
 */
public record Outcome(@Nullable Table rows, long changedRows) {
    static final Outcome NOTHING = new Outcome(null, 0);
}
