package io.firepanda.internal.io.ipc;

import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.core.type.FormatType;
import io.firepanda.internal.core.type.TypeDescriptor;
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
        List<Field> children = switch (TypeDescriptor.of(type).physical()) {
            case LIST -> List.of(field("item", type.elementType(), column));
            case STRUCT ->
                type.fields().stream()
                        .map(child -> field(child.name(), child.type(), column))
                        .toList();
            default -> List.of();
        };
        ArrowType arrowType = TypeDescriptor.of(type).format().accept(new ArrowTypes());
        return new Field(name, FieldType.nullable(arrowType), children);
    }

    private static UnsupportedFeatureException refusal(String what, String column, String instead) {
        return new UnsupportedFeatureException(
                "Writing " + what + " to Arrow is not supported, since it has no such type." + " Cast the column "
                        + Identifiers.quoteIfNeeded(column) + " to " + instead);
    }

    private static final class ArrowTypes implements FormatType.Visitor<ArrowType> {
        @Override
        public ArrowType nothing() {
            return ArrowType.Null.INSTANCE;
        }

        @Override
        public ArrowType bool() {
            return ArrowType.Bool.INSTANCE;
        }

        @Override
        public ArrowType integer(FormatType.Int type) {
            return new ArrowType.Int(type.bits(), type.isSigned());
        }

        @Override
        public ArrowType floatingPoint(FormatType.FloatingPoint type) {
            return new ArrowType.FloatingPoint(
                    type.bits() == Float.SIZE ? FloatingPointPrecision.SINGLE : FloatingPointPrecision.DOUBLE);
        }

        @Override
        public ArrowType decimal(FormatType.Decimal type) {
            return new ArrowType.Decimal(type.precision(), type.scale(), 2 * Long.SIZE);
        }

        @Override
        public ArrowType bytes(FormatType.Bytes type) {
            return type.isText() ? ArrowType.Utf8.INSTANCE : ArrowType.Binary.INSTANCE;
        }

        @Override
        public ArrowType date() {
            return new ArrowType.Date(DateUnit.DAY);
        }

        @Override
        public ArrowType time() {
            return new ArrowType.Time(TimeUnit.MICROSECOND, Long.SIZE);
        }

        @Override
        public ArrowType timestamp(FormatType.Timestamp type) {
            return new ArrowType.Timestamp(TimeUnit.MICROSECOND, type.isAdjustedToUtc() ? "UTC" : null);
        }

        @Override
        public ArrowType interval() {
            return new ArrowType.Interval(IntervalUnit.MONTH_DAY_NANO);
        }

        @Override
        public ArrowType list() {
            return ArrowType.List.INSTANCE;
        }

        @Override
        public ArrowType struct() {
            return ArrowType.Struct.INSTANCE;
        }
    }
}
