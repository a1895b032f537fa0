package io.firepanda.internal.io.parquet.schema;

import io.firepanda.errors.DataException;
import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.type.Uuids;
import io.firepanda.internal.io.binary.StoredValues;
import io.firepanda.internal.io.binary.TypeHints;
import io.firepanda.internal.io.parquet.schema.Column.Leaf;
import io.firepanda.internal.io.parquet.schema.Column.Levels;
import io.firepanda.internal.io.parquet.schema.Column.Meaning;
import io.firepanda.types.DataType;
import java.util.List;
import java.util.UUID;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** Finds a leaf's type from its logical type, or else its older converted type, or else its physical type. */
record LeafTypes(
        SchemaElement element, int index, List<String> path, Levels levels, boolean isExact, boolean hasInfinities) {
    private static final int INT96_BYTES = 12;
    private static final int INTERVAL_BYTES = 12;

    /** The unit is that of the duration which an Arrow schema says the column is, or null. */
    Leaf leaf(boolean isBinaryText, @Nullable String hint, @Nullable Meaning durationUnit) {
        Leaf stored = stored(isBinaryText);
        if (durationUnit != null && stored.type().equals(DataType.BIGINT) && stored.physical() == Type.INT64) {
            return of(DataType.INTERVAL, durationUnit, Type.INT64);
        }
        DataType type = TypeHints.apply(hint, stored.type());
        boolean isMillis = stored.meaning() == Meaning.MILLIS;
        if (type.equals(stored.type()) || (type.kind() != DataType.Kind.ENUM && !isMillis)) {
            return stored;
        }
        return of(
                type,
                type.equals(DataType.TIMESTAMP_S) ? Meaning.SECONDS_AS_MILLIS : Meaning.AS_STORED,
                stored.physical());
    }

    private Leaf stored(boolean isBinaryText) {
        if (!element.isSetType() || (element.getType() == Type.FIXED_LEN_BYTE_ARRAY && element.getType_length() <= 0)) {
            throw damaged();
        } else if (element.isSetLogicalType() && element.getLogicalType().isSet()) {
            return ofLogical(element.getLogicalType());
        } else if (element.isSetConverted_type()) {
            return ofConverted(element.getConverted_type());
        }
        return of(
                switch (element.getType()) {
                    case BOOLEAN -> DataType.BOOLEAN;
                    case INT32 -> DataType.INTEGER;
                    case INT64 -> DataType.BIGINT;
                    case INT96 -> DataType.TIMESTAMP;
                    case FLOAT -> DataType.FLOAT;
                    case DOUBLE -> DataType.DOUBLE;
                    case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> isBinaryText ? DataType.VARCHAR : DataType.BLOB;
                },
                Meaning.AS_STORED,
                element.getType());
    }

    private Leaf ofLogical(LogicalType logical) {
        return switch (logical.getSetField()) {
            case STRING, ENUM -> bytes(DataType.VARCHAR);
            case JSON -> bytes(isExact ? DataType.JSON : DataType.VARCHAR);
            case BSON, GEOMETRY, GEOGRAPHY -> bytes(DataType.BLOB);
            case DECIMAL ->
                decimal(
                        logical.getDECIMAL().getPrecision(),
                        logical.getDECIMAL().getScale());
            case DATE -> of(DataType.DATE, Meaning.AS_STORED, Type.INT32);
            case TIME -> of(DataType.TIME, unit(logical.getTIME().getUnit()), Type.INT32, Type.INT64);
            case TIMESTAMP ->
                isExact
                                && !logical.getTIMESTAMP().isIsAdjustedToUTC()
                                && logical.getTIMESTAMP().getUnit().isSetNANOS()
                        ? of(DataType.TIMESTAMP_NS, Meaning.AS_STORED, Type.INT64)
                        : of(
                                logical.getTIMESTAMP().isIsAdjustedToUTC() ? DataType.TIMESTAMPTZ : DataType.TIMESTAMP,
                                unit(logical.getTIMESTAMP().getUnit()),
                                Type.INT64);
            case INTEGER ->
                integer(logical.getINTEGER().getBitWidth(), logical.getINTEGER().isIsSigned());
            case UNKNOWN -> of(DataType.NULL, Meaning.AS_STORED, element.getType());
            case UUID -> fixed(isExact ? DataType.UUID : DataType.VARCHAR, Meaning.UUID, Uuids.BYTES);
            case FLOAT16 -> fixed(DataType.FLOAT, Meaning.AS_STORED, Short.BYTES);
            case MAP, LIST, VARIANT -> throw damaged();
        };
    }

    private Leaf ofConverted(ConvertedType converted) {
        return switch (converted) {
            case UTF8, ENUM -> bytes(DataType.VARCHAR);
            case JSON -> bytes(isExact ? DataType.JSON : DataType.VARCHAR);
            case BSON -> bytes(DataType.BLOB);
            case DECIMAL -> decimal(element.getPrecision(), element.getScale());
            case DATE -> of(DataType.DATE, Meaning.AS_STORED, Type.INT32);
            case TIME_MILLIS -> of(DataType.TIME, Meaning.MILLIS, Type.INT32);
            case TIME_MICROS -> of(DataType.TIME, Meaning.AS_STORED, Type.INT64);
            // These two are adjusted to UTC, unless a logical type says otherwise.
            case TIMESTAMP_MILLIS ->
                of(isExact ? DataType.TIMESTAMPTZ : DataType.TIMESTAMP, Meaning.MILLIS, Type.INT64);
            case TIMESTAMP_MICROS ->
                of(isExact ? DataType.TIMESTAMPTZ : DataType.TIMESTAMP, Meaning.AS_STORED, Type.INT64);
            case INT_8, UINT_8 -> integer(Byte.SIZE, converted == ConvertedType.INT_8);
            case INT_16, UINT_16 -> integer(Short.SIZE, converted == ConvertedType.INT_16);
            case INT_32, UINT_32 -> integer(Integer.SIZE, converted == ConvertedType.INT_32);
            case INT_64, UINT_64 -> integer(Long.SIZE, converted == ConvertedType.INT_64);
            case INTERVAL -> fixed(DataType.INTERVAL, Meaning.AS_STORED, INTERVAL_BYTES);
            case MAP, MAP_KEY_VALUE, LIST -> throw damaged();
        };
    }

    private Leaf integer(int bits, boolean isSigned) {
        DataType type = StoredValues.integerType(bits, isSigned, isExact);
        return of(type, isSigned ? Meaning.AS_STORED : Meaning.UNSIGNED, bits == Long.SIZE ? Type.INT64 : Type.INT32);
    }

    private Leaf decimal(int precision, int scale) {
        if (precision > DataType.MAX_PRECISION) {
            throw new UnsupportedFeatureException("The type DECIMAL(" + precision + "," + scale + ") of the column "
                    + String.join(".", path) + " is not supported: the most digits are " + DataType.MAX_PRECISION);
        } else if (precision < 1 || scale < 0 || scale > precision) {
            throw damaged();
        }
        return of(
                DataType.decimal(precision, scale),
                Meaning.AS_STORED,
                Type.INT32,
                Type.INT64,
                Type.BYTE_ARRAY,
                Type.FIXED_LEN_BYTE_ARRAY);
    }

    private Meaning unit(TimeUnit unit) {
        if (!unit.isSet()) {
            throw damaged();
        } else if (unit.isSetNANOS()) {
            return hasInfinities ? Meaning.NANOS_OR_INFINITY : Meaning.NANOS;
        }
        return unit.isSetMILLIS() ? Meaning.MILLIS : Meaning.AS_STORED;
    }

    private Leaf bytes(DataType type) {
        return of(type, Meaning.AS_STORED, Type.BYTE_ARRAY, Type.FIXED_LEN_BYTE_ARRAY);
    }

    private Leaf fixed(DataType type, Meaning meaning, int length) {
        if (element.getType_length() != length) {
            throw damaged();
        }
        return of(type, meaning, Type.FIXED_LEN_BYTE_ARRAY);
    }

    private Leaf of(DataType type, Meaning meaning, Type... allowed) {
        Type physical = element.getType();
        if (!List.of(allowed).contains(physical)) {
            throw damaged();
        }
        int length = physical == Type.FIXED_LEN_BYTE_ARRAY
                ? element.getType_length()
                : physical == Type.INT96 ? INT96_BYTES : 0;
        return new Leaf(index, path, type, levels, physical, length, meaning);
    }

    private DataException damaged() {
        return new DataException("its column " + String.join(".", path) + " has no valid type");
    }
}
