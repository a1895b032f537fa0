package io.firepanda.internal.plan.function;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.text.TextFormatter;
import io.firepanda.internal.core.text.TextParser;
import io.firepanda.types.DataType;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the arguments on which a signature depends. {@code role} names the argument in an error. */
final class Constants {
    private Constants() {}

    /** The value of a constant VARCHAR, or the label of a constant ENUM, that is not NULL; otherwise null. */
    static @Nullable String text(Argument argument) {
        DataType type = argument.type();
        return type.kind() != DataType.Kind.VARCHAR && type.kind() != DataType.Kind.ENUM
                ? null
                : argument.constant()
                        .get()
                        .filter(value -> !value.isNull())
                        .map(value -> value.payload() instanceof Long code
                                ? type.labels().get(code.intValue())
                                : value.asString())
                        .orElse(null);
    }

    static Value require(Argument argument, String role) {
        return argument.constant().get().orElseThrow(() -> new BindingException(role + " must be constant"));
    }

    static Value requireValue(Argument argument, String role) {
        Value value = require(argument, role);
        if (value.isNull()) {
            throw new BindingException(role + " must not be NULL");
        }
        return value;
    }

    /** A constant list of one or more strings. */
    static List<String> texts(Argument argument, String role) {
        if (requireValue(argument, role).payload() instanceof List<?> items
                && !items.isEmpty()
                && items.stream().allMatch(String.class::isInstance)) {
            return items.stream().map(String.class::cast).toList();
        }
        throw new BindingException(role + " must be a list of one or more strings, none of them NULL");
    }

    /** A constant that is not NULL as the type that it will be cast to, by way of its text. */
    static Value cast(Value value, DataType type) {
        String text = TextFormatter.format(value, ZoneOffset.UTC);
        Value parsed = TextParser.parse(text, type);
        if (parsed == null) {
            throw new BindingException("Cannot cast '" + text + "' to " + type);
        }
        return parsed;
    }
}
