package io.firepanda.internal.core;

/** Something was used after its close, which another thread may have done at any moment before. */
public final class ClosedException extends IllegalStateException {
    private static final long serialVersionUID = 1;

    private final boolean isInstance;

    private ClosedException(String message, boolean isInstance) {
        super(message);
        this.isInstance = isInstance;
    }

    public static ClosedException instance() {
        return new ClosedException("This Firepanda has been closed", true);
    }

    public static ClosedException frame() {
        return new ClosedException("The frame has been closed", false);
    }

    /** Whether it is the whole instance that is closed. */
    public boolean isInstance() {
        return isInstance;
    }
}
