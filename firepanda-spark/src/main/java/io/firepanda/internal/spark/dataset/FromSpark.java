package io.firepanda.internal.spark.dataset;

import static java.util.Objects.requireNonNull;

import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.time.Timestamps;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import io.firepanda.types.Interval;
import io.firepanda.types.Schema;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.CalendarIntervalType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DayTimeIntervalType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.YearMonthIntervalType;
import org.apache.spark.unsafe.types.CalendarInterval;
import org.jspecify.annotations.Nullable;

/**
 * What a Dataset's type is here. Values are taken from Spark's own rows, in which dates and times are plain counts, whatever the
 * JVM's zone and calendar.
 *
 * @param payload makes the payload of one of Spark's values that is not null
 */
record FromSpark(DataType type, Function<Object, Object> payload) {
    private static final Map<org.apache.spark.sql.types.DataType, DataType> WHOLE_NUMBERS = Map.of(
            DataTypes.ByteType, DataType.TINYINT,
            DataTypes.ShortType, DataType.SMALLINT,
            DataTypes.IntegerType, DataType.INTEGER,
            DataTypes.LongType, DataType.BIGINT,
            DataTypes.DateType, DataType.DATE,
            DataTypes.TimestampType, DataType.TIMESTAMPTZ,
            DataTypes.TimestampNTZType, DataType.TIMESTAMP,
            DataTypes.NullType, DataType.NULL);

    /** Refuses a type that has no like here. */
    static FromSpark of(org.apache.spark.sql.types.DataType type) {
        DataType whole = WHOLE_NUMBERS.get(type);
        if (whole != null) {
            return new FromSpark(whole, value -> ((Number) value).longValue());
        } else if (type instanceof BooleanType) {
            return new FromSpark(DataType.BOOLEAN, value -> (Boolean) value ? 1L : 0L);
        } else if (type instanceof FloatType || type instanceof DoubleType) {
            return new FromSpark(
                    type instanceof FloatType ? DataType.FLOAT : DataType.DOUBLE,
                    value -> ((Number) value).doubleValue());
        } else if (type instanceof DecimalType decimal && decimal.scale() >= 0) {
            DataType own = DataType.decimal(decimal.precision(), decimal.scale());
            return new FromSpark(
                    own,
                    value -> requireNonNull(Value.exact(
                                    own,
                                    ((Decimal) value)
                                            .toJavaBigDecimal()
                                            .setScale(own.scale())
                                            .unscaledValue())
                            .payload()));
        } else if (type instanceof StringType) {
            return new FromSpark(DataType.VARCHAR, Object::toString);
        } else if (type instanceof BinaryType) {
            return new FromSpark(DataType.BLOB, value -> new String((byte[]) value, StandardCharsets.ISO_8859_1));
        } else if (type instanceof YearMonthIntervalType
                || type instanceof DayTimeIntervalType
                || type instanceof CalendarIntervalType) {
            return new FromSpark(DataType.INTERVAL, FromSpark::interval);
        }
        return nested(type);
    }

    private static Interval interval(Object value) {
        if (value instanceof CalendarInterval span) {
            return new Interval(span.months, span.days, span.microseconds);
        }
        return value instanceof Long micros
                ? new Interval(0, (int) (micros / Timestamps.MICROS_PER_DAY), micros % Timestamps.MICROS_PER_DAY)
                : new Interval((Integer) value, 0, 0);
    }

    private static FromSpark nested(org.apache.spark.sql.types.DataType type) {
        if (type instanceof ArrayType array) {
            FromSpark element = of(array.elementType());
            return new FromSpark(
                    DataType.list(element.type), value -> element.all((ArrayData) value, array.elementType()));
        } else if (type instanceof MapType map) {
            FromSpark key = of(map.keyType());
            FromSpark item = of(map.valueType());
            return new FromSpark(DataType.map(key.type, item.type), value -> {
                List<@Nullable Object> keys = key.all(((MapData) value).keyArray(), map.keyType());
                List<@Nullable Object> items = item.all(((MapData) value).valueArray(), map.valueType());
                return IntStream.range(0, keys.size())
                        .mapToObj(entry -> Arrays.asList(keys.get(entry), items.get(entry)))
                        .toList();
            });
        } else if (type instanceof StructType struct && struct.size() > 0) {
            List<FromSpark> fields = fields(struct);
            return new FromSpark(
                    DataType.struct(schema(struct).fields()),
                    value -> IntStream.range(0, fields.size())
                            .mapToObj(field ->
                                    fields.get(field).at((InternalRow) value, field, struct.fields()[field].dataType()))
                            .toList());
        }
        throw new UnsupportedFeatureException(
                "Spark's type " + type.sql() + " is not supported. Cast the column in the Dataset.");
    }

    static List<FromSpark> fields(StructType struct) {
        return Stream.of(struct.fields()).map(field -> of(field.dataType())).toList();
    }

    static Schema schema(StructType struct) {
        return new Schema(Stream.of(struct.fields())
                .map(field -> new Field(field.name(), of(field.dataType()).type))
                .toList());
    }

    @Nullable
    Object at(SpecializedGetters values, int index, org.apache.spark.sql.types.DataType theirs) {
        return values.isNullAt(index) ? null : payload.apply(values.get(index, theirs));
    }

    private List<@Nullable Object> all(ArrayData values, org.apache.spark.sql.types.DataType theirs) {
        return IntStream.range(0, values.numElements())
                .<@Nullable Object>mapToObj(index -> at(values, index, theirs))
                .toList();
    }
}
