package io.firepanda.internal.io.format;

import static java.util.Objects.requireNonNull;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.core.text.TextParser;
import io.firepanda.internal.core.type.TypeDescriptor;
import io.firepanda.types.DataType;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The options of a read or a write, by lower-case name. A getter refuses a value that is not of its type. */
public record Options(Map<String, String> values, TypeSyntax types) {
    /** No user gives this one. It stands for the setting, since what is remembered of a file depends on its options. */
    public static final String EXACT_TYPES = "exact_types";

    public Options {
        values = Map.copyOf(values);
    }

    /** Options outside an engine, which can name only the types without parameters, by their kinds. */
    public Options(Map<String, String> values) {
        this(values, TypeDescriptor::simpleType);
    }

    /** Refuses the first option that is not among {@code known}; the purpose is such as "reading CSV". */
    public void requireKnown(Collection<String> known, String purpose) {
        for (String name : new TreeMap<>(values).keySet()) {
            if (!known.contains(name)) {
                throw new UnsupportedFeatureException("The option " + name + " is not supported in " + purpose + "."
                        + Identifiers.suggestion(name, known));
            }
        }
    }

    /** The value of an option that goes by any of these names, or null. */
    public @Nullable String text(String... names) {
        List<String> given = Stream.of(names).filter(values::containsKey).toList();
        if (given.size() > 1) {
            throw new BindingException("The options " + String.join(" and ", given) + " are the same: give only one");
        }
        return given.isEmpty() ? null : values.get(given.get(0));
    }

    /** The options, with each that has one of these other names under its main one. */
    public Options withAliases(Map<String, String> aliases) {
        Map<String, String> renamed = new HashMap<>();
        values.forEach((name, value) -> {
            if (renamed.put(aliases.getOrDefault(name, name), value) != null) {
                throw new BindingException(
                        "The option " + aliases.getOrDefault(name, name) + " is given twice, under two of its names");
            }
        });
        return new Options(renamed, types);
    }

    public boolean has(String name) {
        return values.containsKey(name);
    }

    public boolean flag(String name, boolean otherwise) {
        Value value = parse(name, DataType.BOOLEAN, "true or false");
        return value == null ? otherwise : value.asLong() != 0;
    }

    public long integer(String name, long min, long max, long otherwise) {
        String expected = "a whole number from " + min + " to " + max;
        Value value = parse(name, DataType.BIGINT, expected);
        if (value != null && (value.asLong() < min || value.asLong() > max)) {
            throw invalid(name, expected);
        }
        return value == null ? otherwise : value.asLong();
    }

    /** One of some lower-case words, which may be given in any case. */
    public String choice(String name, List<String> choices, String otherwise) {
        String value = Identifiers.fold(values.getOrDefault(name, otherwise));
        if (has(name) && !choices.contains(value)) {
            throw new UnsupportedFeatureException("The value " + value + " of the option " + name
                    + " is not supported: give one of " + String.join(", ", choices));
        }
        return value;
    }

    /** The strings of a list, or one string alone; empty if the option is not given. */
    public List<String> list(String name) {
        String text = values.get(name);
        if (text == null || !text.startsWith("[")) {
            return text == null ? List.of() : List.of(text);
        }
        Value list = requireNonNull(parse(name, DataType.list(DataType.VARCHAR), "a list of strings"));
        return ((List<?>) requireNonNull(list.payload()))
                .stream()
                        .map(element -> element == null ? "NULL" : (String) element)
                        .toList();
    }

    /** The type that a name in an option stands for: a scalar type, or a list of such. */
    public DataType type(String name) {
        DataType type = types.parse(name);
        if (type == null || !isDeclarable(type)) {
            throw new UnsupportedFeatureException("The type " + name
                    + " is not supported in a file's options: read the column as VARCHAR and cast it");
        }
        return type;
    }

    private static boolean isDeclarable(DataType type) {
        return type.kind() == DataType.Kind.LIST
                ? isDeclarable(type.elementType())
                : !type.isNested() && !type.equals(DataType.NULL);
    }

    public BindingException invalid(String name, String expected) {
        return new BindingException("The option " + name + " must be " + expected + ", not '" + values.get(name) + "'");
    }

    private @Nullable Value parse(String name, DataType type, String expected) {
        String text = values.get(name);
        if (text == null) {
            return null;
        }
        Value value = TextParser.parse(text, type);
        if (value == null) {
            throw invalid(name, expected);
        }
        return value;
    }
}
