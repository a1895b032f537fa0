package io.firepanda.types;

import io.firepanda.errors.BindingException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A logical column type. Every type admits NULL. */
public final class DataType {
    /** The family of a type. Later releases may add kinds. */
    public enum Kind {
        /** The type of a bare NULL, which converts to any other. */
        NULL,
        /** True or false. */
        BOOLEAN,
        /** A signed integer of 8 bits. */
        TINYINT,
        /** A signed integer of 16 bits. */
        SMALLINT,
        /** A signed integer of 32 bits. */
        INTEGER,
        /** A signed integer of 64 bits. */
        BIGINT,
        /** A signed integer of 128 bits. */
        HUGEINT,
        /** A floating-point number of 32 bits. */
        FLOAT,
        /** A floating-point number of 64 bits. */
        DOUBLE,
        /** An exact number with a precision and a scale. */
        DECIMAL,
        /** Text of any length. */
        VARCHAR,
        /** Bytes of any length. */
        BLOB,
        /** A day of the proleptic Gregorian calendar. */
        DATE,
        /** A time of day, in microseconds. */
        TIME,
        /** A date and a time of day, in microseconds, with no zone. */
        TIMESTAMP,
        /** An instant, in microseconds, which is shown in the instance's zone. */
        TIMESTAMPTZ,
        /** A span of months, days and microseconds. */
        INTERVAL,
        /** Any number of values of one type. */
        LIST,
        /** A fixed set of fields, each of its own type. */
        STRUCT,
        /** An unsigned integer of 8 bits. */
        UTINYINT,
        /** An unsigned integer of 16 bits. */
        USMALLINT,
        /** An unsigned integer of 32 bits. */
        UINTEGER,
        /** An unsigned integer of 64 bits. */
        UBIGINT,
        /** A universally unique identifier, of 128 bits. */
        UUID,
        /** Text that is valid JSON. */
        JSON,
        /** A date and a time of day, in seconds, with no zone. */
        TIMESTAMP_S,
        /** A date and a time of day, in milliseconds, with no zone. */
        TIMESTAMP_MS,
        /** A date and a time of day, in nanoseconds, with no zone. */
        TIMESTAMP_NS,
        /** One of a fixed list of labels, which sort in the order of that list. */
        ENUM,
        /** Any number of values, each under a key of its own. */
        MAP,
        /** A fixed number of values of one type. */
        ARRAY
    }

    /** The most digits that a DECIMAL holds. */
    public static final int MAX_PRECISION = 38;

    /** The type of a bare NULL, which converts to any other. */
    public static final DataType NULL = new DataType(Kind.NULL);
    /** True or false. */
    public static final DataType BOOLEAN = new DataType(Kind.BOOLEAN);
    /** A signed integer of 8 bits. */
    public static final DataType TINYINT = new DataType(Kind.TINYINT);
    /** A signed integer of 16 bits. */
    public static final DataType SMALLINT = new DataType(Kind.SMALLINT);
    /** A signed integer of 32 bits. */
    public static final DataType INTEGER = new DataType(Kind.INTEGER);
    /** A signed integer of 64 bits. */
    public static final DataType BIGINT = new DataType(Kind.BIGINT);
    /** A signed integer of 128 bits. */
    public static final DataType HUGEINT = new DataType(Kind.HUGEINT);
    /** A floating-point number of 32 bits. */
    public static final DataType FLOAT = new DataType(Kind.FLOAT);
    /** A floating-point number of 64 bits. */
    public static final DataType DOUBLE = new DataType(Kind.DOUBLE);
    /** Text of any length. */
    public static final DataType VARCHAR = new DataType(Kind.VARCHAR);
    /** Bytes of any length. */
    public static final DataType BLOB = new DataType(Kind.BLOB);
    /** A day of the proleptic Gregorian calendar. */
    public static final DataType DATE = new DataType(Kind.DATE);
    /** A time of day, in microseconds. */
    public static final DataType TIME = new DataType(Kind.TIME);
    /** A date and a time of day, in microseconds, with no zone. */
    public static final DataType TIMESTAMP = new DataType(Kind.TIMESTAMP);
    /** An instant, in microseconds, which is shown in the instance's zone. */
    public static final DataType TIMESTAMPTZ = new DataType(Kind.TIMESTAMPTZ);
    /** A span of months, days and microseconds. */
    public static final DataType INTERVAL = new DataType(Kind.INTERVAL);

