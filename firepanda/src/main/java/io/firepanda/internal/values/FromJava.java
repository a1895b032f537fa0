package io.firepanda.internal.values;

import static java.util.Objects.requireNonNull;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.DataException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.number.Decimals;
import io.firepanda.internal.core.text.TextFormatter;
import io.firepanda.internal.core.text.TextParser;
import io.firepanda.internal.core.type.Family;
import io.firepanda.internal.core.type.JavaMapping;
import io.firepanda.internal.core.type.JavaTimes;
import io.firepanda.internal.core.type.Range;
import io.firepanda.internal.core.type.TypeDescriptor;
import io.firepanda.internal.core.vector.Lane;
import io.firepanda.internal.core.vector.MapKeys;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import io.firepanda.types.Interval;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes a typed value of a Java object, as for a parameter or a literal. */
public final class FromJava {
    private FromJava() {}

    /** The value of an object, of the type that its class stands for. */
    public static Value value(@Nullable Object object) {
        return value(object, JavaConversions.BUILT_IN);
    }

    /** As {@link #value(Object)}, with an instance's conversions. */
    public static Value value(@Nullable Object object, JavaConversions conversions) {
        try {
            return object == null ? Value.nullOf(DataType.NULL) : present(object, conversions);
        } catch (ArithmeticException | DateTimeException e) {
            throw outOfRange(object, e);
        }
    }

    /** The payload of an object of a mapping's own class. */
    static Object payload(JavaMapping mapping, Object object) {
        try {
            return mapping.toPayload(object);
        } catch (ArithmeticException e) {
            throw outOfRange(object, e);
        }
    }

    private static Value present(Object object, JavaConversions conversions) {
        if (object instanceof BigDecimal decimal) {
            return decimal(decimal);
        } else if (object instanceof UUID) {
            return value(object.toString());
        }
        TypeDescriptor scalar =
                TypeDescriptor.ofJavaClass(object instanceof BigInteger ? BigInteger.class : object.getClass());
        return scalar == null
                ? other(object, conversions)
                : new Value(scalar.type(), requireNonNull(scalar.java()).toPayload(object));
    }

    /** Typed as the SQL literal of the same digits is, so that 0.05 is a DECIMAL(3,2). */
    private static Value decimal(BigDecimal number) {
        long scale = Math.max(0, number.scale());
        long whole = Math.max(0, (long) number.precision() - number.scale());
        if (whole + scale > DataType.MAX_PRECISION) {
            throw new DataException(
                    "The value " + number + " has more than the " + DataType.MAX_PRECISION + " digits of a DECIMAL");
        }
        DataType type =
                DataType.decimal((int) Math.min(DataType.MAX_PRECISION, Math.max(1, whole) + scale), (int) scale);
        return Value.exact(type, number.setScale((int) scale).unscaledValue());
    }

    /** An object whose class is no scalar type's own. */
    private static Value other(Object object, JavaConversions conversions) {
        JavaConversions.Conversion conversion = conversions.forWriting(object.getClass());
        if (conversion != null) {
            return value(conversion.store(object), conversions);
        } else if (object instanceof Number) {
            throw unsupported(object);
        } else if (object instanceof CharSequence || object instanceof Character) {
            return value(object.toString());
        } else if (object instanceof Enum<?> constant) {
            return Value.varchar(constant.name());
        } else if (object instanceof List<?> items) {
            return list(items, conversions);
        } else if (object instanceof Period period) {
            return value(new Interval(Math.toIntExact(period.toTotalMonths()), period.getDays(), 0));
        } else if (object instanceof Duration duration) {
            Duration cut = duration.truncatedTo(ChronoUnit.MICROS);
            return value(new Interval(0, 0, JavaTimes.micros(cut.getSeconds(), cut.getNano())));
        } else if (object instanceof OffsetDateTime time) {
            return value(time.toInstant());
        } else if (object instanceof ZonedDateTime time) {
            return value(time.toInstant());
        }
        return Shape.isStruct(object.getClass()) ? struct(object, conversions) : container(object, conversions);
    }

