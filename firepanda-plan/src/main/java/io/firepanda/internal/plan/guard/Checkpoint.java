package io.firepanda.internal.plan.guard;

import io.firepanda.internal.core.QueryContext;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Lets parsing, binding and the passes notice that their statement should stop. All of them step through tokens or an
 * arena, so the checks are there and in none of their own loops.
 *
 * <p>The statement is found through the thread, because an arena outlives it: a plan can still be printed after its
 * statement's time is up.
 */
public final class Checkpoint {
    /** A step takes from nanoseconds to, on thousands of columns, a millisecond; a check takes about 50 ns. */
    private static final int STEPS_PER_CHECK = 64;

    private static final ThreadLocal<@Nullable QueryContext> STATEMENT = new ThreadLocal<>();

    /** Threads that share a finished arena may race on this, which only moves a check. */
    private int steps;

    /** Does some work, whose checkpoints throw once the given statement is cancelled. */
    public static <T extends @Nullable Object> T during(@Nullable QueryContext statement, Supplier<T> work) {
        QueryContext enclosing = STATEMENT.get();
        STATEMENT.set(statement);
        try {
            return work.get();
        } finally {
            STATEMENT.set(enclosing);
        }
    }

    static @Nullable QueryContext statement() {
        return STATEMENT.get();
    }

    public void step() {
        if (++steps % STEPS_PER_CHECK == 0) {
            QueryContext statement = STATEMENT.get();
            if (statement != null) {
                statement.checkCancelled();
            }
        }
    }
}
