package io.firepanda.internal.io.parquet.schema;

import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.core.type.FormatType;
import io.firepanda.internal.core.type.TypeDescriptor;
import io.firepanda.internal.core.type.Uuids;
import io.firepanda.internal.core.vector.Lane;
import io.firepanda.internal.io.binary.TypeHints;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import io.firepanda.types.Schema;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DateType;
import org.apache.parquet.format.DecimalType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.IntType;
import org.apache.parquet.format.JsonType;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.ListType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MapType;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.MilliSeconds;
import org.apache.parquet.format.NanoSeconds;
import org.apache.parquet.format.NullType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.StringType;
import org.apache.parquet.format.TimeType;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.UUIDType;

/** Describes a schema as Parquet does, with both the logical types and the converted ones that older readers know. */
public final class SchemaWriter {
    private static final int MAX_INT32_DIGITS = 9;

    private SchemaWriter() {}

    /** Puts in {@code hints} what the elements cannot say. */
    public static List<SchemaElement> write(Schema schema, List<KeyValue> hints) {
        List<SchemaElement> out = new ArrayList<>();
        out.add(new SchemaElement("schema").setNum_children(schema.size()));
        for (Field field : schema.fields()) {
            add(field.name(), field.type(), field.name(), out, hints);
        }
        return out;
    }

    private static void add(String name, DataType type, String column, List<SchemaElement> out, List<KeyValue> hints) {
        String hint = TypeHints.of(type);
        if (hint != null) {
            hints.add(new KeyValue(SchemaReader.hintKey(out.size())).setValue(hint));
        }
        SchemaElement element = new SchemaElement(name).setRepetition_type(FieldRepetitionType.OPTIONAL);
        out.add(element);
        TypeDescriptor.of(type).format().accept(new Annotator(element));
        if (type.kind() == DataType.Kind.MAP) {
            element.setNum_children(1);
            out.add(new SchemaElement("key_value")
                    .setRepetition_type(FieldRepetitionType.REPEATED)
                    .setNum_children(2));
            int key = out.size();
            add("key", type.keyType(), column, out, hints);
            out.get(key).setRepetition_type(FieldRepetitionType.REQUIRED);
            add("value", type.valueType(), column, out, hints);
        } else if (Lane.of(type) == Lane.LIST) {
            element.setNum_children(1);
            out.add(new SchemaElement("list")
                    .setRepetition_type(FieldRepetitionType.REPEATED)
                    .setNum_children(1));
            add("element", type.elementType(), column, out, hints);
        } else if (type.kind() == DataType.Kind.STRUCT) {
            if (type.isTuple() || type.fields().isEmpty()) {
                throw refusal("a struct without named fields", column, "a STRUCT that has them");
            }
            element.setNum_children(type.fields().size());
            type.fields().forEach(field -> add(field.name(), field.type(), column, out, hints));
        }
    }

    private static UnsupportedFeatureException refusal(String what, String column, String instead) {
        return new UnsupportedFeatureException(
                "Writing " + what + " to Parquet is not supported, since it has no such type." + " Cast the column "
                        + Identifiers.quoteIfNeeded(column) + " to " + instead);
    }

    /** Gives an element its physical, converted and logical types. */
    private record Annotator(SchemaElement element) implements FormatType.Visitor<SchemaElement> {
        @Override
        public SchemaElement nothing() {
            return element.setType(Type.INT32).setLogicalType(LogicalType.UNKNOWN(new NullType()));
        }

        @Override
        public SchemaElement bool() {
            return element.setType(Type.BOOLEAN);
        }

        @Override
        public SchemaElement integer(FormatType.Int type) {
            Type physical = type.bits() <= Integer.SIZE ? Type.INT32 : Type.INT64;
            if (type.isSigned() && type.bits() >= Integer.SIZE) {
                return element.setType(physical);
            }
            return annotate(
                    physical,
                    ConvertedType.valueOf((type.isSigned() ? "INT_" : "UINT_") + type.bits()),
                    LogicalType.INTEGER(new IntType((byte) type.bits(), type.isSigned())));
        }

