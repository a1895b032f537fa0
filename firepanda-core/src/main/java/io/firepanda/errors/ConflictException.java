package io.firepanda.errors;

/**
 * A transaction that cannot commit, because another has changed the same row, key or name since it began. It has been rolled
 * back, and may succeed if it is run again.
 */
public final class ConflictException extends FirepandaException {
    private static final long serialVersionUID = 1L;

    /** An error with this message. */
    public ConflictException(String message) {
        super(message, null);
    }

    /** An error with this message and cause. */
    public ConflictException(String message, Throwable cause) {
        super(message, cause);
    }

    @Override
    public String sqlState() {
        return "40001";
    }
}
