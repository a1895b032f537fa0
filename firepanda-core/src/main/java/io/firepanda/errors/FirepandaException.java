package io.firepanda.errors;

import org.jspecify.annotations.Nullable;

/** The base of every error that a query, a file or a call can cause. */
public abstract class FirepandaException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    FirepandaException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }

    /** The standard five-character SQLState of this kind of error. */
    public abstract String sqlState();
}
