package io.firepanda.internal.values;

import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.type.JavaMapping;
import io.firepanda.internal.core.type.TypeDescriptor;
import io.firepanda.internal.core.vector.Lane;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The types that Java's declared types stand for. */
public final class DeclaredTypes {
    /** The names of the fields of a map's entry. */
    static final String KEY = "key";

    static final String VALUE = "value";

    private static final Map<Class<?>, DataType> SCALARS = scalars();

    private DeclaredTypes() {}

    private static Map<Class<?>, DataType> scalars() {
        Map<Class<?>, DataType> types = new HashMap<>();
        for (TypeDescriptor descriptor : TypeDescriptor.all()) {
            JavaMapping java = descriptor.java();
            if (java != null) {
                types.putIfAbsent(java.javaClass(), descriptor.type());
            }
        }
        List.of(Character.class, UUID.class).forEach(type -> types.put(type, DataType.VARCHAR));
        List.of(Duration.class, Period.class).forEach(type -> types.put(type, DataType.INTERVAL));
        List.of(OffsetDateTime.class, ZonedDateTime.class).forEach(type -> types.put(type, DataType.TIMESTAMPTZ));
        return types;
    }

    /** The narrowest type that a Java type stands for, or NULL if only its objects can tell. A decimal's digits widen it. */
    public static DataType of(Type declared, JavaConversions conversions) {
        return declared instanceof Class<?> type && Shape.isStruct(type)
                ? conversions.typeOfComposite(type)
                : of(declared, List.of(), conversions);
    }

    /** Whether a class is, or is above, one that the engine reads and writes without a conversion. */
    static boolean coversBuiltIn(Class<?> type) {
        return type.isPrimitive()
                || type.isArray()
                || Optionals.isOptional(type)
                || Stream.concat(SCALARS.keySet().stream(), Stream.of(ArrayList.class, HashSet.class, HashMap.class))
                        .anyMatch(type::isAssignableFrom);
    }

    static DataType of(Type declared, List<Class<?>> enclosing, JavaConversions conversions) {
        Class<?> type = classOf(declared);
        JavaConversions.Conversion conversion = conversions.forWriting(type);
        if (conversion != null) {
            return of(conversion.stored(), enclosing, conversions);
        } else if (type == List.class) {
            return DataType.list(of(elementOf(declared), enclosing, conversions));
        } else if (Shape.isStruct(type)) {
            return struct(type, enclosing, conversions);
        } else if (Optionals.isOptional(type)) {
            return of(Optionals.contentOf(declared), enclosing, conversions);
        } else if (isArrayOfElements(type) || (Set.class.isAssignableFrom(type) && Shape.isOfThePlatform(type))) {
            return DataType.list(of(elementOf(declared), enclosing, conversions));
        } else if (Map.class.isAssignableFrom(type) && Shape.isOfThePlatform(type)) {
            return entries(
                    of(argumentOf(declared, 0), enclosing, conversions),
                    of(argumentOf(declared, 1), enclosing, conversions));
        }
        return type.isEnum() ? DataType.VARCHAR : SCALARS.getOrDefault(ToJava.boxed(type), DataType.NULL);
    }

    /** The type of a map, which is also what Parquet's and Arrow's are read as. */
    static DataType entries(DataType key, DataType value) {
        return DataType.list(DataType.struct(List.of(new Field(KEY, key), new Field(VALUE, value))));
    }

    /** Whether a class is an array that stands for a LIST, which {@code byte[]} does not. */
    static boolean isArrayOfElements(Class<?> type) {
        return type.isArray() && type != byte[].class;
    }

    private static DataType struct(Class<?> type, List<Class<?>> enclosing, JavaConversions conversions) {
        List<Shape.Property> properties = Shape.of(type).readable();
        if (enclosing.contains(type) || properties.isEmpty()) {
            throw new UnsupportedFeatureException(
                    "A class that " + (properties.isEmpty() ? "has no property" : "holds itself") + ", such as "
                            + type.getName() + ", is not supported as a value");
        }
        List<Class<?>> deeper = Lists.concat(enclosing, List.of(type));
        return DataType.struct(Lists.map(
                properties, property -> new Field(property.name(), of(property.type(), deeper, conversions))));
    }

    /** The type of a column of a declared Java type under {@code exact_types}, given the one that it has by default. */
    public static DataType exact(Type declared, DataType usual, JavaConversions conversions) {
        Class<?> type = classOf(declared);
        JavaConversions.Conversion conversion = conversions.forWriting(type);
        if (conversion != null) {
            return exact(conversion.stored(), usual, conversions);
        } else if (Optionals.isOptional(type)) {
            return exact(Optionals.contentOf(declared), usual, conversions);
        } else if (type.isEnum()) {
            return DataType.enumOf(Stream.of(type.getEnumConstants())
                    .map(constant -> ((Enum<?>) constant).name())
                    .toList());
        } else if (usual.kind() == DataType.Kind.STRUCT && Shape.isStruct(type)) {
            List<Shape.Property> properties = Shape.of(type).readable();
            return DataType.struct(IntStream.range(0, properties.size())
                    .mapToObj(index -> new Field(
                            usual.fields().get(index).name(),
                            exact(
                                    properties.get(index).type(),
                                    usual.fields().get(index).type(),
                                    conversions)))
                    .toList());
        } else if (usual.kind() == DataType.Kind.LIST && Map.class.isAssignableFrom(type)) {
            List<Field> entry = usual.elementType().fields();
            return DataType.map(
                    exact(argumentOf(declared, 0), entry.get(0).type(), conversions),
                    exact(argumentOf(declared, 1), entry.get(1).type(), conversions));
        }
        return usual.kind() == DataType.Kind.LIST
                ? DataType.list(exact(elementOf(declared), usual.elementType(), conversions))
                : type == UUID.class ? DataType.UUID : usual;
    }

    /** Whether a declared type leaves nothing for the objects to tell. */
    public static boolean isWhole(DataType declared) {
        return switch (TypeDescriptor.of(declared).family()) {
            case NULL, DECIMAL -> false;
            case NESTED ->
                Lane.of(declared) == Lane.LIST
                        ? isWhole(declared.elementType())
                        : declared.fields().stream().allMatch(field -> isWhole(field.type()));
            default -> true;
        };
    }

    /** The class that all objects of a type have. */
    static Class<?> classOf(Type declared) {
        if (declared instanceof ParameterizedType generic) {
            return classOf(generic.getRawType());
        } else if (declared instanceof WildcardType wildcard) {
            return classOf(wildcard.getUpperBounds()[0]);
        } else if (declared instanceof GenericArrayType array) {
            return classOf(array.getGenericComponentType()).arrayType();
        }
        return declared instanceof Class<?> type ? type : Object.class;
    }

    /** What a collection or an array is declared to hold. */
    static Type elementOf(Type container) {
        if (container instanceof WildcardType wildcard) {
            return elementOf(wildcard.getUpperBounds()[0]);
        } else if (container instanceof GenericArrayType array) {
            return array.getGenericComponentType();
        }
        return container instanceof Class<?> type && type.isArray() ? type.componentType() : argumentOf(container, 0);
    }

    /** One of a generic type's arguments, or {@code Object} if it has none there. */
    static Type argumentOf(Type declared, int index) {
        if (declared instanceof WildcardType wildcard) {
            return argumentOf(wildcard.getUpperBounds()[0], index);
        }
        return declared instanceof ParameterizedType generic && index < generic.getActualTypeArguments().length
                ? generic.getActualTypeArguments()[index]
                : Object.class;
    }
}
