package io.firepanda.internal.io.ipc;

import com.google.flatbuffers.FlatBufferBuilder;
import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.core.type.FormatType;
import io.firepanda.internal.core.type.TypeDescriptor;
import io.firepanda.internal.core.type.Uuids;
import io.firepanda.internal.io.binary.TypeHints;
import io.firepanda.types.DataType;
import io.firepanda.types.Schema;
import java.util.List;
import org.apache.arrow.flatbuf.Date;
import org.apache.arrow.flatbuf.DateUnit;
import org.apache.arrow.flatbuf.Decimal;
import org.apache.arrow.flatbuf.Endianness;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.FixedSizeBinary;
import org.apache.arrow.flatbuf.FixedSizeList;
import org.apache.arrow.flatbuf.FloatingPoint;
import org.apache.arrow.flatbuf.Int;
import org.apache.arrow.flatbuf.Interval;
import org.apache.arrow.flatbuf.IntervalUnit;
import org.apache.arrow.flatbuf.KeyValue;
import org.apache.arrow.flatbuf.Precision;
import org.apache.arrow.flatbuf.Time;
import org.apache.arrow.flatbuf.TimeUnit;
import org.apache.arrow.flatbuf.Timestamp;
import org.apache.arrow.flatbuf.Type;

/**
 * Maps firepanda's types to the Arrow types that {@link BodyEncoder} lays out. It writes FlatBuffers itself, since Arrow
 * Java's schema classes start SLF4J.
 */
final class SchemaEncoder {
    private final FlatBufferBuilder builder;

    /** A member of Arrow's union of types, and the offset of its table. */
    private record ArrowType(byte tag, int offset) {}

    private SchemaEncoder(FlatBufferBuilder builder) {
        this.builder = builder;
    }

    /** Writes a schema, and gives its offset. */
    static int encode(Schema schema, FlatBufferBuilder builder) {
        SchemaEncoder encoder = new SchemaEncoder(builder);
        int fields = builder.createVectorOfTables(schema.fields().stream()
                .mapToInt(column -> encoder.field(column.name(), column.type(), true, column.name()))
                .toArray());
        return org.apache.arrow.flatbuf.Schema.createSchema(builder, Endianness.Little, fields, 0, 0);
    }

    private int field(String name, DataType type, boolean isNullable, String column) {
        if (type.kind() == DataType.Kind.STRUCT
                && (type.isTuple() || type.fields().isEmpty())) {
            throw refusal("a struct without named fields", column, "a STRUCT that has them");
        }
        boolean isMap = type.kind() == DataType.Kind.MAP;
        // Only the entries of a map and their keys may not be nullable, so a struct that is not is such an entry.
        boolean isEntry = !isNullable && name.equals("entries");
        List<io.firepanda.types.Field> children =
                switch (TypeDescriptor.of(type).physical()) {
                    case LIST -> List.of(new io.firepanda.types.Field(isMap ? "entries" : "item", type.elementType()));
                    case STRUCT -> type.fields();
                    default -> List.of();
                };
        int childList = builder.createVectorOfTables(children.stream()
                .mapToInt(child -> field(
                        child.name(),
                        child.type(),
                        !isMap && !(isEntry && child.name().equals("key")),
                        column))
                .toArray());
        ArrowType stored = TypeDescriptor.of(type).format().accept(new ArrowTypes(type));
        return Field.createField(
                builder,
                builder.createString(name),
                isNullable,
                stored.tag(),
                stored.offset(),
                0,
                childList,
                metadata(type));
    }

    private int metadata(DataType type) {
        String extension = SchemaDecoder.EXTENSIONS.get(type);
        String value = extension != null ? extension : type.kind() == DataType.Kind.ENUM ? TypeHints.of(type) : null;
        return value == null
                ? 0
                : builder.createVectorOfTables(new int[] {
                    KeyValue.createKeyValue(
                            builder,
                            builder.createString(extension != null ? SchemaDecoder.EXTENSION_KEY : TypeHints.KEY),
                            builder.createString(value))
                });
    }

    /** A type without parameters, whose table is empty. */
    private ArrowType plain(byte tag) {
        builder.startTable(0);
        return new ArrowType(tag, builder.endTable());
    }

    private static UnsupportedFeatureException refusal(String what, String column, String instead) {
        return new UnsupportedFeatureException(
                "Writing " + what + " to Arrow is not supported, since it has no such type." + " Cast the column "
                        + Identifiers.quoteIfNeeded(column) + " to " + instead);
    }

    private final class ArrowTypes implements FormatType.Visitor<ArrowType> {
        private final DataType described;

        ArrowTypes(DataType described) {
            this.described = described;
        }

        @Override
        public ArrowType uuid() {
            return new ArrowType(Type.FixedSizeBinary, FixedSizeBinary.createFixedSizeBinary(builder, Uuids.BYTES));
        }

        @Override
        public ArrowType json() {
            return plain(Type.Utf8);
        }

        @Override
        public ArrowType map() {
            return plain(Type.Map);
        }

        @Override
        public ArrowType array() {
            return new ArrowType(
                    Type.FixedSizeList, FixedSizeList.createFixedSizeList(builder, described.arrayLength()));
        }

        @Override
        public ArrowType nothing() {
            return plain(Type.Null);
        }

        @Override
        public ArrowType bool() {
            return plain(Type.Bool);
        }

        @Override
        public ArrowType integer(FormatType.Int type) {
            return new ArrowType(Type.Int, Int.createInt(builder, type.bits(), type.isSigned()));
        }

        @Override
        public ArrowType floatingPoint(FormatType.FloatingPoint type) {
            short precision = type.bits() == Float.SIZE ? Precision.SINGLE : Precision.DOUBLE;
            return new ArrowType(Type.FloatingPoint, FloatingPoint.createFloatingPoint(builder, precision));
        }

        @Override
        public ArrowType decimal(FormatType.Decimal type) {
            return new ArrowType(
                    Type.Decimal, Decimal.createDecimal(builder, type.precision(), type.scale(), 2 * Long.SIZE));
        }

        @Override
        public ArrowType bytes(FormatType.Bytes type) {
            return plain(type.isText() ? Type.Utf8 : Type.Binary);
        }

        @Override
        public ArrowType date() {
            return new ArrowType(Type.Date, Date.createDate(builder, DateUnit.DAY));
        }

        @Override
        public ArrowType time() {
            return new ArrowType(Type.Time, Time.createTime(builder, TimeUnit.MICROSECOND, Long.SIZE));
        }

        @Override
        public ArrowType timestamp(FormatType.Timestamp type) {
            short unit = switch (type.unit()) {
                case SECONDS -> TimeUnit.SECOND;
                case MILLISECONDS -> TimeUnit.MILLISECOND;
                case NANOSECONDS -> TimeUnit.NANOSECOND;
                default -> TimeUnit.MICROSECOND;
            };
            int zone = type.isAdjustedToUtc() ? builder.createString("UTC") : 0;
            return new ArrowType(Type.Timestamp, Timestamp.createTimestamp(builder, unit, zone));
        }

        @Override
        public ArrowType interval() {
            return new ArrowType(Type.Interval, Interval.createInterval(builder, IntervalUnit.MONTH_DAY_NANO));
        }

        @Override
        public ArrowType list() {
            return plain(Type.List);
        }

        @Override
        public ArrowType struct() {
            return plain(Type.Struct_);
        }
    }
}
