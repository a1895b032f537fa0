package io.firepanda.errors;

/** A valid request that firepanda does not support. The message names the feature. */
public final class UnsupportedFeatureException extends FirepandaException {
    private static final long serialVersionUID = 1L;

    /** An error with this message. */
    public UnsupportedFeatureException(String message) {
        super(message, null);
    }

    /** An error with this message and cause. */
    public UnsupportedFeatureException(String message, Throwable cause) {
        super(message, cause);
    }

    @Override
    public String sqlState() {
        return "0A000";
    }
}
