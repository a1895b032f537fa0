package io.firepanda.errors;

/** A file that is missing, or that cannot or may not be read or written. */
public final class FileAccessException extends FirepandaException {
    private static final long serialVersionUID = 1L;

    /** An error with this message. */
    public FileAccessException(String message) {
        super(message, null);
    }

    /** An error with this message and cause. */
    public FileAccessException(String message, Throwable cause) {
        super(message, cause);
    }

    @Override
    public String sqlState() {
        return "58030";
    }
}
