package io.firepanda.internal.spark.dataset;

import static java.util.Objects.requireNonNull;

import io.firepanda.errors.DataException;
import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.text.TextFormatter;
import io.firepanda.internal.core.time.Dates;
import io.firepanda.internal.core.time.Timestamps;
import io.firepanda.internal.core.type.FormatType;
import io.firepanda.internal.core.type.TypeDescriptor;
import io.firepanda.internal.values.ToJava;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import io.firepanda.types.Interval;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.CalendarInterval;
import org.jspecify.annotations.Nullable;
import scala.jdk.javaapi.CollectionConverters;

/**
 * What a type is in a Dataset.
 *
 * @param object makes the value of a {@link Row} of a payload that is not null
 */
record ToSpark(org.apache.spark.sql.types.DataType type, Function<Object, Object> object) {
    /** Refuses a type that Spark cannot hold exactly. */
    static ToSpark of(DataType type) {
        return TypeDescriptor.of(type).format().accept(new Mapping(type));
    }

    @Nullable
    Object convert(@Nullable Object payload) {
        return payload == null ? null : object.apply(payload);
    }

    static StructType struct(List<Field> fields) {
        return DataTypes.createStructType(
                Lists.map(fields, field -> DataTypes.createStructField(field.name(), of(field.type()).type, true)));
    }

    private record Mapping(DataType type) implements FormatType.Visitor<ToSpark> {
        @Override
        public ToSpark nothing() {
            return new ToSpark(DataTypes.NullType, payload -> payload);
        }

        @Override
        public ToSpark bool() {
            return as(DataTypes.BooleanType, Boolean.class);
        }

        @Override
        public ToSpark integer(FormatType.Int format) {
            return switch (format.isSigned() ? format.bits() : 2 * format.bits()) {
                case Byte.SIZE -> as(DataTypes.ByteType, Byte.class);
                case Short.SIZE -> as(DataTypes.ShortType, Short.class);
                case Integer.SIZE -> as(DataTypes.IntegerType, Integer.class);
                case Long.SIZE -> as(DataTypes.LongType, Long.class);
                default -> decimal(new FormatType.Decimal(20, 0));
            };
        }

        @Override
        public ToSpark floatingPoint(FormatType.FloatingPoint format) {
            return format.bits() == Float.SIZE
                    ? as(DataTypes.FloatType, Float.class)
                    : as(DataTypes.DoubleType, Double.class);
        }

        @Override
        public ToSpark decimal(FormatType.Decimal format) {
            return new ToSpark(DataTypes.createDecimalType(format.precision(), format.scale()), payload -> {
                BigDecimal number = new BigDecimal(new Value(type, payload).unscaled(), format.scale());
                return checked(number, number.precision() <= format.precision(), payload);
            });
        }

        @Override
        public ToSpark bytes(FormatType.Bytes format) {
            return format.isText() ? json() : as(DataTypes.BinaryType, byte[].class);
        }

        @Override
        public ToSpark date() {
            return new ToSpark(
                    DataTypes.DateType,
                    payload -> checked(LocalDate.ofEpochDay((Long) payload), Dates.isFinite((Long) payload), payload));
        }

        @Override
        public ToSpark time() {
            throw refused("VARCHAR");
        }

        @Override
        public ToSpark timestamp(FormatType.Timestamp format) {
            if (format.unit() == TimeUnit.NANOSECONDS) {
                throw refused("TIMESTAMP");
            }
            ToSpark any = format.isAdjustedToUtc()
                    ? as(DataTypes.TimestampType, Instant.class)
                    : as(DataTypes.TimestampNTZType, LocalDateTime.class);
            return new ToSpark(
                    any.type,
                    payload -> checked(any.object.apply(payload), Timestamps.isFinite((Long) payload), payload));
        }

        @Override
        public ToSpark interval() {
            return new ToSpark(DataTypes.CalendarIntervalType, payload -> {
                Interval span = (Interval) payload;
                return new CalendarInterval(span.months(), span.days(), span.micros());
            });
        }

        @Override
        public ToSpark list() {
            ToSpark element = of(type.elementType());
            return new ToSpark(
                    DataTypes.createArrayType(element.type),
                    payload ->
                            ((List<?>) payload).stream().map(element::convert).toArray());
        }

        @Override
        public ToSpark array() {
            return list();
        }

        @Override
        public ToSpark struct() {
            List<ToSpark> fields = Lists.map(type.fields(), field -> of(field.type()));
            return new ToSpark(
                    ToSpark.struct(type.fields()),
                    payload -> RowFactory.create(IntStream.range(0, fields.size())
                            .mapToObj(field -> fields.get(field).convert(((List<?>) payload).get(field)))
                            .toArray()));
        }

        @Override
        public ToSpark map() {
            ToSpark key = of(type.keyType());
            ToSpark value = of(type.valueType());
            return new ToSpark(DataTypes.createMapType(key.type, value.type), payload -> {
                Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
                for (Object entry : (List<?>) payload) {
                    entries.put(key.convert(((List<?>) entry).get(0)), value.convert(((List<?>) entry).get(1)));
                }
                return CollectionConverters.asScala(entries);
            });
        }

        @Override
        public ToSpark uuid() {
            return json();
        }

        @Override
        public ToSpark json() {
            return new ToSpark(DataTypes.StringType, payload -> payload instanceof String ? payload : text(payload));
        }

        private ToSpark as(org.apache.spark.sql.types.DataType target, Class<?> wanted) {
            return new ToSpark(target, payload -> requireNonNull(ToJava.object(new Value(type, payload), wanted)));
        }

        private Object checked(Object converted, boolean fits, Object payload) {
            if (!fits) {
                throw new DataException("Spark cannot hold the " + type + " " + text(payload));
            }
            return converted;
        }

        private String text(Object payload) {
            return TextFormatter.format(new Value(type, payload), ZoneOffset.UTC);
        }

        private UnsupportedFeatureException refused(String instead) {
            return new UnsupportedFeatureException(
                    "The type " + type + " is not supported in a Spark Dataset. Cast it to " + instead + ".");
        }
    }
}
