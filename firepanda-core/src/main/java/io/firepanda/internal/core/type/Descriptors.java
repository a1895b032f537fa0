package io.firepanda.internal.core.type;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.core.time.Dates;
import io.firepanda.internal.core.time.Timestamps;
import io.firepanda.types.DataType;
import io.firepanda.types.Interval;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.function.LongFunction;

/** Declares every type, each in one method. */
final class Descriptors {
    private Descriptors() {}

    static TypeDescriptor declare(DataType.Kind kind) {
        return switch (kind) {
            case NULL -> nullType();
            case BOOLEAN -> bool();
            case TINYINT -> tinyint();
            case SMALLINT -> smallint();
            case INTEGER -> integer();
            case BIGINT -> bigint();
            case HUGEINT -> hugeint();
            case FLOAT -> real();
            case DOUBLE -> doublePrecision();
            case DECIMAL -> decimal(DataType.decimal(1, 0));
            case VARCHAR -> varchar();
            case BLOB -> blob();
            case DATE -> date();
            case TIME -> time();
            case TIMESTAMP -> timestamp();
            case TIMESTAMPTZ -> timestamptz();
            case INTERVAL -> interval();
            case LIST -> list();
            case STRUCT -> struct();
            case UTINYINT ->
                unsigned(DataType.UTINYINT, Byte.SIZE, PhysicalType.INT16, JdbcType.SMALLINT, Short.class, value ->
                        (short) value);
            case USMALLINT ->
                unsigned(DataType.USMALLINT, Short.SIZE, PhysicalType.INT32, JdbcType.INTEGER, Integer.class, value ->
                        (int) value);
            case UINTEGER ->
                unsigned(
                        DataType.UINTEGER,
                        Integer.SIZE,
                        PhysicalType.INT64,
                        JdbcType.BIGINT,
                        Long.class,
                        value -> value);
            case UBIGINT -> ubigint();
            case UUID -> uuid();
            case JSON -> json();
            case TIMESTAMP_S -> timestamp(DataType.TIMESTAMP_S, TimeUnit.SECONDS);
            case TIMESTAMP_MS -> timestamp(DataType.TIMESTAMP_MS, TimeUnit.MILLISECONDS);
            case TIMESTAMP_NS -> timestamp(DataType.TIMESTAMP_NS, TimeUnit.NANOSECONDS);
            case ENUM -> enumeration();
            case MAP -> map();
            case ARRAY -> array();
        };
    }

    private static TypeDescriptor nullType() {
        return new TypeDescriptor(
                DataType.NULL,
                List.of("null"),
                Family.NULL,
                PhysicalType.INT64,
                Range.signed(Long.SIZE),
                TextForm.NULL,
                JavaMapping.identity(Object.class),
                JdbcType.NULL,
                new FormatType.Null());
    }

    private static TypeDescriptor bool() {
        return new TypeDescriptor(
                DataType.BOOLEAN,
                List.of("boolean", "bool", "logical"),
                Family.BOOLEAN,
                PhysicalType.INT8,
                Range.of(0, 1),
                TextForm.BOOLEAN,
                JavaMapping.ofLong(Boolean.class, value -> value != 0, flag -> flag ? 1 : 0),
                JdbcType.BOOLEAN,
                new FormatType.Bool());
    }

    private static TypeDescriptor tinyint() {
        return new TypeDescriptor(
                DataType.TINYINT,
                List.of("tinyint", "int1"),
                Family.INTEGER,
                PhysicalType.INT8,
                Range.signed(Byte.SIZE),
                TextForm.EXACT_NUMBER,
                JavaMapping.ofLong(Byte.class, value -> (byte) value, Byte::longValue),
                JdbcType.TINYINT,
                new FormatType.Int(Byte.SIZE, true));
    }

    private static TypeDescriptor smallint() {
        return new TypeDescriptor(
                DataType.SMALLINT,
                List.of("smallint", "int2", "int16", "short"),
                Family.INTEGER,
                PhysicalType.INT16,
                Range.signed(Short.SIZE),
                TextForm.EXACT_NUMBER,
                JavaMapping.ofLong(Short.class, value -> (short) value, Short::longValue),
                JdbcType.SMALLINT,
                new FormatType.Int(Short.SIZE, true));
    }

