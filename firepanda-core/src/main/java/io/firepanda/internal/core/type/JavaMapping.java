package io.firepanda.internal.core.type;

import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.ToLongFunction;

/** The Java class of a scalar type's values, and the conversions between its objects and a vector's payloads. */
public final class JavaMapping {
    private final Class<?> javaClass;
    private final Function<Object, ?> toJava;
    private final Function<Object, ?> toPayload;

    private JavaMapping(Class<?> javaClass, Function<Object, ?> toJava, Function<Object, ?> toPayload) {
        this.javaClass = javaClass;
        this.toJava = toJava;
        this.toPayload = toPayload;
    }

    static <T> JavaMapping of(Class<T> javaClass, Function<Object, T> toJava, Function<T, ?> toPayload) {
        return new JavaMapping(javaClass, toJava, object -> toPayload.apply(javaClass.cast(object)));
    }

    /** For a type whose payload is a {@code Long}. */
    static <T> JavaMapping ofLong(Class<T> javaClass, LongFunction<T> toJava, ToLongFunction<T> toPayload) {
        return new JavaMapping(
                javaClass,
                payload -> toJava.apply((Long) payload),
                object -> toPayload.applyAsLong(javaClass.cast(object)));
    }

    /** For a type whose payload is the Java object, and which holds every object of the class. */
    static JavaMapping identity(Class<?> javaClass) {
        return new JavaMapping(javaClass, Function.identity(), Function.identity());
    }

    public Class<?> javaClass() {
        return javaClass;
    }

    public Object toJava(Object payload) {
        return toJava.apply(payload);
    }

    /**
     * The payload of an object of {@link #javaClass}.
     *
     * @throws ArithmeticException if the object is outside the type's range
     */
    public Object toPayload(Object object) {
        return toPayload.apply(object);
    }
}