        @Override
        public SchemaElement floatingPoint(FormatType.FloatingPoint type) {
            return element.setType(type.bits() == Float.SIZE ? Type.FLOAT : Type.DOUBLE);
        }

        @Override
        public SchemaElement decimal(FormatType.Decimal type) {
            Type physical = type.precision() <= MAX_INT32_DIGITS ? Type.INT32 : Type.INT64;
            if (type.precision() > Lane.MAX_LONG_PRECISION) {
                physical = Type.FIXED_LEN_BYTE_ARRAY;
                element.setType_length(2 * Long.BYTES);
            }
            element.setPrecision(type.precision()).setScale(type.scale());
            return annotate(
                    physical,
                    ConvertedType.DECIMAL,
                    LogicalType.DECIMAL(new DecimalType(type.scale(), type.precision())));
        }

        @Override
        public SchemaElement bytes(FormatType.Bytes type) {
            return type.isText()
                    ? annotate(Type.BYTE_ARRAY, ConvertedType.UTF8, LogicalType.STRING(new StringType()))
                    : element.setType(Type.BYTE_ARRAY);
        }

        @Override
        public SchemaElement date() {
            return annotate(Type.INT32, ConvertedType.DATE, LogicalType.DATE(new DateType()));
        }

        @Override
        public SchemaElement time() {
            return annotate(Type.INT64, ConvertedType.TIME_MICROS, LogicalType.TIME(new TimeType(false, micros())));
        }

        @Override
        public SchemaElement timestamp(FormatType.Timestamp type) {
            if (type.unit() == java.util.concurrent.TimeUnit.NANOSECONDS) {
                return element.setType(Type.INT64)
                        .setLogicalType(
                                LogicalType.TIMESTAMP(new TimestampType(false, TimeUnit.NANOS(new NanoSeconds()))));
            } else if (type.unit() != java.util.concurrent.TimeUnit.MICROSECONDS) {
                return annotate(
                        Type.INT64,
                        ConvertedType.TIMESTAMP_MILLIS,
                        LogicalType.TIMESTAMP(new TimestampType(false, TimeUnit.MILLIS(new MilliSeconds()))));
            }
            return annotate(
                    Type.INT64,
                    ConvertedType.TIMESTAMP_MICROS,
                    LogicalType.TIMESTAMP(new TimestampType(type.isAdjustedToUtc(), micros())));
        }

        @Override
        public SchemaElement interval() {
            return element.setType(Type.FIXED_LEN_BYTE_ARRAY)
                    .setType_length(3 * Integer.BYTES)
                    .setConverted_type(ConvertedType.INTERVAL);
        }

        @Override
        public SchemaElement list() {
            return element.setConverted_type(ConvertedType.LIST).setLogicalType(LogicalType.LIST(new ListType()));
        }

        @Override
        public SchemaElement struct() {
            return element;
        }

        @Override
        public SchemaElement uuid() {
            return element.setType(Type.FIXED_LEN_BYTE_ARRAY)
                    .setType_length(Uuids.BYTES)
                    .setLogicalType(LogicalType.UUID(new UUIDType()));
        }

        @Override
        public SchemaElement json() {
            return annotate(Type.BYTE_ARRAY, ConvertedType.JSON, LogicalType.JSON(new JsonType()));
        }

        @Override
        public SchemaElement map() {
            return element.setConverted_type(ConvertedType.MAP).setLogicalType(LogicalType.MAP(new MapType()));
        }

        @Override
        public SchemaElement array() {
            return list();
        }

        private SchemaElement annotate(Type physical, ConvertedType converted, LogicalType logical) {
            return element.setType(physical).setConverted_type(converted).setLogicalType(logical);
        }

        private static TimeUnit micros() {
            return TimeUnit.MICROS(new MicroSeconds());
        }
    }
}
