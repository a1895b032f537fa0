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
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads rows and structs as records or beans, and cells as objects of declared types. A property matches a column whose name
 * differs only in case, spaces and punctuation.
 */
public final class Records {
    private static final Pattern UNDERSCORE = Pattern.compile("_");
    private static final Pattern PUNCTUATION = Pattern.compile("[^\\p{L}\\p{M}\\p{N}]");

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
    public static <T> RowReader<T> reader(Schema schema, Class<T> type, JavaConversions conversions) {
        if (Shape.isComposite(type) && (schema.size() != 1 || conversions.forReading(type) == null)) {
            Shape shape = Shape.of(type);
            int[] sources = sources(shape, schema.names());
            Converter[] converters =
                    converters(shape, sources, schema::field, (field, wanted) -> ofColumn(field, wanted, conversions));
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
                            + type.getName()
                            + ". A class needs setters and a constructor without parameters, or a constructor that takes its properties.");
        }
        Converter only = ofColumn(schema.field(0), type, conversions);
        return (batch, row) -> (T) only.convert(batch[0].get(row));
    }

    /** As {@link #converter}, with errors that name the column. */
    public static Converter ofColumn(Field column, Type wanted, JavaConversions conversions) {
        Converter converter = converter(column.type(), wanted, conversions);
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
    public static Converter converter(DataType type, Type wanted, JavaConversions conversions) {
        Class<?> target = DeclaredTypes.classOf(wanted);
        JavaConversions.Conversion conversion = conversions.forReading(target);
        if (conversion != null) {
            Converter stored = converter(type, conversion.readAs(), conversions);
            return payload -> {
                Object value = stored.convert(payload);
                return value == null ? null : conversion.restore(value);
            };
        } else if (Optionals.isOptional(target)) {
            Converter content = converter(type, Optionals.contentOf(wanted), conversions);
            return payload -> Optionals.wrap(target, content.convert(payload));
        } else if (type.kind() == DataType.Kind.STRUCT && Shape.isComposite(target)) {
            return struct(type.fields(), Shape.of(target), conversions);
        }
        Converter container = Containers.converter(type, wanted, conversions);
        if (container != null) {
            return container;
        }
        boolean isNatural = ToJava.boxed(target).isAssignableFrom(ToJava.classOf(type));
        Function<Object, Object> natural = ToJava.converter(type);
        return payload ->
                isNatural && payload != null ? natural.apply(payload) : ToJava.object(new Value(type, payload), target);
    }

    private static Converter struct(List<Field> fields, Shape shape, JavaConversions conversions) {
        int[] sources = sources(shape, new Schema(fields).names());
        Converter[] converters = converters(
                shape, sources, fields::get, (field, wanted) -> converter(field.type(), wanted, conversions));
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
                .mapToInt(property -> match(nameAmong(property, columns), "component", columns, "column"))
                .toArray();
    }

    /** Kotlin's {@code isActive} is written as the bean property {@code active}, so it is read under either name. */
    private static String nameAmong(Shape.Property property, List<String> columns) {
        String name = property.name();
        boolean isFlag =
                ToJava.boxed(DeclaredTypes.classOf(property.type())) == Boolean.class && name.matches("is\\p{Lu}.*");
        return isFlag && alike(name, columns).length == 0 && alike(name.substring(2), columns).length > 0
                ? name.substring(2)
                : name;
    }

    private static Converter[] converters(
            Shape shape, int[] sources, IntFunction<Field> fields, BiFunction<Field, Type, Converter> make) {
        return IntStream.range(0, sources.length)
                .mapToObj(index -> make.apply(
                        fields.apply(sources[index]),
                        shape.writable().get(index).type()))
                .toArray(Converter[]::new);
    }

    /** The position of the one candidate that has a name, give or take case, spaces and punctuation. The nouns are for the error. */
    public static int match(String name, String noun, List<String> candidates, String candidateNoun) {
        int[] alike = alike(name, candidates);
        if (alike.length != 1) {
            throw new BindingException(
                    (alike.length == 0 ? "No " + candidateNoun + " matches" : "Several " + candidateNoun + "s match")
                            + " the " + noun + " " + Identifiers.quote(name) + "."
                            + Identifiers.suggestion(name, candidates));
        }
        return alike[0];
    }

    /** The candidates that match under the strictest spelling under which any does. */
    private static int[] alike(String name, List<String> candidates) {
        int exact = candidates.indexOf(name);
        if (exact >= 0) {
            return new int[] {exact};
        }
        int[] close = alikeWithout(UNDERSCORE, name, candidates);
        return close.length > 0 ? close : alikeWithout(PUNCTUATION, name, candidates);
    }

    private static int[] alikeWithout(Pattern ignored, String name, List<String> candidates) {
        String wanted = ignored.matcher(name).replaceAll("");
        return IntStream.range(0, candidates.size())
                .filter(index ->
                        ignored.matcher(candidates.get(index)).replaceAll("").equalsIgnoreCase(wanted))
                .toArray();
    }
}
