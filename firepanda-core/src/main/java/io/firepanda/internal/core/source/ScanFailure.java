package io.firepanda.internal.core.source;

import io.firepanda.errors.FirepandaException;

/**
 * A fault that a scan's batch met in reading a column late, deep inside some operator. The wrapper carries it past
 * {@code TRY}, which would turn a damaged file into NULLs, and past a stage that would try again on a reader that has
 * moved on. Whoever drives the scan throws the {@link #fault}.
 */
public final class ScanFailure extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final FirepandaException fault;

    public ScanFailure(FirepandaException fault) {
        super(fault);
        this.fault = fault;
    }

    public FirepandaException fault() {
        return fault;
    }
}