    private static TypeDescriptor integer() {
        return new TypeDescriptor(
                DataType.INTEGER,
                List.of("integer", "int", "int4", "int32", "signed", "integral"),
                Family.INTEGER,
                PhysicalType.INT32,
                Range.signed(Integer.SIZE),
                TextForm.EXACT_NUMBER,
                JavaMapping.ofLong(Integer.class, value -> (int) value, Integer::longValue),
                JdbcType.INTEGER,
                new FormatType.Int(Integer.SIZE, true));
    }

    private static TypeDescriptor bigint() {
        return new TypeDescriptor(
                DataType.BIGINT,
                List.of("bigint", "int8", "int64", "long", "oid"),
                Family.INTEGER,
                PhysicalType.INT64,
                Range.signed(Long.SIZE),
                TextForm.EXACT_NUMBER,
                JavaMapping.identity(Long.class),
                JdbcType.BIGINT,
                new FormatType.Int(Long.SIZE, true));
    }

    /** Neither file format has an integer of 128 bits. */
    private static TypeDescriptor hugeint() {
        return new TypeDescriptor(
                DataType.HUGEINT,
                List.of("hugeint", "int128"),
                Family.INTEGER,
                PhysicalType.INT128,
                Range.signed(2 * Long.SIZE),
                TextForm.EXACT_NUMBER,
                JavaMapping.of(BigInteger.class, BigInteger.class::cast, Descriptors::requireHugeint),
                JdbcType.OTHER,
                new FormatType.Decimal(DataType.MAX_PRECISION, 0));
    }

    private static TypeDescriptor real() {
        return new TypeDescriptor(
                DataType.FLOAT,
                List.of("float", "real", "float4"),
                Family.FLOATING_POINT,
                PhysicalType.FLOAT32,
                Range.UNBOUNDED,
                TextForm.FLOATING_POINT,
                JavaMapping.of(Float.class, payload -> ((Double) payload).floatValue(), Float::doubleValue),
                JdbcType.REAL,
                new FormatType.FloatingPoint(Float.SIZE));
    }

    private static TypeDescriptor doublePrecision() {
        return new TypeDescriptor(
                DataType.DOUBLE,
                List.of("double", "float8"),
                Family.FLOATING_POINT,
                PhysicalType.FLOAT64,
                Range.UNBOUNDED,
                TextForm.FLOATING_POINT,
                JavaMapping.identity(Double.class),
                JdbcType.DOUBLE,
                new FormatType.FloatingPoint(Double.SIZE));
    }

    static TypeDescriptor decimal(DataType type) {
        boolean isNarrow = type.precision() <= PhysicalType.MAX_INT64_DIGITS;
        Range range = Range.ofDigits(type.precision());
        return new TypeDescriptor(
                type,
                List.of("decimal", "dec", "numeric"),
                Family.DECIMAL,
                isNarrow ? PhysicalType.INT64 : PhysicalType.INT128,
                range,
                TextForm.EXACT_NUMBER,
                JavaMapping.of(
                        BigDecimal.class,
                        payload -> isNarrow
                                ? BigDecimal.valueOf((Long) payload, type.scale())
                                : new BigDecimal((BigInteger) payload, type.scale()),
                        number -> {
                            BigInteger digits = number.setScale(type.scale()).unscaledValue();
                            if (!range.contains(digits)) {
                                throw new ArithmeticException("Too many digits for " + type);
                            }
                            return isNarrow ? (Object) digits.longValue() : digits;
                        }),
                JdbcType.DECIMAL,
                new FormatType.Decimal(type.precision(), type.scale()));
    }

    private static TypeDescriptor varchar() {
        return new TypeDescriptor(
                DataType.VARCHAR,
                List.of("varchar", "text", "string", "char", "character", "bpchar", "nvarchar", "nchar", "national"),
                Family.STRING,
                PhysicalType.UTF8,
                Range.UNBOUNDED,
                TextForm.VERBATIM,
                JavaMapping.of(String.class, String.class::cast, Descriptors::requireWellFormed),
                JdbcType.VARCHAR,
                new FormatType.Bytes(true));
    }