    private static Value container(Object object, JavaConversions conversions) {
        if (Optionals.isOptional(object.getClass())) {
            return value(Optionals.unwrap(object), conversions);
        } else if (object instanceof Set<?> members) {
            return list(members, conversions);
        } else if (object instanceof Map<?, ?> map) {
            return entries(map, conversions);
        } else if (object.getClass().isArray()) {
            Value list = list(
                    IntStream.range(0, Array.getLength(object))
                            .<@Nullable Object>mapToObj(index -> Array.get(object, index))
                            .toList(),
                    conversions);
            return list.type().elementType().equals(DataType.NULL)
                    ? new Value(DeclaredTypes.of(object.getClass(), conversions), list.payload())
                    : list;
        }
        throw unsupported(object);
    }

    private static Value entries(Map<?, ?> map, JavaConversions conversions) {
        List<Value> keys = new ArrayList<>();
        List<Value> values = new ArrayList<>();
        map.forEach((key, value) -> {
            keys.add(value(key, conversions));
            values.add(value(value, conversions));
        });
        DataType keyType = commonType(keys);
        DataType valueType = commonType(values);
        return new Value(
                DeclaredTypes.entries(keyType, valueType),
                IntStream.range(0, keys.size())
                        .mapToObj(index -> Arrays.<@Nullable Object>asList(
                                payloadAs(keys.get(index), keyType), payloadAs(values.get(index), valueType)))
                        .toList());
    }

    private static Value struct(Object object, JavaConversions conversions) {
        List<Field> declared = DeclaredTypes.of(object.getClass(), conversions).fields();
        List<Field> fields = new ArrayList<>();
        List<@Nullable Object> payloads = new ArrayList<>();
        for (Shape.Property property : Shape.of(object.getClass()).readable()) {
            Value member = value(conversions.reader(property).apply(object), conversions);
            DataType type = widen(declared.get(fields.size()).type(), member.type());
            fields.add(new Field(property.name(), type));
            payloads.add(payloadAs(member, type));
        }
        return new Value(DataType.struct(fields), Collections.unmodifiableList(payloads));
    }

    private static Value list(Collection<?> items, JavaConversions conversions) {
        List<Value> values =
                items.stream().map(item -> value(item, conversions)).toList();
        DataType element = commonType(values);
        return new Value(
                DataType.list(element),
                values.stream().map(value -> payloadAs(value, element)).toList());
    }

    /** The type that holds all the values exactly: theirs, with the digits of the widest for decimals. */
    public static DataType commonType(List<Value> values) {
        return values.stream().map(Value::type).reduce(DataType.NULL, FromJava::widen);
    }

    /** The type that holds the values of both exactly. */
    public static DataType widen(DataType left, DataType right) {
        if (left.equals(right) || right.kind() == DataType.Kind.NULL) {
            return left;
        } else if (left.kind() == DataType.Kind.NULL) {
            return right;
        } else if (left.isInteger() && right.isInteger()) {
            return range(left).contains(range(right)) ? left : right;
        } else if (left.kind() == DataType.Kind.LIST && right.kind() == DataType.Kind.LIST) {
            return DataType.list(widen(left.elementType(), right.elementType()));
        } else if (left.kind() == DataType.Kind.DECIMAL && right.kind() == DataType.Kind.DECIMAL) {
            int scale = Math.max(left.scale(), right.scale());
            int whole = Math.max(left.precision() - left.scale(), right.precision() - right.scale());
            return DataType.decimal(Math.min(DataType.MAX_PRECISION, whole + scale), scale);
        } else if (areStructs(left, right) && names(left).equals(names(right))) {
            return DataType.struct(IntStream.range(0, left.fields().size())
                    .mapToObj(index -> new Field(
                            left.fields().get(index).name(),
                            widen(
                                    left.fields().get(index).type(),
                                    right.fields().get(index).type())))
                    .toList());
        }
        throw new DataException("Values of the types " + left + " and " + right + " cannot share a column or a list");
    }

