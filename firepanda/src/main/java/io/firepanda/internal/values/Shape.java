package io.firepanda.internal.values;

import static java.util.Objects.requireNonNull;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.DataException;
import io.firepanda.internal.core.Lists;
import io.firepanda.types.Interval;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How a record or a bean is taken apart, and put together. */
public final class Shape {
    private static final Pattern ACCESSOR = Pattern.compile("(get|is|set)(\\P{Ll}.*)");

    private static final ClassValue<Shape> SHAPES = new ClassValue<>() {
        @Override
        protected Shape computeValue(Class<?> type) {
            return type.isRecord() ? ofRecord(type) : ofBean(type);
        }
    };

    /** A record's component, a bean's getter or setter, a public field, or a parameter of a constructor. */
    public record Property(String name, Type type, AccessibleObject member) {
        public Property {
            // Where a module forbids this, public members still work, and the others fail with a message when they are
            // used.
            member.trySetAccessible();
        }

        @Nullable
        Object read(Object owner) {
            try {
                return member instanceof Field field ? field.get(owner) : ((Method) member).invoke(owner);
            } catch (ReflectiveOperationException e) {
                throw failure("The property " + name + " could not be read", e);
            }
        }
    }

    private final Class<?> type;
    private final List<Property> readable;
    private final List<Property> writable;
    private final @Nullable AllArguments creator;

    /** An object is made by the creator, and then filled by the setters. */
    private Shape(Class<?> type, List<Property> readable, @Nullable AllArguments creator, List<Property> setters) {
        this.type = type;
        this.readable = readable;
        this.creator = creator;
        this.writable = creator == null ? List.of() : Lists.concat(parameters(creator), setters);
    }

    public static Shape of(Class<?> type) {
        return SHAPES.get(type);
    }

    /** Whether a class stands for a row or a struct: a record, or a class that its constructor or its setters can fill. */
    public static boolean isComposite(Class<?> type) {
        if (type.isRecord()) {
            return type != Interval.class;
        }
        return !isOfThePlatform(type) && !type.isEnum() && !of(type).writable.isEmpty();
    }

    /** Whether the objects of a class are written as structs. Having a constructor is not enough for that, if nothing can be read. */
    static boolean isStruct(Class<?> type) {
        return isComposite(type)
                && (type.isRecord()
                        || !of(type).readable.isEmpty()
                        || requireNonNull(of(type).creator).names().isEmpty());
    }

    /** What can be read of an object, in the order of its declaration. */
    public List<Property> readable() {
        return readable;
    }

    /** What {@link #make} takes. */
    List<Property> writable() {
        return writable;
    }

    Object make(@Nullable Object[] values) {
        int passed = requireNonNull(creator).names().size();
        try {
            Object made =
                    creator.constructor().newInstance(passed == values.length ? values : Arrays.copyOf(values, passed));
            creator.checkPairing(made, values);
            for (int index = passed; index < values.length; index++) {
                ((Method) writable.get(index).member()).invoke(made, values[index]);
            }
            return made;
        } catch (ReflectiveOperationException e) {
            throw failure("A " + type.getSimpleName() + " could not be made", e);
        }
    }

    private static List<Property> parameters(AllArguments creator) {
        Constructor<?> constructor = creator.constructor();
        Class<?> owner = constructor.getDeclaringClass();
        // A compact constructor of a record has no generic signature.
        return IntStream.range(0, creator.names().size())
                .mapToObj(index -> new Property(
                        creator.names().get(index),
                        owner.isRecord()
                                ? owner.getRecordComponents()[index].getGenericType()
                                : constructor.getParameters()[index].getParameterizedType(),
                        constructor))
                .toList();
    }

    private static Shape ofRecord(Class<?> type) {
        List<RecordComponent> components = List.of(type.getRecordComponents());
        List<Property> properties = Lists.map(
                components,
                component -> new Property(component.getName(), component.getGenericType(), component.getAccessor()));
        Constructor<?> canonical = constructor(type, Lists.map(components, RecordComponent::getType));
        return new Shape(
                type,
                properties,
                new AllArguments(requireNonNull(canonical), Lists.map(properties, Property::name), List.of()),
                List.of());
    }

    private static @Nullable Constructor<?> constructor(Class<?> type, List<Class<?>> parameters) {
        return Stream.of(type.getDeclaredConstructors())
                .filter(candidate -> List.of(candidate.getParameterTypes()).equals(parameters))
                .findAny()
                .orElse(null);
    }

