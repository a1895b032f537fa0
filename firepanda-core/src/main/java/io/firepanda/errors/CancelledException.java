package io.firepanda.errors;

/** A query stopped by a timeout, a cancel or an interrupt. */
public final class CancelledException extends FirepandaException {
    private static final long serialVersionUID = 1L;

    /** An error with this message. */
    public CancelledException(String message) {
        super(message, null);
    }

    /** An error with this message and cause. */
    public CancelledException(String message, Throwable cause) {
        super(message, cause);
    }

    @Override
    public String sqlState() {
        return "57014";
    }
}
