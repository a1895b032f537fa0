package io.firepanda.internal.core;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Lets a loop that knows no {@link QueryContext}, such as a string search, stop with the statement that its thread works
 * for. A step is a few nanoseconds of work: a byte compared, or an element visited. Each instance is for one thread.
 */
public final class Effort {
    private static final long STEPS_BETWEEN_CHECKS = 1 << 20;
    private static final ThreadLocal<@Nullable QueryContext> STATEMENT = new ThreadLocal<>();

    private long steps;

    /** Does some work on this thread for a statement. */
    public static <T extends @Nullable Object> T onBehalfOf(QueryContext statement, Supplier<T> work) {
        QueryContext outer = STATEMENT.get();
        STATEMENT.set(statement);
        try {
            return work.get();
        } finally {
            STATEMENT.set(outer);
        }
    }

    /** Notes some steps, and now and then throws if the statement should stop. */
    public void spend(long more) {
        steps += more;
        if (steps >= STEPS_BETWEEN_CHECKS) {
            steps = 0;
            QueryContext statement = STATEMENT.get();
            if (statement != null) {
                statement.checkCancelled();
            }
        }
    }
}