    private static Shape ofBean(Class<?> type) {
        List<Property> getters = new ArrayList<>();
        List<Property> setters = new ArrayList<>();
        for (Method method : type.getMethods()) {
            Matcher name = ACCESSOR.matcher(method.getName());
            if (!name.matches()
                    || Modifier.isStatic(method.getModifiers())
                    || isOfThePlatform(method.getDeclaringClass())) {
                continue;
            }
            String property = decapitalized(name.group(2));
            if (name.group(1).equals("set") && method.getParameterCount() == 1) {
                setters.add(new Property(property, method.getGenericParameterTypes()[0], method));
            } else if (method.getParameterCount() == 0 && isGetter(name.group(1), method.getReturnType())) {
                getters.add(new Property(property, method.getGenericReturnType(), method));
            }
        }
        List<Property> readable = oneEach(type, getters, List.of());
        List<Property> settable = oneEach(type, setters, readable);
        Constructor<?> empty = constructor(type, List.of());
        if (empty != null && !settable.isEmpty()) {
            return new Shape(type, readable, new AllArguments(empty, List.of(), List.of()), settable);
        }
        AllArguments creator = AllArguments.of(type);
        List<String> passed = creator == null ? List.of() : creator.names();
        return new Shape(
                type,
                readable.isEmpty() ? withoutGetters(type) : readable,
                creator,
                settable.stream()
                        .filter(setter -> passed.stream()
                                .noneMatch(name -> name.equalsIgnoreCase(setter.name())
                                        || name.equalsIgnoreCase("is" + setter.name())))
                        .toList());
    }

    /** Each field that is public, or that has a public method of its name, as a record's does. */
    private static List<Property> withoutGetters(Class<?> type) {
        List<Property> properties = new ArrayList<>();
        for (Field field : AllArguments.fieldsOf(type)) {
            Stream.of(type.getMethods())
                    .filter(method -> method.getName().equals(field.getName())
                            && method.getParameterCount() == 0
                            && method.getReturnType() == field.getType())
                    .<AccessibleObject>map(method -> method)
                    .findAny()
                    .or(() -> Modifier.isPublic(field.getModifiers()) ? Optional.of(field) : Optional.empty())
                    .ifPresent(member -> properties.add(new Property(field.getName(), field.getGenericType(), member)));
        }
        return properties;
    }

    private static boolean isGetter(String prefix, Class<?> result) {
        return prefix.equals("is")
                ? ToJava.boxed(result) == Boolean.class
                : prefix.equals("get") && result != void.class;
    }

    /**
     * Reflection lists methods in no fixed order, so properties go in that of their fields, and then by name. Of several
     * setters, the one that takes what the getter gives is used.
     */
    private static List<Property> oneEach(Class<?> type, List<Property> accessors, List<Property> getters) {
        List<String> fields = Lists.map(AllArguments.fieldsOf(type), Field::getName);
        Set<String> seen = new HashSet<>();
        return accessors.stream()
                .sorted(Comparator.comparingInt((Property property) ->
                                fields.contains(property.name()) ? fields.indexOf(property.name()) : fields.size())
                        .thenComparing(Property::name)
                        .thenComparing(property -> ((Method) property.member()).isBridge())
                        .thenComparing(property -> getters.stream()
                                .noneMatch(getter -> getter.name().equals(property.name())
                                        && getter.type().equals(property.type())))
                        .thenComparing(property -> property.member().toString()))
                .filter(property -> seen.add(property.name()))
                .toList();
    }

    /** As JavaBeans has it, {@code URL} keeps its capitals. */
    private static String decapitalized(String name) {
        return name.length() > 1 && Character.isUpperCase(name.charAt(1))
                ? name
                : Character.toLowerCase(name.charAt(0)) + name.substring(1);
    }

    static boolean isOfThePlatform(Class<?> type) {
        return type.getClassLoader() == null || type.getClassLoader().equals(ClassLoader.getPlatformClassLoader());
    }

    /** What the user's own code threw, if it did. */
    private static RuntimeException failure(String message, ReflectiveOperationException error) {
        if (error instanceof IllegalAccessException) {
            return new BindingException(message + ": make its class public and exported, or open its package", error);
        }
        return error instanceof InvocationTargetException && error.getCause() instanceof RuntimeException own
                ? own
                : new DataException(message, error);
    }
}
