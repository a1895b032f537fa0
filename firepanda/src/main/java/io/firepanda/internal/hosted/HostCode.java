package io.firepanda.internal.hosted;

import static java.util.Objects.requireNonNull;

import io.firepanda.errors.CancelledException;
import io.firepanda.errors.DataException;
import io.firepanda.errors.FirepandaException;
import java.util.concurrent.Callable;

/** Calls a program's own code. */
final class HostCode {
    private HostCode() {}

    /** Gives its result, or reports its exception as that of {@code culprit}. */
    static <T> T call(String culprit, Callable<T> code) {
        try {
            return requireNonNull(code.call(), "it gave null");
        } catch (FirepandaException e) {
            throw e;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancelledException("The query was cancelled because its thread was interrupted");
        } catch (Exception | StackOverflowError e) {
            throw new DataException(culprit + " failed: " + e, e);
        }
    }
}
