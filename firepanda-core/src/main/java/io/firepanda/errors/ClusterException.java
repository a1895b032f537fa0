package io.firepanda.errors;

/** A distributed query that failed for a reason of the cluster's own, such as executors that were lost too often. */
public final class ClusterException extends FirepandaException {
    private static final long serialVersionUID = 1L;

    /** An error with this message and cause. */
    public ClusterException(String message, Throwable cause) {
        super(message, cause);
    }

    @Override
    public String sqlState() {
        return "58000";
    }
}