    /** An unsigned integer of 8 bits. */
    public static final DataType UTINYINT = new DataType(Kind.UTINYINT);

    /** An unsigned integer of 16 bits. */
    public static final DataType USMALLINT = new DataType(Kind.USMALLINT);

    /** An unsigned integer of 32 bits. */
    public static final DataType UINTEGER = new DataType(Kind.UINTEGER);

    /** An unsigned integer of 64 bits. */
    public static final DataType UBIGINT = new DataType(Kind.UBIGINT);

    /** A universally unique identifier, of 128 bits. */
    public static final DataType UUID = new DataType(Kind.UUID);

    /** Text that is valid JSON. */
    public static final DataType JSON = new DataType(Kind.JSON);

    /** A date and a time of day, in seconds, with no zone. */
    public static final DataType TIMESTAMP_S = new DataType(Kind.TIMESTAMP_S);

    /** A date and a time of day, in milliseconds, with no zone. */
    public static final DataType TIMESTAMP_MS = new DataType(Kind.TIMESTAMP_MS);

    /** A date and a time of day, in nanoseconds, with no zone. */
    public static final DataType TIMESTAMP_NS = new DataType(Kind.TIMESTAMP_NS);

    private static final int MAX_ARRAY_LENGTH = 100_000;

    private final Kind kind;
    private final int precision;
    private final int scale;
    private final List<Field> children;
    private final int length;
    private final List<String> labels;
    private final int hash;

    private DataType(Kind kind) {
        this(kind, 0, 0, List.of());
    }

    private DataType(Kind kind, int precision, int scale, List<Field> children) {
        this(kind, precision, scale, children, 0, List.of());
    }

    private DataType(Kind kind, int precision, int scale, List<Field> children, int length, List<String> labels) {
        this.kind = kind;
        this.length = length;
        this.labels = labels;
        this.hash = (((kind.ordinal() * 31 + precision) * 31 + scale + length) * 31 + children.hashCode()) * 31
                + labels.hashCode();
        this.precision = precision;
        this.scale = scale;
        this.children = children;
    }

    /** An exact number of {@code precision} digits, {@code scale} of them after the point. */
    public static DataType decimal(int precision, int scale) {
        if (precision < 1 || precision > MAX_PRECISION || scale < 0 || scale > precision) {
            throw new BindingException("DECIMAL(" + precision + "," + scale + ") is not a type: the precision must be"
                    + " from 1 to " + MAX_PRECISION + ", and the scale from 0 to the precision");
        }
        return new DataType(Kind.DECIMAL, precision, scale, List.of());
    }

    /** A list of any length. */
    public static DataType list(DataType element) {
        return new DataType(Kind.LIST, 0, 0, List.of(new Field("", element)));
    }

    /** A struct. If every name is empty it is a tuple, whose fields are known by position. */
    public static DataType struct(List<Field> fields) {
        return new DataType(Kind.STRUCT, 0, 0, List.copyOf(fields));
    }

    /** A list that always has so many elements, from 1 to 100,000. */
    public static DataType array(DataType element, int length) {
        if (length < 1 || length > MAX_ARRAY_LENGTH) {
            throw new BindingException(
                    "The length of an ARRAY must be from 1 to " + MAX_ARRAY_LENGTH + ", not " + length);
        }
        return new DataType(Kind.ARRAY, 0, 0, List.of(new Field("", element)), length, List.of());
    }

    /** A map. Its keys are distinct and never NULL, and its entries keep the order in which they were given. */
    public static DataType map(DataType key, DataType value) {
        return new DataType(
                Kind.MAP,
                0,
                0,
                List.of(new Field("", struct(List.of(new Field("key", key), new Field("value", value))))));
    }

    /** An ENUM of distinct labels. */
    public static DataType enumOf(List<String> labels) {
        Set<String> seen = new HashSet<>();
        for (String label : labels) {
            if (!seen.add(label)) {
                throw new BindingException("An ENUM cannot have the label " + quoted(label) + " twice");
            }
        }
        return new DataType(Kind.ENUM, 0, 0, List.of(), 0, List.copyOf(labels));
    }

