package io.firepanda.internal.values;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.DataException;
import io.firepanda.errors.FirepandaException;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import io.firepanda.types.Schema;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads rows and structs as records or beans, and cells as objects of declared types. A property matches a column whose name
 * differs only in case and underscores.
 */
public final class Records {
    private Records() {}

    /** Makes an object of a {@link Value}'s payload. */
    @FunctionalInterface
    public interface Converter {
        @Nullable
        Object convert(@Nullable Object payload);
    }

    /** Makes an object of one row of a batch. */
    @FunctionalInterface
    public interface RowReader<T> {
        T read(Vector[] batch, int row);
    }

    /** Reads rows as records or beans, or those of one column as its values. */
    @SuppressWarnings({"unchecked", "NullAway"})
    public static <T> RowReader<T> reader(Schema schema, Class<T> type) {
        if (Shape.isComposite(type)) {
            Shape shape = Shape.of(type);
            int[] sources = sources(shape, schema.names());
            Converter[] converters = converters(shape, sources, schema::field, Records::ofColumn);
            return (batch, row) -> {
                @Nullable Object[] values = new Object[sources.length];
                for (int index = 0; index < sources.length; index++) {
                    values[index] = converters[index].convert(batch[sources[index]].get(row));
                }
                return (T) shape.make(values);
            };
        } else if (schema.size() != 1) {
            throw new BindingException(
                    "Rows of " + schema.size() + " columns can be read as records or beans, but not as "
                            + type.getName() + ". A bean needs setters, and a constructor without parameters.");
        }
        Converter only = ofColumn(schema.field(0), type);
        return (batch, row) -> (T) only.convert(batch[0].get(row));
    }

    /** As {@link #converter}, with errors that name the column. */
    public static Converter ofColumn(Field column, Type wanted) {
        Converter converter = converter(column.type(), wanted);
        return payload -> {
            try {
                return converter.convert(payload);
            } catch (DataException e) {
                throw new DataException(inColumn(column.name(), e), e);
            }
        };
    }

    static String inColumn(String name, FirepandaException error) {
        return "In the column " + Identifiers.quote(name) + ": " + error.getMessage();
    }

    /** Makes objects of a declared type, which must hold each value exactly. */
    public static Converter converter(DataType type, Type wanted) {
        Class<?> target = DeclaredTypes.classOf(wanted);
        if (Optionals.isOptional(target)) {
            Converter content = converter(type, Optionals.contentOf(wanted));
            return payload -> Optionals.wrap(target, content.convert(payload));
        } else if (type.kind() == DataType.Kind.STRUCT && Shape.isComposite(target)) {
            return struct(type.fields(), Shape.of(target));
        }
        Converter container = Containers.converter(type, wanted);
        if (container != null) {
            return container;
        }
        boolean isNatural = ToJava.boxed(target).isAssignableFrom(ToJava.classOf(type));
        Function<Object, Object> natural = ToJava.converter(type);
        return payload ->
                isNatural && payload != null ? natural.apply(payload) : ToJava.object(new Value(type, payload), target);
    }

    private static Converter struct(List<Field> fields, Shape shape) {
        int[] sources = sources(shape, new Schema(fields).names());
        Converter[] converters =
                converters(shape, sources, fields::get, (field, wanted) -> converter(field.type(), wanted));
        return payload -> {
            if (payload == null) {
                return null;
            }
            @Nullable Object[] values = new Object[sources.length];
            Arrays.setAll(values, index -> converters[index].convert(((List<?>) payload).get(sources[index])));
            return shape.make(values);
        };
    }

    private static int[] sources(Shape shape, List<String> columns) {
        return shape.writable().stream()
                .mapToInt(property -> match(property.name(), "component", columns, "column"))
                .toArray();
    }

    private static Converter[] converters(
            Shape shape, int[] sources, IntFunction<Field> fields, BiFunction<Field, Type, Converter> make) {
        return IntStream.range(0, sources.length)
                .mapToObj(index -> make.apply(
                        fields.apply(sources[index]),
                        shape.writable().get(index).type()))
                .toArray(Converter[]::new);
    }

    /** The position of the one candidate that has a name, give or take case and underscores. The nouns are for the error. */
    public static int match(String name, String noun, List<String> candidates, String candidateNoun) {
        int exact = candidates.indexOf(name);
        if (exact >= 0) {
            return exact;
        }
        int[] alike = IntStream.range(0, candidates.size())
                .filter(index -> candidates.get(index).replace("_", "").equalsIgnoreCase(name.replace("_", "")))
                .toArray();
        if (alike.length != 1) {
            throw new BindingException(
                    (alike.length == 0 ? "No " + candidateNoun + " matches" : "Several " + candidateNoun + "s match")
                            + " the " + noun + " " + Identifiers.quote(name) + "."
                            + Identifiers.suggestion(name, candidates));
        }
        return alike[0];
    }
}
