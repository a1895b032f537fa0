package io.firepanda.errors;

/** A query that needs more memory than it may use. The message names the operator. */
public final class MemoryLimitException extends FirepandaException {
    private static final long serialVersionUID = 1L;

    /** An error with this message. */
    public MemoryLimitException(String message) {
        super(message, null);
    }

    /** An error with this message and cause. */
    public MemoryLimitException(String message, Throwable cause) {
        super(message, cause);
    }

    @Override
    public String sqlState() {
        return "53200";
    }
}
