package io.firepanda.errors;

/** A value that cannot be computed, converted or read: an overflow, a bad cast, a broken row in a file. */
public final class DataException extends FirepandaException {
    private static final long serialVersionUID = 1L;

    /** An error with this message. */
    public DataException(String message) {
        super(message, null);
    }

    /** An error with this message and cause. */
    public DataException(String message, Throwable cause) {
        super(message, cause);
    }

    @Override
    public String sqlState() {
        return "22000";
    }
}