    private static TypeDescriptor blob() {
        return new TypeDescriptor(
                DataType.BLOB,
                List.of("blob", "bytea", "binary", "varbinary"),
                Family.STRING,
                PhysicalType.BINARY,
                Range.UNBOUNDED,
                TextForm.ESCAPED_BYTES,
                JavaMapping.of(
                        byte[].class,
                        payload -> ((String) payload).getBytes(StandardCharsets.ISO_8859_1),
                        bytes -> new String(bytes, StandardCharsets.ISO_8859_1)),
                JdbcType.VARBINARY,
                new FormatType.Bytes(false));
    }

    private static TypeDescriptor date() {
        return new TypeDescriptor(
                DataType.DATE,
                List.of("date"),
                Family.TEMPORAL,
                PhysicalType.INT32,
                Range.toInfinity(Dates.INFINITY),
                TextForm.DATE,
                JavaMapping.ofLong(LocalDate.class, JavaTimes::date, JavaTimes::days),
                JdbcType.DATE,
                new FormatType.Date());
    }

    private static TypeDescriptor time() {
        return new TypeDescriptor(
                DataType.TIME,
                List.of("time"),
                Family.TEMPORAL,
                PhysicalType.INT64,
                Range.of(0, Timestamps.MICROS_PER_DAY),
                TextForm.TIME,
                JavaMapping.ofLong(LocalTime.class, JavaTimes::time, JavaTimes::micros),
                JdbcType.TIME,
                new FormatType.Time());
    }

    private static TypeDescriptor timestamp() {
        return new TypeDescriptor(
                DataType.TIMESTAMP,
                List.of("timestamp", "datetime", "timestamp_us"),
                Family.TEMPORAL,
                PhysicalType.INT64,
                Range.toInfinity(Timestamps.INFINITY),
                TextForm.TIMESTAMP,
                JavaMapping.ofLong(LocalDateTime.class, JavaTimes::timestamp, JavaTimes::micros),
                JdbcType.TIMESTAMP,
                new FormatType.Timestamp(false, TimeUnit.MICROSECONDS));
    }

    private static TypeDescriptor timestamptz() {
        return new TypeDescriptor(
                DataType.TIMESTAMPTZ,
                List.of("timestamptz"),
                Family.TEMPORAL,
                PhysicalType.INT64,
                Range.toInfinity(Timestamps.INFINITY),
                TextForm.INSTANT,
                JavaMapping.ofLong(Instant.class, JavaTimes::instant, JavaTimes::micros),
                JdbcType.TIMESTAMP_WITH_TIMEZONE,
                new FormatType.Timestamp(true, TimeUnit.MICROSECONDS));
    }

    private static TypeDescriptor interval() {
        return new TypeDescriptor(
                DataType.INTERVAL,
                List.of("interval"),
                Family.INTERVAL,
                PhysicalType.INTERVAL,
                Range.UNBOUNDED,
                TextForm.INTERVAL,
                JavaMapping.identity(Interval.class),
                JdbcType.OTHER,
                new FormatType.Interval());
    }

    private static TypeDescriptor list() {
        return new TypeDescriptor(
                DataType.list(DataType.NULL),
                List.of(),
                Family.NESTED,
                PhysicalType.LIST,
                Range.UNBOUNDED,
                TextForm.NESTED,
                null,
                JdbcType.ARRAY,
                new FormatType.List());
    }

    private static TypeDescriptor struct() {
        return new TypeDescriptor(
                DataType.struct(List.of()),
                List.of("struct", "row"),
                Family.NESTED,
                PhysicalType.STRUCT,
                Range.UNBOUNDED,
                TextForm.NESTED,
                null,
                JdbcType.STRUCT,
                new FormatType.Struct());
    }

    /** It is held as the next wider signed integer, whose order and kernels it then shares. */
    private static <T extends Number> TypeDescriptor unsigned(
            DataType type, int bits, PhysicalType physical, JdbcType jdbc, Class<T> javaClass, LongFunction<T> toJava) {
        Range range = Range.unsigned(bits);
        return new TypeDescriptor(
                type,
                List.of(Identifiers.fold(type.toString()), "uint" + bits),
                Family.INTEGER,
                physical,
                range,
                TextForm.EXACT_NUMBER,
                JavaMapping.ofLong(
                        javaClass,
                        toJava,
                        number -> within(range, BigInteger.valueOf(number.longValue()))
                                .longValue()),
                jdbc,
                new FormatType.Int(bits, false));
    }

