package io.firepanda.internal.core.jit;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Calls code that the JIT must compile apart from its caller. It is for calls that are made once a batch, at about
 * 10 ns each.
 *
 * <p>Left alone, HotSpot inlines a chain of operators with all their loops into each method that drives one. Such
 * a method takes up to a second to compile, and is thrown away when the next query takes another branch. The one
 * compiler thread of a small machine is then busy for minutes, while new loops wait for it in code that is ten
 * times slower. HotSpot has no annotation against that for libraries, but it cannot see through a method handle
 * that is not a constant.
 */
public final class OutOfLine {
    // Not final, or the JIT would take them for constants.
    private static MethodHandle run = handle(Runnable.class, "run", void.class);
    private static MethodHandle getAsInt = handle(IntSupplier.class, "getAsInt", int.class);
    private static MethodHandle get = handle(Supplier.class, "get", Object.class);

    private OutOfLine() {}

    public static void run(Runnable work) {
        try {
            run.invokeExact(work);
        } catch (Throwable e) {
            throw unchecked(e);
        }
    }

    public static int getAsInt(IntSupplier work) {
        try {
            return (int) getAsInt.invokeExact(work);
        } catch (Throwable e) {
            throw unchecked(e);
        }
    }

    @SuppressWarnings("unchecked")
    public static <T extends @Nullable Object> T get(Supplier<T> work) {
        try {
            return (T) get.invokeExact(work);
        } catch (Throwable e) {
            throw unchecked(e);
        }
    }

    private static MethodHandle handle(Class<?> owner, String name, Class<?> result) {
        try {
            return MethodHandles.publicLookup().findVirtual(owner, name, MethodType.methodType(result));
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    /** What a method handle threw, of a method that has no checked exception. */
    public static RuntimeException unchecked(Throwable thrown) {
        if (thrown instanceof Error error) {
            throw error;
        }
        return thrown instanceof RuntimeException runtime ? runtime : new IllegalStateException(thrown);
    }
}
