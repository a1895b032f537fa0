package io.firepanda.internal.io.ipc;

import io.firepanda.errors.DataException;
import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.type.Uuids;
import io.firepanda.internal.io.binary.StoredValues;
import io.firepanda.internal.io.binary.TypeHints;
import io.firepanda.internal.io.format.FieldNames;
import io.firepanda.internal.io.ipc.ArrayType.Layout;
import io.firepanda.internal.io.ipc.ArrayType.Unit;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.arrow.flatbuf.Date;
import org.apache.arrow.flatbuf.DateUnit;
import org.apache.arrow.flatbuf.Decimal;
import org.apache.arrow.flatbuf.Duration;
import org.apache.arrow.flatbuf.Endianness;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.FixedSizeBinary;
import org.apache.arrow.flatbuf.FixedSizeList;
import org.apache.arrow.flatbuf.FloatingPoint;
import org.apache.arrow.flatbuf.Int;
import org.apache.arrow.flatbuf.Interval;
import org.apache.arrow.flatbuf.IntervalUnit;
import org.apache.arrow.flatbuf.Precision;
import org.apache.arrow.flatbuf.Schema;
import org.apache.arrow.flatbuf.Time;
import org.apache.arrow.flatbuf.TimeUnit;
import org.apache.arrow.flatbuf.Timestamp;
import org.apache.arrow.flatbuf.Type;

/** Maps an Arrow schema to firepanda's types. */
final class SchemaDecoder {
    static final String EXTENSION_KEY = "ARROW:extension:name";

    /** Arrow's canonical extension types. */
    static final Map<DataType, String> EXTENSIONS = Map.of(DataType.UUID, "arrow.uuid", DataType.JSON, "arrow.json");

    private static final int MAX_DEPTH = 100;
    private final boolean isExact;

    private final Map<Long, ArrayType> dictionaries = new HashMap<>();

    /** Damaged offsets can make fields share children, so no more are followed than the bytes have room for. */
    private int fieldsLeft;

    /**
     * @param isExact whether to keep the types that are otherwise read as the nearest older one
     */
    SchemaDecoder(boolean isExact) {
        this.isExact = isExact;
    }

    /** A row as a struct of the columns. */
    ArrayType decode(Schema schema) {
        if (schema.endianness() != Endianness.Little) {
            throw new UnsupportedFeatureException("Big-endian Arrow data is not supported");
        }
        fieldsLeft = schema.getByteBuffer().capacity() / Integer.BYTES;
        return struct(schema.fieldsLength(), schema::fields, 0);
    }

    /** The type of a dictionary's entries. */
    ArrayType entriesOf(long id) {
        ArrayType entries = dictionaries.get(id);
        if (entries == null) {
            throw new DataException("a dictionary belongs to no column");
        }
        return entries;
    }

    private ArrayType struct(int count, IntFunction<Field> fields, int depth) {
        if (count <= 0) {
            throw new UnsupportedFeatureException("An Arrow schema or struct without fields is not supported");
        }
        List<ArrayType> children = new ArrayList<>();
        List<String> stored = new ArrayList<>();
        for (int index = 0; index < count; index++) {
            children.add(field(fields.apply(index), depth + 1));
            stored.add(Objects.toString(fields.apply(index).name(), ""));
        }
        return struct(FieldNames.distinct(stored), children);
    }

    private static ArrayType struct(List<String> names, List<ArrayType> children) {
        var fields = IntStream.range(0, names.size())
                .mapToObj(index -> new io.firepanda.types.Field(
                        names.get(index), children.get(index).type()))
                .toList();
        return ArrayType.nested(DataType.struct(fields), Layout.STRUCT, 0, children);
    }

    private ArrayType field(Field field, int depth) {
        if (depth > MAX_DEPTH || fieldsLeft-- == 0) {
            throw new DataException("its schema is damaged, or more than " + MAX_DEPTH + " levels deep");
        }
        int known = dictionaries.size();
        ArrayType values = isExact ? exact(field, values(field, depth)) : values(field, depth);
        if (field.dictionary() == null) {
            return values;
        } else if (dictionaries.size() > known) {
            throw new UnsupportedFeatureException("An Arrow dictionary inside a dictionary is not supported");
        } else if (!values.equals(
                dictionaries.computeIfAbsent(field.dictionary().id(), id -> values))) {
            throw damaged();
        }
        Int index = field.dictionary().indexType();
        ArrayType codes =
                index == null ? ArrayType.number(DataType.INTEGER, Integer.SIZE, Unit.AS_STORED) : integer(index);
        return new ArrayType(
                values.type(),
                Layout.DICTIONARY,
                codes.width(),
                codes.unit(),
                List.of(values),
                field.dictionary().id());
    }

