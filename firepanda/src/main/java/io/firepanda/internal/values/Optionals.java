package io.firepanda.internal.values;

import io.firepanda.errors.DataException;
import java.lang.reflect.Type;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** {@code Optional} and its primitive forms, which stand for their content, and when empty for NULL. */
final class Optionals {
    private static final Map<Class<?>, Type> PRIMITIVE_CONTENTS = Map.of(
            OptionalInt.class, Integer.class, OptionalLong.class, Long.class, OptionalDouble.class, Double.class);

    private Optionals() {}

    static boolean isOptional(Class<?> type) {
        return type == Optional.class || PRIMITIVE_CONTENTS.containsKey(type);
    }

    /** What an optional is declared to hold. */
    static Type contentOf(Type declared) {
        return PRIMITIVE_CONTENTS.getOrDefault(DeclaredTypes.classOf(declared), DeclaredTypes.argumentOf(declared, 0));
    }

    static @Nullable Object unwrap(Object optional) {
        if (optional instanceof OptionalInt number) {
            return number.isPresent() ? number.getAsInt() : null;
        } else if (optional instanceof OptionalLong number) {
            return number.isPresent() ? number.getAsLong() : null;
        } else if (optional instanceof OptionalDouble number) {
            return number.isPresent() ? number.getAsDouble() : null;
        }
        Object content = ((Optional<?>) optional).orElse(null);
        if (content != null && isOptional(content.getClass()) && unwrap(content) == null) {
            throw new DataException("An Optional that holds an empty one cannot be told from NULL");
        }
        return content;
    }

    static Object wrap(Class<?> type, @Nullable Object content) {
        if (type == OptionalInt.class) {
            return content == null ? OptionalInt.empty() : OptionalInt.of((Integer) content);
        } else if (type == OptionalLong.class) {
            return content == null ? OptionalLong.empty() : OptionalLong.of((Long) content);
        } else if (type == OptionalDouble.class) {
            return content == null ? OptionalDouble.empty() : OptionalDouble.of((Double) content);
        }
        return Optional.ofNullable(content);
    }
}