    private static String quoted(String label) {
        return "'" + label.replace("'", "''") + "'";
    }

    /** The family of this type. */
    public Kind kind() {
        return kind;
    }

    /** A DECIMAL's number of digits; 0 for other types. */
    public int precision() {
        return precision;
    }

    /** A DECIMAL's number of digits after the point; 0 for other types. */
    public int scale() {
        return scale;
    }

    /**
     * The type of the elements of a LIST or an ARRAY; for a MAP, that of its entries: a struct of {@code key} and
     * {@code value}.
     */
    public DataType elementType() {
        if (kind != Kind.ARRAY && kind != Kind.MAP) {
            require(Kind.LIST);
        }
        return children.get(0).type();
    }

    /** The number of an ARRAY's elements. */
    public int arrayLength() {
        require(Kind.ARRAY);
        return length;
    }

    /** The type of a MAP's keys. */
    public DataType keyType() {
        require(Kind.MAP);
        return elementType().children.get(0).type();
    }

    /** The type of a MAP's values. */
    public DataType valueType() {
        require(Kind.MAP);
        return elementType().children.get(1).type();
    }

    /** The labels of an ENUM, in their order. */
    public List<String> labels() {
        require(Kind.ENUM);
        return labels;
    }

    /** The fields of a STRUCT. */
    public List<Field> fields() {
        require(Kind.STRUCT);
        return children;
    }

    /** Whether this is one of TINYINT to HUGEINT, or of UTINYINT to UBIGINT. */
    public boolean isInteger() {
        return switch (kind) {
            case TINYINT, SMALLINT, INTEGER, BIGINT, HUGEINT, UTINYINT, USMALLINT, UINTEGER, UBIGINT -> true;
            default -> false;
        };
    }

    /** Whether this is FLOAT or DOUBLE. */
    public boolean isFloatingPoint() {
        return kind == Kind.FLOAT || kind == Kind.DOUBLE;
    }

    /** Whether this is an integer, floating-point or decimal type. */
    public boolean isNumeric() {
        return isInteger() || isFloatingPoint() || kind == Kind.DECIMAL;
    }

    /** Whether this is a LIST, an ARRAY, a MAP or a STRUCT. */
    public boolean isNested() {
        return kind == Kind.LIST || kind == Kind.STRUCT || kind == Kind.ARRAY || kind == Kind.MAP;
    }

    /** Whether this is a STRUCT whose fields have no names. */
    public boolean isTuple() {
        return kind == Kind.STRUCT
                && !children.isEmpty()
                && children.stream().allMatch(field -> field.name().isEmpty());
    }

    private void require(Kind expected) {
        if (kind != expected) {
            throw new IllegalStateException(this + " is not a " + expected);
        }
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other
                || (other instanceof DataType type
                        && hash == type.hash
                        && kind == type.kind
                        && length == type.length
                        && labels.equals(type.labels)
                        && precision == type.precision
                        && scale == type.scale
                        && children.equals(type.children));
    }

    @Override
    public int hashCode() {
        return hash;
    }

    /** The type's SQL name, such as {@code DECIMAL(18,3)} or {@code INTEGER[]}. */
    @Override
    public String toString() {
        return switch (kind) {
            case NULL -> "\"NULL\"";
            case DECIMAL -> "DECIMAL(" + precision + "," + scale + ")";
            case TIMESTAMPTZ -> "TIMESTAMP WITH TIME ZONE";
            case LIST -> elementType() + "[]";
            case ARRAY -> elementType() + "[" + length + "]";
            case MAP -> "MAP(" + keyType() + ", " + valueType() + ")";
            case ENUM -> labels.stream().map(DataType::quoted).collect(Collectors.joining(", ", "ENUM(", ")"));
            case STRUCT ->
                children.isEmpty()
                        ? "STRUCT"
                        : isTuple()
                                ? children.stream()
                                        .map(field -> field.type().toString())
                                        .collect(Collectors.joining(", ", "TUPLE(", ")"))
                                : children.stream()
                                        .map(Field::toString)
                                        .collect(Collectors.joining(", ", "STRUCT(", ")"));
            default -> kind.name();
        };
    }
}
