package io.firepanda.internal.exec.kernel;

/** A kernel that {@linkplain ScalarKernel#toleratesNulls takes NULL rows}. */
@FunctionalInterface
public interface NullTolerant extends ScalarKernel {
    /** Gives a lambda this type. */
    static ScalarKernel of(NullTolerant kernel) {
        return kernel;
    }

    @Override
    default boolean toleratesNulls() {
        return true;
    }
}
