package io.firepanda.internal.values;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.text.TextFormatter;
import io.firepanda.internal.core.type.JavaMapping;
import io.firepanda.internal.core.type.TypeDescriptor;
import io.firepanda.internal.plan.function.Coercion;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import io.firepanda.types.Interval;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes the Java object that a value stands for. Infinite dates and times are the MIN and MAX of their classes. */
public final class ToJava {

    private static final Map<Class<?>, Class<?>> WRAPPERS = Map.of(
            boolean.class,
            Boolean.class,
            byte.class,
            Byte.class,
            short.class,
            Short.class,
            char.class,
            Character.class,
            int.class,
            Integer.class,
            long.class,
            Long.class,
            float.class,
            Float.class,
            double.class,
            Double.class);

    private static final Pattern UUID_TEXT = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    private static final ClassValue<Map<String, Object>> CONSTANTS = new ClassValue<>() {
        @Override
        protected Map<String, Object> computeValue(Class<?> type) {
            return Stream.of(type.getEnumConstants())
                    .collect(Collectors.toMap(constant -> ((Enum<?>) constant).name(), constant -> constant));
        }
    };

    private ToJava() {}

    /** The class of the objects of a type. */
    public static Class<?> classOf(DataType type) {
        JavaMapping scalar = TypeDescriptor.of(type).java();
        if (scalar != null) {
            return scalar.javaClass();
        }
        return !type.isNested() ? String.class : Coercion.isSequence(type) || type.isTuple() ? List.class : Map.class;
    }

    public static @Nullable Object object(Value value) {
        Object payload = value.payload();
        return payload == null ? null : converter(value.type()).apply(payload);
    }

    /** Makes objects of {@link #classOf} a type, of its payloads. */
    static Function<Object, Object> converter(DataType type) {
        JavaMapping scalar = TypeDescriptor.of(type).java();
        if (scalar != null) {
            return scalar::toJava;
        } else if (!type.isNested()) {
            return payload -> payload instanceof Long position ? type.labels().get(position.intValue()) : payload;
        } else if (type.kind() == DataType.Kind.MAP) {
            return payload -> map(type, (List<?>) payload);
        }
        return Coercion.isSequence(type)
                ? payload -> list(type.elementType(), (List<?>) payload)
                : payload -> struct(type, (List<?>) payload);
    }

    /** A value as an object of a class that holds it exactly; a primitive class gives its wrapper. */
    public static @Nullable Object object(Value value, Class<?> wanted) {
        Object natural = object(value);
        if (natural == null) {
            if (wanted.isPrimitive()) {
                throw new DataException("NULL cannot be read as " + wanted);
            }
            return null;
        }
        Class<?> target = boxed(wanted);
        Object converted = target.isInstance(natural) ? natural : convert(natural, target);
        if (converted == null) {
            throw new DataException("The " + value.type() + " value " + TextFormatter.format(value, ZoneOffset.UTC)
                    + " cannot be read exactly as " + wanted.getSimpleName());
        }
        return converted;
    }

    static Class<?> boxed(Class<?> type) {
        return type.isPrimitive() ? WRAPPERS.getOrDefault(type, type) : type;
    }

    private static @Nullable Object convert(Object natural, Class<?> target) {
        if (natural instanceof Number number) {
            return number(number, target);
        } else if (natural instanceof String name && target.isEnum()) {
            return CONSTANTS.get(target).get(name);
        } else if (natural instanceof UUID && target == String.class) {
            return natural.toString();
        } else if (natural instanceof String text && target == UUID.class) {
            return UUID_TEXT.matcher(text).matches() ? UUID.fromString(text) : null;
        } else if (natural instanceof Instant instant && target == ZonedDateTime.class) {
            return instant.equals(Instant.MAX) || instant.equals(Instant.MIN) ? null : instant.atZone(ZoneOffset.UTC);
        } else if (natural instanceof String text && target == Character.class) {
            return text.length() == 1 ? text.charAt(0) : null;
        } else if (natural instanceof Instant instant && target == OffsetDateTime.class) {
            return instant.equals(Instant.MAX)
                    ? OffsetDateTime.MAX
                    : instant.equals(Instant.MIN) ? OffsetDateTime.MIN : instant.atOffset(ZoneOffset.UTC);
        } else if (natural instanceof LocalDate date && target == LocalDateTime.class) {
            return date.atStartOfDay();
        } else if (natural instanceof LocalDateTime time && target == LocalDate.class) {
            return time.toLocalTime().equals(LocalTime.MIDNIGHT) ? time.toLocalDate() : null;
        } else if (natural instanceof Interval interval && target == Duration.class && interval.months() == 0) {
            return Duration.ofDays(interval.days()).plus(interval.micros(), ChronoUnit.MICROS);
        } else if (natural instanceof Interval interval && target == Period.class && interval.micros() == 0) {
            return Period.of(0, interval.months(), interval.days()).normalized();
        }
        return null;
    }

    /** A decimal is a double exactly if the double prints as the same digits. */
    private static @Nullable Object number(Number number, Class<?> target) {
        if (number instanceof Float && target == Double.class) {
            return number.doubleValue();
        } else if (number instanceof Double && target == Float.class) {
            return Double.compare(number.floatValue(), number.doubleValue()) == 0 ? (Object) number.floatValue() : null;
        } else if ((number instanceof Long || number instanceof Integer) && number.longValue() == number.intValue()) {
            if (target == Integer.class) {
                return number.intValue();
            } else if (target == Long.class) {
                return number.longValue();
            } else if (target == Double.class) {
                return number.doubleValue();
            }
        }
        try {
            BigDecimal exact = new BigDecimal(number.toString());
            Number converted = switch (target.getName()) {
                case "java.lang.Byte" -> Byte.valueOf(exact.byteValueExact());
                case "java.lang.Short" -> Short.valueOf(exact.shortValueExact());
                case "java.lang.Integer" -> Integer.valueOf(exact.intValueExact());
                case "java.lang.Long" -> Long.valueOf(exact.longValueExact());
                case "java.lang.Float" -> Float.valueOf(exact.floatValue());
                case "java.lang.Double" -> Double.valueOf(exact.doubleValue());
                case "java.math.BigInteger" -> exact.toBigIntegerExact();
                case "java.math.BigDecimal" -> exact;
                default -> null;
            };
            return converted != null && new BigDecimal(converted.toString()).compareTo(exact) == 0 ? converted : null;
        } catch (ArithmeticException | NumberFormatException notExact) {
            return null;
        }
    }

    private static List<?> list(DataType element, List<?> payloads) {
        Function<Object, Object> converter = converter(element);
        return payloads.stream()
                .<@Nullable Object>map(payload -> payload == null ? null : converter.apply(payload))
                .toList();
    }

    private static Map<?, ?> map(DataType type, List<?> entries) {
        Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
        for (Object entry : entries) {
            map.put(
                    object(new Value(type.keyType(), ((List<?>) entry).get(0))),
                    object(new Value(type.valueType(), ((List<?>) entry).get(1))));
        }
        return Collections.unmodifiableMap(map);
    }

    private static Object struct(DataType type, List<?> payloads) {
        List<@Nullable Object> values = new ArrayList<>();
        Map<String, @Nullable Object> byName = new LinkedHashMap<>();
        for (Field field : type.fields()) {
            Object member = object(new Value(field.type(), payloads.get(values.size())));
            values.add(member);
            byName.put(field.name(), member);
        }
        return type.isTuple() ? Collections.unmodifiableList(values) : Collections.unmodifiableMap(byName);
    }
}
