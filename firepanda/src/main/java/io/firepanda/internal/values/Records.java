package io.firepanda.internal.values;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.DataException;
import io.firepanda.internal.core.Identifiers;
import io.firepanda.internal.core.Value;
import io.firepanda.types.DataType;
import io.firepanda.types.Schema;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Java records as rows. A component matches a column whose name differs only in case and underscores. */
public final class Records {
    private static final Map<Class<?>, DataType> TYPES = typesByClass();

    private Records() {}

    private static Map<Class<?>, DataType> typesByClass() {
        Map<Class<?>, DataType> types = new HashMap<>();
        for (DataType type : List.of(
                DataType.BOOLEAN,
                DataType.TINYINT,
                DataType.SMALLINT,
                DataType.INTEGER,
                DataType.BIGINT,
                DataType.HUGEINT,
                DataType.FLOAT,
                DataType.DOUBLE,
                DataType.decimal(1, 0),
                DataType.VARCHAR,
                DataType.BLOB,
                DataType.DATE,
                DataType.TIME,
                DataType.TIMESTAMP,
                DataType.TIMESTAMPTZ,
                DataType.INTERVAL)) {
            types.put(ToJava.classOf(type), type);
        }
        types.putAll(Map.of(
                Character.class,
                DataType.VARCHAR,
                Duration.class,
                DataType.INTERVAL,
                OffsetDateTime.class,
                DataType.TIMESTAMPTZ));
        return types;
    }

    /** The narrowest type that a declared Java type stands for. The data may widen it, as a decimal's digits do. */
    public static DataType declaredType(Type declared) {
        if (declared instanceof ParameterizedType generic && generic.getRawType() == List.class) {
            return DataType.list(declaredType(generic.getActualTypeArguments()[0]));
        }
        return declared instanceof Class<?> type
                ? (type.isEnum() ? DataType.VARCHAR : TYPES.getOrDefault(ToJava.boxed(type), DataType.NULL))
                : DataType.NULL;
    }

    /** One component of each record. */
    public static List<@Nullable Object> component(RecordComponent component, Collection<?> records) {
        component.getAccessor().setAccessible(true);
        List<@Nullable Object> values = new ArrayList<>(records.size());
        try {
            for (Object record : records) {
                values.add(component.getAccessor().invoke(record));
            }
        } catch (ReflectiveOperationException e) {
            throw failure("The component " + component.getName() + " could not be read", e);
        }
        return values;
    }

    /** Makes records of rows that have the given columns. */
    public static <T> Function<IntFunction<Value>, T> maker(Class<T> type, List<String> columns) {
        RecordComponent[] components = type.getRecordComponents();
        int[] sources = Stream.of(components)
                .mapToInt(component -> columnOf(component.getName(), columns))
                .toArray();
        Type[] types =
                Stream.of(components).map(RecordComponent::getGenericType).toArray(Type[]::new);
        Constructor<T> constructor = constructor(type, components);
        return row -> {
            @Nullable Object[] arguments = new Object[sources.length];
            for (int index = 0; index < sources.length; index++) {
                arguments[index] = cell(row.apply(sources[index]), types[index], columns.get(sources[index]));
            }
            try {
                return constructor.newInstance(arguments);
            } catch (ReflectiveOperationException e) {
                throw failure("A " + type.getSimpleName() + " could not be made", e);
            }
        };
    }

    /** A value as an object of a declared type. An error names the column. */
    public static @Nullable Object cell(Value value, Type wanted, String column) {
        try {
            return convert(value, wanted);
        } catch (DataException e) {
            throw new DataException("In the column " + Identifiers.quote(column) + ": " + e.getMessage(), e);
        }
    }

    private static @Nullable Object convert(Value value, Type wanted) {
        DataType type = value.type();
        if (value.payload() instanceof List<?> items) {
            if (wanted instanceof ParameterizedType generic
                    && generic.getRawType() == List.class
                    && type.kind() == DataType.Kind.LIST) {
                return items.stream()
                        .map(item -> convert(new Value(type.elementType(), item), generic.getActualTypeArguments()[0]))
                        .toList();
            } else if (wanted instanceof Class<?> nested && nested.isRecord() && type.kind() == DataType.Kind.STRUCT) {
                return maker(nested, new Schema(type.fields()).names())
                        .apply(field -> new Value(type.fields().get(field).type(), items.get(field)));
            }
        }
        Type raw = wanted instanceof ParameterizedType generic ? generic.getRawType() : wanted;
        return ToJava.object(value, raw instanceof Class<?> target ? target : Object.class);
    }

    private static int columnOf(String component, List<String> columns) {
        int exact = columns.indexOf(component);
        int[] alike = IntStream.range(0, columns.size())
                .filter(column -> columns.get(column).replace("_", "").equalsIgnoreCase(component.replace("_", "")))
                .toArray();
        if (exact < 0 && alike.length != 1) {
            throw new BindingException(
                    (alike.length == 0 ? "No column matches" : "Several columns match") + " the component "
                            + Identifiers.quote(component) + "." + Identifiers.suggestion(component, columns));
        }
        return exact >= 0 ? exact : alike[0];
    }

    private static <T> Constructor<T> constructor(Class<T> type, RecordComponent[] components) {
        try {
            Constructor<T> constructor = type.getDeclaredConstructor(
                    Stream.of(components).map(RecordComponent::getType).toArray(Class<?>[]::new));
            constructor.setAccessible(true);
            return constructor;
        } catch (NoSuchMethodException e) {
            throw new IllegalStateException("Every record has a canonical constructor", e);
        }
    }

    /** What the user's own code threw, if it did. */
    private static RuntimeException failure(String message, ReflectiveOperationException error) {
        return error instanceof InvocationTargetException && error.getCause() instanceof RuntimeException own
                ? own
                : new DataException(message, error);
    }
}