    private ArrayType values(Field field, int depth) {
        return switch (field.typeType()) {
            case Type.Null -> ArrayType.leaf(DataType.NULL, Layout.NULL, 0);
            case Type.Bool -> ArrayType.leaf(DataType.BOOLEAN, Layout.BITS, 0);
            case Type.Int -> integer((Int) field.type(new Int()));
            case Type.FloatingPoint -> floating((FloatingPoint) field.type(new FloatingPoint()));
            case Type.Decimal -> decimal((Decimal) field.type(new Decimal()));
            case Type.Date ->
                ((Date) field.type(new Date())).unit() == DateUnit.DAY
                        ? ArrayType.number(DataType.DATE, Integer.SIZE, Unit.AS_STORED)
                        : ArrayType.number(DataType.DATE, Long.SIZE, Unit.MILLIS);
            case Type.Time -> time(((Time) field.type(new Time())).unit());
            case Type.Timestamp -> timestamp((Timestamp) field.type(new Timestamp()));
            case Type.Duration ->
                ArrayType.number(DataType.INTERVAL, Long.SIZE, unit(((Duration) field.type(new Duration())).unit()));
            case Type.Interval -> interval((Interval) field.type(new Interval()));
            case Type.Utf8 -> ArrayType.leaf(DataType.VARCHAR, Layout.STRING, Integer.BYTES);
            case Type.LargeUtf8 -> ArrayType.leaf(DataType.VARCHAR, Layout.STRING, Long.BYTES);
            case Type.Utf8View -> ArrayType.leaf(DataType.VARCHAR, Layout.STRING_VIEW, 2 * Long.BYTES);
            case Type.Binary -> ArrayType.leaf(DataType.BLOB, Layout.STRING, Integer.BYTES);
            case Type.LargeBinary -> ArrayType.leaf(DataType.BLOB, Layout.STRING, Long.BYTES);
            case Type.BinaryView -> ArrayType.leaf(DataType.BLOB, Layout.STRING_VIEW, 2 * Long.BYTES);
            case Type.FixedSizeBinary ->
                ArrayType.leaf(
                        DataType.BLOB,
                        Layout.FIXED_STRING,
                        size(((FixedSizeBinary) field.type(new FixedSizeBinary())).byteWidth()));
            case Type.List -> list(Layout.LIST, Integer.BYTES, element(field, depth));
            case Type.LargeList -> list(Layout.LIST, Long.BYTES, element(field, depth));
            case Type.FixedSizeList ->
                list(
                        Layout.FIXED_LIST,
                        size(((FixedSizeList) field.type(new FixedSizeList())).listSize()),
                        element(field, depth));
            case Type.Map -> map(element(field, depth));
            case Type.Struct_ -> struct(field.childrenLength(), field::children, depth);
            default ->
                throw new UnsupportedFeatureException("The Arrow type " + Type.name(field.typeType())
                        + " of the column " + field.name() + " is not supported");
        };
    }

    /** The same layout, as the type that the field's metadata or its own kind tells. */
    private static ArrayType exact(Field field, ArrayType stored) {
        Map<String, String> metadata = new HashMap<>();
        for (int index = 0; index < field.customMetadataLength(); index++) {
            metadata.put(
                    field.customMetadata(index).key(),
                    field.customMetadata(index).value());
        }
        DataType type = stored.type();
        String extension = metadata.getOrDefault(EXTENSION_KEY, "");
        if (field.typeType() == Type.Map) {
            type = DataType.map(
                    type.elementType().fields().get(0).type(),
                    type.elementType().fields().get(1).type());
        } else if (stored.layout() == Layout.FIXED_LIST && stored.width() > 0) {
            type = DataType.array(type.elementType(), stored.width());
        } else if (stored.layout() == Layout.FIXED_STRING
                && stored.width() == Uuids.BYTES
                && extension.equals(EXTENSIONS.get(DataType.UUID))) {
            type = DataType.UUID;
        } else if (type.equals(DataType.VARCHAR)) {
            type = extension.equals(EXTENSIONS.get(DataType.JSON))
                    ? DataType.JSON
                    : TypeHints.apply(metadata.get(TypeHints.KEY), type);
        } else if (type.equals(DataType.TIMESTAMP) && stored.unit() != Unit.AS_STORED) {
            return ArrayType.number(
                    stored.unit() == Unit.SECONDS
                            ? DataType.TIMESTAMP_S
                            : stored.unit() == Unit.MILLIS ? DataType.TIMESTAMP_MS : DataType.TIMESTAMP_NS,
                    Long.SIZE,
                    Unit.AS_STORED);
        }
        return new ArrayType(type, stored.layout(), stored.width(), stored.unit(), stored.children(), 0);
    }

