package io.firepanda.internal.io.ipc;

import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.io.binary.StoredValues;
import io.firepanda.types.DataType;
import io.firepanda.types.Schema;
import java.util.List;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.IntervalUnit;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;

/** Maps firepanda's types to the Arrow types that {@link BodyEncoder} lays out. */
final class SchemaEncoder {
    private SchemaEncoder() {}

    static org.apache.arrow.vector.types.pojo.Schema encode(Schema schema) {
        return new org.apache.arrow.vector.types.pojo.Schema(schema.fields().stream()
                .map(column -> field(column.name(), column.type(), column.name()))
                .toList());
    }

    private static Field field(String name, DataType type, String column) {
        if (type.kind() == DataType.Kind.STRUCT
                && (type.isTuple() || type.fields().isEmpty())) {
            throw refusal("a struct without named fields", column, "a STRUCT that has them");
        }
        List<Field> children = switch (type.kind()) {
            case LIST -> List.of(field("item", type.elementType(), column));
            case STRUCT ->
                type.fields().stream()
                        .map(child -> field(child.name(), child.type(), column))
                        .toList();
            default -> List.of();
        };
        return new Field(name, FieldType.nullable(arrowType(type)), children);
    }

    private static ArrowType arrowType(DataType type) {
        return switch (type.kind()) {
            case NULL -> ArrowType.Null.INSTANCE;
            case BOOLEAN -> ArrowType.Bool.INSTANCE;
            case TINYINT, SMALLINT, INTEGER, BIGINT -> new ArrowType.Int(BodyEncoder.width(type) * Byte.SIZE, true);
            case FLOAT -> new ArrowType.FloatingPoint(FloatingPointPrecision.SINGLE);
            case DOUBLE -> new ArrowType.FloatingPoint(FloatingPointPrecision.DOUBLE);
            case DECIMAL -> new ArrowType.Decimal(type.precision(), type.scale(), 2 * Long.SIZE);
            case HUGEINT -> arrowType(StoredValues.HUGEINT_AS_WRITTEN);
            case VARCHAR -> ArrowType.Utf8.INSTANCE;
            case BLOB -> ArrowType.Binary.INSTANCE;
            case DATE -> new ArrowType.Date(DateUnit.DAY);
            case TIME -> new ArrowType.Time(TimeUnit.MICROSECOND, Long.SIZE);
            case TIMESTAMP -> new ArrowType.Timestamp(TimeUnit.MICROSECOND, null);
            case TIMESTAMPTZ -> new ArrowType.Timestamp(TimeUnit.MICROSECOND, "UTC");
            case INTERVAL -> new ArrowType.Interval(IntervalUnit.MONTH_DAY_NANO);
            case LIST -> ArrowType.List.INSTANCE;
            case STRUCT -> ArrowType.Struct.INSTANCE;
        };
    }

    private static UnsupportedFeatureException refusal(String what, String column, String instead) {
        return new UnsupportedFeatureException(
                "Writing " + what + " to Arrow is not supported, since it has no such type." + " Cast the column "
                        + Identifiers.quoteIfNeeded(column) + " to " + instead);
    }
}