    private static TypeDescriptor ubigint() {
        Range range = Range.unsigned(Long.SIZE);
        return new TypeDescriptor(
                DataType.UBIGINT,
                List.of("ubigint", "uint64"),
                Family.INTEGER,
                PhysicalType.INT128,
                range,
                TextForm.EXACT_NUMBER,
                JavaMapping.of(BigInteger.class, BigInteger.class::cast, number -> within(range, number)),
                JdbcType.OTHER,
                new FormatType.Int(Long.SIZE, false));
    }

    private static BigInteger within(Range range, BigInteger number) {
        if (!range.contains(number)) {
            throw new ArithmeticException("Outside the range of the type");
        }
        return number;
    }

    private static TypeDescriptor uuid() {
        return new TypeDescriptor(
                DataType.UUID,
                List.of("uuid", "guid"),
                Family.UUID,
                PhysicalType.INT128,
                Range.UNBOUNDED,
                TextForm.UUID,
                JavaMapping.of(UUID.class, payload -> Uuids.of((BigInteger) payload), Uuids::payload),
                JdbcType.OTHER,
                new FormatType.Uuid());
    }

    /** Text from Java is checked where it is put in a vector, by the type's parser. */
    private static TypeDescriptor json() {
        return new TypeDescriptor(
                DataType.JSON,
                List.of("json"),
                Family.STRING,
                PhysicalType.UTF8,
                Range.UNBOUNDED,
                TextForm.JSON,
                null,
                JdbcType.OTHER,
                new FormatType.Json());
    }

    private static TypeDescriptor timestamp(DataType type, TimeUnit unit) {
        return new TypeDescriptor(
                type,
                List.of(Identifiers.fold(type.toString())),
                Family.RESCALED_TIMESTAMP,
                PhysicalType.INT64,
                Range.toInfinity(Timestamps.INFINITY),
                TextForm.RESCALED_TIMESTAMP,
                JavaMapping.ofLong(
                        LocalDateTime.class,
                        count -> JavaTimes.timestamp(count, unit),
                        local -> JavaTimes.count(local, unit)),
                JdbcType.TIMESTAMP,
                new FormatType.Timestamp(false, unit));
    }

    /** A value is the position of its label. Files hold the labels, as text. */
    private static TypeDescriptor enumeration() {
        return new TypeDescriptor(
                DataType.enumOf(List.of()),
                List.of("enum"),
                Family.ENUM,
                PhysicalType.INT32,
                Range.of(0, Integer.MAX_VALUE),
                TextForm.LABEL,
                null,
                JdbcType.VARCHAR,
                new FormatType.Bytes(true));
    }

    private static TypeDescriptor map() {
        return new TypeDescriptor(
                DataType.map(DataType.NULL, DataType.NULL),
                List.of("map"),
                Family.NESTED,
                PhysicalType.LIST,
                Range.UNBOUNDED,
                TextForm.NESTED,
                null,
                JdbcType.OTHER,
                new FormatType.Map());
    }

    private static TypeDescriptor array() {
        return new TypeDescriptor(
                DataType.array(DataType.NULL, 1),
                List.of(),
                Family.NESTED,
                PhysicalType.LIST,
                Range.UNBOUNDED,
                TextForm.NESTED,
                null,
                JdbcType.ARRAY,
                new FormatType.Array());
    }

    private static BigInteger requireHugeint(BigInteger integer) {
        if (integer.bitLength() >= 2 * Long.SIZE) {
            throw new DataException("The value " + integer + " does not fit a HUGEINT");
        }
        return integer;
    }

    /** UTF-8 has no form for half a surrogate pair, and Java's encoder would put a question mark in its place. */
    private static String requireWellFormed(String text) {
        for (int index = 0; index < text.length(); index++) {
            if (Character.isSurrogate(text.charAt(index))
                    && !Character.isSupplementaryCodePoint(text.codePointAt(index++))) {
                throw new DataException("A string has half a surrogate pair at index " + (index - 1));
            }
        }
        return text;
    }
}