    /** A value's payload in another type, which must hold it exactly. */
    public static @Nullable Object payloadAs(Value value, DataType type) {
        if (value.isNull() || value.type().equals(type)) {
            return value.payload();
        } else if (Decimals.isExact(value.type()) && Decimals.isExact(type)) {
            if (value.payload() instanceof Long digits
                    && Lane.of(type) == Lane.LONG
                    && type.scale() >= value.type().scale()) {
                long factor = Decimals.powerOfTen(type.scale() - value.type().scale());
                Range range = range(type);
                if (digits >= range.longMin() / factor && digits <= range.longMax() / factor) {
                    return digits * factor;
                }
            }
            BigDecimal scaled = new BigDecimal(value.unscaled(), value.type().scale()).movePointRight(type.scale());
            BigInteger digits = scaled.toBigInteger();
            if (scaled.compareTo(new BigDecimal(digits)) == 0 && range(type).contains(digits)) {
                return Value.exact(type, digits).payload();
            }
        } else if (value.type().kind() == DataType.Kind.FLOAT && type.kind() == DataType.Kind.DOUBLE) {
            return value.payload();
        } else if (value.type().equals(DataType.VARCHAR)
                && (TypeDescriptor.of(type).isTextInJava() || type.equals(DataType.UUID))) {
            Value parsed = TextParser.parse(value.asString(), type);
            if (parsed != null) {
                return parsed.payload();
            }
        } else if (value.type().equals(DataType.TIMESTAMP)
                && TypeDescriptor.of(type).family() == Family.RESCALED_TIMESTAMP) {
            return payload(requireNonNull(TypeDescriptor.of(type).java()), requireNonNull(ToJava.object(value)));
        } else if (value.payload() instanceof List<?> items
                && value.type().kind() == DataType.Kind.LIST
                && Lane.of(type) == Lane.LIST
                && (type.kind() != DataType.Kind.ARRAY || items.size() == type.arrayLength())) {
            DataType from = value.type().elementType();
            Value converted = new Value(
                    type,
                    items.stream()
                            .map(item -> payloadAs(new Value(from, item), type.elementType()))
                            .toList());
            if (type.kind() == DataType.Kind.MAP) {
                MapKeys.check(converted.toVector().asList(), 0);
            }
            return converted.payload();
        } else if (areStructs(value.type(), type)) {
            List<?> members = (List<?>) requireNonNull(value.payload());
            List<String> names = names(value.type());
            return type.fields().stream()
                    .map(field -> {
                        int source = Records.match(field.name(), "field", names, "component");
                        return payloadAs(
                                new Value(value.type().fields().get(source).type(), members.get(source)), field.type());
                    })
                    .toList();
        }
        throw new DataException("The " + value.type() + " value " + TextFormatter.format(value, ZoneOffset.UTC)
                + " cannot be held exactly as " + type);
    }

    /** A value in another type, or null if that does not hold it. A number fits a type in which it has the same digits. */
    public static @Nullable Value fitted(Value value, DataType type) {
        try {
            boolean changesFamily = value.type().isNumeric()
                    && type.isNumeric()
                    && !(Decimals.isExact(value.type()) && Decimals.isExact(type));
            Value source = changesFamily ? sameDigits(value, type) : value;
            return new Value(type, payloadAs(source, type));
        } catch (DataException | BindingException doesNotFit) {
            return null;
        }
    }

    private static Value sameDigits(Value number, DataType type) {
        if (type.kind() == DataType.Kind.FLOAT
                && number.payload() instanceof Double wide
                && Float.toString(wide.floatValue()).equals(wide.toString())) {
            return value(wide.floatValue());
        }
        return value(ToJava.object(number, ToJava.classOf(type)));
    }

    private static boolean areStructs(DataType left, DataType right) {
        return left.kind() == DataType.Kind.STRUCT
                && right.kind() == DataType.Kind.STRUCT
                && left.fields().size() == right.fields().size();
    }

    private static List<String> names(DataType struct) {
        return Lists.map(struct.fields(), Field::name);
    }

    private static Range range(DataType type) {
        return TypeDescriptor.of(type).range();
    }

    private static DataException outOfRange(@Nullable Object object, RuntimeException cause) {
        return new DataException("The value " + object + " is out of range", cause);
    }

    private static BindingException unsupported(Object object) {
        return new BindingException("A " + object.getClass().getName() + " cannot be used as a value");
    }
}
