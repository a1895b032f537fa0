package io.firepanda.internal.values;

import static java.util.Objects.requireNonNull;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.DataException;
import io.firepanda.types.Interval;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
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
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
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

    /** A record's component, or a bean's getter or setter. */
    public record Property(String name, Type type, Method method) {
        public @Nullable Object read(Object owner) {
            try {
                return method.invoke(owner);
            } catch (ReflectiveOperationException e) {
                throw failure("The property " + name + " could not be read", e);
            }
        }
    }

    private final Class<?> type;
    private final boolean isRecord;
    private final List<Property> readable;
    private final List<Property> writable;
    private final @Nullable Constructor<?> constructor;

    private Shape(Class<?> type, List<Property> readable, List<Property> writable, Class<?>... parameters) {
        this.type = type;
        this.isRecord = type.isRecord();
        this.readable = readable;
        this.writable = writable;
        this.constructor = Stream.of(type.getDeclaredConstructors())
                .filter(candidate -> Arrays.equals(candidate.getParameterTypes(), parameters))
                .findAny()
                .orElse(null);
        // Where a module forbids this, public members still work, and the others fail with a message when they are
        // used.
        Stream.concat(readable.stream(), writable.stream())
                .map(Property::method)
                .forEach(AccessibleObject::trySetAccessible);
        if (constructor != null) {
            constructor.trySetAccessible();
        }
    }

    public static Shape of(Class<?> type) {
        return SHAPES.get(type);
    }

    /** Whether a class stands for a row or a struct: a record, or a bean that can be made and filled. */
    public static boolean isComposite(Class<?> type) {
        if (type.isRecord()) {
            return type != Interval.class;
        }
        return !isOfThePlatform(type)
                && !type.isEnum()
                && of(type).constructor != null
                && !of(type).writable.isEmpty();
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
        try {
            if (isRecord) {
                return requireNonNull(constructor).newInstance(values);
            }
            Object bean = requireNonNull(constructor).newInstance();
            for (int index = 0; index < values.length; index++) {
                writable.get(index).method().invoke(bean, values[index]);
            }
            return bean;
        } catch (ReflectiveOperationException e) {
            throw failure("A " + type.getSimpleName() + " could not be made", e);
        }
    }

    private static Shape ofRecord(Class<?> type) {
        RecordComponent[] components = type.getRecordComponents();
        List<Property> properties = Stream.of(components)
                .map(component ->
                        new Property(component.getName(), component.getGenericType(), component.getAccessor()))
                .toList();
        return new Shape(
                type,
                properties,
                properties,
                Stream.of(components).map(RecordComponent::getType).toArray(Class<?>[]::new));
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
        return new Shape(type, readable, oneEach(type, setters, readable));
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
        List<String> fields = new ArrayList<>();
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            fields.addAll(
                    0,
                    Stream.of(owner.getDeclaredFields())
                            .map(field -> field.getName())
                            .toList());
        }
        Set<String> seen = new HashSet<>();
        return accessors.stream()
                .sorted(Comparator.comparingInt((Property property) ->
                                fields.contains(property.name()) ? fields.indexOf(property.name()) : fields.size())
                        .thenComparing(Property::name)
                        .thenComparing(property -> property.method().isBridge())
                        .thenComparing(property -> getters.stream()
                                .noneMatch(getter -> getter.name().equals(property.name())
                                        && getter.type().equals(property.type())))
                        .thenComparing(property -> property.method().toString()))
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
