package io.firepanda.internal.values;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.name.Identifiers;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The constructor that takes the properties of a class, as that of a Kotlin data class does, and the name of each parameter.
 *
 * @param fields where the class file has no names, the field that each parameter was paired with by type and order; otherwise empty
 */
record AllArguments(Constructor<?> constructor, List<String> names, List<Field> fields) {
    /** The longest constructor whose parameters can be named, or null if there is none, or if two are as long. */
    static @Nullable AllArguments of(Class<?> type) {
        boolean isInner = type.isMemberClass() && !Modifier.isStatic(type.getModifiers());
        if (isInner
                || Modifier.isAbstract(type.getModifiers())
                || type.isAnonymousClass()
                || type.isSynthetic()
                || Stream.of(Collection.class, Map.class, Number.class, CharSequence.class)
                        .anyMatch(other -> other.isAssignableFrom(type))) {
            return null;
        }
        List<AllArguments> found = Stream.of(type.getDeclaredConstructors())
                .filter(candidate -> candidate.getParameterCount() > 0
                        && !candidate.isSynthetic()
                        && !Modifier.isPrivate(candidate.getModifiers()))
                .map(AllArguments::named)
                .filter(Objects::nonNull)
                .toList();
        int most = found.stream()
                .mapToInt(candidate -> candidate.names.size())
                .max()
                .orElse(0);
        List<AllArguments> longest = found.stream()
                .filter(candidate -> candidate.names.size() == most)
                .toList();
        return longest.size() == 1 ? longest.get(0) : null;
    }

    /** The instance fields of a class in the order of their declaration, inherited ones first. */
    static List<Field> fieldsOf(Class<?> type) {
        List<Field> fields = new ArrayList<>();
        for (Class<?> owner = type; owner != null && !Shape.isOfThePlatform(owner); owner = owner.getSuperclass()) {
            fields.addAll(
                    0,
                    Stream.of(owner.getDeclaredFields())
                            .filter(field -> !field.isSynthetic() && !Modifier.isStatic(field.getModifiers()))
                            .toList());
        }
        return fields;
    }

    private static @Nullable AllArguments named(Constructor<?> constructor) {
        List<Parameter> parameters = List.of(constructor.getParameters());
        if (parameters.stream()
                .anyMatch(parameter -> parameter.isSynthetic()
                        || parameter.isImplicit()
                        || parameter.getType() == constructor.getDeclaringClass())) {
            return null;
        } else if (parameters.get(0).isNamePresent()) {
            return new AllArguments(constructor, Lists.map(parameters, Parameter::getName), List.of());
        }
        List<Field> free = fieldsOf(constructor.getDeclaringClass());
        List<Field> paired = new ArrayList<>();
        for (Parameter parameter : parameters) {
            Field field = free.stream()
                    .filter(candidate -> candidate.getType() == parameter.getType())
                    .findFirst()
                    .orElse(null);
            if (field == null) {
                return null;
            }
            field.trySetAccessible();
            free.remove(field);
            paired.add(field);
        }
        return new AllArguments(constructor, Lists.map(paired, Field::getName), paired);
    }

    /** The pairing with fields is a guess, so each object proves it: its fields must hold what was passed for them. */
    void checkPairing(Object made, @Nullable Object[] arguments) throws IllegalAccessException {
        for (int index = 0; index < fields.size(); index++) {
            if (!Objects.deepEquals(fields.get(index).get(made), arguments[index])) {
                throw new BindingException(
                        "The constructor of " + made.getClass().getName() + " does not store its argument "
                                + (index + 1)
                                + " unchanged in the field " + Identifiers.quote(names.get(index))
                                + ", and its parameters have no names. Compile it with -parameters, or in Kotlin with -java-parameters.");
            }
        }
    }
}