    private ArrayType element(Field list, int depth) {
        if (list.childrenLength() != 1) {
            throw damaged();
        }
        return field(list.children(0), depth + 1);
    }

    private static ArrayType list(Layout layout, int width, ArrayType element) {
        return ArrayType.nested(DataType.list(element.type()), layout, width, List.of(element));
    }

    private static ArrayType map(ArrayType entry) {
        if (entry.layout() != Layout.STRUCT || entry.children().size() != 2) {
            throw damaged();
        }
        return list(Layout.LIST, Integer.BYTES, struct(List.of("key", "value"), entry.children()));
    }

    private ArrayType integer(Int stored) {
        DataType type = StoredValues.integerType(stored.bitWidth(), stored.isSigned(), isExact);
        return ArrayType.number(type, stored.bitWidth(), stored.isSigned() ? Unit.AS_STORED : Unit.UNSIGNED);
    }

    private static ArrayType floating(FloatingPoint stored) {
        return switch (stored.precision()) {
            case Precision.HALF -> ArrayType.number(DataType.FLOAT, Short.SIZE, Unit.AS_STORED);
            case Precision.SINGLE -> ArrayType.number(DataType.FLOAT, Float.SIZE, Unit.AS_STORED);
            case Precision.DOUBLE -> ArrayType.number(DataType.DOUBLE, Double.SIZE, Unit.AS_STORED);
            default -> throw damaged();
        };
    }

    private static ArrayType decimal(Decimal stored) {
        int precision = stored.precision();
        if (!List.of(Integer.SIZE, Long.SIZE, 2 * Long.SIZE).contains(stored.bitWidth())
                || precision < 1
                || precision > DataType.MAX_PRECISION
                || stored.scale() < 0
                || stored.scale() > precision) {
            throw new UnsupportedFeatureException("The Arrow type Decimal" + stored.bitWidth() + "(" + precision + ","
                    + stored.scale() + ") is not supported");
        }
        return ArrayType.number(DataType.decimal(precision, stored.scale()), stored.bitWidth(), Unit.AS_STORED);
    }

    private static ArrayType time(short unit) {
        return ArrayType.number(DataType.TIME, unit <= TimeUnit.MILLISECOND ? Integer.SIZE : Long.SIZE, unit(unit));
    }

    private static ArrayType timestamp(Timestamp stored) {
        boolean hasZone = stored.timezone() != null && !stored.timezone().isEmpty();
        return ArrayType.number(hasZone ? DataType.TIMESTAMPTZ : DataType.TIMESTAMP, Long.SIZE, unit(stored.unit()));
    }

    private static ArrayType interval(Interval stored) {
        return switch (stored.unit()) {
            case IntervalUnit.YEAR_MONTH -> ArrayType.number(DataType.INTERVAL, Integer.SIZE, Unit.MONTHS);
            case IntervalUnit.DAY_TIME -> ArrayType.number(DataType.INTERVAL, Long.SIZE, Unit.DAYS_AND_MILLIS);
            case IntervalUnit.MONTH_DAY_NANO ->
                ArrayType.number(DataType.INTERVAL, 2 * Long.SIZE, Unit.MONTHS_DAYS_AND_NANOS);
            default -> throw damaged();
        };
    }

    private static Unit unit(short unit) {
        return switch (unit) {
            case TimeUnit.SECOND -> Unit.SECONDS;
            case TimeUnit.MILLISECOND -> Unit.MILLIS;
            case TimeUnit.MICROSECOND -> Unit.AS_STORED;
            case TimeUnit.NANOSECOND -> Unit.NANOS;
            default -> throw damaged();
        };
    }

    private static int size(int stated) {
        if (stated < 0) {
            throw damaged();
        }
        return stated;
    }

    private static DataException damaged() {
        return new DataException("its schema is damaged");
    }
}
