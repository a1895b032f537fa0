package io.firepanda.internal.core;

import io.firepanda.internal.core.jit.OutOfLine;
import io.firepanda.internal.core.memory.Account;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Lets a loop that has no {@link QueryContext} notice that its statement should stop. Parsing, binding and the passes all
 * step through tokens or an arena, so their checks are there. A kernel spends the work that it does on long values.
 *
 * <p>The statement is found through the thread, because an arena or a table outlives it: a plan can still be printed
 * after its statement's time is up.
 */
public final class Checkpoint {
    /** A unit of work is a few nanoseconds, such as a byte compared. A check takes about 50 ns. */
    private static final long WORK_PER_CHECK = 1 << 20;

    /** A step of planning takes from nanoseconds to, on thousands of columns, a millisecond. */
    private static final long WORK_PER_STEP = WORK_PER_CHECK / 64;

    /** Threads that share a finished arena may race on this, which only moves a check. */
    private long work;

    /** Does some work, whose checkpoints throw once the given statement is cancelled. */
    public static <T extends @Nullable Object> T during(@Nullable QueryContext statement, Supplier<T> work) {
        return Account.during(statement == null ? null : statement.account(), work);
    }

    /** The statement that this thread is working for. */
    public static @Nullable QueryContext statement() {
        Account account = Account.current();
        return account == null ? null : (QueryContext) account.holder();
    }

    public void step() {
        spend(WORK_PER_STEP);
    }

    public void spend(long units) {
        work += units;
        if (work >= WORK_PER_CHECK) {
            work = 0;
            OutOfLine.run(Checkpoint::check);
        }
    }

    private static void check() {
        QueryContext statement = statement();
        if (statement != null) {
            statement.checkCancelled();
        }
    }
}
