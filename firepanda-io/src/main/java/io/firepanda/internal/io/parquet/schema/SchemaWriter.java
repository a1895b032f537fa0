package io.firepanda.internal.io.parquet.schema;

import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.core.vector.Lane;
import io.firepanda.internal.io.binary.StoredValues;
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
import org.apache.parquet.format.ListType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.NullType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.StringType;
import org.apache.parquet.format.TimeType;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.format.Type;

/** Describes a schema as Parquet does, with both the logical types and the converted ones that older readers know. */
public final class SchemaWriter {
    private static final int MAX_INT32_DIGITS = 9;

    private SchemaWriter() {}

    public static List<SchemaElement> write(Schema schema) {
        List<SchemaElement> out = new ArrayList<>();
        out.add(new SchemaElement("schema").setNum_children(schema.size()));
        for (Field field : schema.fields()) {
            add(field.name(), field.type(), field.name(), out);
        }
        return out;
    }

    private static void add(String name, DataType type, String column, List<SchemaElement> out) {
        SchemaElement element = new SchemaElement(name).setRepetition_type(FieldRepetitionType.OPTIONAL);
        out.add(element);
        if (type.kind() == DataType.Kind.LIST) {
            element.setNum_children(1)
                    .setConverted_type(ConvertedType.LIST)
                    .setLogicalType(LogicalType.LIST(new ListType()));
            out.add(new SchemaElement("list")
                    .setRepetition_type(FieldRepetitionType.REPEATED)
                    .setNum_children(1));
            add("element", type.elementType(), column, out);
        } else if (type.kind() == DataType.Kind.STRUCT) {
            if (type.isTuple() || type.fields().isEmpty()) {
                throw refusal("a struct without named fields", column, "a STRUCT that has them");
            }
            element.setNum_children(type.fields().size());
            type.fields().forEach(field -> add(field.name(), field.type(), column, out));
        } else {
            DataType written = type.equals(DataType.HUGEINT) ? StoredValues.HUGEINT_AS_WRITTEN : type;
            element.setType(physical(written));
            annotate(element, written);
        }
    }

    private static Type physical(DataType type) {
        return switch (type.kind()) {
            case BOOLEAN -> Type.BOOLEAN;
            case NULL, TINYINT, SMALLINT, INTEGER, DATE -> Type.INT32;
            case BIGINT, TIME, TIMESTAMP, TIMESTAMPTZ -> Type.INT64;
            case FLOAT -> Type.FLOAT;
            case DOUBLE -> Type.DOUBLE;
            case VARCHAR, BLOB -> Type.BYTE_ARRAY;
            case INTERVAL -> Type.FIXED_LEN_BYTE_ARRAY;
            case DECIMAL ->
                type.precision() <= MAX_INT32_DIGITS
                        ? Type.INT32
                        : Lane.of(type) == Lane.LONG ? Type.INT64 : Type.FIXED_LEN_BYTE_ARRAY;
            case HUGEINT, LIST, STRUCT -> throw new IllegalArgumentException(type + " is not a leaf");
        };
    }

    private static void annotate(SchemaElement element, DataType type) {
        TimeUnit micros = TimeUnit.MICROS(new MicroSeconds());
        switch (type.kind()) {
            case NULL -> element.setLogicalType(LogicalType.UNKNOWN(new NullType()));
            case TINYINT ->
                annotate(element, ConvertedType.INT_8, LogicalType.INTEGER(new IntType((byte) Byte.SIZE, true)));
            case SMALLINT ->
                annotate(element, ConvertedType.INT_16, LogicalType.INTEGER(new IntType((byte) Short.SIZE, true)));
            case VARCHAR -> annotate(element, ConvertedType.UTF8, LogicalType.STRING(new StringType()));
            case DATE -> annotate(element, ConvertedType.DATE, LogicalType.DATE(new DateType()));
            case TIME -> annotate(element, ConvertedType.TIME_MICROS, LogicalType.TIME(new TimeType(false, micros)));
            case TIMESTAMP, TIMESTAMPTZ ->
                annotate(
                        element,
                        ConvertedType.TIMESTAMP_MICROS,
                        LogicalType.TIMESTAMP(new TimestampType(type.equals(DataType.TIMESTAMPTZ), micros)));
            case INTERVAL -> element.setConverted_type(ConvertedType.INTERVAL).setType_length(3 * Integer.BYTES);
            case DECIMAL -> {
                annotate(
                        element,
                        ConvertedType.DECIMAL,
                        LogicalType.DECIMAL(new DecimalType(type.scale(), type.precision())));
                element.setPrecision(type.precision()).setScale(type.scale());
                if (element.getType() == Type.FIXED_LEN_BYTE_ARRAY) {
                    element.setType_length(2 * Long.BYTES);
                }
            }
            default -> {}
        }
    }

    private static void annotate(SchemaElement element, ConvertedType converted, LogicalType logical) {
        element.setConverted_type(converted).setLogicalType(logical);
    }

    private static UnsupportedFeatureException refusal(String what, String column, String instead) {
        return new UnsupportedFeatureException(
                "Writing " + what + " to Parquet is not supported, since it has no such type." + " Cast the column "
                        + Identifiers.quoteIfNeeded(column) + " to " + instead);
    }
}
