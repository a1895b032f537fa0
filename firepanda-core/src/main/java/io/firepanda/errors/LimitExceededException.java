package io.firepanda.errors;

/** A stated limit other than memory, such as the nesting depth of a statement, was passed. */
public final class LimitExceededException extends FirepandaException {
    private static final long serialVersionUID = 1L;

    /** An error with this message. */
    public LimitExceededException(String message) {
        super(message, null);
    }

    /** An error with this message and cause. */
    public LimitExceededException(String message, Throwable cause) {
        super(message, cause);
    }

    @Override
    public String sqlState() {
        return "54000";
    }
}
