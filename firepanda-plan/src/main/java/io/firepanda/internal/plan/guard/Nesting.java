package io.firepanda.internal.plan.guard;

import io.firepanda.errors.LimitExceededException;

/** Bounds how deep a query nests, so that no walk of it or of its plan runs out of stack. */
public final class Nesting {
    /**
     * Levels of expressions and relations together. A chain of AND, OR or UNION ALL is one level, however long. A level
     * has been seen to take over 2 KB of the default stack of 1 MB.
     */
    public static final int MAX_DEPTH = 256;

    private Nesting() {}

    public static void check(int depth) {
        if (depth > MAX_DEPTH) {
            throw new LimitExceededException("The query is nested more than " + MAX_DEPTH + " levels deep");
        }
    }
}
