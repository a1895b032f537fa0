package io.firepanda.errors;

/** A name that does not exist or is ambiguous, or an argument of the wrong type. */
public final class BindingException extends FirepandaException {
    private static final long serialVersionUID = 1L;

    /** An error with this message. */
    public BindingException(String message) {
        super(message, null);
    }

    /** An error with this message and cause. */
    public BindingException(String message, Throwable cause) {
        super(message, cause);
    }

    @Override
    public String sqlState() {
        return "42000";
    }
}
